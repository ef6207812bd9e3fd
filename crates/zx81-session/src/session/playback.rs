//! Running against the host's clock: a frame at a time, at some speed, or paused.

use zx81::{Activity, CLOCK_RATE, Event, FRAME, Picture};

use super::history::Join;
use super::{Outcome, Session};

/// The speeds on offer, in percent, in the order in which one key goes through them.
pub const SPEEDS: [u64; 6] = [100, 200, 400, 800, 25, 50];

/// Whether the machine runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It runs.
    Running,
    /// It runs as far as the end of a step of the debugger.
    Stepping,
    /// It is paused.
    Paused,
    /// It is paused before this line.
    PausedBeforeLine(u16),
}

pub(super) struct Playback {
    is_paused: bool,
    /// The picture at a pause, which the television has yet to show.
    still: Option<Picture>,
    speed: u64,
    is_turbo: bool,
    has_ended: bool,
    /// The machine's time that this frame runs to. Instructions overshoot it a little.
    deadline: u64,
    /// Its time when it was last not running a program.
    idle_at: u64,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_paused: false,
            still: None,
            speed: SPEEDS[0],
            is_turbo: false,
            has_ended: false,
            deadline: 0,
            idle_at: 0,
        }
    }
}

impl Session {
    /// Whether the machine runs.
    pub fn motion(&self) -> Motion {
        match self.debugger.stop().and_then(|stop| stop.line) {
            Some(line) => Motion::PausedBeforeLine(line),
            None if self.is_paused() => Motion::Paused,
            None if self.debugger.is_stepping() => Motion::Stepping,
            None => Motion::Running,
        }
    }

    /// Whether it is paused, for any reason.
    pub fn is_paused(&self) -> bool {
        self.playback.is_paused
    }

    /// Stops the machine where it is.
    pub fn pause(&mut self) {
        self.playback.is_paused = true;
        self.debugger.give_up_step();
    }

    /// Lets it run on.
    pub fn resume(&mut self) {
        self.playback.is_paused = false;
        self.debugger.give_up_step();
        self.debugger.leave_stop();
    }

    /// The speed in percent.
    pub fn speed(&self) -> u64 {
        self.playback.speed
    }

    /// Sets the speed in percent.
    pub fn set_speed(&mut self, percent: u64) {
        self.playback.speed = percent;
    }

    /// Whether the user asks for all the speed that the host has.
    pub fn is_turbo(&self) -> bool {
        self.playback.is_turbo
    }

    /// Asks for all the speed that the host has, or stops asking.
    pub fn set_turbo(&mut self, is_turbo: bool) {
        self.playback.is_turbo = is_turbo;
    }

    /// Whether the time limit has been reached.
    pub fn has_ended(&self) -> bool {
        self.playback.has_ended
    }

    /// The picture to show.
    pub fn picture(&self) -> &Picture {
        let still = self.playback.still.as_ref();
        still.unwrap_or(self.driver().machine().picture())
    }

    /// At a stop, the television may be two frames behind the display file. Whoever steps through
    /// the display itself sees it as it is.
    pub(crate) fn refresh_picture(&mut self) {
        let stop = self
            .debugger
            .stop()
            .filter(|_| self.debugger.skips_display());
        let is_behind = stop.is_some_and(|stop| !stop.is_in_display);
        self.playback.still = is_behind.then(|| self.driver().machine().still_picture());
    }

    /// For how long the program has run since it last waited for the user.
    pub fn seconds_running(&self) -> u64 {
        self.playback.deadline.saturating_sub(self.playback.idle_at) / CLOCK_RATE
    }

    /// Whether it runs as fast as it can. Nobody wants to watch a ZX81 test its RAM, or redraw its
    /// listing for each pasted line.
    pub fn hurries(&self) -> bool {
        let driver = self.driver();
        let is_starting = driver.activity() == Activity::Starting;
        let is_entering = driver.lines_waiting() > 0 && driver.activity() != Activity::Running;
        self.is_turbo() || is_starting || is_entering || self.hurries_battleships()
    }

    /// Whether it runs at a ZX81's own pace, so that its sound is worth hearing.
    pub fn is_audible(&self) -> bool {
        self.speed() == SPEEDS[0] && !self.is_paused() && !self.hurries() && !self.is_rewinding()
    }

    /// Lets `tstates` of the host's time go by, and returns the events but for those of lines. A
    /// machine that hurries runs on while `has_time`.
    pub fn play(&mut self, tstates: u64, has_time: &dyn Fn() -> bool) -> Vec<Event> {
        let mut events = Vec::new();
        if self.is_rewinding() {
            self.go_on_rewinding();
            return events;
        }
        if !self.can_play() {
            return events;
        }
        let mut owed = tstates * self.speed() / 100;
        while owed > 0 && self.can_play() {
            self.play_slice(owed.min(FRAME), &mut events);
            owed = owed.saturating_sub(FRAME);
        }
        while self.hurries() && self.can_play() && has_time() {
            self.play_slice(FRAME, &mut events);
        }
        self.record_past();
        self.refresh_picture();
        events
    }

    fn can_play(&self) -> bool {
        !self.is_paused() && !self.has_ended()
    }

    fn play_slice(&mut self, tstates: u64, events: &mut Vec<Event>) {
        self.let_scripted_player_answer();
        if self.driver().activity() != Activity::Running {
            self.playback.idle_at = self.playback.deadline;
        }
        self.playback.deadline += tstates;
        self.playback.still = None;
        while self.can_play() {
            match self.run_until(self.playback.deadline) {
                Ok(None) => return self.follow_typing(),
                Ok(Some(Outcome::TimeIsUp)) => self.playback.has_ended = true,
                Ok(Some(Outcome::Break | Outcome::Event(Event::Line(_)))) => {}
                Ok(Some(Outcome::Event(event))) => {
                    if let Event::Notice(notice) = event {
                        self.switch_rom_if_needed(notice);
                    }
                    events.push(event);
                }
                Err(error) => {
                    self.tell(error);
                    self.pause();
                }
            }
        }
        self.playback.deadline = self.driver().machine().now();
    }

    /// Whatever replaces the run calls this.
    pub(super) fn machine_replaced(&mut self) {
        self.history.note(Join::Start);
        self.run_put_back();
    }

    /// The run is one that the debugger has not followed.
    pub(super) fn run_put_back(&mut self) {
        self.debugger.forget_past();
        self.time_moved();
        self.restack();
        self.put_work_aside();
    }

    pub(super) fn time_moved(&mut self) {
        let now = self.driver().machine().now();
        (self.playback.deadline, self.playback.idle_at) = (now, now);
        self.playback.still = None;
    }
}
