//! The session: its state, and running to the next event.

mod battleships;
mod beside;
mod card;
mod choosing;
mod deck;
mod desk;
mod explaining;
mod exporting;
mod history;
mod playback;
mod rewind;
mod run;
mod sound;
mod switching_on;
mod typed_work;
mod watching;

use std::path::Path;
use std::rc::Rc;

use zx81::{CLOCK_RATE, Driver, Event, Keys, Machine, PrintedRow, Rom};

use self::choosing::Layers;
pub use self::choosing::Scope;
use self::history::{History, Join};
use self::playback::Playback;
pub use self::playback::{Motion, SPEEDS};
pub use self::rewind::Moment;
use self::rewind::Rewind;
use self::run::Run;
pub use self::run::Source;
use self::sound::Sounds;
use self::typed_work::TypedWork;
use self::watching::Watch;
use crate::debugger::Debugger;
use crate::notices::message_for;
use crate::saves::Saves;
use crate::{Message, Result, RunOptions, Storage};

/// Longer than the largest program takes to load from a cassette.
const LONGEST_LAUNCH: u64 = 2000 * CLOCK_RATE;

/// 12,500 lines of text.
const MOST_PAPER_ROWS: usize = 100_000;

/// Why [`Session::run_until`] returned before its time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Something happened, and the session has dealt with it.
    Event(Event),
    /// The run's time limit has been reached.
    TimeIsUp,
    /// The debugger has paused the machine, and says [why](Debugger::stop).
    Break,
}

/// A driver with the host behind it.
pub struct Session {
    /// All that goes back with a rewind.
    run: Run,
    storage: Rc<dyn Storage>,
    options: RunOptions,
    layers: Layers,
    saves: Saves,
    playback: Playback,
    pub(crate) debugger: Debugger,
    history: History,
    rewind: Rewind,
    work: TypedWork,
    watch: Option<Watch>,
    paper: Vec<PrintedRow>,
    sounds: Sounds,
    messages: Vec<Message>,
    /// Whether a file answered the latest LOAD that the tape could not.
    has_found_tape: bool,
}

impl Session {
    /// Switches on with a program, which is a file or a built-in name, or with none.
    pub fn new(
        storage: Rc<dyn Storage>,
        options: RunOptions,
        program: Option<&Path>,
    ) -> Result<Self> {
        let inputs = [
            program,
            options.rom.as_deref(),
            options.symbols.as_deref(),
            options.add_on_rom.as_deref(),
        ];
        let inputs: Vec<&Path> = inputs.into_iter().flatten().collect();
        options.outputs.check(&*storage, &inputs)?;
        let mut messages = Vec::new();
        let blank = Driver::new(Machine::new(Rom::built_in(), Default::default()));
        let mut session = Self {
            run: Run::new(blank, None, &options),
            layers: Layers::read(&*storage, &options, &mut messages),
            saves: Saves::new(options.save_folder.clone().unwrap_or(".".into())),
            storage,
            options,
            playback: Playback::default(),
            debugger: Debugger::default(),
            history: History::default(),
            rewind: Rewind::default(),
            work: TypedWork::default(),
            watch: None,
            paper: Vec::new(),
            sounds: Sounds::default(),
            messages,
            has_found_tape: false,
        };
        session.saves.check_folder(&*session.storage)?;
        let (select, start) = (
            session.options.reading.select.clone(),
            session.options.start,
        );
        session.switch_on(program.map(|path| Source::new(path, select, start)))?;
        Ok(session)
    }

    /// The driver.
    pub fn driver(&self) -> &Driver {
        &self.run.driver
    }

    /// The driver, to type at. Every change from outside the machine comes through here.
    pub fn driver_mut(&mut self) -> &mut Driver {
        self.history.note(Join::Change);
        &mut self.run.driver
    }

    /// Where the files are.
    pub fn storage(&self) -> &Rc<dyn Storage> {
        &self.storage
    }

    /// The options of this run.
    pub fn options(&self) -> &RunOptions {
        &self.options
    }

    /// Where the program came from. A machine that was only switched on has none.
    pub fn source(&self) -> Option<&Source> {
        self.run.source.as_deref()
    }

    /// What the printer has printed.
    pub fn paper(&self) -> &[PrintedRow] {
        &self.paper
    }

