//! The ZX81 itself: a plain value, with no files, clock or threads.

mod audio;
mod board;
mod deck;
mod expansion;
mod memory;
mod memory_map;
mod overlay;
mod pixels;
mod run;
mod state;
mod television;
mod ula;
mod usage;

use std::sync::Arc;

use zx81_tape::Recording;
use zx81_z80::Cpu;

pub use self::audio::SAMPLE_RATE;
use self::board::Board;
pub(crate) use self::deck::Deck;
use self::deck::Recorder;
use self::expansion::Device;
pub use self::expansion::PrintedRow;
pub(crate) use self::expansion::Printer;
pub(crate) use self::memory::FONT;
use self::memory::Memory;
pub(crate) use self::memory_map::{LOW_MEMORY, QS_CHARACTERS, RAM_START, TOP_MEMORY};
use self::overlay::Overlay;
pub(crate) use self::run::Outcome;
pub use self::run::{Access, AccessKind, Interrupt, Step};
use self::run::{CodeMap, MarginHandler};
pub(crate) use self::television::{MOST_LINES, Pulse};
use crate::{Feature, Hardware, Keys, LowMemory, Picture, Rom};

/// Where the CPU starts, and where a crash often ends.
pub(crate) const RESET: u16 = 0;
pub(crate) const CHROMA_PORT: u16 = expansion::chroma::PORT;

/// A ZX81, with its television, cassette recorder and add-ons.
#[derive(Clone)]
pub struct Machine {
    pub(crate) cpu: Cpu,
    pub(crate) now: u64,
    pub(crate) memory: Box<Memory>,
    pub(crate) board: Board,
    overlay: Overlay,
    /// Set by any instruction in RAM, for the driver to clear.
    pub(crate) ran_from_ram: bool,
    /// An address that a program jumped to and that has no code for it, for the driver to take.
    pub(crate) stray_entry: Option<u16>,

    rom: Rom,
    code_map: Arc<CodeMap>,
    margin_handler: Option<MarginHandler>,
    takes_shortcuts: bool,
    last_step: Step,
}

impl Machine {
    /// A machine that has just been switched on. Under a 16K ROM that does not
    /// [allow it](Rom::allows_low_ram), RAM at 8-16K hides that half, and
    /// [`LowMemory::Adaptive`] is left out.
    pub fn new(rom: Rom, mut hardware: Hardware) -> Self {
        if hardware.low_memory == LowMemory::Adaptive && !rom.allows_low_ram() {
            hardware.low_memory = LowMemory::Rom;
        }
        let memory = Memory::new(hardware, &rom);
        let mut machine = Self {
            cpu: Cpu::default(),
            now: 0,
            board: Board::new(hardware),
            overlay: Overlay::default(),
            ran_from_ram: false,
            stray_entry: None,
            code_map: Arc::new(CodeMap::of(&memory, &rom)),
            memory,
            rom,
            margin_handler: None,
            takes_shortcuts: true,
            last_step: Step::default(),
        };
        machine.margin_handler = MarginHandler::measured_on(machine.clone());
        machine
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

    /// The same, to change.
    pub fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }

    /// The ROM that it runs.
    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    /// What it is fitted with.
    pub fn hardware(&self) -> Hardware {
        self.board.hardware
    }

    /// What programs have used since power-on, fitted or not, in the order of its first use.
    pub fn used(&self) -> &[Feature] {
        self.board.usage.features()
    }

    /// The whole address space, as the CPU reads it for data.
    pub fn bytes(&self) -> &[u8; 0x10000] {
        self.memory.bytes()
    }

    /// BASIC's view of it.
    pub fn memory(&self) -> zx81_basic::Memory<'_> {
        zx81_basic::Memory::new(self.bytes(), 0)
    }

    /// Writes bytes as the CPU would, so those that fall on ROM are lost.
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..=u16::MAX).zip(bytes) {
            self.board.write(&mut self.memory, self.now, address, byte);
        }
        self.memory.refresh_echoes();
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
        copy.overlay.runs_ram = false;
        copy.set_drawing(true);
        copy.run_until(self.now + 3 * crate::FRAME);
        copy.picture().clone()
    }

    /// How many pictures the television has finished, drawn or not.
    pub fn frames(&self) -> u64 {
        self.board.ula.television.frames
    }

    /// Where the television's beam is: its line in the frame, and the T-states along that.
    pub fn beam(&self) -> (usize, u64) {
        let television = &self.board.ula.television;
        (
            television.line,
            self.now.saturating_sub(television.line_start),
        )
    }

    /// Whether sound is made, which at first it is not. Nothing else depends on it.
    pub fn set_listening(&mut self, is_listening: bool) {
        if is_listening != self.board.audio.is_listening() {
            self.board.catch_up_devices(self.now);
            self.board.audio.set_listening(is_listening, self.now);
        }
    }

    /// The sound made since the last call: mono, at [`SAMPLE_RATE`]. It gathers until it is taken.
    pub fn take_sound(&mut self) -> Vec<i16> {
        self.board.audio.take_samples()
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
        self.board.deck.as_ref()?.progress(self.now)
    }

    /// Plugs a ZX Printer in, unless there is one.
    pub fn attach_printer(&mut self) {
        if !self.board.hardware.printer {
            self.board.hardware.printer = true;
            self.board
                .devices
                .insert(0, Device::Printer(Printer::new()));
        }
    }

    /// Tears off what the printer has printed.
    pub fn take_paper(&mut self) -> Vec<PrintedRow> {
        match self.board.printer() {
            Some(printer) => printer.tear_off(self.now),
            None => Vec::new(),
        }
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

    /// Writes to a port, as a program would. Like any such write, it ends VSYNC.
    pub(crate) fn output(&mut self, port: u16, value: u8) {
        self.board.output(self.now, port, value);
    }

    /// Turns Chroma's colour on, from its table of shapes.
    pub(crate) fn colour_by_shape(&mut self, border: u8) {
        self.output(CHROMA_PORT, expansion::chroma::COLOUR_ON | border);
    }
}
