//! What a replay remembers of the program's own code, and the signs that it has gone astray.

use std::collections::VecDeque;

use zx81::{Event, Machine};
use zx81_basic::system::{D_FILE, PROGRAM, VARS};
use zx81_firmware::ENTRY_POINTS;
use zx81_z80::{Cpu, Flow, Instruction, Phase};

use super::stack::{Fault, Stack};
use crate::debugger::disassembly::instruction_at;
use crate::debugger::footing::Footing;
use crate::debugger::{RAM_START, Symbols};

/// Programs also use a return as a jump, so one that is further back than this is not blamed.
const JUMPS_KEPT: usize = 24;
const JUMPS_TOLD: usize = 6;
/// More NOPs than any delay has.
const BLANK_RUN: u16 = 128;
const ROM_END: u16 = 0x2000;
const FULL_SCREEN: u16 = 793;
const NOP: [u8; 1] = [0x00];
const HALT: [u8; 1] = [0x76];

/// The first sign that the processor is not running the program.
#[derive(Clone, Copy)]
pub(super) enum Sign {
    BlankMemory,
    DisplayFile,
    EndOfLine(u16),
    LostDisplay,
    /// A return into the ROM, at an address of the program's own making that is no entry point.
    WildReturn,
}

#[derive(Clone, Copy)]
struct Deed {
    time: u64,
    instruction: Instruction,
    next: u16,
    fault: Option<Fault>,
    /// How often in a row it was done.
    count: u32,
}

pub(super) struct Trail<'a> {
    symbols: &'a Symbols,
    stack: Stack,
    /// The processor before the step.
    cpu: Cpu,
    jumps: VecDeque<Deed>,
    /// The program's latest instruction, but for NOPs.
    latest: Option<Deed>,
    /// Its latest change to a register that the display needs.
    meddling: Option<(Deed, &'static str)>,
    nops: u16,
}

impl<'a> Trail<'a> {
    pub(super) fn new(symbols: &'a Symbols, machine: &Machine) -> Self {
        Self {
            symbols,
            stack: Stack::default(),
            cpu: machine.cpu().clone(),
            jumps: VecDeque::new(),
            latest: None,
            meddling: None,
            nops: 0,
        }
    }

    /// A line of BASIC shows that all was well until then.
    pub(super) fn see(&mut self, event: &Event) {
        if matches!(event, Event::Line(_)) {
            self.jumps.clear();
            self.stack.forget_lost_return();
            self.latest = None;
        }
    }

    /// Takes note of the latest step.
    pub(super) fn follow(&mut self, machine: &Machine, footing: &Footing) -> Option<Sign> {
        let before = std::mem::replace(&mut self.cpu, machine.cpu().clone());
        if footing.lost_display {
            return Some(Sign::LostDisplay);
        }
        if footing.was_in_display || before.phase != Phase::Ready {
            return None;
        }
        let step = machine.last_step();
        let instruction = instruction_at(machine, step.address);
        let is_own = step.address >= RAM_START;
        let next = step.interrupt.map_or(self.cpu.pc, |(_, stacked)| stacked);
        let returns = instruction.flow() == Flow::Return && next != instruction.end();
        let deed = Deed {
            time: footing.before,
            instruction,
            next,
            fault: (is_own && returns)
                .then(|| self.stack.fault_in_return(before.sp, next))
                .flatten(),
            count: 1,
        };
        self.stack.follow(instruction, step, before.sp);
        // From here up lies the display file's echo, which FAST mode runs with no NMI.
        if !is_own || step.address >= 0xC000 {
            return None;
        }
        if let Some(sign) = self.sign_in(instruction, machine) {
            return Some(sign);
        }
        if instruction.bytes() != NOP {
            self.remember(deed, &before);
        }
        let is_made_up = matches!(deed.fault, Some(Fault::Unpopped(_) | Fault::Overwritten(_)));
        let is_entry_point = || ENTRY_POINTS.iter().any(|&(address, _)| address == next);
        (is_made_up && next < ROM_END && !is_entry_point()).then_some(Sign::WildReturn)
    }

