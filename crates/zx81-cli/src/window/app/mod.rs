//! The window's state, and one frame of its time.

mod commands;
mod routing;
mod status;
mod view;

use std::collections::VecDeque;
use std::path::PathBuf;

use zx81::{Activity, Event, FRAME, Keys, Picture};

use self::view::Drawn;
use super::Options;
use super::input::{HeldKeys, HostKey};
use super::layout::{Companion, Layout};
use super::panels::entry::Entry;
use super::panels::inspector::Inspector;
use super::panels::picker::Picker;
use super::rewind::Rewind;
use super::typing::Typing;
use super::watch::Watch;
use crate::console;
use zx81_session::{Outcome, Session};

const TURBO_KEY: HostKey = HostKey::Tab;
const REWIND_KEY: HostKey = HostKey::Function(7);
/// In percent, in the order in which the key offers them.
const SPEEDS: [u64; 6] = [100, 200, 400, 800, 25, 50];
const MESSAGE_FRAMES: u64 = 250;
/// A warning explains why a program misbehaves, which may take the user a while to wonder at.
const WARNING_FRAMES: u64 = 3000;
const FRAMES_BETWEEN_LOOKS_AT_THE_FILE: u64 = 8;
/// A key that the editor takes is down too briefly to be seen.
const GLOW_FRAMES: usize = 8;

