//! The File menu.

use std::path::PathBuf;

use zx81_session::{Message, Result, SNAPSHOT_EXTENSION, images, shown};

use super::{Command, Menu::File, Shortcut};
use crate::HostKey::Function;
use crate::Request;
use crate::app::App;
use crate::dialogs::{Browser, Dialog, Purpose, SaveAs};
use crate::panels;

pub(crate) const OPEN: Command =
    Command::new(File, "Open…", toggle_browser).key(Shortcut::plain(Function(3)));

pub(super) const OPENING: &[Command] = &[
    OPEN,
    Command::new(File, "Recover typed work…", browse_typed_work)
        .enabled(|app| app.session.work_folder().is_some()),
];

pub(super) const SAVING: &[Command] = &[
    Command::new(File, "Save program as…", |app| {
        app.dialog = Some(Dialog::SaveAs(SaveAs::new(&app.session)));
    })
    .key(Shortcut::shift(Function(3))),
    Command::new(File, "Save the picture", |app| {
        let picture = images::of_picture(app.session.picture());
        keep(app, "picture", "png", picture);
    })
    .key(Shortcut::plain(Function(12))),
];

pub(crate) const TAKE_SNAPSHOT: Command = Command::new(File, "Take a snapshot", |app| {
    let snapshot = app.session.driver().snapshot();
    app.last_snapshot = keep(app, "snapshot", SNAPSHOT_EXTENSION, Ok(snapshot));
})
.key(Shortcut::plain(Function(9)));

pub(super) const SNAPSHOTS: &[Command] = &[
    TAKE_SNAPSHOT,
    Command::new(File, "Back to the last snapshot", restore_snapshot)
        .key(Shortcut::shift(Function(9))),
];

pub(super) const LEAVING: &[Command] = &[
    Command::new(File, "Settings", |app| {
        app.toggle_panel(&panels::settings::PANEL)
    })
    .key(Shortcut::shift(Function(2)))
    .checked(|app| app.is_showing(&panels::settings::PANEL)),
    Command::new(File, "Quit", |app| app.requests.push(Request::Quit)).offered(|app| app.can_quit),
];

fn toggle_browser(app: &mut App) {
    app.dialog = match app.dialog {
        Some(Dialog::Browser(_)) => None,
        _ => Some(Dialog::Browser(Browser::new(
            &app.session,
            Purpose::Program,
        ))),
    };
}

fn browse_typed_work(app: &mut App) {
    let mut browser = Browser::new(&app.session, Purpose::Program);
    browser.title = "Recover a program that you typed";
    if let Some(folder) = app.session.work_folder() {
        browser.go_to(&app.session, &folder);
    }
    app.dialog = Some(Dialog::Browser(browser));
}

/// Writes a new file in the save folder, and says so.
pub(crate) fn keep(
    app: &mut App,
    what: &str,
    extension: &str,
    content: Result<Vec<u8>>,
) -> Option<PathBuf> {
    let kept = content.and_then(|content| app.session.keep_file(what, extension, &content));
    let path = app.attempt(kept)?;
    if extension != SNAPSHOT_EXTENSION {
        app.download(&path);
    }
    app.tell(Message::note(format_args!(
        "saved the {what} as {}",
        shown(&path)
    )));
    Some(path)
}

fn restore_snapshot(app: &mut App) {
    let Some(path) = app.last_snapshot.clone() else {
        app.show_panel(&panels::snapshots::PANEL);
        return app.tell(Message::note(
            "this window has taken no snapshot yet; F9 takes one",
        ));
    };
    let restored = app.session.restore(&path);
    if app.attempt(restored).is_some() {
        app.tell(Message::note(format_args!("restored {}", shown(&path))));
    }
}
