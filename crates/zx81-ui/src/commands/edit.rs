//! The Edit menu.

use zx81_basic::characters::to_text;
use zx81_basic::listing;
use zx81_session::Message;

use super::{Command, Menu::Edit, Shortcut};
use crate::app::App;
use crate::{HostKey, Request};

pub(crate) const TYPE_BASIC: Command =
    Command::new(Edit, "Type BASIC spelled out", |app| app.entry.toggle())
        .key(Shortcut::plain(HostKey::Function(2)))
        .checked(|app| app.entry.is_open());

pub(crate) const PASTE: Command =
    Command::new(Edit, "Paste BASIC", |app| app.requests.push(Request::Paste))
        .key(Shortcut::control(HostKey::Character('V')));

pub(super) const TYPING: &[Command] = &[TYPE_BASIC, PASTE];

pub(super) const COPYING: &[Command] = &[
    Command::new(Edit, "Copy the listing", |app| {
        let program = app.session.driver().machine().memory().program();
        copy(app, "listing", listing::write(program));
    }),
    Command::new(Edit, "Copy the screen as text", |app| {
        let rows = app.session.driver().machine().memory().screen();
        let rows: Vec<String> = rows.into_iter().map(to_text).collect();
        copy(app, "screen", rows.join("\n").trim_end().to_owned() + "\n");
    }),
];

fn copy(app: &mut App, what: &str, text: String) {
    app.requests.push(Request::Copy(text));
    app.tell(Message::note(format_args!("copied the {what}")));
}
