//! Working a machine as a user would. Every wait is on the machine's state, never on a delay.

mod cassette;
mod events;
mod launch;
mod observer;
mod state;
mod typist;

use std::collections::VecDeque;
use std::sync::Arc;

use zx81_basic::Report;
use zx81_basic::system::{E_LINE, FLAGX, IN_INPUT, INPUT_IS_NUMBER};
use zx81_tape::Recording;

pub use self::events::{Activity, Event, Notice, TooBigForRam};
use self::launch::Stage;
pub use self::launch::Start;
use self::typist::{LineTooLong, Listener, Typist};
use crate::machine::{RESET, Stop};
use crate::rom::Hook;
use crate::{Keys, LowMemory, Machine, Ram};

/// The driver looks at the machine at every multiple of this time, so that what it does never
/// depends on how its user slices a run.
const TICK: u64 = 1 << 14;
const FIRST_COMMAND: u8 = 0xE1;

/// A machine, with someone at its keyboard and cassette recorder.
#[derive(Clone)]
pub struct Driver {
    machine: Machine,
    activity: Activity,
    events: VecDeque<Event>,
    typist: Typist,
    held: Keys,
    editor_waits: bool,
    /// Something has run since the editor last waited, so its next wait is an event.
    has_news: bool,
    is_pausing: bool,
    /// The report that is on the screen, or on its way there.
    report: Option<Report>,
    seed: Option<u16>,
    frames_at_start: Option<u16>,
    traces_lines: bool,
    stage: Stage,
    start: Start,
    started_at: u64,
    tape: Arc<[Recording]>,
    tape_position: usize,
    real_time: bool,
    retries_load: bool,
    told: Vec<Notice>,
}

