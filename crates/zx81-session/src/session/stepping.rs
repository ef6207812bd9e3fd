//! Pausing before a line of BASIC.

use std::collections::BTreeSet;

use super::{Motion, Session};

#[derive(Default)]
pub(super) struct Stepping {
    breakpoints: BTreeSet<u16>,
}

impl Session {
    /// The lines before which the machine pauses.
    pub fn breakpoints(&self) -> &BTreeSet<u16> {
        &self.stepping.breakpoints
    }

    /// Sets or clears a breakpoint, and returns whether it is now set.
    pub fn toggle_breakpoint(&mut self, line: u16) -> bool {
        let breakpoints = &mut self.stepping.breakpoints;
        !breakpoints.remove(&line) && breakpoints.insert(line)
    }

    /// Runs as far as the next line.
    pub fn step_line(&mut self) {
        self.playback.motion = Motion::Stepping;
    }

    /// Whether anything needs an event for each line.
    pub(super) fn wants_lines(&self) -> bool {
        self.motion() == Motion::Stepping || !self.breakpoints().is_empty()
    }

    pub(super) fn line_begins(&mut self, line: u16) {
        if self.motion() == Motion::Stepping || self.breakpoints().contains(&line) {
            self.playback.motion = Motion::PausedBeforeLine(line);
            self.playback.still = Some(self.driver().machine().still_picture());
        }
    }
}
