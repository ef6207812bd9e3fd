//! The recent past, as whole copies of the machine.

use std::collections::VecDeque;

use zx81::{Driver, FRAME};

const FRAMES_APART: u64 = 10;
/// 65 seconds, in 32 MB.
const MOST_MOMENTS: usize = 330;
/// Going back is about three times as fast as going on.
const FRAMES_TO_SHOW_EACH: u64 = 3;

#[derive(Default)]
pub(super) struct Rewind {
    moments: VecDeque<Driver>,
    frames_since_step: u64,
}

impl Rewind {
    /// Call it after each frame of the window in which the machine ran. Moments are apart on both
    /// clocks, so that no speed shortens the past.
    pub(super) fn record(&mut self, driver: &Driver) {
        self.frames_since_step += 1;
        let is_due = |last: &Driver| {
            let has_run =
                driver.machine().now().abs_diff(last.machine().now()) > (FRAMES_APART - 1) * FRAME;
            has_run && self.frames_since_step >= FRAMES_APART
        };
        if self.moments.back().is_none_or(is_due) {
            if self.moments.len() == MOST_MOMENTS {
                self.moments.pop_front();
            }
            self.moments.push_back(driver.clone());
            self.frames_since_step = 0;
        }
    }

    /// Call it for each frame in which the key is held. Returns whether the machine changed.
    pub(super) fn go_back(&mut self, driver: &mut Driver, is_first_frame: bool) -> bool {
        self.frames_since_step += 1;
        if !is_first_frame && self.frames_since_step < FRAMES_TO_SHOW_EACH {
            return false;
        }
        self.frames_since_step = 0;
        let earlier = if self.moments.len() > 1 {
            self.moments.pop_back()
        } else {
            self.moments.front().cloned()
        };
        earlier.map(|earlier| *driver = earlier).is_some()
    }

    pub(super) fn seconds_left(&self) -> u64 {
        self.moments.len().saturating_sub(1) as u64 * FRAMES_APART * FRAME / zx81::CLOCK_RATE
    }
}