impl Driver {
    /// Takes over a machine that has just been switched on.
    pub fn new(machine: Machine) -> Self {
        let mut driver = Self {
            machine,
            activity: Activity::Starting,
            events: VecDeque::new(),
            typist: Typist::default(),
            held: Keys::default(),
            editor_waits: false,
            has_news: false,
            is_pausing: false,
            report: None,
            seed: None,
            frames_at_start: None,
            traces_lines: false,
            stage: Stage::Over,
            start: Start::Auto,
            started_at: 0,
            tape: Arc::new([]),
            tape_position: 0,
            real_time: false,
            retries_load: false,
            told: Vec::new(),
        };
        driver.set_real_time(false);
        driver
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine, to change. Its keys belong to the driver: see [`Driver::hold`].
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// What the machine is doing.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// The report on the screen.
    pub fn report(&self) -> Option<Report> {
        self.report.filter(|_| self.activity == Activity::Stopped)
    }

    /// Whether the INPUT that is waiting wants a number, not a string.
    pub fn wants_a_number(&self) -> bool {
        self.machine.memory().byte(FLAGX) & INPUT_IS_NUMBER != 0
    }

    /// Whether a launch has yet to reach [`Event::Started`].
    pub fn is_launching(&self) -> bool {
        self.stage != Stage::Over
    }

    /// T-states since the launched program started, or since power-on.
    pub fn elapsed(&self) -> u64 {
        self.machine.now() - self.started_at
    }

    /// Makes `RAND` and `RAND 0` give this seed, every time.
    pub fn set_seed(&mut self, seed: u16) {
        self.seed = Some(seed);
    }

    /// Sets FRAMES once the launched program has loaded. On a real ZX81 the time taken to type RUN
    /// makes `RAND` differ from game to game; a random value here does the same.
    pub fn set_frames_at_start(&mut self, frames: u16) {
        self.frames_at_start = Some(frames);
    }

    /// Whether LOAD and SAVE go through the tape signal, as they always do on an unknown ROM.
    pub fn set_real_time(&mut self, real_time: bool) {
        self.real_time = real_time || !self.machine.rom().is_known();
        if self.real_time {
            self.machine.start_recording();
        }
    }

    /// Whether to return an [`Event::Line`] before each line of a program.
    pub fn set_line_tracing(&mut self, traces_lines: bool) {
        self.traces_lines = traces_lines;
    }

    /// Presses keys together, once, after whatever is already waiting to be typed.
    pub fn press(&mut self, keys: Keys) {
        self.typist.push_keys(keys);
    }

    /// Says which keys the user still holds, so that a running program sees a long press as one.
    pub fn sustain(&mut self, keys: Keys) {
        self.typist.sustained = keys;
    }

    /// Holds these keys down from now on, whatever is being typed.
    pub fn hold(&mut self, keys: Keys) {
        self.held = keys;
        self.machine.set_keys(self.held | self.typist.keys_down());
    }

    /// Enters codes in place of what is being edited, when the editor next waits: a line, a
    /// command, or the answer to an INPUT, which gets quotes if it is to be a string.
    pub fn enter_line(&mut self, codes: Vec<u8>) {
        self.typist.push_line(codes);
        if self.hook_here().any(|hook| hook == Hook::WaitsForKey) {
            self.work_the_keyboard(true);
        }
    }

    /// How many lines have yet to be entered.
    pub fn lines_waiting(&self) -> usize {
        self.typist.lines_waiting()
    }

    /// Whether everything has been typed and the editor waits for more.
    pub fn is_at_rest(&self) -> bool {
        self.editor_waits && self.typist.is_idle(self.machine.now())
    }

    /// Runs to the next event, or returns none at `time`, in T-states from power-on.
    pub fn run_until(&mut self, time: u64) -> Option<Event> {
        loop {
            if let Some(event) = self.events.pop_front() {
                return Some(event);
            }
            self.retry_load();
            if self.machine.now() >= time {
                return self.events.pop_front();
            }
            let tick = (self.machine.now() / TICK + 1) * TICK;
            if self.machine.run_to_stop(time.min(tick)) == Stop::Watched {
                if self.machine.cpu().pc == RESET {
                    self.machine_restarts();
                }
                for hook in self.hook_here().collect::<Vec<_>>() {
                    self.follow(hook);
                }
            }
            if self.machine.now() >= tick {
                self.tick();
            }
        }
    }

    fn hook_here(&self) -> impl Iterator<Item = Hook> {
        let here = self.machine.cpu().pc;
        self.machine
            .rom()
            .hooks()
            .filter(move |&(_, address)| address == here)
            .map(|(hook, _)| hook)
    }

    fn follow(&mut self, hook: Hook) {
        match hook {
            Hook::WaitsForKey => {
                if !self.editor_waits {
                    self.editor_begins_waiting();
                }
                self.work_the_keyboard(true);
            }
            Hook::KeyTaken => self.editor_takes_key(),
            Hook::Reports => {
                self.report = Some(self.machine.memory().report());
                self.machine.stop_playing();
                (self.activity, self.is_pausing) = (Activity::Editing, false);
            }
            Hook::LineBegins => self.line_begins(),
            Hook::ReadsFrames => {
                if let Some((seed, next)) = self
                    .seed
                    .zip(self.machine.rom().address_of(Hook::StoresSeed))
                {
                    self.machine.cpu.set_bc(seed);
                    self.machine.cpu.pc = next;
                }
            }
            Hook::LoadBegins => self.load_begins(),
            Hook::LoadResumes => self.load_ends(),
            Hook::SaveBegins => self.save_begins(),
            Hook::UsrEnters => {
                let address = self.machine.cpu().bc();
                if address == RESET {
                    // It is meant, so it is no crash.
                    self.activity = Activity::Starting;
                } else if address < 0x4000 && !self.machine.rom().offers(address) {
                    self.tell(Notice::StrayEntry(address));
                }
            }
            Hook::ReadsInkey => self.typist.program_polled(self.machine.now()),
            Hook::Pauses => self.is_pausing = true,
            Hook::StoresSeed | Hook::SaveResumes => {}
        }
    }

    fn machine_restarts(&mut self) {
        if self.activity == Activity::Running && self.machine.rom().is_own_firmware() {
            self.tell(Notice::Restarted);
        }
        (self.activity, self.editor_waits, self.report) = (Activity::Starting, false, None);
    }

    fn line_begins(&mut self) {
        (self.activity, self.has_news, self.is_pausing) = (Activity::Running, true, false);
        (self.editor_waits, self.report) = (false, None);
        if matches!(self.stage, Stage::Loaded | Stage::Commanded) {
            self.program_starts();
        }
        if self.traces_lines && self.stage == Stage::Over && self.machine.memory().line() != 0 {
            self.events
                .push_back(Event::Line(self.machine.memory().line()));
        }
    }

    fn editor_begins_waiting(&mut self) {
        self.editor_waits = true;
        self.typist
            .editor_waits(&mut self.machine, self.report.is_some());
        let memory = self.machine.memory();
        let (activity, event) = match self.report {
            Some(report) => (Activity::Stopped, Some(Event::Stopped(report))),
            None if memory.byte(FLAGX) & IN_INPUT != 0 => (
                Activity::Input,
                self.has_news.then(|| Event::Input(memory.line())),
            ),
            None => (Activity::Editing, None),
        };
        (self.activity, self.has_news) = (activity, false);
        match self.stage {
            Stage::Over => self.events.extend(event),
            Stage::Loaded => self.give_start_command(),
            Stage::Loading | Stage::Commanded => {}
        }
    }

    fn editor_takes_key(&mut self) {
        let is_newline = self.machine.keys() == Keys::NEWLINE;
        (self.editor_waits, self.has_news, self.report) = (false, is_newline, None);
        if self.activity != Activity::Input {
            let memory = self.machine.memory();
            let is_command = memory.byte(memory.word(E_LINE)) >= FIRST_COMMAND;
            self.activity = if is_newline && is_command {
                Activity::Running
            } else {
                Activity::Editing
            };
        }
        if is_newline && self.stage == Stage::Commanded {
            self.program_starts();
        }
        self.typist.editor_took_key();
        self.hold(self.held);
    }

    fn work_the_keyboard(&mut self, is_between_scans: bool) {
        let listener = match self.activity {
            Activity::Starting => Listener::Nobody,
            _ if !self.machine.rom().is_known() => Listener::Unknown,
            Activity::Stopped => Listener::Report,
            _ if self.editor_waits => Listener::Editor,
            Activity::Running | Activity::Loading | Activity::Saving => Listener::Program,
            Activity::Editing | Activity::Input => Listener::Nobody,
        };
        if let Err(LineTooLong) = self
            .typist
            .work(&mut self.machine, listener, is_between_scans)
        {
            self.events.push_back(Event::Notice(Notice::LineTooLong));
        }
        self.hold(self.held);
    }

    fn tick(&mut self) {
        // Machine code may read the keyboard in any way, so it is taken to be doing so.
        let ran_from_ram = std::mem::take(&mut self.machine.ran_from_ram);
        if self.activity == Activity::Running && (ran_from_ram || self.is_pausing) {
            self.typist.program_polled(self.machine.now());
        }
        if !self.machine.rom().is_known() {
            self.observe_unknown_rom();
        }
        self.work_the_keyboard(false);
        self.collect_recordings();
        self.stop_waiting_for_a_lost_start();
        self.look_for_trouble();
    }

    fn look_for_trouble(&mut self) {
        if let Some(address) = self.machine.stray_entry.take() {
            self.tell(Notice::StrayEntry(address));
        }
        let hardware = self.machine.hardware();
        match self.machine.take_pattern_page() {
            Some(page @ ..0x1E) if self.machine.rom().is_own_firmware() => {
                self.tell(Notice::RomPixels(page))
            }
            Some(0x20..0x3E) if hardware.low_memory == LowMemory::Rom => {
                self.tell(Notice::NeedsLowMemory)
            }
            Some(0x40..0x80) if !hardware.wrx && hardware.ram >= Ram::K16 => {
                self.tell(Notice::NeedsWrx)
            }
            _ => {}
        }
    }

    /// Each kind is told once: after the first, the rest are usually its consequences.
    fn tell(&mut self, notice: Notice) {
        if self
            .told
            .iter()
            .all(|told| std::mem::discriminant(told) != std::mem::discriminant(&notice))
        {
            self.told.push(notice);
            self.events.push_back(Event::Notice(notice));
        }
    }
}
