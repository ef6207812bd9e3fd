//! BASIC that is typed at the terminal, which must outlive a loop, a crash or a signal.

use std::collections::BTreeMap;

use zx81::{CLOCK_RATE, Keys};
use zx81_basic::characters::keyword;
use zx81_session::{Session, shown};

use super::{messages, tell};

/// BASIC looks at BREAK after every line, but one line can be slow.
const TIME_TO_BREAK: u64 = 60 * CLOCK_RATE;

/// Where a command that is running has got to.
#[derive(Clone, Copy)]
enum Deadline {
    /// BREAK is pressed then.
    Running(u64),
    /// It has been pressed, and if the command still runs then, it is machine code.
    Breaking(u64),
}

pub(super) struct Typed {
    /// The text of each line, as typed.
    lines: BTreeMap<u16, String>,
    is_saved: bool,
    /// How long a command may run.
    limit: u64,
    deadline: Deadline,
}

impl Typed {
    pub(super) fn new(limit: u64) -> Self {
        Self {
            lines: BTreeMap::new(),
            is_saved: true,
            limit,
            deadline: Deadline::Running(u64::MAX),
        }
    }

    /// Takes note of a line that is about to be entered, and returns whether it will run.
    pub(super) fn note(&mut self, text: &str, codes: &[u8], now: u64) -> bool {
        let digits = text
            .trim_start()
            .split(|c: char| !c.is_ascii_digit())
            .next();
        if let Some(Ok(number)) = digits.map(str::parse) {
            self.lines.insert(number, format!("{text}\n"));
            self.is_saved = false;
        }
        self.allow_time(now);
        match codes.first().and_then(|&code| keyword(code)) {
            Some("NEW") => {
                *self = Self::new(self.limit);
                false
            }
            command => command.is_some(),
        }
    }

    pub(super) fn allow_time(&mut self, now: u64) {
        self.deadline = Deadline::Running(now.saturating_add(self.limit));
    }

    pub(super) fn mark_saved(&mut self) {
        self.is_saved = true;
    }

    pub(super) fn deadline(&self) -> u64 {
        let (Deadline::Running(time) | Deadline::Breaking(time)) = self.deadline;
        time
    }

    /// Presses BREAK, unless that has been tried, and returns whether it did.
    pub(super) fn try_break(&mut self, session: &mut Session) -> bool {
        if let Deadline::Breaking(_) = self.deadline {
            return false;
        }
        self.deadline = Deadline::Breaking(session.driver().machine().now() + TIME_TO_BREAK);
        session.driver_mut().hold(Keys::SPACE);
        true
    }

    /// Lets go of BREAK, once the machine has stopped.
    pub(super) fn end_break(&mut self, session: &mut Session) {
        if let Deadline::Breaking(_) = self.deadline {
            session.driver_mut().hold(Keys::default());
        }
    }

    /// Writes the lines that no SAVE has.
    pub(super) fn rescue(&self, session: &Session) {
        if self.is_saved {
            return;
        }
        let listing: String = self.lines.values().map(String::as_str).collect();
        match session.keep_file("typed", "bas", listing.as_bytes()) {
            Ok(path) => tell(format_args!("What you typed is in {}.", shown(&path))),
            Err(error) => {
                messages::report(&error);
                tell(format_args!("This is what you typed:\n{listing}"));
            }
        }
    }
}
