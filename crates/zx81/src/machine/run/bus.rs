//! The CPU's bus, on which time passes. It comes in three degrees of care, and each gets its own
//! optimised copy of every opcode.

use std::marker::PhantomData;

use zx81_z80::{Bus, ChainBus};

use super::super::board::Board;
use super::super::memory::{Memory, PlainRam, SPACE_START};
use super::super::memory_map::RAM_START;
use super::super::pixels::Row;
use super::super::ula::HSYNC_LENGTH;
use super::code_map::{Code, CodeMap};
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

/// All that the pins lead to.
pub(super) struct Wires<'a> {
    /// Anything that the caller must look at clears this, such as a write to a port.
    pub(super) limit: u64,
    /// The start of the one spell of WAIT that can come before `limit`.
    wait_from: u64,
    codes: &'a [Code; 0x1_0000],
    /// The kind of ordinary code that is being run, and the latest instruction of it.
    code: Code,
    pub(super) last_instruction: u16,
    /// Where that code's address 0 is in the store: at the ROM's code or the address space.
    code_start: usize,
    /// The exact bus takes an instruction's bytes from the ROM's code below this.
    pub(super) rom_end: u16,
    /// Up to here, no stored byte is a stale echo.
    last_fresh: u16,
    pub(super) plain_ram: PlainRam,
    /// Writes outside that, as their times, addresses and values. An instruction reads nothing
    /// after it has written, so they can wait for its end, which keeps calls out of the chain.
    late_writes: [Option<(u64, u16, u8)>; 2],
    pub(super) memory: &'a mut Memory,
    pub(super) board: &'a mut Board,
    pub(super) log: Option<&'a mut Vec<Access>>,
}

impl<'a> Wires<'a> {
    #[inline(always)]
    pub(super) fn new(
        memory: &'a mut Memory,
        board: &'a mut Board,
        code_map: &'a CodeMap,
        code: Code,
    ) -> Self {
        Self {
            limit: 0,
            wait_from: 0,
            codes: code_map.codes(),
            code,
            last_instruction: 0,
            code_start: if code == Code::Rom { 0 } else { SPACE_START },
            rom_end: 0,
            last_fresh: match memory.map.is_small() {
                true => RAM_START + memory.map.main_size - 1,
                false => u16::MAX,
            },
            plain_ram: memory.plain_ram(),
            late_writes: [None; 2],
            memory,
            board,
            log: None,
        }
    }

    #[inline(always)]
    pub(super) fn look_ahead(&mut self, now: u64, deadline: u64) {
        let ula = &mut self.board.ula;
        ula.catch_up(now);
        self.wait_from = ula.next_wait();
        self.limit = deadline
            .min(ula.next_nmi())
            .min(self.wait_from + HSYNC_LENGTH);
    }

    #[inline(always)]
    fn put_off(&mut self, time: u64, address: u16, value: u8) {
        self.late_writes[usize::from(self.late_writes[0].is_some())] = Some((time, address, value));
        self.limit = self.limit.min(1);
    }

    /// Returns whether there were any.
    #[inline(always)]
    pub(super) fn make_late_writes(&mut self) -> bool {
        if self.late_writes[0].is_none() {
            return false;
        }
        for (time, address, value) in std::mem::take(&mut self.late_writes).into_iter().flatten() {
            self.board.write(self.memory, time, address, value);
        }
        self.plain_ram = self.memory.plain_ram();
        true
    }

    #[inline(always)]
    pub(super) fn is_same_code(&self, address: u16) -> bool {
        self.codes[usize::from(address)] == self.code
    }
}

/// Two words, which stay in the host's registers.
pub(super) struct Pins<'w, 'a, C: Care> {
    pub(super) now: u64,
    wires: &'w mut Wires<'a>,
    care: PhantomData<C>,
}

impl<'w, 'a, C: Care> Pins<'w, 'a, C> {
    #[inline(always)]
    pub(super) fn new(now: u64, wires: &'w mut Wires<'a>) -> Self {
        Self {
            now,
            wires,
            care: PhantomData,
        }
    }

    /// A memory cycle samples WAIT in its second T-state.
    #[inline(always)]
    fn memory_cycle(&mut self, length: u64) {
        if C::IS_EXACT {
            self.now += self.wires.board.ula.wait(self.now + 1);
        } else if C::HAS_WAIT && (self.now + 1).wrapping_sub(self.wires.wait_from) < HSYNC_LENGTH {
            std::hint::cold_path();
            self.now = self.wires.wait_from + HSYNC_LENGTH - 1;
        }
        self.now += length;
    }

    /// A port cycle samples WAIT in its third.
    #[inline(always)]
    fn finish_port_cycle(&mut self) {
        self.now += self.wires.board.ula.wait(self.now + 2) + 4;
    }

    #[inline(always)]
    fn code_byte(&self, address: u16) -> u8 {
        if !C::IS_EXACT {
            // The mask changes nothing, but shows the compiler that the index is in range.
            self.wires.memory.store[(self.wires.code_start & SPACE_START) + usize::from(address)]
        } else if address < self.wires.rom_end {
            self.wires.memory.store[usize::from(address)]
        } else {
            self.data_byte(address)
        }
    }

    #[inline(always)]
    fn data_byte(&self, address: u16) -> u8 {
        if address > self.wires.last_fresh {
            std::hint::cold_path();
            return self.wires.memory.read(address);
        }
        self.wires.memory.store[SPACE_START + usize::from(address)]
    }

    #[inline(always)]
    fn note(&mut self, kind: AccessKind, address: u16, value: u8) {
        if C::IS_EXACT
            && let Some(log) = &mut self.wires.log
        {
            Access::add_to(log, kind, address, value);
        }
    }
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

impl<C: Care> Bus for Pins<'_, '_, C> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.memory_cycle(4);
        if C::IS_EXACT && self.wires.memory.map.is_display(address) {
            return fetch_from_the_display(
                self.wires.board,
                self.wires.memory,
                self.now,
                address,
                refresh,
            );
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
        if self.wires.plain_ram.contains(address) {
            self.wires
                .plain_ram
                .write(&mut self.wires.memory.store, address, value);
        } else if C::IS_EXACT {
            self.wires
                .board
                .write(self.wires.memory, self.now, address, value);
        } else {
            std::hint::cold_path();
            self.wires.put_off(self.now, address, value);
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value = self.wires.board.input(self.now + 1, port);
        self.note(AccessKind::In, port, value);
        self.finish_port_cycle();
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.wires.board.output(self.now + 1, port, value);
        self.note(AccessKind::Out, port, value);
        self.finish_port_cycle();
        self.wires.limit = 0;
    }

    #[inline(always)]
    fn internal(&mut self, _address: u16, tstates: u8) {
        self.now += u64::from(tstates);
    }

    #[inline(always)]
    fn acknowledge(&mut self, _address: u16, _refresh: u16) -> u8 {
        self.wires.board.ula.restart_line(self.now);
        self.now += 6;
        0xFF
    }

    #[inline(always)]
    fn needs_attention(&mut self) {
        self.wires.limit = 0;
    }
}

impl<C: Care> ChainBus for Pins<'_, '_, C> {
    #[inline(always)]
    fn goes_on(&mut self, address: u16, pc: u16) -> bool {
        if self.now < self.wires.limit && self.wires.is_same_code(pc) {
            return true;
        }
        std::hint::cold_path();
        self.wires.last_instruction = address;
        false
    }
}
