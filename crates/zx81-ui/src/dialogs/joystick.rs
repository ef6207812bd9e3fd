//! Choosing the keys that the arrows, the space bar and a gamepad stand for.

use egui::{RichText, Ui};
use zx81::Keys;
use zx81_session::settings::Joystick;
use zx81_session::{Message, Scope};

use super::{Dialog, Next, foot};
use crate::app::App;
use crate::keys::same_key;
use crate::{HostKey, theme};

pub(super) fn show(app: &mut App, ui: &mut Ui, chosen: &[Keys]) -> Next {
    ui.label("While this program runs, the arrows and the space bar, or a gamepad, stand for five of its keys.");
    let mut joystick = app.session.choices().joystick.unwrap_or_default();
    joystick.0[..chosen.len()].copy_from_slice(chosen);
    ui.add_space(6.0);
    ui.columns(joystick.0.len(), |columns| {
        for (way, (ui, name)) in columns.iter_mut().zip(joystick.names()).enumerate() {
            let colour = if way == chosen.len() {
                theme::ACCENT
            } else {
                theme::DIM
            };
            ui.label(RichText::new(Joystick::DIRECTIONS[way]).color(colour));
            ui.label(RichText::new(name).monospace().size(17.0).color(colour));
        }
    });
    ui.add_space(6.0);
    let way = Joystick::DIRECTIONS[chosen.len()];
    ui.label(RichText::new(format!("Press the game's key for {way}.")).color(theme::ACCENT));
    if app.touch.is_in_use {
        crate::touch::keyboard::show_in_dialog(app, ui);
    }
    foot(ui, |ui| {
        let is_set_up = app.session.choices().joystick.is_some();
        if ui
            .button(if is_set_up {
                "Turn off"
            } else {
                "Use 5 6 7 8 0"
            })
            .clicked()
        {
            toggle(app);
            return Next::Close;
        }
        if ui.button("Cancel").clicked() {
            Next::Close
        } else {
            Next::Stay
        }
    })
}

/// Enter, as the first key, does what the button does.
pub(crate) fn take_key(app: &mut App, key: HostKey, text: Option<char>) {
    app.redraw();
    let Some(Dialog::Joystick(chosen)) = &mut app.dialog else {
        return;
    };
    match key {
        HostKey::Enter if chosen.is_empty() => return toggle(app),
        HostKey::Enter | HostKey::Character(_) => {
            chosen.extend(same_key(text.map_or(key, HostKey::Character)));
        }
        _ => {}
    }
    if let Ok(all) = chosen[..].try_into() {
        set(app, Some(Joystick(all)));
    }
}

fn toggle(app: &mut App) {
    set(
        app,
        app.session
            .choices()
            .joystick
            .is_none()
            .then(Joystick::default),
    );
}

fn set(app: &mut App, joystick: Option<Joystick>) {
    app.session
        .choose(Scope::ThisProgram, |choices| choices.joystick = joystick);
    // A joystick that is set up for every program shows through a program's open choice.
    if app.session.choices().joystick != joystick {
        app.session
            .choose(Scope::Always, |choices| choices.joystick = joystick);
    }
    app.dialog = None;
    app.tell(Message::note(match joystick {
        Some(keys) => format!(
            "left, down, up, right and the space bar are now {}",
            keys.names().join(", ")
        ),
        None => "the arrows are 5, 6, 7 and 8 again, and the space bar is SPACE".into(),
    }));
}