    /// Sets the time limit, unless the user has.
    pub fn limit_seconds(&mut self, seconds: u64) {
        self.options.time_limit.get_or_insert(seconds * CLOCK_RATE);
    }

    /// Lifts the time limit, for a host that keeps the time itself, and returns it in T-states.
    pub fn take_time_limit(&mut self) -> Option<u64> {
        self.options.time_limit.take()
    }

    /// Whether the key script has more to do.
    pub fn has_keys_to_come(&self) -> bool {
        self.run.script.next_time().is_some()
    }

    /// The keys that the key script is holding.
    pub fn scripted_keys(&self) -> Keys {
        self.run.script.held
    }

    /// Adds a message for the user.
    pub fn tell(&mut self, message: Message) {
        if self.messages.last() != Some(&message) {
            self.messages.push(message);
        }
    }

    /// What the user should be told, since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.messages)
    }

    /// Runs to the next event or the time limit, or returns none at the machine's time `time`.
    pub fn run_until(&mut self, time: u64) -> Result<Option<Outcome>> {
        self.debugger.leave_stop();
        loop {
            let (now, elapsed) = (self.driver().machine().now(), self.driver().elapsed());
            let due = if self.driver().is_launching() {
                Some(LONGEST_LAUNCH)
            } else {
                if self.run.script.play(&mut self.run.driver) {
                    self.history.note(Join::Change);
                }
                let limit = self.options.time_limit;
                let limit = limit.map(|limit| self.run.began_at + limit);
                if limit.is_some_and(|limit| elapsed >= limit) {
                    return Ok(Some(Outcome::TimeIsUp));
                }
                limit.into_iter().chain(self.run.script.next_time()).min()
            };
            if due.is_some_and(|due| due <= elapsed) {
                let name = self.source().map(Source::title).unwrap_or_default();
                return Err(
                    Message::error("it did not load; check that the ROM is a ZX81's").about(name),
                );
            }
            match self.advance(due.map_or(time, |due| time.min(now + due - elapsed))) {
                Some(event) => return Ok(Some(Outcome::Event(event))),
                None if self.halt_on_arrival() => return Ok(Some(Outcome::Break)),
                None if self.driver().machine().now() >= time => return Ok(None),
                None => {}
            }
        }
    }

    /// The one place where the machine runs.
    fn advance(&mut self, time: u64) -> Option<Event> {
        let moment_time = self.next_moment_time();
        if self.debugger.needs_steps() {
            self.find_footing();
        }
        let is_recorded = self.listen();
        let driver = &mut self.run.driver;
        let event = self.debugger.run_until(driver, time.min(moment_time));
        self.gather_sound(is_recorded);
        self.gather_paper();
        if event.is_none() {
            self.run.battleships.observe(&self.run.driver, None);
        }
        if let Some(event) = &event {
            self.serve(event);
            self.run.observe(event);
        } else if self.driver().machine().now() >= moment_time {
            self.reach_moment();
        }
        self.audit_start(event.as_ref());
        event
    }

    fn gather_paper(&mut self) {
        let had_room = self.paper.len() < MOST_PAPER_ROWS;
        self.paper
            .extend(self.run.driver.machine_mut().take_paper());
        self.paper.truncate(MOST_PAPER_ROWS);
        if had_room && self.paper.len() == MOST_PAPER_ROWS {
            self.tell(Message::warning(format_args!(
                "the printer's paper has run out after {} lines, and no more is kept",
                MOST_PAPER_ROWS / 8
            )));
        }
    }

    fn serve(&mut self, event: &Event) {
        self.has_found_tape = false;
        match event {
            Event::Notice(notice) => self.tell_notice(*notice, message_for(*notice, self.driver())),
            // The files were seen to the first time, and their answers are in the kept moments.
            _ if self.is_replaying() => {}
            Event::Saved(recording) => {
                self.keep_recording(recording);
                self.note_work_saved();
            }
            Event::Wants(name) => self.find_recording(name),
            Event::File(request) => self.serve_file(request),
            _ => {}
        }
    }

    /// Writes the files that the options ask for at the end.
    pub fn finish(&mut self) -> Result<()> {
        self.write_work();
        let outputs = &self.options.outputs;
        outputs.write(
            &*self.storage,
            self.driver(),
            &self.paper,
            &self.sounds.recorded,
        )
    }
}
