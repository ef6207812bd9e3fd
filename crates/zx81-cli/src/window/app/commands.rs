//! What the function keys and the dialogs do.

use std::path::{Path, PathBuf};

use zx81::Keys;
use zx81_basic::characters::keyword_code;
use zx81_session::Result;

use super::{App, Dialog, Motion, SPEEDS};
use crate::window::layout::Companion;
use crate::window::panels::picker::Picker;
use crate::window::typing::{Joystick, Mode};
use crate::window::watch::Watch;
use zx81_session::spelled;
use zx81_session::{self as files, SNAPSHOT_EXTENSION, images, shown};

impl App {
    pub(super) fn command(&mut self, function_key: u8, shift: bool) {
        match (function_key, shift) {
            (1, _) => self.toggle_companion(Companion::Help),
            (2, _) => {
                self.dialog = (!matches!(self.dialog, Some(Dialog::Basic))).then_some(Dialog::Basic)
            }
            (3, _) => self.toggle_picker(),
            (4, false) => self.toggle_typing_mode(),
            (4, true) => self.dialog = Some(Dialog::Joystick(Vec::new())),
            (5, false) => self.restart(),
            (5, true) => {
                self.open(None, None);
                self.say("The machine is reset. Hold F7 to go back.");
            }
            (6, false) => self.toggle_companion(Companion::Inspector),
            (6, true) => {
                self.inspector.shows_system ^= true;
                self.companion = Companion::Inspector;
            }
            (8, _) => {
                self.motion = if self.is_paused() {
                    Motion::Running
                } else {
                    Motion::Paused
                }
            }
            (9, false) => {
                self.last_snapshot = self.keep(
                    "snapshot",
                    SNAPSHOT_EXTENSION,
                    Ok(self.session.driver().snapshot()),
                )
            }
            (9, true) => self.restore_snapshot(),
            (11, false) => self.speed = (self.speed + 1) % SPEEDS.len(),
            (11, true) => self.speed = 0,
            (12, _) => drop(self.keep("picture", "png", images::of_picture(self.picture()))),
            _ => {}
        }
    }

    fn toggle_companion(&mut self, companion: Companion) {
        self.companion = if self.companion == companion {
            Companion::Nothing
        } else {
            companion
        };
    }

    fn toggle_picker(&mut self) {
        let folder = self
            .session
            .source()
            .map(|source| &*source.path)
            .map_or(Path::new("."), files::folder_of);
        let is_open = matches!(self.dialog, Some(Dialog::Picker(_)));
        self.dialog = (!is_open).then(|| Dialog::Picker(Picker::in_folder(folder)));
    }

    fn toggle_typing_mode(&mut self) {
        let (mode, message) = match self.typing.mode {
            Mode::Natural => (
                Mode::Matrix,
                "Raw keys: each key is the ZX81's key of that name, and several can be down at once.",
            ),
            Mode::Matrix => (
                Mode::Natural,
                "Natural keys: each key gives the character that is printed on it.",
            ),
        };
        self.typing.mode = mode;
        self.say(message);
    }

    pub(super) fn toggle_joystick(&mut self) {
        self.set_joystick(
            Joystick::CURSOR_KEYS
                .parse()
                .ok()
                .filter(|_| self.typing.joystick.is_none()),
        );
    }

    pub(super) fn choose_joystick_key(&mut self, keys: Keys) {
        if let Some(Dialog::Joystick(chosen)) = &mut self.dialog {
            chosen.push(keys);
            if let Ok(all) = chosen[..].try_into() {
                self.set_joystick(Some(Joystick(all)));
            }
        }
    }

    fn set_joystick(&mut self, joystick: Option<Joystick>) {
        (self.typing.joystick, self.dialog) = (joystick, None);
        self.say(joystick.map_or("The joystick is off.".into(), |keys| {
            format!("The arrows and the space bar are a joystick: {keys}.")
        }));
    }

    pub(super) fn step(&mut self) {
        (self.motion, self.companion) = (Motion::Stepping, Companion::Inspector);
    }