/// What has the keyboard in place of the machine.
enum Dialog {
    Basic,
    Breakpoint(Entry),
    Picker(Picker),
    /// The keys chosen so far.
    Joystick(Vec<Keys>),
    Problem(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Motion {
    Running,
    /// Running as far as the next line.
    Stepping,
    Paused,
    PausedBeforeLine(u16),
}

pub(super) struct App {
    session: Session,
    size: (i32, i32),
    companion: Companion,
    dialog: Option<Dialog>,
    entry: Entry,
    inspector: Inspector,
    held: HeldKeys,
    typing: Typing,
    /// The drawn key that the mouse holds, and a SHIFT that was clicked before it.
    clicked: Keys,
    is_shift_latched: bool,
    recent_keys: VecDeque<Keys>,
    motion: Motion,
    /// The picture at a pause between lines, which the television has yet to show.
    still: Option<Picture>,
    speed: usize,
    /// The machine's time that this frame runs to. Instructions overshoot it a little.
    deadline: u64,
    /// Its time when it was last not running a program.
    idle_at: u64,
    rewind: Rewind,
    is_rewinding: bool,
    watch: Option<Watch>,
    last_snapshot: Option<PathBuf>,
    /// With the frame at which it goes.
    message: Option<(String, u64)>,
    frames: u64,
    inputs: u64,
    drawn: Option<Drawn>,
    /// The key that was just pressed has had its effect, so its character is not typed.
    swallows_text: bool,
    wishes_to_paste: bool,
    has_ended: bool,
}

impl App {
    pub(super) fn new(session: Session, options: &Options) -> Self {
        let mut typing = Typing::default();
        (typing.mode, typing.joystick) = (options.keyboard, options.joystick);
        let mut inspector = Inspector::default();
        inspector.breakpoints.extend(&options.breakpoints);
        Self {
            watch: options
                .watch
                .then(|| Watch::starting_from(session.source().map(|source| &*source.path))),
            deadline: session.driver().machine().now(),
            idle_at: session.driver().machine().now(),
            session,
            size: (1, 1),
            companion: if options.inspects() {
                Companion::Inspector
            } else {
                Companion::Nothing
            },
            dialog: None,
            entry: Entry::default(),
            inspector,
            held: HeldKeys::default(),
            typing,
            clicked: Keys::default(),
            is_shift_latched: false,
            recent_keys: VecDeque::new(),
            motion: Motion::Running,
            still: None,
            speed: 0,
            rewind: Rewind::default(),
            is_rewinding: false,
            last_snapshot: None,
            message: None,
            frames: 0,
            inputs: 0,
            drawn: None,
            swallows_text: false,
            wishes_to_paste: false,
            has_ended: false,
        }
    }

    pub(super) fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(super) fn resize(&mut self, size: (i32, i32)) {
        self.size = size;
    }

    pub(super) fn title(&self) -> String {
        self.session
            .source()
            .map(|source| source.title())
            .map_or("ZX81".into(), |name| format!("ZX81 - {name}"))
    }

    pub(super) fn take_wish_to_paste(&mut self) -> bool {
        std::mem::take(&mut self.wishes_to_paste)
    }

    fn layout(&self) -> Layout {
        Layout::new(self.size, self.companion)
    }

    fn say(&mut self, message: impl Into<String>) {
        let message = message.into();
        let frames = if message.contains("warning:") {
            WARNING_FRAMES
        } else {
            MESSAGE_FRAMES
        };
        self.message = Some((message, self.frames + frames));
    }

    /// Says it in the terminal too, where it lasts.
    fn announce(&mut self, message: String) {
        console::tell(&message);
        self.say(message);
    }

    fn show_problem(&mut self, problem: String) {
        console::tell(format_args!("error: {problem}"));
        self.dialog = Some(Dialog::Problem(problem));
    }

    fn is_paused(&self) -> bool {
        matches!(self.motion, Motion::Paused | Motion::PausedBeforeLine(_))
    }

    /// Nobody wants to watch a ZX81 test its RAM, or redraw its listing for each pasted line.
    fn hurries(&self) -> bool {
        let driver = self.session.driver();
        let is_starting = driver.activity() == Activity::Starting;
        let is_entering = driver.lines_waiting() > 0 && driver.activity() != Activity::Running;
        self.held.has(TURBO_KEY) || is_starting || is_entering
    }

    /// One fiftieth of a second. A hurrying machine runs on while `has_time`.
    pub(super) fn run_frame(&mut self, has_time: &dyn Fn() -> bool) {
        self.frames += 1;
        self.message.take_if(|(_, ends)| *ends <= self.frames);
        if self.frames.is_multiple_of(FRAMES_BETWEEN_LOOKS_AT_THE_FILE) {
            self.restart_if_saved();
        }
        if self.held.has(REWIND_KEY) {
            return self.go_back();
        }
        self.is_rewinding = false;
        let no_keys = HeldKeys::default();
        let held = if self.dialog.is_some() {
            &no_keys
        } else {
            &self.held
        };
        let down = self
            .typing
            .next_frame(held, self.clicked, self.session.driver_mut())
            | self.session.scripted_keys();
        self.session.driver_mut().hold(down);
        if !self.is_paused()
            && !matches!(self.dialog, Some(Dialog::Picker(_) | Dialog::Joystick(_)))
        {
            self.run_for(FRAME * SPEEDS[self.speed] / 100);
            while self.hurries() && !self.is_paused() && !self.has_ended && has_time() {
                self.run_for(FRAME);
            }
            self.rewind.record(self.session.driver());
        }
        self.recent_keys
            .push_front(self.session.driver().machine().keys());
        self.recent_keys.truncate(GLOW_FRAMES);
        for message in self.session.take_messages() {
            console::messages::report(&message);
            self.say(message.text);
        }
    }

    fn go_back(&mut self) {
        let is_first_frame = !std::mem::replace(&mut self.is_rewinding, true);
        if self
            .rewind
            .go_back(self.session.driver_mut(), is_first_frame)
        {
            self.machine_replaced();
            if self.is_paused() {
                self.motion = Motion::Paused;
            }
        }
    }

    fn machine_replaced(&mut self) {
        self.deadline = self.session.driver().machine().now();
        self.idle_at = self.deadline;
        (self.still, self.message, self.drawn) = (None, None, None);
    }

    fn run_for(&mut self, tstates: u64) {
        let traces = self.motion == Motion::Stepping || !self.inspector.breakpoints.is_empty();
        self.session.driver_mut().set_line_tracing(traces);
        if self.session.driver().activity() != Activity::Running {
            self.idle_at = self.deadline;
        }
        self.deadline += tstates;
        self.still = None;
        while !self.is_paused() && !self.has_ended {
            match self.session.run_until(self.deadline) {
                Ok(None) => return,
                Ok(Some(Outcome::TimeIsUp)) => self.has_ended = true,
                Ok(Some(Outcome::Event(Event::Line(line)))) => self.line_begins(line),
                Ok(Some(Outcome::Event(Event::Stopped(_)))) => self.inspector.follow_running_line(),
                Ok(Some(Outcome::Event(_))) => {}
                Err(error) => {
                    self.show_problem(format!("{error:#}"));
                    self.motion = Motion::Paused;
                }
            }
        }
        self.deadline = self.session.driver().machine().now();
    }

    fn line_begins(&mut self, line: u16) {
        if self.motion == Motion::Stepping || self.inspector.breakpoints.contains(&line) {
            self.motion = Motion::PausedBeforeLine(line);
            self.companion = Companion::Inspector;
            self.still = Some(self.session.driver().machine().still_picture());
            self.inspector
                .machine_stopped(self.session.driver().machine().memory());
        }
    }
}
