//! Living through the past again, on a copy of the machine.
//!
//! A driver that is left alone always does the same. The rewind keeps one after every change from
//! outside, so running each as far as the next gives every state that there has been.

use zx81::{Driver, Event, FRAME};

use super::footing::{Footing, TIME_TO_SETTLE};

/// How far back a search looks first. Each later stretch is longer by the factor.
const FIRST_STRETCH: u64 = FRAME / 64;
const STRETCH_FACTOR: u64 = 4;

/// The kept states since the machine was switched on or restored.
pub(crate) struct Past<'a> {
    /// Oldest first and never empty, each with whether it was changed from outside.
    pub(crate) states: Vec<(&'a Driver, bool)>,
    pub(crate) now: u64,
}

/// How closely to look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Instructions,
    Events,
}

/// What a replay has just come to.
pub(super) enum Sight {
    Step,
    Event(Event),
    /// A change from outside.
    Change,
}

pub(super) struct Replay<'a> {
    pub(super) driver: Driver,
    pub(super) footing: Footing,
    /// The next is last.
    changes: Vec<&'a Driver>,
    event: Option<Event>,
}

impl<'a> Past<'a> {
    pub(super) fn begins(&self) -> u64 {
        self.states[0].0.machine().now()
    }

    /// A replay that stands at the first instruction from `time` on, and knows its footing.
    pub(super) fn replay_from(&self, time: u64) -> Replay<'a> {
        let lead_in = time.saturating_sub(TIME_TO_SETTLE);
        let later = self
            .states
            .partition_point(|(state, _)| state.machine().now() <= lead_in);
        let (earlier, later) = self.states.split_at(later.max(1));
        let changes = later.iter().rev().filter(|(_, is_changed)| *is_changed);
        let mut replay = Replay {
            driver: unseen_copy(earlier[earlier.len() - 1].0),
            footing: Footing::default(),
            changes: changes.map(|&(state, _)| state).collect(),
            event: None,
        };
        while replay.next(lead_in, Pace::Events).is_some() {}
        replay.footing = Footing::at(replay.driver.machine());
        while replay.next(time, Pace::Instructions).is_some() {}
        replay
    }

    /// Offers `search` ever earlier stretches, as a replay and the time to end at, until it finds
    /// something. The state at which one stretch starts is seen by the one before it.
    pub(super) fn search<T>(&self, mut search: impl FnMut(Replay, u64) -> Option<T>) -> Option<T> {
        let (mut end, mut length) = (self.now, FIRST_STRETCH);
        while end > self.begins() {
            let start = end.saturating_sub(length).max(self.begins());
            if let Some(found) = search(self.replay_from(start), end) {
                return Some(found);
            }
            (end, length) = (start, length * STRETCH_FACTOR);
        }
        None
    }

    /// The last thing that `look` finds.
    pub(super) fn find_last<T>(
        &self,
        pace: Pace,
        mut look: impl FnMut(&Replay, &Sight) -> Option<T>,
    ) -> Option<T> {
        self.search(|mut replay, end| {
            let mut found = None;
            while let Some(sight) = replay.next(end, pace) {
                found = look(&replay, &sight).or(found);
            }
            found
        })
    }
}

impl Replay<'_> {
    pub(super) fn now(&self) -> u64 {
        self.driver.machine().now()
    }

    /// Goes on to the next sight, or returns none once it has seen all as far as `end`.
    pub(super) fn next(&mut self, end: u64, pace: Pace) -> Option<Sight> {
        loop {
            let now = self.now();
            if let Some(event) = self.event.take().or_else(|| self.driver.run_until(now)) {
                return Some(Sight::Event(event));
            }
            if let Some(changed) = self.changes.pop_if(|state| state.machine().now() <= now) {
                self.driver = unseen_copy(changed);
                return Some(Sight::Change);
            }
            if now >= end {
                return None;
            }
            if pace == Pace::Instructions {
                self.event = self.driver.step();
                self.footing.follow(self.driver.machine());
                return Some(Sight::Step);
            }
            let next_change = self
                .changes
                .last()
                .map_or(end, |state| state.machine().now());
            self.event = self.driver.run_until(end.min(next_change));
        }
    }
}

fn unseen_copy(driver: &Driver) -> Driver {
    let mut copy = driver.clone();
    copy.machine_mut().set_drawing(false);
    copy.machine_mut().set_listening(false);
    copy.set_line_tracing(true);
    while copy.run_until(0).is_some() {}
    copy
}