    pub(super) fn toggle_typed_breakpoint(&mut self) {
        let Some(Dialog::Breakpoint(entry)) = &mut self.dialog else {
            return;
        };
        let program = self.session.driver().machine().memory().program();
        let exists = |number: &u16| zx81_basic::lines(program).any(|line| line.number == *number);
        let typed = entry.text().trim().parse().ok();
        let Some(line) =
            typed.filter(|line| exists(line) || self.inspector.breakpoints.contains(line))
        else {
            entry.complaint = "The program has no such line. Give a line's number.".into();
            return;
        };
        let verb = if self.inspector.toggle_breakpoint(line) {
            "will"
        } else {
            "will no longer"
        };
        self.say(format!("The machine {verb} pause before line {line}."));
        self.dialog = None;
    }

    fn enter_text(&mut self, text: &str) -> Result<(), String> {
        let options = self.session.options().reading.listing_options();
        let warnings = spelled::enter(text, &options, self.session.driver_mut())?;
        if !warnings.is_empty() {
            self.announce(format!("Entered, with a warning: {}", warnings.join("; ")));
        }
        Ok(())
    }

    /// The box stays open for the next line of a program, and gets out of a command's way.
    pub(super) fn enter_typed_text(&mut self) {
        let text = self.entry.text();
        match self.enter_text(&text) {
            Ok(()) => {
                self.entry.accept();
                self.dialog
                    .take_if(|_| !text.trim_start().starts_with(|c: char| c.is_ascii_digit()));
            }
            Err(complaint) => self.entry.complaint = complaint,
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        let is_one_line = !text.trim().contains(['\r', '\n']);
        if text.trim().is_empty() {
            self.say("The clipboard holds no text.");
        } else if is_one_line && matches!(self.dialog, Some(Dialog::Basic)) {
            self.entry.insert(text);
        } else if let Err(problem) = self.enter_text(text) {
            self.show_problem(format!("Nothing was pasted.\n{problem}"));
        } else {
            self.dialog = None;
        }
    }

    /// Switches on with another program, or none. The old machine can still be rewound to.
    pub(super) fn open(&mut self, path: Option<&Path>, program: Option<usize>) {
        let select = program.map(|number| number.to_string());
        if self.switch_on(path, select) {
            self.watch = self.watch.take().map(|_| Watch::starting_from(path));
        }
    }

    /// A program that was typed in has no file to come back from, so it is only run again.
    fn restart(&mut self) {
        match self.session.source().cloned() {
            Some(source) => drop(self.switch_on(Some(&source.path), source.select)),
            None => {
                spelled::interrupt(self.session.driver_mut());
                self.session
                    .driver_mut()
                    .enter_line(keyword_code("RUN").into_iter().collect());
                self.motion = Motion::Running;
            }
        }
    }

    /// Returns whether it worked.
    fn switch_on(&mut self, path: Option<&Path>, select: Option<String>) -> bool {
        let opened = match path {
            Some(path) => self
                .session
                .open(path, select, self.session.options().start),
            None => self.session.reset(),
        };
        if let Err(error) = opened {
            self.show_problem(format!("{error:#}"));
            return false;
        }
        self.machine_replaced();
        self.typing.release_all();
        (self.dialog, self.motion) = (None, Motion::Running);
        true
    }

    pub(super) fn restart_if_saved(&mut self) {
        let watched = self
            .watch
            .as_mut()
            .zip(self.session.source().map(|source| &*source.path));
        if watched.is_some_and(|(watch, path)| watch.has_changed(path)) {
            self.restart();
        }
    }

    fn keep(&mut self, what: &str, extension: &str, content: Result<Vec<u8>>) -> Option<PathBuf> {
        let kept = content.and_then(|content| self.session.keep_file(what, extension, &content));
        match &kept {
            Ok(path) => self.announce(format!("saved the {what} as {}", shown(path))),
            Err(error) => self.show_problem(format!("{error:#}")),
        }
        kept.ok()
    }

    fn restore_snapshot(&mut self) {
        let Some(path) = self.last_snapshot.clone() else {
            return self.say("F9 takes a snapshot, and F3 opens an earlier one.");
        };
        match self.session.restore(&path) {
            Ok(()) => {
                self.machine_replaced();
                self.motion = if self.is_paused() {
                    Motion::Paused
                } else {
                    Motion::Running
                };
                self.say(format!("restored {}", shown(&path)));
            }
            Err(error) => self.show_problem(format!("{error:#}")),
        }
    }
}
