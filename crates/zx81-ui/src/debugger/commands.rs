//! The Debug menu. A step is a line of BASIC, unless the panel for machine code is in front.

use zx81_session::debugger::Move;

use super::{basic, machine_code};
use crate::HostKey::{self, Character, Function};
use crate::app::App;
use crate::commands::{Command, Menu::Debug, Shortcut};

pub(crate) const PANELS: &[Command] = &[
    Command::new(Debug, "BASIC inspector", |app| {
        app.toggle_panel(&basic::PANEL)
    })
    .key(Shortcut::plain(Function(6)))
    .checked(|app| app.is_showing(&basic::PANEL)),
    Command::new(Debug, "System variables", toggle_system_variables)
        .key(Shortcut::shift(Function(6)))
        .checked(shows_system_variables),
    Command::new(Debug, "Machine code", |app| {
        app.toggle_panel(&machine_code::PANEL)
    })
    .key(Shortcut::control(Function(6)))
    .checked(is_in_machine_code),
];

pub(super) const STEP: Command =
    Command::new(Debug, "Step", |app| step(app, Move::Line, Move::Over))
        .key(Shortcut::plain(Function(10)))
        .repeating();

pub(super) const INTO: Command = Command::new(Debug, "Step into a call", |app| {
    step_in_code(app, Move::Into)
})
.key(Shortcut::control(Function(10)))
.repeating();

pub(super) const OUT: Command = Command::new(Debug, "Step out of a call", |app| {
    step_in_code(app, Move::Out)
})
.key(Shortcut::control(Function(11)));

pub(super) const BACK: Command = Command::new(Debug, "Step back", |app| {
    step(app, Move::BackLine, Move::Back)
})
.key(Shortcut::shift(Function(10)))
.repeating();

pub(super) const RUN_BACK: Command = Command::new(Debug, "Run back to a breakpoint", |app| {
    app.debug(Move::BackToBreakpoint)
})
.key(Shortcut::shift(Function(7)))
.enabled(|app| !app.session.debugger().breakpoints().is_empty());

pub(super) const PRESENT: Command = Command::new(Debug, "Return to the present", |app| {
    app.debug(Move::ToPresent)
})
.enabled(|app| app.session.is_replaying());

pub(crate) const FORWARD: &[Command] = &[STEP, INTO, OUT];

pub(crate) const BACKWARD: &[Command] = &[
    BACK,
    RUN_BACK,
    Command::new(Debug, "Go back to the crash", App::go_back_to_crash)
        .enabled(|app| app.session.debugger().crash().is_some()),
    PRESENT,
];

pub(super) const SKIP_DISPLAY: Command =
    Command::new(Debug, "Skip the display's interrupts", |app| {
        let debugger = app.session.debugger_mut();
        debugger.set_skips_display(!debugger.skips_display());
    })
    .checked(|app| app.session.debugger().skips_display());

pub(super) const PROFILE: Command = Command::new(Debug, "Time each line", |app| {
    let debugger = app.session.debugger_mut();
    debugger.set_profiling(debugger.profile().is_none());
    app.show_panel(&basic::PANEL);
})
.checked(|app| app.session.debugger().profile().is_some());

pub(crate) const WATCHING: &[Command] = &[
    Command::new(Debug, "Set or clear a breakpoint…", ask_for_breakpoint)
        .key(Shortcut::control(Character('B'))),
    SKIP_DISPLAY,
    PROFILE,
    scrolling("Page up", Shortcut::plain(HostKey::PageUp), |app| {
        turn_page(app, -1)
    }),
    scrolling("Page down", Shortcut::plain(HostKey::PageDown), |app| {
        turn_page(app, 1)
    }),
    scrolling(
        "Follow the program",
        Shortcut::plain(HostKey::Home),
        |app| {
            app.debugging.listing.follow();
            app.debugging.disassembly.follow();
        },
    ),
];

/// A key that the menu leaves out.
const fn scrolling(label: &'static str, key: Shortcut, action: fn(&mut App)) -> Command {
    Command::new(Debug, label, action)
        .key(key)
        .repeating()
        .offered(|_| false)
}

fn is_in_machine_code(app: &App) -> bool {
    app.is_showing(&machine_code::PANEL)
}

fn step(app: &mut App, in_basic: Move, in_code: Move) {
    if is_in_machine_code(app) {
        step_in_code(app, in_code);
    } else {
        app.show_panel(&basic::PANEL);
        app.debug(in_basic);
    }
}

/// A running machine is first brought to rest. A step that is under way is left to finish.
fn step_in_code(app: &mut App, movement: Move) {
    app.show_panel(&machine_code::PANEL);
    let debugger = app.session.debugger();
    if debugger.stop().is_some() {
        app.debug(movement);
    } else if !debugger.is_stepping() {
        app.debug(Move::Pause);
    }
}

fn shows_system_variables(app: &App) -> bool {
    app.is_showing(&basic::PANEL) && app.debugging.variables.shows_system
}

fn toggle_system_variables(app: &mut App) {
    app.debugging.variables.shows_system = !shows_system_variables(app);
    app.show_panel(&basic::PANEL);
}

fn ask_for_breakpoint(app: &mut App) {
    if !is_in_machine_code(app) {
        app.show_panel(&basic::PANEL);
    }
    app.debugging.breakpoints.field.focus();
}

/// With Shift, it is the lower part of the panel that turns.
fn turn_page(app: &mut App, pages: i32) {
    let (is_code, is_lower) = (is_in_machine_code(app), app.held.shift());
    let state = &mut app.debugging;
    let scroll = match (is_code, is_lower) {
        (true, false) => &mut state.disassembly.scroll,
        (true, true) => &mut state.memory.scroll,
        (false, false) => &mut state.listing.scroll,
        (false, true) => &mut state.variables.scroll,
    };
    scroll.turn_pages(pages);
}
