//! Messages, in a strip above the picture, where they hide neither it nor the status line.

use egui::{Align, Button, Frame, Layout, Margin, Panel, RichText, ScrollArea, Ui};
use zx81::{Activity, CLOCK_RATE, Driver};
use zx81_session::{Message, Remedy, Severity};

use crate::app::App;
use crate::{remedies, theme};

const MOST_SHOWN: usize = 3;
/// A note goes after this long, and a little more for each letter. Anything else stays.
const NOTE_TIME: u64 = 3 * CLOCK_RATE;
const LETTER_TIME: u64 = CLOCK_RATE / 20;
const TALLEST_TEXT: f32 = 110.0;

struct Notice {
    message: Message,
    time_left: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Notices {
    shown: Vec<Notice>,
    /// The strip's, at the last layout.
    pub(crate) height: f32,
}

impl Notices {
    /// A passing note replaces the last.
    pub(crate) fn add(&mut self, message: Message) {
        let passes = message.severity == Severity::Note && message.remedy.is_none();
        let time_left = passes.then(|| NOTE_TIME + message.text.len() as u64 * LETTER_TIME);
        self.shown
            .retain(|old| old.message != message && !(passes && old.time_left.is_some()));
        if self.shown.len() == MOST_SHOWN {
            self.shown.remove(0);
        }
        self.shown.push(Notice { message, time_left });
    }

    /// Returns whether any has gone.
    pub(crate) fn age(&mut self, tstates: u64) -> bool {
        let count = self.shown.len();
        for time_left in self
            .shown
            .iter_mut()
            .flat_map(|notice| &mut notice.time_left)
        {
            *time_left = time_left.saturating_sub(tstates);
        }
        self.shown.retain(|notice| notice.time_left != Some(0));
        self.shown.len() != count
    }

    /// A LOAD that has been given up needs no button.
    pub(crate) fn follow(&mut self, driver: &Driver) {
        if driver.activity() != Activity::Loading {
            self.shown
                .retain(|notice| notice.message.remedy != Some(Remedy::Break));
        }
    }

    pub(crate) fn forget_old_program(&mut self) {
        self.shown.clear();
    }

    /// Removes the latest error, for a dialog that shows it itself.
    pub(crate) fn take_error(&mut self) -> Option<Message> {
        let place = self
            .shown
            .iter()
            .rposition(|notice| notice.message.severity == Severity::Error)?;
        Some(self.shown.remove(place).message)
    }
}

pub(crate) fn show(app: &mut App, ui: &mut Ui) {
    let messages: Vec<Message> = app
        .notices
        .shown
        .iter()
        .map(|notice| notice.message.clone())
        .collect();
    if messages.is_empty() {
        note_height(app, 0.0);
        return;
    }
    let frame = Frame::new()
        .fill(theme::SURROUND)
        .inner_margin(Margin::symmetric(8, 5));
    let panel = Panel::top("notices")
        .frame(frame)
        .show_separator_line(false);
    let strip = panel.show(ui, |ui| {
        for (place, message) in messages.iter().enumerate() {
            ui.push_id(place, |ui| show_card(app, ui, message));
        }
    });
    note_height(app, strip.response.rect.height());
}

/// The keyboard makes room for the strip, and is laid out before it.
fn note_height(app: &mut App, height: f32) {
    app.needs_layout |= height != app.notices.height;
    app.notices.height = height;
}

fn show_card(app: &mut App, ui: &mut Ui, message: &Message) {
    let colour = match message.severity {
        Severity::Note => theme::CALM,
        Severity::Warning => theme::ACCENT,
        Severity::Error => theme::ALARM,
    };
    let margin = Margin {
        left: 14,
        right: 4,
        top: 4,
        bottom: 4,
    };
    let frame = Frame::new()
        .fill(theme::RAISED)
        .corner_radius(4)
        .inner_margin(margin);
    let card = frame.show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let close = ui.add(Button::new("×").frame_when_inactive(false));
            let mut is_done = close.accessible_name("Dismiss").clicked();
            if is_done && matches!(message.remedy, Some(Remedy::Recover(_))) {
                app.session.stop_offering_work();
            }
            if let Some(remedy) = &message.remedy
                && let Some(label) = remedies::label(app, remedy)
                && ui.add(theme::main_button(&label)).clicked()
            {
                remedies::apply(app, remedy);
                is_done = true;
            }
            if is_done {
                app.notices
                    .shown
                    .retain(|notice| notice.message != *message);
                app.redraw();
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add_space(3.0);
                show_text(ui, message, theme::TEXT);
            });
        });
    });
    let stripe = card
        .response
        .rect
        .with_max_x(card.response.rect.left() + 4.0);
    ui.painter().rect_filled(stripe, 2, colour);
}

/// Several lines are a listing's errors, which point at their columns.
pub(crate) fn show_text(ui: &mut Ui, message: &Message, colour: egui::Color32) {
    let text = RichText::new(theme::sentence(&message.text)).color(colour);
    if message.text.contains('\n') {
        let area = ScrollArea::vertical()
            .max_height(TALLEST_TEXT)
            .min_scrolled_height(TALLEST_TEXT);
        area.auto_shrink([false, true])
            .show(ui, |ui| ui.label(text.monospace()));
    } else {
        ui.add(egui::Label::new(text).wrap());
    }
}
