//! The status line: what the machine is doing, and what the user can do about it.

use battleships::type_in::Prompt;
use zx81::{Activity, CLOCK_RATE};
use zx81_basic::system::{CDFLAG, DISPLAY_RUNNING};

use super::{App, Dialog, Motion, SPEEDS, TURBO_KEY};
use crate::window::drawing::colour::{ACCENT, ALARM, TEXT};
use crate::window::typing::{Joystick, Mode};
use zx81_session::Session;

impl App {
    /// The words and their colour.
    pub(super) fn status(&self) -> (String, u32) {
        let driver = self.session.driver();
        if let Some(Dialog::Joystick(chosen)) = &self.dialog {
            return (self.joystick_question(chosen.len()), ACCENT);
        }
        if self.is_rewinding {
            return (
                format!("Rewinding; {} s more are kept.", self.rewind.seconds_left()),
                ACCENT,
            );
        }
        match (self.motion, &self.message, driver.report()) {
            (_, Some((message, _)), _) => (message.clone(), ACCENT),
            (Motion::Paused, ..) => (
                "Paused. F8 goes on, and F10 runs to the next line.".into(),
                ACCENT,
            ),
            (Motion::PausedBeforeLine(line), ..) => (
                format!("Paused before line {line}. F10 runs it, and F8 goes on."),
                ACCENT,
            ),
            _ if driver.lines_waiting() > 1 && !driver.is_launching() => (
                format!("Entering lines; {} to go.", driver.lines_waiting()),
                TEXT,
            ),
            (.., Some(report)) => {
                let offer = if self.session.offers_repair() {
                    " Press R to play the repaired edition."
                } else {
                    ""
                };
                (
                    format!("{}.{offer}", self.session.explain(report)),
                    if report.is_error() { ALARM } else { TEXT },
                )
            }
            _ => (self.activity_in_words(), TEXT),
        }
    }

    fn activity_in_words(&self) -> String {
        let driver = self.session.driver();
        let memory = driver.machine().memory();
        match (driver.activity(), driver.machine().tape_progress()) {
            (Activity::Loading, Some(progress)) => format!(
                "Loading from the tape: {:.0}%. Hold Tab to hurry.",
                progress * 100.0
            ),
            (Activity::Loading, None) => "LOAD is listening to a silent tape. Esc gives up.".into(),
            (Activity::Saving, _) => "Saving to the tape. Hold Tab to hurry.".into(),
            (Activity::Starting, _) => "Switching on.".into(),
            _ if driver.is_launching() => "Loading.".into(),
            (Activity::Running, _) => {
                let seconds = self.deadline.saturating_sub(self.idle_at) / CLOCK_RATE;
                if memory.byte(CDFLAG) & DISPLAY_RUNNING == 0
                    && !driver.machine().picture().is_steady()
                {
                    format!(
                        "Computing in FAST mode, in which a ZX81 shows no picture ({seconds} s). Hold Tab to hurry."
                    )
                } else {
                    format!("Running ({seconds} s). Hold Tab to hurry; Esc stops it.")
                }
            }
            _ if self.session.marks_a_mistake() => {
                "The inverse S marks a mistake in the line. Mend it with the arrows and Backspace, or press F2 and spell the line out afresh."
                    .into()
            }
            (Activity::Input, _) => self.question(),
            _ => cursor_hint(&self.session).into(),
        }
    }

    fn question(&self) -> String {
        let driver = self.session.driver();
        let line = driver.machine().memory().line();
        let wanted = match Prompt::on_line(line).filter(|_| {
            self.session
                .source()
                .is_some_and(|source| source.built_in.is_some())
        }) {
            Some(Prompt::Direction) => "your ship's direction: 1 for down, or 2 for across",
            Some(Prompt::FirstSquare) => {
                "your ship's first square: a column letter and a row digit, such as B3"
            }
            Some(Prompt::Shot) => "your shot: a column letter and a row digit, such as B3",
            Some(Prompt::HitOrMiss) => {
                "the result of the computer's shot: H for a hit, or M for a miss"
            }
            Some(Prompt::ShipKind) => {
                "what was hit: B for battleship, C for cruiser, or D for destroyer"
            }
            Some(Prompt::Again) => "Y to play again, or N",
            None if driver.wants_a_number() => "a number",
            None => "some text",
        };
        format!("Line {line} asks for {wanted}. Type it and press Enter.")
    }

    fn joystick_question(&self, chosen: usize) -> String {
        let question = format!(
            "Joystick: press the game's key for {}.",
            Joystick::DIRECTIONS[chosen].to_uppercase()
        );
        match (chosen, self.typing.joystick) {
            (0, None) => question + " Or press Enter for the usual 5, 6, 7, 8 and 0.",
            (0, Some(keys)) => {
                format!("{question} Or press Enter to turn it off. It is now {keys}.")
            }
            _ => question,
        }
    }

    /// The last row: the keys to start from, or else the settings that differ from the usual.
    pub(super) fn hints(&self) -> String {
        let speed = SPEEDS[self.speed];
        let settings = [
            self.held.has(TURBO_KEY).then(|| "[turbo]".into()),
            (speed != 100).then(|| format!("[{speed}%]")),
            (self.typing.mode == Mode::Matrix).then(|| "[raw keys]".into()),
            self.typing.joystick.map(|_| "[joystick]".into()),
            self.watch.as_ref().map(|_| "[watching]".into()),
        ];
        let hints = [
            "F1 help",
            "F2 type BASIC",
            "F3 open",
            "F6 inspect",
            "F7 rewind",
        ]
        .map(String::from);
        let [help, others @ ..] = hints;
        let all: Vec<String> = [help]
            .into_iter()
            .chain(settings.into_iter().flatten())
            .chain(others)
            .collect();
        all.join("  ")
    }
}

fn cursor_hint(session: &Session) -> &'static str {
    match "KFG".chars().find(|&cursor| session.shows_marker(cursor)) {
        Some('K') => {
            "Ready. At the K cursor a letter types a whole keyword: P is PRINT, and R is RUN. To spell BASIC out, press F2."
        }
        Some('F') => "At the F cursor a letter types the function that F1 shows under its key.",
        Some(_) => {
            "At the G cursor keys type inverse characters, and graphics with Ctrl. Ctrl+9 ends it."
        }
        None => {
            "Enter ends the line. Ctrl with a key gives its red legend, such as Ctrl+3 for THEN; F1 shows them."
        }
    }
}