    fn sign_in(&mut self, instruction: Instruction, machine: &Machine) -> Option<Sign> {
        self.nops = if instruction.bytes() == NOP {
            self.nops + 1
        } else {
            0
        };
        let memory = machine.memory();
        let screen = memory.word(D_FILE)..memory.word(VARS);
        if self.nops == BLANK_RUN {
            Some(Sign::BlankMemory)
        } else if screen.contains(&instruction.address()) && screen.len() <= FULL_SCREEN.into() {
            Some(Sign::DisplayFile)
        } else if instruction.bytes() == HALT {
            let offset = usize::from(instruction.end().wrapping_sub(PROGRAM));
            let mut lines = zx81_basic::lines(memory.program());
            let ended = lines.find(|line| line.offset + 4 + line.body.len() == offset)?;
            Some(Sign::EndOfLine(ended.number))
        } else {
            None
        }
    }

    fn remember(&mut self, deed: Deed, before: &Cpu) {
        self.latest = Some(deed);
        let after = &self.cpu;
        for (name, is_changed) in [
            ("IX", after.ix != before.ix),
            ("IY", after.iy != before.iy),
            ("AF'", after.af_alternate != before.af_alternate),
        ] {
            if is_changed {
                self.meddling = Some((deed, name));
            }
        }
        if !deed.is_jump() {
            return;
        }
        match self.jumps.back_mut() {
            Some(last) if (last.instruction, last.next) == (deed.instruction, deed.next) => {
                *last = Deed {
                    count: last.count + 1,
                    ..deed
                };
            }
            _ => self.jumps.push_back(deed),
        }
        if self.jumps.len() > JUMPS_KEPT {
            self.jumps.pop_front();
        }
    }

    /// The first faulty return, but for one that a PUSH has just made into a jump within a REM.
    fn suspect(&self, machine: &Machine) -> Option<Deed> {
        let program = PROGRAM..machine.memory().word(D_FILE);
        let is_meant = |deed: &&Deed| {
            matches!(deed.fault, Some(Fault::Unpopped(push)) if push.end() == deed.instruction.address())
                && program.contains(&deed.next)
        };
        let mut faulty = self.jumps.iter().filter(|deed| deed.fault.is_some());
        faulty.find(|deed| !is_meant(deed)).copied()
    }

    pub(super) fn suspects_the_stack(&self) -> bool {
        self.jumps.iter().any(|deed| deed.fault.is_some())
    }

    /// The time of the instruction to blame, and what it did. None if no code of the program's ran.
    pub(super) fn cause(
        &self,
        sign: Option<Sign>,
        machine: &Machine,
        footing: &Footing,
    ) -> Option<(u64, String)> {
        let is_display = footing.was_in_display || matches!(sign, Some(Sign::LostDisplay));
        let suspect = self.suspect(machine);
        if let (None, true, Some((deed, name))) = (suspect, is_display, self.meddling) {
            let doer = self.symbols.cite(&deed.instruction);
            let text = format!("{doer} changed {name}, which the display needs in SLOW mode");
            return Some((deed.time, text));
        }
        let deed = suspect.or(self.latest)?;
        let doer = self.symbols.cite(&deed.instruction);
        let target = self.symbols.describe(deed.next);
        let text = match (deed.fault, sign) {
            (Some(fault), _) => {
                format!("{doer} went to {target}, {}", fault.describe(self.symbols))
            }
            (None, Some(Sign::EndOfLine(line))) => {
                format!("after {doer} it ran off the end of line {line}, with no RET")
            }
            (None, Some(Sign::BlankMemory)) if deed.is_jump() => {
                format!("{doer} went into blank memory at {target}")
            }
            (None, Some(Sign::BlankMemory)) => format!("after {doer} it ran on into blank memory"),
            (None, Some(Sign::DisplayFile)) => {
                format!("{doer} went into the display file at {target}")
            }
            _ if is_display => format!("the display's interrupt never returned after {doer}"),
            _ if deed.instruction.bytes() == HALT => {
                format!("{doer} waits for an interrupt that cannot come")
            }
            _ => format!("{doer} went to {target}"),
        };
        Some((deed.time, text))
    }

    pub(super) fn jumps_up_to(&self, time: u64) -> Vec<String> {
        let jumps: Vec<&Deed> = self.jumps.iter().filter(|deed| deed.time <= time).collect();
        let describe = |deed: &&Deed| {
            let text = format!(
                "{} went to {}",
                self.symbols.cite(&deed.instruction),
                self.symbols.describe(deed.next)
            );
            match deed.count {
                1 => text,
                count => format!("{text}, {count} times"),
            }
        };
        jumps[jumps.len().saturating_sub(JUMPS_TOLD)..]
            .iter()
            .map(describe)
            .collect()
    }
}

impl Deed {
    fn is_jump(&self) -> bool {
        self.next != self.instruction.end() && self.instruction.flow() != Flow::Repeat
    }
}
