//! Running the CPU: the plain path, one exact step at a time, and three shortcuts that leave the
//! machine in the same state as it would.

use zx81_z80::Phase;

use super::bus::{EXECUTES, Pins, is_display_address};
use super::memory::{RAM_START, fetched_address};
use super::{Machine, Stop};
use crate::{Hardware, LowMemory};

const LONGEST_STEP: u64 = 25;
const FETCH: u64 = 4;
/// More characters than a line has room for.
const LONGEST_ROW: usize = 64;

// What kind of code is at an address. A run of steps ends where the kind changes.
const ROM: u8 = 0;
const RAM: u8 = 1;
const DISPLAY: u8 = 2;
pub(super) const WATCHED: u8 = 4;

pub(super) fn kinds_of_code(hardware: Hardware) -> [u8; 0x10000] {
    let ram_start = if hardware.low_memory == LowMemory::Rom {
        RAM_START
    } else {
        RAM_START / 2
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
        let stop = loop {
            let kind = self.kinds[usize::from(self.cpu.pc)] & !WATCHED;
            let last_instruction = self.advance(kind, deadline);
            let target = self.cpu.pc;
            self.board.ula.catch_up(self.now);
            self.respond_to_interrupts();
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

    /// Takes one or more steps, none but the last of which an interrupt can follow. Returns the
    /// address of the last.
    #[inline(always)]
    fn advance(&mut self, kind: u8, deadline: u64) -> u16 {
        let start = self.cpu.pc;
        if self.takes_shortcuts {
            let undisturbed_until = self.board.ula.undisturbed_until();
            if self.cpu.phase == Phase::Halted {
                self.idle_while_halted(deadline);
                return start;
            } else if kind == DISPLAY {
                if undisturbed_until == u64::MAX && self.show_row(deadline) {
                    return start;
                }
            } else if self.now + LONGEST_STEP <= undisturbed_until {
                return self
                    .step_without_waits(kind, deadline.min(undisturbed_until - LONGEST_STEP + 1));
            }
        }
        self.step_exactly();
        start
    }

    #[inline(never)]
    fn step_exactly(&mut self) {
        let mut pins = Pins::<true> {
            now: self.now,
            limit: 0,
            bytes: &mut self.bytes,
            board: &mut self.board,
        };
        self.cpu.step(&mut pins);
        self.now = pins.now;
    }

    #[inline(never)]
    fn step_without_waits(&mut self, kind: u8, limit: u64) -> u16 {
        let mut pins = Pins::<false> {
            now: self.now,
            limit,
            bytes: &mut self.bytes,
            board: &mut self.board,
        };
        let (cpu, kinds) = (&mut self.cpu, &*self.kinds);
        loop {
            let address = cpu.pc;
            cpu.step(&mut pins);
            if pins.now >= pins.limit
                || kinds[usize::from(cpu.pc)] != kind
                || cpu.iff1
                || cpu.phase != Phase::Ready
            {
                self.now = pins.now;
                return address;
            }
        }
    }

    /// How many fetches of 4 T-states can pass up to `time`, or the maskable interrupt.
    #[inline(always)]
    fn fetches_until(&self, time: u64) -> u64 {
        let until_time = time.saturating_sub(self.now).div_ceil(FETCH).max(1);
        match self.cpu.r() & 0x7F {
            _ if !self.cpu.iff1 => until_time,
            0..0x40 => 1,
            r => until_time.min(0x81 - u64::from(r)),
        }
    }

    #[inline(always)]
    fn idle_while_halted(&mut self, deadline: u64) {
        let count = self
            .fetches_until(deadline.min(self.board.ula.next_nmi()))
            .min(0xFFFF);
        self.cpu.skip_idle_steps(count as u16);
        self.now += count * FETCH;
    }

    /// Shows the characters up to the next opcode or sync edge at once. Returns whether there were any.
    #[inline(always)]
    fn show_row(&mut self, deadline: u64) -> bool {
        let Self { cpu, board, .. } = &*self;
        if cpu.phase != Phase::Ready || !is_display_address(cpu.pc, board.hardware.m1not) {
            return false;
        }
        let before_edge = (board.ula.next_edge - self.now - 1) / FETCH;
        let left_in_quarter = 0x4000 - usize::from(cpu.pc & 0x3FFF);
        let most = (self.fetches_until(deadline).min(before_edge) as usize)
            .min(left_in_quarter)
            .min(LONGEST_ROW);
        let codes = &self.bytes[fetched_address(cpu.pc)..][..most];
        let count = count_characters(codes);
        if count == 0 {
            return false;
        }
        if board.ula.television.draws {
            let mut patterns = [0; LONGEST_ROW];
            let patterns = &mut patterns[..count];
            patterns.copy_from_slice(&codes[..count]);
            board.look_up_patterns(&self.bytes, u16::from_be_bytes([cpu.i, cpu.r()]), patterns);
            self.board.ula.television.draw(self.now + FETCH, patterns);
        }
        self.board.pattern_page = Some(self.cpu.i);
        self.cpu.skip_idle_steps(count as u16);
        self.now += count as u64 * FETCH;
        true
    }

    #[inline(always)]
    fn respond_to_interrupts(&mut self) {
        // INT is wired to A6, which carried bit 6 of R in the last refresh.
        let takes_nmi = self.cpu.accepts_nmi() && self.board.ula.take_nmi(self.now);
        if takes_nmi || self.cpu.accepts_interrupt() && self.cpu.r().wrapping_sub(1) & 0x40 == 0 {
            let mut pins = Pins::<true> {
                now: self.now,
                limit: 0,
                bytes: &mut self.bytes,
                board: &mut self.board,
            };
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

/// How many codes come before the first that executes. Looks at eight at a time.
#[inline(always)]
fn count_characters(codes: &[u8]) -> usize {
    let any_executes = u64::from_ne_bytes([EXECUTES; 8]);
    let whole = codes
        .as_chunks()
        .0
        .iter()
        .take_while(|&&eight| u64::from_ne_bytes(eight) & any_executes == 0);
    let count = whole.count() * 8;
    count
        + codes[count..]
            .iter()
            .take_while(|&&code| code & EXECUTES == 0)
            .count()
}
