//! The Machine menu.

use zx81_basic::characters::keyword_code;
use zx81_session::settings::KeyMode;
use zx81_session::{Message, SPEEDS, Scope, spelled};

use super::{Command, Menu::Machine, Shortcut};
use crate::HostKey::{self, Function};
use crate::app::App;
use crate::dialogs::Dialog;

/// What one use of the menu goes back by: five seconds.
const MOMENTS_TO_REWIND: usize = 25;

pub(crate) const RESTART: Command =
    Command::new(Machine, "Restart the program", restart).key(Shortcut::plain(Function(5)));

pub(super) const STARTING: &[Command] = &[
    RESTART,
    Command::new(Machine, "Reset to an empty ZX81", reset).key(Shortcut::shift(Function(5))),
    Command::new(Machine, "BREAK", App::interrupt).key(Shortcut::plain(HostKey::Escape)),
];

pub(crate) const PAUSE: Command = Command::new(Machine, "Pause", |app| {
    if app.session.is_paused() {
        app.session.resume();
    } else {
        app.session.pause();
    }
})
.key(Shortcut::plain(Function(8)))
.checked(|app| app.session.is_paused());

pub(super) const TIME: &[Command] = &[
    PAUSE,
    Command::new(Machine, "Rewind", |app| {
        (0..MOMENTS_TO_REWIND).for_each(|_| app.session.rewind_a_moment());
    })
    .key(Shortcut::plain(Function(7)))
    .held(|app, is_down| app.session.set_rewinding(is_down)),
    Command::new(Machine, "Turbo", |app| {
        app.session.set_turbo(!app.session.is_turbo())
    })
    .key(Shortcut::plain(HostKey::Tab))
    .held(|app, is_down| app.session.set_turbo(is_down))
    .checked(|app| app.session.is_turbo()),
    Command::new(Machine, "Next speed", next_speed).key(Shortcut::plain(Function(11))),
    Command::new(Machine, "True speed", |app| {
        app.session.set_speed(SPEEDS[0])
    })
    .key(Shortcut::shift(Function(11)))
    .checked(|app| app.session.speed() == SPEEDS[0]),
];

pub(super) const SOUND: &[Command] = &[Command::new(Machine, "Mute", |app| {
    let muted = !app.session.settings().sound.muted;
    app.session
        .change_settings(|settings| settings.sound.muted = muted);
})
.key(Shortcut::shift(Function(8)))
.checked(|app| app.session.settings().sound.muted)];

pub(crate) const JOYSTICK: Command = Command::new(Machine, "Set up the joystick…", |app| {
    app.dialog = Some(Dialog::Joystick(Vec::new()));
})
.key(Shortcut::shift(Function(4)));

pub(super) const KEYS: &[Command] = &[
    Command::new(Machine, "Raw keys", toggle_raw_keys)
        .key(Shortcut::plain(Function(4)))
        .checked(|app| app.session.choices().keyboard == Some(KeyMode::Matrix)),
    JOYSTICK,
];

/// A program that was typed in has no file to come back from, so it is only run again.
fn restart(app: &mut App) {
    if app.session.source().is_some() {
        app.switch_on(|session| session.restart());
        return;
    }
    let driver = app.session.driver_mut();
    spelled::interrupt(driver);
    driver.enter_line(keyword_code("RUN").into_iter().collect());
    app.session.resume();
}

fn reset(app: &mut App) {
    if app.switch_on(|session| session.reset()) {
        app.tell(Message::note("the machine is reset. Hold F7 to go back"));
    }
}

fn next_speed(app: &mut App) {
    let place = SPEEDS
        .iter()
        .position(|&speed| speed == app.session.speed());
    app.session
        .set_speed(SPEEDS[place.map_or(0, |place| (place + 1) % SPEEDS.len())]);
}

fn toggle_raw_keys(app: &mut App) {
    let (mode, meaning) = match app.session.choices().keyboard.unwrap_or_default() {
        KeyMode::Natural => (
            KeyMode::Matrix,
            "raw keys: each key is the ZX81's key of that name, and Shift is its SHIFT",
        ),
        KeyMode::Matrix => (
            KeyMode::Natural,
            "natural keys: each key gives the character that is printed on it",
        ),
    };
    app.session
        .choose(Scope::ThisProgram, |choices| choices.keyboard = Some(mode));
    app.tell(Message::note(meaning));
}
