//! Running the CPU: the plain path, one exact step at a time, and the choice of a shortcut that
//! leaves the machine in the same state as it would.

use zx81_z80::Phase;

use super::bus::{EXACT, MARGIN, Pins, QUIET, is_display_address};
use super::memory::{LOW_MEMORY, RAM_START};
use super::scan::Scan;
use super::{Machine, Stop};
use crate::{Hardware, LowMemory};

// What kind of code is at an address. A run of steps ends where the kind changes.
const ROM: u8 = 0;
const RAM: u8 = 1;
const DISPLAY: u8 = 2;
pub(super) const WATCHED: u8 = 4;

pub(super) fn kinds_of_code(hardware: Hardware) -> [u8; 0x10000] {
    let ram_start = if hardware.low_memory == LowMemory::Rom {
        RAM_START
    } else {
        LOW_MEMORY
    };
    std::array::from_fn(|address| match address as u16 {
        // A prefix just below the display addresses has its opcode among them.
        address if is_display_address(address.saturating_add(2), hardware.m1not) => DISPLAY,
        address if address < ram_start => ROM,
        _ => RAM,
    })
}

impl Machine {
    /// Runs until `deadline`, or something that the driver must see. Takes at least one step.
    pub(crate) fn run_to_stop(&mut self, deadline: u64) -> Stop {
        let mut scan = Scan::default();
        let stop = loop {
            let kind = self.kinds[usize::from(self.cpu.pc)] & !WATCHED;
            let last_instruction = self.advance(kind, deadline, &mut scan);
            let target = self.cpu.pc;
            self.board.ula.catch_up(self.now);
            self.respond_to_interrupts(deadline, &mut scan);
            if kind == RAM {
                self.ran_from_ram = true;
                if self.kinds[usize::from(target)] & !WATCHED == ROM {
                    self.note_entry_to_rom(last_instruction, target);
                }
            }
            if self.kinds[usize::from(self.cpu.pc)] & WATCHED != 0 && self.cpu.phase == Phase::Ready
            {
                break Stop::Watched;
            }
            if self.now >= deadline {
                break Stop::Deadline;
            }
        };
        self.board.ula.catch_up(self.now);
        self.board.ula.television.catch_up(self.now);
        stop
    }

    /// Takes one or more steps, and responds to no interrupt after the last. Returns its address.
    #[inline(always)]
    fn advance(&mut self, kind: u8, deadline: u64, scan: &mut Scan) -> u16 {
        let start = self.cpu.pc;
        if self.takes_shortcuts {
            if self.cpu.phase == Phase::Halted {
                self.idle_while_halted(deadline);
                return start;
            } else if kind != DISPLAY {
                return match self.board.ula.may_raise_nmi() {
                    true => self.step_outside_the_display::<MARGIN>(kind, deadline),
                    false => self.step_outside_the_display::<QUIET>(kind, deadline),
                };
            } else if self.show_row(deadline, scan) {
                return start;
            }
        }
        self.step_exactly();
        start
    }

    #[inline(never)]
    fn step_exactly(&mut self) {
        let mut pins = Pins::<EXACT>::new(self.now, &mut self.bytes, &mut self.board);
        self.cpu.step(&mut pins);
        self.now = pins.now;
    }

    /// Steps for as long as nothing but an NMI can happen, and takes that too in ROM code.
    #[inline(never)]
    fn step_outside_the_display<const CARE: u8>(&mut self, kind: u8, deadline: u64) -> u16 {
        let mut pins = Pins::<CARE>::new(self.now, &mut self.bytes, &mut self.board);
        let (cpu, kinds) = (&mut self.cpu, &*self.kinds);
        pins.look_ahead(deadline);
        let last_instruction = loop {
            let address = cpu.pc;
            cpu.step(&mut pins);
            if kinds[usize::from(cpu.pc)] != kind || cpu.iff1 || cpu.phase != Phase::Ready {
                break address;
            }
            if pins.now >= pins.limit {
                pins.board.ula.catch_up(pins.now);
                if pins.limit == 0
                    || pins.now >= deadline
                    || kind != ROM
                    || !pins.board.ula.take_nmi(pins.now)
                {
                    break address;
                }
                cpu.nmi(&mut pins);
                pins.look_ahead(deadline);
                if pins.now >= deadline || kinds[usize::from(cpu.pc)] != kind {
                    break address;
                }
            }
        };
        self.now = pins.now;
        last_instruction
    }

    #[inline(always)]
    fn respond_to_interrupts(&mut self, deadline: u64, scan: &mut Scan) {
        // INT is wired to A6, which carried bit 6 of R in the last refresh.
        let takes_nmi = self.cpu.accepts_nmi() && self.board.ula.take_nmi(self.now);
        if takes_nmi || self.cpu.accepts_interrupt() && self.cpu.r().wrapping_sub(1) & 0x40 == 0 {
            if self.takes_shortcuts && !takes_nmi {
                self.repeat_row(deadline, scan);
            }
            let mut pins = Pins::<EXACT>::new(self.now, &mut self.bytes, &mut self.board);
            if takes_nmi {
                self.cpu.nmi(&mut pins)
            } else {
                self.cpu.interrupt(&mut pins)
            }
            self.now = pins.now;
            self.board.ula.catch_up(self.now);
        }
    }

    /// A return goes back to where the ROM came from; only a jump or call needs an entry point.
    fn note_entry_to_rom(&mut self, instruction: u16, target: u16) {
        let [first, second] =
            [0, 1].map(|offset| self.bytes[usize::from(instruction.wrapping_add(offset))]);
        let returned =
            first == 0xC9 || first & 0xC7 == 0xC0 || first == 0xED && second & 0xC7 == 0x45;
        if !returned && !self.rom.offers(target) {
            self.stray_entry.get_or_insert(target);
        }
    }
}
