//! The kept moments, from which every instant between them can be had again.
//!
//! A moment is kept after every change from outside the machine, so running on from any of them
//! repeats what happened, as far as the next. After going back, the later moments are the future:
//! running takes each up in turn, until a new change makes another future.

use std::collections::VecDeque;

use zx81::FRAME;

use super::{Moment, Session};
use crate::debugger::Past;

/// 65 seconds of rewinding, in 32 MB.
const MOST_STOPS: usize = 330;
/// Three times as many, where keys are pressed all the time.
const MOST_MOMENTS: usize = 1000;
/// A run with no rewind keeps only this much past, to explain a crash. One copy of the machine in
/// five seconds costs next to nothing.
const SPARES_APART: u64 = 256 * FRAME;
/// Far enough for a step back over a whole picture, and the lead-in to that.
const CLOSE_BEHIND: u64 = 4 * FRAME;

/// How a moment comes of the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Join {
    /// By running.
    Run,
    /// By running, and then a change from outside.
    Change,
    /// Not at all: it is another machine.
    Start,
}

struct Kept {
    moment: Moment,
    join: Join,
    /// Whether a rewind stops at it.
    is_stop: bool,
}

impl Kept {
    fn time(&self) -> u64 {
        self.moment.driver().machine().now()
    }
}

#[derive(Default)]
pub(super) struct History {
    past: VecDeque<Kept>,
    /// The next is last.
    future: Vec<Kept>,
    /// What has happened to the machine since the last moment, besides running.
    unkept: Option<Join>,
}

impl History {
    /// The machine is about to be changed from outside, or has been replaced.
    pub(super) fn note(&mut self, join: Join) {
        self.unkept = self.unkept.max(Some(join));
        self.future.clear();
    }

    pub(super) fn stops(&self) -> usize {
        self.past.iter().filter(|kept| kept.is_stop).count()
    }

    /// The time of the latest stop of this machine.
    pub(super) fn last_stop_time(&self) -> Option<u64> {
        let mut this_machine = self.past.range(self.start()..);
        this_machine.rfind(|kept| kept.is_stop).map(Kept::time)
    }

    /// Forgets all since the latest stop, and gives that. The oldest can be taken again and again.
    pub(super) fn take_stop(&mut self) -> Option<Moment> {
        let place = self.past.iter().rposition(|kept| kept.is_stop)?;
        self.past.truncate(place + 1);
        self.past[place].is_stop = self.stops() == 1;
        (self.future, self.unkept) = (Vec::new(), None);
        Some(self.past[place].moment.clone())
    }

    fn start(&self) -> usize {
        let start = self.past.iter().rposition(|kept| kept.join == Join::Start);
        start.unwrap_or(0)
    }

    fn push(&mut self, mut kept: Kept) {
        let time = kept.time();
        if kept.join != Join::Start
            && let Some(same) = self.past.pop_back_if(|last| last.time() == time)
        {
            kept.join = kept.join.max(same.join);
            kept.is_stop |= same.is_stop;
        }
        self.past.push_back(kept);
        let stops = self.stops();
        let is_stale = |next: &Kept| next.time() + SPARES_APART <= time || next.time() > time;
        while stops == 0 && self.past.get(1).is_some_and(is_stale) {
            self.past.pop_front();
        }
        while self.stops() > MOST_STOPS || self.past.len() > MOST_MOMENTS {
            self.past.pop_front();
        }
    }

    /// At full speed spares come fast, and must not crowd out the stops.
    fn drop_older_spare(&mut self) {
        if let Some(place) = self.past.len().checked_sub(3).filter(|&place| place > 0)
            && self.past[place].join == Join::Run
            && !self.past[place].is_stop
        {
            self.past.remove(place);
        }
    }
}

impl Session {
    /// Whether the machine is going through what it has been through before.
    pub fn is_replaying(&self) -> bool {
        !self.history.future.is_empty()
    }

    /// The furthest that this machine has got.
    pub(crate) fn present(&self) -> u64 {
        self.history.future.first().map_or(self.now(), Kept::time)
    }

    fn now(&self) -> u64 {
        self.driver().machine().now()
    }

    pub(super) fn keep_moment(&mut self, is_stop: bool) {
        let join = self.history.unkept.take().unwrap_or(Join::Run);
        let moment = self.moment();
        self.history.push(Kept {
            moment,
            join,
            is_stop,
        });
    }

    pub(crate) fn keep_any_change(&mut self) {
        if self.history.unkept.is_some() {
            self.keep_moment(false);
        }
    }

    /// Gets ready to run, and gives the time at which [`Session::reach_moment`] is next due.
    pub(super) fn next_moment_time(&mut self) -> u64 {
        self.keep_any_change();
        match (self.history.future.last(), self.history.past.back()) {
            (Some(next), _) => next.time(),
            (None, last) => last.map_or(0, Kept::time) + SPARES_APART,
        }
    }

    /// Takes up the future's next moment, or keeps a spare one. No event may be waiting.
    pub(super) fn reach_moment(&mut self) {
        let Some(next) = self.history.future.pop() else {
            self.keep_moment(false);
            return self.history.drop_older_spare();
        };
        if next.join == Join::Change {
            self.take_up(next.moment.clone());
        }
        self.history.push(next);
    }

    /// The events that a moment still holds have been served since.
    fn take_up(&mut self, moment: Moment) {
        self.put_back(moment);
        while let Some(event) = self.run.driver.run_until(0) {
            self.run.observe(&event);
        }
    }

    /// Gets ready to go back: serves any events that are waiting, so that none is lost, and sees
    /// that there is a moment close behind, since every search starts from one.
    pub(crate) fn settle_past(&mut self) {
        while self.advance(self.now()).is_some() {}
        self.keep_any_change();
        let (now, close) = (self.now(), self.now().saturating_sub(CLOSE_BEHIND));
        let this_machine = self.history.past.range(self.history.start()..);
        let nearest = this_machine.map(Kept::time).rfind(|&time| time <= close);
        if nearest.is_some_and(|time| close - time > 4 * CLOSE_BEHIND) {
            self.travel_to(close);
            self.keep_moment(false);
            self.travel_to(now);
        }
    }

    /// What there is to replay. Any change must have been kept.
    pub(crate) fn past(&self) -> Past<'_> {
        let this_machine = self.history.past.range(self.history.start()..);
        Past {
            states: this_machine
                .map(|kept| (kept.moment.driver(), kept.join != Join::Run))
                .collect(),
            now: self.now(),
        }
    }

    /// Goes to an instant between the oldest moment of this machine and the present.
    pub(crate) fn travel_to(&mut self, time: u64) {
        if !self.is_replaying() {
            self.keep_moment(false);
        }
        let History { past, future, .. } = &mut self.history;
        while let Some(later) = past.pop_back_if(|kept| kept.time() > time) {
            future.push(later);
        }
        // Going forward, the moments on the way are met by running, so that all is printed.
        let latest = past.back().map(|kept| kept.moment.clone());
        if let Some(moment) = latest.filter(|_| time < self.now()) {
            self.take_up(moment);
        }
        loop {
            let next = self
                .history
                .future
                .last()
                .map(Kept::time)
                .filter(|&next| next <= time);
            self.run.driver.machine_mut().set_listening(false);
            while let Some(event) = self.run.driver.run_until(next.unwrap_or(time)) {
                self.run.observe(&event);
            }
            self.paper
                .extend(self.run.driver.machine_mut().take_paper());
            if next.is_none() {
                break;
            }
            self.reach_moment();
        }
        self.time_moved();
    }
}
