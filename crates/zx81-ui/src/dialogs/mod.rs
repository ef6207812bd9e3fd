//! Dialogs, which have the keyboard and hold the machine still until they close.

mod browser;
mod folder;
pub(crate) mod joystick;
mod preview;
mod save_as;

use egui::{Color32, Frame, Id, Modal, Ui};
use zx81::Keys;

pub(crate) use self::browser::{Browser, Purpose, adopt_rom};
pub(crate) use self::folder::looks_like_a_program;
pub(crate) use self::save_as::SaveAs;
use crate::app::App;

pub(crate) enum Dialog {
    Browser(Browser),
    SaveAs(SaveAs),
    /// The keys that have been chosen so far.
    Joystick(Vec<Keys>),
}

/// What a dialog asks for after each layout.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Stay,
    Close,
}

pub(crate) fn show(app: &mut App, ui: &mut Ui) {
    let Some(mut dialog) = app.dialog.take() else {
        return;
    };
    app.touch.forget_zones();
    let (title, width) = match &dialog {
        Dialog::Browser(browser) => (browser.title, 820.0_f32),
        Dialog::SaveAs(_) => ("Save the program", 520.0),
        Dialog::Joystick(_) => ("Joystick", 440.0),
    };
    let room = ui.content_rect().size() - egui::vec2(56.0, 56.0);
    let frame = Frame::window(ui.style()).inner_margin(16).corner_radius(8);
    let modal = Modal::new(Id::unique(title))
        .frame(frame)
        .backdrop_color(Color32::from_black_alpha(170));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(width.min(room.x).max(100.0));
        ui.heading(title);
        ui.add_space(4.0);
        match &mut dialog {
            Dialog::Browser(browser) => browser.show(app, ui, room.y),
            Dialog::SaveAs(save_as) => save_as.show(app, ui),
            Dialog::Joystick(chosen) => joystick::show(app, ui, chosen),
        }
    });
    if shown.inner == Next::Stay && !shown.backdrop_response.clicked() {
        app.dialog = Some(dialog);
    } else {
        ui.memory_mut(|memory| memory.stop_text_input());
        app.redraw();
    }
}

/// The row of buttons at the foot of a dialog, from the right.
fn foot<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(6.0);
    let row = egui::vec2(ui.available_width(), 26.0);
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(row, layout, buttons).inner
}

/// Whether a key was pressed, which no control then sees.
fn took(ui: &Ui, key: egui::Key) -> bool {
    ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key))
}
