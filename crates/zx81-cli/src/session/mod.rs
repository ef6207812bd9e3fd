//! A driver with the host behind it: files for SAVE and LOAD, the key script, the time limit and
//! what is written at the end. The window and the console both run one.

mod key_script;
mod options;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use zx81::{CLOCK_RATE, Driver, Event, FRAME, Machine, Picture, PrintedRow, Rom};
use zx81_basic::Report;
use zx81_basic::characters::{to_char, to_text};
use zx81_basic::system::{DF_SZ, X_PTR};
use zx81_programs::{BATTLESHIPS, BuiltIn};
use zx81_tape::Recording;

use self::key_script::KeyScript;
pub(crate) use self::options::{Options, RomOption};
use crate::files::program::{Opened, Program};
use crate::files::saves::Saves;
use crate::files::{self, images, shown};

/// Longer than the largest program takes to load from a cassette.
const LONGEST_LAUNCH: u64 = 2000 * CLOCK_RATE;
/// How many pictures to wait for a steady one. A machine that computes in FAST makes none.
const PICTURES_TO_SETTLE: u64 = 10;

/// Why [`Session::run_until`] returned before its time.
pub(crate) enum Stop {
    Event(Event),
    TimeIsUp,
}

pub(crate) struct Session {
    pub(crate) driver: Driver,
    pub(crate) options: Options,
    pub(crate) saves: Saves,
    /// What is running: a file or a built-in name.
    pub(crate) path: Option<PathBuf>,
    built_in: Option<&'static BuiltIn>,
    /// Whether a file answered the latest LOAD that the tape could not.
    pub(crate) has_found_tape: bool,
    rom: Rom,
    script: KeyScript,
    /// The driver's time at which this run began, which is not zero for a snapshot.
    began_at: u64,
    paper: Vec<PrintedRow>,
    messages: Vec<String>,
}

impl Session {
    pub(crate) fn open(options: Options, path: Option<&Path>) -> Result<Self> {
        let rom = files::read_rom(options.rom.rom.as_deref())?;
        options.refuse_to_write_over(path)?;
        let mut session = Self {
            driver: Driver::new(Machine::new(
                rom.clone(),
                options.hardware(&rom, std::iter::empty())?,
            )),
            saves: Saves::new(PathBuf::new(), None),
            options,
            path: None,
            built_in: None,
            has_found_tape: false,
            rom,
            script: KeyScript::default(),
            began_at: 0,
            paper: Vec::new(),
            messages: Vec::new(),
        };
        if !session.rom.is_known() {
            session.tell("this ROM is not one that is known, so tapes load in real time and --seed has no effect".into());
        }
        session.restart(path)?;
        Ok(session)
    }

    /// Switches on afresh with a program, or none. After an error, the old machine runs on.
    pub(crate) fn restart(&mut self, path: Option<&Path>) -> Result<()> {
        let (mut driver, program) = match path
            .map(|path| Ok::<_, anyhow::Error>((path, self.options.reading.open(path)?)))
            .transpose()?
        {
            Some((path, Opened::Snapshot(file))) => (
                Driver::restore(&file, &self.rom).context(shown(path))?,
                None,
            ),
            Some((_, Opened::Program(program))) => (self.launched(&program)?, Some(program)),
            None => (self.switched_on(&[])?, None),
        };
        if let Some(seed) = self.options.seed {
            driver.set_seed(seed);
        }
        self.began_at = if driver.is_launching() {
            0
        } else {
            driver.elapsed()
        };
        self.driver = driver;
        self.path = path.map(Path::to_owned);
        self.script = self.options.keys.clone().unwrap_or_default();
        self.built_in = program.as_ref().and_then(|program| program.built_in);
        let tape = program
            .as_ref()
            .filter(|program| program.built_in.is_none())
            .map(|program| &*program.path);
        self.saves = Saves::new(self.options.save_dir.clone().unwrap_or(".".into()), tape);
        if let Some(program) = program {
            self.messages.extend(
                program
                    .choice_to_make()
                    .map(|choice| format!("running the first program: {choice}")),
            );
            self.messages.extend(program.warnings);
        }
        Ok(())
    }

    fn switched_on(&self, recordings: &[Recording]) -> Result<Driver> {
        let images = recordings
            .iter()
            .filter_map(|recording| recording.image().ok());
        let mut driver = Driver::new(Machine::new(
            self.rom.clone(),
            self.options.hardware(&self.rom, images)?,
        ));
        driver.set_real_time(self.options.real_time);
        if self.options.seed.is_none() {
            driver.set_frames_at_start(rand::random());
        }
        Ok(driver)
    }

    fn launched(&self, program: &Program) -> Result<Driver> {
        let (place, _) = program.chosen()?;
        let mut driver = self.switched_on(&program.recordings[place..])?;
        driver
            .launch(program.recordings.clone(), place, self.options.start())
            .context(program.name())?;
        Ok(driver)
    }

    /// The program's name, for titles.
    pub(crate) fn title(&self) -> Option<String> {
        self.path
            .as_deref()
            .map(|path| shown(path.file_name().map_or(path, Path::new)))
    }

    /// Sets the time limit, unless the user has.
    pub(crate) fn limit_seconds(&mut self, seconds: u64) {
        self.options.seconds.get_or_insert(seconds * CLOCK_RATE);
    }

    /// Whether the key script has more to do.
    pub(crate) fn has_keys_to_come(&self) -> bool {
        self.script.next_time().is_some()
    }

    /// The keys that the key script is holding.
    #[cfg(feature = "window")]
    pub(crate) fn scripted_keys(&self) -> zx81::Keys {
        self.script.held
    }

