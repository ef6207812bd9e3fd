//! How to type on a ZX81, and every command that has a key.

use egui::{Grid, RichText, ScrollArea, Ui};

use super::{Panel, Side};
use crate::app::App;
use crate::{HostKey, commands, theme};

pub(crate) const PANEL: Panel = Panel {
    title: "Help",
    side: Side::Right,
    size: 400.0,
    show,
    is_live: false,
};

const ADVICE: [(&str, &str); 3] = [
    (
        "Typing",
        "At the K cursor one letter types the whole keyword above its key: P is PRINT. Ctrl with a key types its red legend, and Shift+Enter and then a key types the word below it. Or press F2, and spell BASIC out.",
    ),
    (
        "Playing",
        "Press the keys that the game names. The arrows are 5, 6, 7 and 8, which most games use.",
    ),
    (
        "Your work",
        "A copy of what you type is kept as you go. The File menu saves it as a tape, a listing or sound.",
    ),
];

fn show(app: &mut App, ui: &mut Ui) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (title, advice) in ADVICE {
            theme::section(ui, title);
            ui.label(advice);
        }
        theme::section(ui, "Keys");
        let mut keyed: Vec<_> = commands::all()
            .filter(|command| command.shortcut.is_some() && command.is_offered(app))
            .collect();
        keyed.sort_by_key(|command| {
            command.shortcut.map(|shortcut| match shortcut.key {
                HostKey::Function(number) => (number, shortcut.shift),
                _ => (u8::MAX, shortcut.control),
            })
        });
        Grid::new("keys").min_row_height(16.0).show(ui, |ui| {
            for command in keyed {
                ui.label(
                    RichText::new(command.shortcut_text())
                        .monospace()
                        .color(theme::ACCENT),
                );
                ui.label(command.label.trim_end_matches('…'));
                ui.end_row();
            }
        });
    });
}
