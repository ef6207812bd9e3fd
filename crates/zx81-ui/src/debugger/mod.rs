//! The debugger's two panels, for BASIC and for machine code, and how they follow the machine.

mod basic;
mod breakpoints;
mod cells;
pub(crate) mod commands;
mod controls;
mod disassembly;
mod machine_code;
mod memory;
mod selection;
mod variables;

use zx81_basic::Variable;
use zx81_session::Session;
use zx81_session::debugger::{Move, Register, Stop};

use crate::WindowOptions;
use crate::app::App;

/// What the panels remember. The breakpoints and the stop are the session's.
#[derive(Default)]
pub(crate) struct Debugging {
    /// The stop that the panels have been brought to, and the machine's time there.
    shown_stop: Option<(u64, Stop)>,
    /// The machine at the stop before this one and at this one, to mark what has changed.
    glimpses: [Option<Glimpse>; 2],
    breakpoints: breakpoints::Form,
    listing: basic::Listing,
    variables: variables::Variables,
    disassembly: disassembly::Disassembly,
    memory: memory::MemoryView,
    selection: selection::Selection,
}

struct Glimpse {
    registers: Vec<u16>,
    variables: Vec<Variable>,
    bytes: Vec<u8>,
}

impl Glimpse {
    fn of(session: &Session) -> Self {
        let machine = session.driver().machine();
        Self {
            registers: Register::ALL
                .map(|register| register.get(machine.cpu()))
                .into(),
            variables: machine.memory().variables(),
            bytes: machine.bytes().to_vec(),
        }
    }
}

impl App {
    pub(crate) fn start_debugging(&mut self, options: &WindowOptions) {
        for line in &options.breakpoints {
            let added = self.session.add_breakpoint(&format!("line {line}"));
            self.attempt(added);
        }
        let breakpoints = self.session.debugger().breakpoints();
        if breakpoints
            .iter()
            .any(|breakpoint| !breakpoint.trigger().is_basic())
        {
            self.show_panel(&machine_code::PANEL);
        } else if options.inspect || !breakpoints.is_empty() {
            self.show_panel(&basic::PANEL);
        }
    }

    pub(crate) fn go_back_to_crash(&mut self) {
        self.show_panel(&machine_code::PANEL);
        self.debug(Move::ToCrash);
    }

    /// Before a line, a LET or a DIM changes the variables where the program stands. Anything else
    /// is for the ZX81's editor, which must run to take it.
    pub(crate) fn assign_at_stop(&mut self, text: &str) -> Option<zx81_session::Result<()>> {
        let stop = self.session.debugger().stop()?;
        let start = text.trim_start().to_ascii_uppercase();
        if stop.line.is_some() && (start.starts_with("LET") || start.starts_with("DIM")) {
            return Some(self.session.assign(text.trim()));
        }
        self.session.resume();
        None
    }

    fn debug(&mut self, movement: Move) {
        if let Err(refusal) = self.session.debug(movement) {
            self.tell(refusal);
        }
        self.follow_debugger();
        self.redraw();
    }

    /// Brings the panels to a new stop, and opens the one that suits it.
    pub(crate) fn follow_debugger(&mut self) {
        let session = &self.session;
        let Some(stop) = session.debugger().stop() else {
            // A plain pause would nearly always be inside the display's interrupt.
            let is_plain_pause = session.is_paused() && !session.is_rewinding();
            if is_plain_pause && self.is_showing(&machine_code::PANEL) {
                let pausing = self.session.debug(Move::Pause);
                self.attempt(pausing);
            }
            return;
        };
        let stop = (session.driver().machine().now(), stop.clone());
        if self.debugging.shown_stop.as_ref() == Some(&stop) {
            return;
        }
        let state = &mut self.debugging;
        state.glimpses = [state.glimpses[1].take(), Some(Glimpse::of(session))];
        state.listing.follow();
        state.disassembly.follow();
        let is_in_machine_code = self.is_showing(&machine_code::PANEL);
        let (is_line, is_breakpoint) = (stop.1.line.is_some(), stop.1.breakpoint.is_some());
        if is_breakpoint && is_line || !is_breakpoint && !is_in_machine_code {
            self.show_panel(&basic::PANEL);
        } else {
            self.show_panel(&machine_code::PANEL);
        }
        self.debugging.shown_stop = Some(stop);
    }

    /// The machine at the stop before, while it stands at a stop or is on its way to the next.
    fn last_glimpse(&self) -> Option<&Glimpse> {
        self.debugging.glimpses[0]
            .as_ref()
            .filter(|_| self.session.debugger().stop().is_some())
    }
}

/// The status line's words at a stop in machine code.
pub(crate) fn paused_words(session: &Session) -> String {
    let pc = session.driver().machine().cpu().pc;
    match session.debugger().stop() {
        Some(_) => {
            let place = session.debugger().symbols().describe(pc);
            format!("Before {place}. F10 steps, Shift+F10 steps back, and F8 goes on.")
        }
        None => "F8 goes on.".into(),
    }
}