    fn tell(&mut self, message: String) {
        if self.messages.last() != Some(&message) {
            self.messages.push(message);
        }
    }

    /// What the user should be told, since the last call.
    pub(crate) fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    /// Runs to the next event or the time limit, or returns none at the machine's time `time`.
    pub(crate) fn run_until(&mut self, time: u64) -> Result<Option<Stop>> {
        loop {
            let (now, elapsed) = (self.driver.machine().now(), self.driver.elapsed());
            let due = if self.driver.is_launching() {
                Some(LONGEST_LAUNCH)
            } else {
                self.script.play(&mut self.driver);
                let limit = self.options.seconds.map(|limit| self.began_at + limit);
                if limit.is_some_and(|limit| elapsed >= limit) {
                    return Ok(Some(Stop::TimeIsUp));
                }
                limit.into_iter().chain(self.script.next_time()).min()
            };
            if due.is_some_and(|due| due <= elapsed) {
                bail!(
                    "{}: it did not load; check that the ROM is a ZX81's",
                    self.title().unwrap_or_default()
                );
            }
            let event = self
                .driver
                .run_until(due.map_or(time, |due| time.min(now + due - elapsed)));
            self.paper.extend(self.driver.machine_mut().take_paper());
            match event {
                Some(event) => {
                    self.serve(&event);
                    return Ok(Some(Stop::Event(event)));
                }
                None if self.driver.machine().now() >= time => return Ok(None),
                None => {}
            }
        }
    }

    fn serve(&mut self, event: &Event) {
        self.has_found_tape = false;
        let message = match event {
            Event::Saved(recording) => match self.saves.save(recording) {
                Ok(path) => format!("saved \"{}\" as {}", recording.title(), shown(&path)),
                Err(error) => format!(
                    "\"{}\" was not written to disk: {error:#}",
                    recording.title()
                ),
            },
            Event::Wants(name) => match self.saves.find(name) {
                Ok(Some((path, recording))) => {
                    self.driver.insert(recording);
                    self.has_found_tape = true;
                    format!("loading {}", shown(&path))
                }
                Ok(None) => format!(
                    "LOAD \"{}\" finds nothing on the tape or in the save folder; BREAK gives up",
                    to_text(name)
                ),
                Err(error) => format!("{error:#}"),
            },
            Event::Notice(notice) => format!("warning: {notice}"),
            _ => return,
        };
        self.tell(message);
    }

    /// Goes back to a snapshot of this run, and keeps the run's name and files.
    #[cfg(feature = "window")]
    pub(crate) fn restore(&mut self, path: &Path) -> Result<()> {
        let file = files::read(path, zx81_tape::size_limit)?;
        self.driver = Driver::restore(&file, &self.rom).context(shown(path))?;
        Ok(())
    }

    #[cfg(feature = "window")]
    pub(crate) fn is_battleships(&self) -> bool {
        self.built_in.is_some()
    }

    fn is_published_game(&self) -> bool {
        self.built_in == Some(&BATTLESHIPS)
    }

    /// Whether the published Battleships has stopped, so that the repaired one should be offered.
    pub(crate) fn offers_repair(&self) -> bool {
        self.is_published_game() && self.driver.report().is_some_and(Report::is_error)
    }

    /// Whether the editor has refused the line that is being typed.
    pub(crate) fn marks_a_mistake(&self) -> bool {
        self.driver.machine().memory().word(X_PTR) > 0xFF && self.shows_marker('S')
    }

    /// Whether the lower screen has this letter in inverse.
    pub(crate) fn shows_marker(&self, letter: char) -> bool {
        let memory = self.driver.machine().memory();
        let mut lower = memory
            .screen()
            .into_iter()
            .rev()
            .take(memory.byte(DF_SZ).into())
            .flatten();
        lower.any(|&code| to_char(code) == Some((letter, true)))
    }

    /// A report in plain words.
    pub(crate) fn explain(&self, report: Report) -> String {
        let reason = match (report.code, report.line) {
            ('B', 740) if self.is_published_game() => {
                "the listing is broken as published, on a real ZX81 too. Line 720 takes 64 from a letter as if it were ASCII, so column A is -26"
            }
            ('3', 1065) if self.is_published_game() => {
                "the listing is broken as published. Lines 1802 and 1804 always run, so the computer walks off the board"
            }
            _ => report.meaning(),
        };
        format!("{report}: {reason}")
    }

    /// Writes the files that the options ask for at the end.
    pub(crate) fn finish(&self) -> Result<()> {
        let machine = self.driver.machine();
        let write = |path: &Option<PathBuf>, content: &dyn Fn() -> Result<Vec<u8>>| {
            path.as_deref()
                .map_or(Ok(()), |path| files::write(path, &content()?))
        };
        // Each is tried, so that one bad path loses nothing else.
        let results = [
            write(&self.options.dump, &|| Ok(machine.bytes().to_vec())),
            write(&self.options.snapshot, &|| Ok(self.driver.snapshot())),
            write(&self.options.screenshot, &|| {
                images::of_picture(&next_whole_picture(machine.clone()))
            }),
            write(&self.options.printer, &|| images::of_paper(&self.paper)),
        ];
        results.into_iter().collect()
    }
}

fn next_whole_picture(mut machine: Machine) -> Picture {
    machine.set_drawing(true);
    let first_whole = machine.frames() + 2;
    let is_done = |machine: &Machine| {
        machine.frames()
            >= first_whole
                + if machine.picture().is_steady() {
                    0
                } else {
                    PICTURES_TO_SETTLE
                }
    };
    while !is_done(&machine) {
        machine.run_until(machine.now() + FRAME / 4);
    }
    machine.picture().clone()
}
