//! The debugger, for machine code and for BASIC. It runs forwards and backwards.
//!
//! With nothing to watch for, the machine runs at its full speed. With a breakpoint in BASIC it
//! reports each line, and with any other it goes an instruction at a time. Going backwards, and
//! explaining a crash, replay the states that the rewind keeps.
//!
//! ```
//! use std::{path::Path, rc::Rc};
//! use zx81_session::debugger::{Move, wrap_code};
//! use zx81_session::{MemoryStorage, Outcome, RunOptions, Session, Storage};
//!
//! // LD A,1; INC A; RET
//! let (storage, path) = (Rc::new(MemoryStorage::default()), Path::new("count.p"));
//! storage.write(path, wrap_code(&[0x3E, 1, 0x3C, 0xC9])?.bytes())?;
//! let mut session = Session::new(storage, RunOptions::default(), Some(path))?;
//! session.add_breakpoint("16517")?;
//! while session.run_until(u64::MAX)? != Some(Outcome::Break) {}
//! assert_eq!(session.driver().machine().cpu().a, 2);
//! session.debug(Move::Back)?;
//! assert_eq!(session.driver().machine().cpu().a, 1);
//! # Ok::<(), zx81_session::Message>(())
//! ```

mod backward;
mod basic;
mod breakpoint;
mod code;
mod control;
mod crash;
mod disassembly;
mod editing;
mod expression;
mod footing;
mod forward;
mod lookout;
mod profile;
mod registers;
mod replay;
mod symbols;
#[cfg(test)]
mod tests;

pub use self::breakpoint::{Breakpoint, Trigger};
pub use self::code::{CODE_START, open_code, wrap_code};
pub use self::control::Move;
pub use self::crash::Crash;
pub use self::disassembly::Row;
use self::footing::Footing;
use self::forward::Goal;
use self::lookout::{Hit, LineMemory};
pub use self::profile::{LineCost, Profile};
pub use self::registers::Register;
pub(crate) use self::replay::Past;
pub use self::symbols::Symbols;

const RAM_START: u16 = 0x4000;

/// Why the machine stands where it does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stop {
    /// What happened, unless it was only the end of a step.
    pub reason: Option<String>,
    /// The breakpoint that was met, by its place in the list.
    pub breakpoint: Option<usize>,
    /// The line of BASIC that is about to begin, if one is.
    pub line: Option<u16>,
    /// The T-states since the stop before, which are negative after going back.
    pub tstates: Option<i64>,
    /// Those of them that were not the display's, if every instruction was followed.
    pub own_tstates: Option<u64>,
    /// Whether the processor is inside the display's interrupt.
    pub is_in_display: bool,
}

impl Stop {
    fn because(reason: String) -> Self {
        Self {
            reason: Some(reason),
            ..Self::default()
        }
    }
}

impl From<Hit> for Stop {
    fn from(hit: Hit) -> Self {
        Self {
            breakpoint: Some(hit.breakpoint),
            ..Self::because(hit.text)
        }
    }
}

/// What a session is watching for, and what it has found. The session's methods work it.
pub struct Debugger {
    symbols: Symbols,
    breakpoints: Vec<Breakpoint>,
    skips_display: bool,
    profile: Option<Profile>,
    crash: Option<Crash>,
    /// The program has crashed, and nothing sane has happened since.
    is_lost: bool,
    is_audited: bool,

    goal: Option<Goal>,
    /// A stop that has been reached, and waits for the events of the same instant to be served.
    arrival: Option<Stop>,
    stop: Option<Stop>,
    /// The time of the latest stop, and the footing's count then if it has run on unbroken.
    last_stop: Option<(u64, Option<u64>)>,
    footing: Footing,
    /// The user has stopped inside the display on purpose, so it is shown until it ends.
    has_entered_display: bool,
    lines: LineMemory,
}

impl Default for Debugger {
    fn default() -> Self {
        Self {
            symbols: Symbols::default(),
            breakpoints: Vec::new(),
            skips_display: true,
            profile: None,
            crash: None,
            is_lost: false,
            is_audited: false,
            goal: None,
            arrival: None,
            stop: None,
            last_stop: None,
            footing: Footing::default(),
            has_entered_display: false,
            lines: LineMemory::default(),
        }
    }
}

impl Debugger {
    /// The names for addresses.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The breakpoints and watchpoints, in the order in which they were set.
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    /// Clears the breakpoint at a place in that list.
    pub fn remove_breakpoint(&mut self, place: usize) {
        if place < self.breakpoints.len() {
            self.breakpoints.remove(place);
        }
    }

    /// Why the machine stands still, if it was the debugger that stopped it.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// Whether a step is under way.
    pub fn is_stepping(&self) -> bool {
        self.goal.is_some()
    }

    /// Whether steps and watchpoints pass over the display's interrupts, as they do at first.
    pub fn skips_display(&self) -> bool {
        self.skips_display
    }

    /// Sets that.
    pub fn set_skips_display(&mut self, skips_display: bool) {
        self.skips_display = skips_display;
    }

    fn hides_display(&self) -> bool {
        self.skips_display && !self.has_entered_display
    }

    /// The time that each line has taken, while that is being counted.
    pub fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }

    /// Starts counting afresh, or stops.
    pub fn set_profiling(&mut self, profiles: bool) {
        self.profile = profiles.then(Profile::default);
    }

    /// The latest crash of this machine.
    pub fn crash(&self) -> Option<&Crash> {
        self.crash.as_ref()
    }
}
