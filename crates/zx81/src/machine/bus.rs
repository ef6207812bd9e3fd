//! The CPU's bus, on which time passes.

use zx81_z80::Bus;

use super::board::Board;
use super::memory::{A15, Bytes, fetched_address};
use super::ula::HSYNC_LENGTH;

/// A byte with this bit set runs as an opcode even in the display file.
pub(super) const EXECUTES: u8 = 0x40;
const NOP: u8 = 0x00;

/// Every cycle asks the ULA for WAIT, and every fetch may be taken for the display.
pub(super) const EXACT: u8 = 0;
/// The caller keeps out of the display, and calls `look_ahead` by each `limit`.
pub(super) const MARGIN: u8 = 1;
/// The same with the NMIs off, so that there is no WAIT.
pub(super) const QUIET: u8 = 2;

/// `CARE` is one of the above.
pub(super) struct Pins<'a, const CARE: u8> {
    pub(super) now: u64,
    /// A write to a port clears this, since it can start the NMIs.
    pub(super) limit: u64,
    /// The start of the one spell of WAIT that can come before `limit`.
    wait_from: u64,
    bytes: &'a mut Bytes,
    pub(super) board: &'a mut Board,
}

impl<'a, const CARE: u8> Pins<'a, CARE> {
    #[inline(always)]
    pub(super) fn new(now: u64, bytes: &'a mut Bytes, board: &'a mut Board) -> Self {
        Self {
            now,
            limit: 0,
            wait_from: 0,
            bytes,
            board,
        }
    }

    #[inline(always)]
    pub(super) fn look_ahead(&mut self, deadline: u64) {
        let ula = &mut self.board.ula;
        ula.catch_up(self.now);
        self.wait_from = ula.next_wait();
        self.limit = deadline
            .min(ula.next_nmi())
            .min(self.wait_from + HSYNC_LENGTH);
    }

    /// A memory cycle samples WAIT in its second T-state.
    #[inline(always)]
    fn stretch(&mut self) {
        if CARE == EXACT {
            self.now += self.board.ula.wait(self.now + 1);
        } else if CARE == MARGIN && (self.now + 1).wrapping_sub(self.wait_from) < HSYNC_LENGTH {
            std::hint::cold_path();
            self.now = self.wait_from + HSYNC_LENGTH - 1;
        }
    }

    /// A port cycle samples WAIT in its third.
    #[inline(always)]
    fn finish_port_cycle(&mut self) {
        self.now += self.board.ula.wait(self.now + 2) + 4;
    }
}

/// Whether the ULA watches an opcode fetch.
#[inline(always)]
pub(super) fn is_display_address(address: u16, m1not: bool) -> bool {
    address >= if m1not { 0xC000 } else { A15 }
}

/// The ULA keeps the code, reads its pixels during the refresh, and shifts them out after.
#[inline(never)]
fn show_character(board: &mut Board, bytes: &Bytes, fetch_start: u64, refresh: u16, code: u8) {
    board.pattern_page = Some((refresh >> 8) as u8);
    board.ula.catch_up(fetch_start + 2);
    let mut pattern = [0];
    board.look_up_patterns(bytes, refresh, &[code], &mut pattern);
    board.ula.catch_up(fetch_start + 4);
    if board.ula.television.draws {
        board.ula.television.draw(fetch_start + 4, &pattern);
    }
}

impl<const CARE: u8> Bus for Pins<'_, CARE> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.stretch();
        self.now += 4;
        if CARE != EXACT || !is_display_address(address, self.board.hardware.m1not) {
            return self.bytes[usize::from(address)];
        }
        let byte = self.bytes[fetched_address(address)];
        if byte & EXECUTES != 0 {
            return byte;
        }
        show_character(self.board, self.bytes, self.now - 4, refresh, byte);
        NOP
    }

    /// HALT disables both WAIT and the display.
    #[inline(always)]
    fn fetch_while_halted(&mut self, _address: u16, _refresh: u16) {
        self.now += 4;
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.stretch();
        self.now += 3;
        self.bytes[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.stretch();
        self.now += 3;
        self.board.layout.write(self.bytes, address, value);
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value = self.board.input(self.now + 1, port);
        self.finish_port_cycle();
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.board.output(self.now + 1, port, value);
        self.finish_port_cycle();
        self.limit = 0;
    }

    #[inline(always)]
    fn internal(&mut self, _address: u16, tstates: u8) {
        self.now += u64::from(tstates);
    }

    #[inline(always)]
    fn acknowledge(&mut self, _address: u16, _refresh: u16) -> u8 {
        self.board.ula.restart_line(self.now);
        self.now += 6;
        0xFF
    }
}
