//! Who put each word on the stack, so that a return which takes the wrong one is seen.

use std::collections::BTreeSet;

use zx81::{AccessKind, Step};
use zx81_z80::{Flow, Instruction};

use crate::debugger::{RAM_START, Symbols};

/// Why a return did not go back to its caller.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Unpopped(Instruction),
    PoppedEarly(Instruction),
    Overwritten(Instruction),
}

impl Fault {
    pub(super) fn describe(self, symbols: &Symbols) -> String {
        match self {
            Self::Unpopped(push) => format!("which {} left on the stack", symbols.cite(&push)),
            Self::PoppedEarly(pop) => {
                format!("since {} had taken its return address", symbols.cite(&pop))
            }
            Self::Overwritten(write) => format!(
                "which {} wrote over its return address",
                symbols.cite(&write)
            ),
        }
    }
}

pub(super) struct Stack {
    writers: Vec<Option<Instruction>>,
    /// A POP that took a return address, and the place of that.
    lost_return: Option<(Instruction, u16)>,
    /// The return addresses that POPs have taken, which the program may well push again.
    taken: BTreeSet<u16>,
}

impl Default for Stack {
    fn default() -> Self {
        Self {
            writers: vec![None; 0x10000],
            lost_return: None,
            taken: BTreeSet::new(),
        }
    }
}

impl Stack {
    /// The program's own instruction that wrote a byte, unless it was a call.
    fn data_writer(&self, address: u16) -> Option<Instruction> {
        let writer = self.writers[usize::from(address)]?;
        (writer.address() >= RAM_START && writer.flow() != Flow::Call).then_some(writer)
    }

    pub(super) fn forget_lost_return(&mut self) {
        self.lost_return = None;
    }

    /// Follows an instruction that began with the stack at `sp`.
    pub(super) fn follow(&mut self, instruction: Instruction, step: &Step, sp: u16) {
        let is_own_pop = instruction.mnemonic() == "POP" && instruction.address() >= RAM_START;
        if is_own_pop && self.writers[usize::from(sp)].is_some() && self.data_writer(sp).is_none() {
            self.lost_return.get_or_insert((instruction, sp));
            if let [low, high] = step.accesses[..] {
                self.taken
                    .insert(u16::from_le_bytes([low.value, high.value]));
            }
        }
        for access in &step.accesses {
            if access.kind == AccessKind::Write {
                self.writers[usize::from(access.address)] = Some(instruction);
                self.lost_return
                    .take_if(|&mut (_, place)| place == access.address);
            }
        }
    }

    /// What is wrong with a return that takes the word at `sp`.
    pub(super) fn fault_in_return(&mut self, sp: u16, target: u16) -> Option<Fault> {
        if self.taken.contains(&target) {
            return None;
        }
        if let Some((pop, _)) = self.lost_return.take_if(|&mut (_, place)| place < sp) {
            return Some(Fault::PoppedEarly(pop));
        }
        let writer = self
            .data_writer(sp)
            .or(self.data_writer(sp.wrapping_add(1)))?;
        Some(match writer.mnemonic() {
            "PUSH" | "EX" => Fault::Unpopped(writer),
            _ => Fault::Overwritten(writer),
        })
    }
}
