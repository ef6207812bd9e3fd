//! The CPU's bus, on which time passes. It comes in three degrees of care, and each gets its own
//! optimised copy of every opcode.

use std::marker::PhantomData;

use zx81_z80::Bus;

use super::super::board::Board;
use super::super::memory::{Memory, PlainRam, SPACE_START};
use super::super::memory_map::RAM_START;
use super::super::pixels::Row;
use super::super::ula::HSYNC_LENGTH;
use super::step::{Access, AccessKind};

/// A byte with this bit set runs as an opcode even in the display file.
pub(super) const EXECUTES: u8 = 0x40;
const NOP: u8 = 0x00;

pub(super) trait Care {
    const IS_EXACT: bool = false;
    const HAS_WAIT: bool = true;
}

/// Every cycle asks the ULA for WAIT, and every fetch may be taken for the display.
pub(super) struct Exact;
/// The caller keeps to one kind of ordinary code, and calls `look_ahead` by each `limit`.
pub(super) struct Margin;
/// The same with the NMIs off, so that there is no WAIT.
pub(super) struct Quiet;

impl Care for Exact {
    const IS_EXACT: bool = true;
}

impl Care for Margin {}

impl Care for Quiet {
    const HAS_WAIT: bool = false;
}

pub(super) struct Pins<'a, C: Care> {
    pub(super) now: u64,
    /// Anything that the caller must look at clears this, such as a write to a port.
    pub(super) limit: u64,
    /// The start of the one spell of WAIT that can come before `limit`.
    wait_from: u64,
    /// Where ordinary code's address 0 is in the store: at the ROM's code or the address space.
    pub(super) code_start: usize,
    /// The exact bus takes an instruction's bytes from the ROM's code below this.
    pub(super) rom_end: u16,
    /// Up to here, no stored byte is a stale echo.
    last_fresh: u16,
    pub(super) plain_ram: PlainRam,
    pub(super) memory: &'a mut Memory,
    pub(super) board: &'a mut Board,
    pub(super) log: Option<&'a mut Vec<Access>>,
    care: PhantomData<C>,
}

impl<'a, C: Care> Pins<'a, C> {
    #[inline(always)]
    pub(super) fn new(now: u64, memory: &'a mut Memory, board: &'a mut Board) -> Self {
        Self {
            now,
            limit: 0,
            wait_from: 0,
            code_start: SPACE_START,
            rom_end: 0,
            last_fresh: match memory.map.is_small() {
                true => RAM_START + memory.map.main_size - 1,
                false => u16::MAX,
            },
            plain_ram: memory.plain_ram(),
            memory,
            board,
            log: None,
            care: PhantomData,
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
    fn memory_cycle(&mut self, length: u64) {
        if C::IS_EXACT {
            self.now += self.board.ula.wait(self.now + 1);
        } else if C::HAS_WAIT && (self.now + 1).wrapping_sub(self.wait_from) < HSYNC_LENGTH {
            std::hint::cold_path();
            self.now = self.wait_from + HSYNC_LENGTH - 1;
        }
        self.now += length;
    }

    /// A port cycle samples WAIT in its third.
    #[inline(always)]
    fn finish_port_cycle(&mut self) {
        self.now += self.board.ula.wait(self.now + 2) + 4;
    }

    #[inline(always)]
    fn code_byte(&self, address: u16) -> u8 {
        if !C::IS_EXACT {
            // The mask changes nothing, but shows the compiler that the index is in range.
            self.memory.store[(self.code_start & SPACE_START) + usize::from(address)]
        } else if address < self.rom_end {
            self.memory.store[usize::from(address)]
        } else {
            self.data_byte(address)
        }
    }

    #[inline(always)]
    fn data_byte(&self, address: u16) -> u8 {
        if address > self.last_fresh {
            return read_through_the_map(self.memory, address);
        }
        self.memory.store[SPACE_START + usize::from(address)]
    }

    #[inline(always)]
    fn note(&mut self, kind: AccessKind, address: u16, value: u8) {
        if C::IS_EXACT
            && let Some(log) = &mut self.log
        {
            Access::add_to(log, kind, address, value);
        }
    }
}

#[cold]
#[inline(never)]
fn read_through_the_map(memory: &Memory, address: u16) -> u8 {
    memory.read(address)
}

#[cold]
#[inline(never)]
fn write_through_the_map(
    board: &mut Board,
    memory: &mut Memory,
    time: u64,
    address: u16,
    value: u8,
) -> PlainRam {
    board.write(memory, time, address, value);
    memory.plain_ram()
}

/// The ULA keeps a character's code, reads its pixels during the refresh, and shifts them out
/// after. The CPU gets a NOP.
#[inline(never)]
fn fetch_from_the_display(
    board: &mut Board,
    memory: &Memory,
    end: u64,
    address: u16,
    refresh: u16,
) -> u8 {
    let code = memory.bytes()[usize::from(memory.map.fetched(address))];
    if code & EXECUTES != 0 {
        return code;
    }
    board.note_drawing(memory, refresh, &[code]);
    board.ula.catch_up(end - 2);
    let line = board.ula.row;
    board.ula.catch_up(end);
    if board.ula.television.draws {
        let row = Row {
            time: end,
            address,
            refresh,
            codes: &[code],
        };
        board.draw(memory, row, line);
    }
    NOP
}

impl<C: Care> Bus for Pins<'_, C> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.memory_cycle(4);
        if C::IS_EXACT && self.memory.map.is_display(address) {
            return fetch_from_the_display(self.board, self.memory, self.now, address, refresh);
        }
        self.code_byte(address)
    }

    /// HALT disables both WAIT and the display.
    #[inline(always)]
    fn fetch_while_halted(&mut self, _address: u16, _refresh: u16) {
        self.now += 4;
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.memory_cycle(3);
        self.code_byte(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.memory_cycle(3);
        let value = self.data_byte(address);
        self.note(AccessKind::Read, address, value);
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.memory_cycle(3);
        self.note(AccessKind::Write, address, value);
        if self.plain_ram.contains(address) {
            self.plain_ram.write(&mut self.memory.store, address, value);
        } else {
            self.plain_ram =
                write_through_the_map(self.board, self.memory, self.now, address, value);
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value = self.board.input(self.now + 1, port);
        self.note(AccessKind::In, port, value);
        self.finish_port_cycle();
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.board.output(self.now + 1, port, value);
        self.note(AccessKind::Out, port, value);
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

    #[inline(always)]
    fn needs_attention(&mut self) {
        self.limit = 0;
    }
}
