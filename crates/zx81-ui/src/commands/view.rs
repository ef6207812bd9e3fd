//! The View and Help menus.

use zx81_session::Message;

use super::Menu::{Help, View};
use super::{Command, Shortcut};
use crate::HostKey::Function;
use crate::app::App;
use crate::panels::{help, keyboard, paper, snapshots, tape};

pub(crate) const KEYBOARD: Command = Command::new(View, "ZX81 keyboard", |app| {
    app.toggle_panel(&keyboard::PANEL)
})
.key(Shortcut::shift(Function(1)))
.checked(|app| app.is_showing(&keyboard::PANEL));

pub(super) const PANELS: &[Command] = &[
    KEYBOARD,
    Command::new(View, "Tape deck", |app| app.toggle_panel(&tape::PANEL))
        .checked(|app| app.is_showing(&tape::PANEL)),
    Command::new(View, "Printer", |app| app.toggle_panel(&paper::PANEL))
        .checked(|app| app.is_showing(&paper::PANEL)),
    Command::new(View, "Snapshots", |app| app.toggle_panel(&snapshots::PANEL))
        .checked(|app| app.is_showing(&snapshots::PANEL)),
];

pub(super) const PICTURE: &[Command] = &[
    Command::new(View, "Border", |app| {
        let border = !app.session.settings().look.border;
        app.session
            .change_settings(|settings| settings.look.border = border);
    })
    .checked(|app| app.session.settings().look.border),
    Command::new(View, "Television look", |app| {
        let television = !app.session.settings().look.television;
        app.session
            .change_settings(|settings| settings.look.television = television);
    })
    .checked(|app| app.session.settings().look.television),
    Command::new(View, "Picture alone", App::toggle_picture_alone)
        .key(Shortcut::shift(Function(12))),
];

pub(super) const HELP: &[Command] = &[
    Command::new(Help, "Keys and help", App::toggle_help)
        .key(Shortcut::plain(Function(1)))
        .checked(|app| app.is_showing(&help::PANEL)),
    Command::new(Help, "About", |app| {
        app.tell(Message::note(concat!(
            "ZX81 ",
            env!("CARGO_PKG_VERSION"),
            ", an emulator with its own firmware. It is free software, under the MIT or Apache 2.0 licence"
        )));
    }),
];

impl App {
    pub(crate) fn toggle_picture_alone(&mut self) {
        self.is_picture_alone ^= true;
        if self.is_picture_alone {
            self.tell(Message::note(
                "Shift+F12 or a double click brings the menus back",
            ));
        }
        self.redraw();
    }

    /// The help comes and goes with the keyboard, which is half of it.
    pub(crate) fn toggle_help(&mut self) {
        let was_showing = self.is_showing(&help::PANEL);
        for panel in [&help::PANEL, &keyboard::PANEL] {
            if was_showing {
                self.close_panel(panel);
            } else {
                self.show_panel(panel);
            }
        }
    }
}
