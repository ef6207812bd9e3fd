//! The interface's state, and one frame of its time. Each feature keeps its own part.

mod opening;
mod routing;

use std::path::PathBuf;

use zx81::{Event, Keys};
use zx81_session::{Message, Result, Session};

use crate::dialogs::Dialog;
use crate::entry::Entry;
use crate::input::HeldKeys;
use crate::keys::Keyboard;
use crate::notices::Notices;
use crate::panels::{self, Panels};
use crate::{Request, WindowOptions};

pub(crate) struct App {
    pub(crate) session: Session,
    pub(crate) context: egui::Context,
    /// Input that waits for the next layout.
    pub(crate) events: Vec<egui::Event>,
    pub(crate) needs_layout: bool,
    pub(crate) requests: Vec<Request>,
    pub(crate) can_quit: bool,
    pub(crate) is_page: bool,
    pub(crate) page: crate::page::Page,
    pub(crate) small_screen: crate::small_screen::SmallScreen,
    pub(crate) touch: crate::touch::Touch,
    pub(crate) held: HeldKeys,
    pub(crate) keys: Keyboard,
    pub(crate) notices: Notices,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) entry: Entry,
    pub(crate) is_picture_alone: bool,
    pub(crate) last_snapshot: Option<PathBuf>,
    pub(crate) battleships: crate::battleships::Battleships,
    pub(crate) panels: Panels,
    pub(crate) debugging: crate::debugger::Debugging,
    pub(crate) paper: panels::paper::Paper,
    pub(crate) snapshots: panels::snapshots::Snapshots,
    pub(crate) settings: panels::settings::SettingsPanel,
}

impl App {
    pub(crate) fn new(
        mut session: Session,
        options: &WindowOptions,
        context: egui::Context,
    ) -> Self {
        session.set_watching(options.watch);
        let mut app = Self {
            session,
            context,
            events: Vec::new(),
            needs_layout: true,
            requests: Vec::new(),
            can_quit: options.can_quit,
            is_page: options.is_page,
            page: Default::default(),
            small_screen: Default::default(),
            touch: Default::default(),
            held: HeldKeys::default(),
            keys: Keyboard::default(),
            notices: Notices::default(),
            dialog: None,
            entry: Entry::default(),
            is_picture_alone: false,
            last_snapshot: None,
            battleships: Default::default(),
            panels: Panels::default(),
            debugging: Default::default(),
            paper: Default::default(),
            snapshots: Default::default(),
            settings: Default::default(),
        };
        if options.has_touch_screen {
            app.use_touch();
            app.show_panel(&panels::keyboard::PANEL);
        }
        crate::battleships::follow(&mut app);
        app.start_debugging(options);
        app.session.offer_unsaved_work();
        app.remember_file();
        app.take_messages();
        app
    }

    /// Asks for a new layout, after a change that no input or status line shows.
    pub(crate) fn redraw(&mut self) {
        self.needs_layout = true;
    }

    pub(crate) fn send(&mut self, event: egui::Event) {
        self.events.push(event);
        self.redraw();
    }

    pub(crate) fn tell(&mut self, message: Message) {
        self.notices.add(message);
        self.redraw();
    }

    /// Shows the error, if there is one.
    pub(crate) fn attempt<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.session.tell(error)).ok()
    }

    fn take_messages(&mut self) {
        for message in self.session.take_messages() {
            self.requests.push(Request::Log(message.clone()));
            self.tell(message);
        }
    }

    pub(crate) fn lit_keys(&self) -> Keys {
        if self.is_showing(&panels::keyboard::PANEL) {
            self.keys.lit(&self.held)
        } else {
            Keys::default()
        }
    }

    pub(crate) fn play(&mut self, tstates: u64, has_time: &dyn Fn() -> bool) {
        if self.session.watched_file_has_changed() {
            self.switch_on(Session::restart);
        }
        // A game must not go on behind a dialog.
        if self.dialog.is_none() {
            self.keys.begin_frame(&mut self.session, &self.held);
            let events = self.session.play(tstates, has_time);
            self.after_playing(&events);
            crate::battleships::play_many_games(self, has_time);
        }
        self.take_messages();
        if self.notices.age(tstates) {
            self.redraw();
        }
        if self.session.has_ended() {
            self.requests.push(Request::Quit);
        }
    }

    /// Each feature that follows the machine has a line here.
    fn after_playing(&mut self, events: &[Event]) {
        if !events.is_empty() {
            self.redraw();
        }
        self.keys.end_frame(self.session.driver());
        self.notices.follow(self.session.driver());
        self.follow_debugger();
        crate::battleships::follow(self);
        panels::paper::follow_printer(self);
    }
}
