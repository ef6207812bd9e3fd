//! Going back through the recent past, a few frames at a time.

use zx81::{CLOCK_RATE, Driver, FRAME};

use super::Session;
use super::run::Run;

const FRAMES_APART: u64 = 10;
/// Going back is about three times as fast as going on.
const FRAMES_TO_SHOW_EACH: u64 = 3;

/// A point that a session can go back to: the machine, its program's name and files, and the paper.
#[derive(Clone)]
pub struct Moment {
    run: Run,
    paper_rows: usize,
}

impl Moment {
    /// The driver as it was.
    pub fn driver(&self) -> &Driver {
        &self.run.driver
    }
}

#[derive(Default)]
pub(super) struct Rewind {
    frames_since_step: u64,
    is_held: bool,
}

impl Session {
    /// The present, to go back to later.
    pub fn moment(&self) -> Moment {
        Moment {
            run: self.run.clone(),
            paper_rows: self.paper.len(),
        }
    }

    /// Goes back to a moment of this session.
    pub fn return_to(&mut self, moment: Moment) {
        self.put_back(moment);
        self.machine_replaced();
    }

    pub(super) fn put_back(&mut self, moment: Moment) {
        self.run = moment.run;
        self.paper.truncate(moment.paper_rows);
    }

    /// Whether each frame goes back in time.
    pub fn is_rewinding(&self) -> bool {
        self.rewind.is_held
    }

    /// Starts or stops going back. The first step is taken at once, so a tap is never lost.
    pub fn set_rewinding(&mut self, is_held: bool) {
        if is_held && !self.rewind.is_held {
            self.rewind_a_moment();
        }
        self.rewind.is_held = is_held;
    }

    /// How far back it can go.
    pub fn seconds_to_rewind(&self) -> u64 {
        self.history.stops().saturating_sub(1) as u64 * FRAMES_APART * FRAME / CLOCK_RATE
    }

    /// Goes back to the latest moment that was kept, and forgets it unless it is the only one.
    pub fn rewind_a_moment(&mut self) {
        self.rewind.frames_since_step = 0;
        if let Some(earlier) = self.history.take_stop() {
            self.put_back(earlier);
            self.run_put_back();
        }
    }

    pub(super) fn go_on_rewinding(&mut self) {
        self.rewind.frames_since_step += 1;
        if self.rewind.frames_since_step >= FRAMES_TO_SHOW_EACH {
            self.rewind_a_moment();
        }
    }

    /// Moments are apart on both the host's clock and the machine's, so that no speed shortens the
    /// past.
    pub(super) fn record_past(&mut self) {
        self.rewind.frames_since_step += 1;
        let now = self.driver().machine().now();
        let is_due = |last: u64| {
            let has_run = now.abs_diff(last) > (FRAMES_APART - 1) * FRAME;
            has_run && self.rewind.frames_since_step >= FRAMES_APART
        };
        if self.history.last_stop_time().is_none_or(is_due) && !self.idles_after_a_crash() {
            self.keep_moment(true);
            self.rewind.frames_since_step = 0;
        }
    }
}
