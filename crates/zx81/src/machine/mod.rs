//! The ZX81 itself: a plain value, with no files, clock or threads.

mod board;
mod bus;
#[cfg(test)]
mod bus_tests;
mod execution;
mod memory;
mod printer;
mod scan;
mod state;
mod television;
mod ula;

use std::sync::Arc;

use zx81_basic::Memory;
use zx81_tape::Recording;
use zx81_z80::Cpu;

use self::board::{Board, Deck, Recorder};
pub use self::printer::PrintedRow;
use crate::{Hardware, Keys, Picture, Rom};

/// Where the CPU starts, and where a crash often ends.
pub(crate) const RESET: u16 = 0;

/// Why [`Machine::run_to_stop`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Deadline,
    /// The next instruction is at one of the ROM's hooks, or at [`RESET`].
    Watched,
}

/// A ZX81, with its television, cassette recorder and printer.
#[derive(Clone)]
pub struct Machine {
    pub(crate) cpu: Cpu,
    now: u64,
    bytes: Box<memory::Bytes>,
    board: Board,
    rom: Rom,
    kinds: Arc<[u8; 0x10000]>,
    takes_shortcuts: bool,
    /// Set by any instruction in RAM, for the driver to clear.
    pub(crate) ran_from_ram: bool,
    /// An address that a program jumped to and the ROM does not offer, for the driver to take.
    pub(crate) stray_entry: Option<u16>,
}

impl Machine {
    /// A machine that has just been switched on. RAM at 8-16K hides that half of a 16K ROM.
    pub fn new(rom: Rom, hardware: Hardware) -> Self {
        let board = Board::new(hardware);
        let mut kinds = execution::kinds_of_code(hardware);
        for address in rom.hooks().map(|(_, address)| address).chain([RESET]) {
            kinds[usize::from(address)] |= execution::WATCHED;
        }
        Self {
            cpu: Cpu::default(),
            now: 0,
            bytes: board.layout.with_rom(rom.image()),
            board,
            rom,
            kinds: Arc::new(kinds),
            takes_shortcuts: true,
            ran_from_ram: false,
            stray_entry: None,
        }
    }

    /// Runs to the end of the first instruction that reaches `time`, in T-states from power-on.
    pub fn run_until(&mut self, time: u64) {
        while self.now < time {
            self.run_to_stop(time);
        }
    }

    /// T-states since power-on.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// The processor's registers.
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// The ROM that it runs.
    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    /// What it is fitted with.
    pub fn hardware(&self) -> Hardware {
        self.board.hardware
    }

    /// The whole address space, as the CPU reads it.
    pub fn bytes(&self) -> &[u8; 0x10000] {
        &self.bytes
    }

    /// BASIC's view of it.
    pub fn memory(&self) -> Memory<'_> {
        Memory::new(&self.bytes[..], 0)
    }

    /// Writes bytes as the CPU would, so those that fall on ROM are lost.
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..=u16::MAX).zip(bytes) {
            self.board.layout.write(&mut self.bytes, address, byte);
        }
    }

    /// The keys that are down.
    pub fn keys(&self) -> Keys {
        self.board.keys
    }

    /// Puts these keys down, and all others up.
    pub fn set_keys(&mut self, keys: Keys) {
        self.board.keys = keys;
    }

    /// The last whole picture that was drawn.
    pub fn picture(&self) -> &Picture {
        &self.board.ula.television.picture
    }

    /// The picture that would follow if the program stood still here, between two lines of BASIC.
    /// [`Machine::picture`] can be two frames older than the display file.
    pub fn still_picture(&self) -> Picture {
        const PRINTER_BUFFER: u16 = 0x403C;
        const JUMP_TO_ITSELF: [u8; 2] = [0x18, 0xFE];
        let mut copy = self.clone();
        copy.write(PRINTER_BUFFER, &JUMP_TO_ITSELF);
        copy.cpu.pc = PRINTER_BUFFER;
        copy.set_drawing(true);
        copy.run_until(self.now + 3 * crate::FRAME);
        copy.picture().clone()
    }

    /// How many pictures the television has finished, drawn or not.
    pub fn frames(&self) -> u64 {
        self.board.ula.television.frames
    }

    /// Whether pictures are drawn, as they are at first. Nothing else depends on it.
    pub fn set_drawing(&mut self, draws: bool) {
        self.board.ula.television.draws = draws;
    }

    /// Whether to take the shortcuts that make it fast, as it does at first. They change nothing,
    /// and this is here to prove it.
    pub fn set_shortcuts(&mut self, takes_shortcuts: bool) {
        self.takes_shortcuts = takes_shortcuts;
    }

    /// How much of the tape that is playing has gone by, from 0 to 1.
    pub fn tape_progress(&self) -> Option<f64> {
        let deck = self
            .board
            .deck
            .as_ref()
            .filter(|deck| self.now < deck.end)?;
        Some(self.now.saturating_sub(deck.start) as f64 / (deck.end - deck.start) as f64)
    }

    /// Tears off what the printer has printed.
    pub fn take_paper(&mut self) -> Vec<PrintedRow> {
        let Some(printer) = &mut self.board.printer else {
            return Vec::new();
        };
        printer.catch_up(self.now);
        std::mem::take(&mut printer.paper)
    }

    /// Plays a recording into the EAR socket, after a silence.
    pub(crate) fn play(&mut self, recording: &Recording, silence: u64) {
        self.board.deck = Some(Deck::new(&recording.signal_bytes(), self.now + silence));
    }

    pub(crate) fn stop_playing(&mut self) {
        self.board.deck = None;
    }

    /// Listens on the MIC socket from now on.
    pub(crate) fn start_recording(&mut self) {
        self.board.recorder.get_or_insert_with(Recorder::default);
    }

    /// The recordings that have ended since the last call.
    pub(crate) fn take_recordings(&mut self) -> Vec<Recording> {
        // No pulse is longer than this, so one that began earlier is no part of a recording.
        let settled = self.now.saturating_sub(20_000);
        self.board
            .recorder
            .as_mut()
            .map_or_else(Vec::new, |recorder| {
                recorder.decoder.recordings_until(settled)
            })
    }

    /// The I register at the last character drawn since the last call.
    pub(crate) fn take_pattern_page(&mut self) -> Option<u8> {
        self.board.pattern_page.take()
    }
}
