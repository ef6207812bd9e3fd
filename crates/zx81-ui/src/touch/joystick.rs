//! A joystick for two thumbs.

use egui::{Align2, FontId, Pos2, Rect, Ui, Vec2, vec2};

use super::{Control, keyboard};
use crate::app::App;
use crate::panels::{Panel, Side};
use crate::theme;

pub(crate) const PANEL: Panel = Panel {
    title: "Joystick",
    side: Side::Bottom,
    size: 200.0,
    show,
    is_live: false,
};

/// In the order of a joystick's keys.
const WAYS: [Vec2; 4] = [Vec2::LEFT, Vec2::DOWN, Vec2::UP, Vec2::RIGHT];
/// Of the pad's width, from its middle.
const DEAD_ZONE: f32 = 0.1;
/// The cosine of 60 degrees, so that a diagonal is harder to hit by accident than a straight way.
const LEAST_LEAN: f32 = 0.5;
const LEAST_PAD: f32 = 130.0;
const LARGEST_PAD: f32 = 180.0;

/// Which ways a thumb pushes the pad.
pub(super) fn ways(pad: Rect, thumb: Pos2) -> [bool; 4] {
    let lean = thumb - pad.center();
    let is_pushed = lean.length() > DEAD_ZONE * pad.width();
    WAYS.map(|way| is_pushed && lean.normalized().dot(way) > LEAST_LEAN)
}

/// Most games want a key before they start, so the keys are here too where they fit.
fn show(app: &mut App, ui: &mut Ui) {
    let mut room = ui.available_rect_before_wrap();
    if room.height() >= LEAST_PAD + keyboard::LEAST_HEIGHT {
        let (above, keys) = room.split_top_bottom_at_y(room.bottom() - keyboard::LEAST_HEIGHT);
        keyboard::show_keys(app, ui, keys);
        room = above;
    }
    let width = (room.height() - 8.0).min(room.width() / 2.0);
    let size = Vec2::splat(width.clamp(1.0, LARGEST_PAD));
    let names = app.session.choices().joystick.unwrap_or_default().names();
    let pad = Align2::LEFT_CENTER.align_size_within_rect(size, room);
    let fire = Align2::RIGHT_CENTER.align_size_within_rect(size * 0.6, room);
    show_pad(app, ui, pad, &names);
    show_fire(app, ui, fire, &names[4]);
    let between = Rect::from_x_y_ranges(pad.right()..=fire.left(), room.y_range());
    let button = Rect::from_center_size(between.center(), vec2(56.0, super::LEAST_TARGET));
    if ui.put(button, egui::Button::new("Keys")).clicked() {
        crate::commands::machine::JOYSTICK.perform(app);
    }
}

fn show_pad(app: &mut App, ui: &Ui, pad: Rect, names: &[String]) {
    app.touch.add_zone(ui, pad, Control::Stick, "Stick");
    let (painter, radius) = (ui.painter(), pad.width() / 2.0);
    painter.circle_filled(pad.center(), radius, theme::RAISED);
    for ((way, is_pushed), name) in WAYS.into_iter().zip(app.touch.stick()).zip(names) {
        let middle = pad.center() + way * radius * 0.6;
        let (fill, ink) = match is_pushed {
            true => (theme::ACCENT, theme::SURROUND),
            false => (theme::CONTROL, theme::TEXT),
        };
        painter.circle_filled(middle, radius * 0.33, fill);
        let font = FontId::monospace(if name.len() == 1 { 18.0 } else { 10.0 });
        painter.text(middle, Align2::CENTER_CENTER, name, font, ink);
    }
}

fn show_fire(app: &mut App, ui: &Ui, button: Rect, name: &str) {
    app.touch.add_zone(ui, button, Control::Fire, "Fire");
    let (fill, ink) = match app.touch.holds(Control::Fire) {
        true => (theme::ACCENT, theme::SURROUND),
        false => (theme::RED, theme::TEXT),
    };
    let (painter, middle) = (ui.painter(), button.center());
    painter.circle_filled(middle, button.width() / 2.0, fill);
    let font = FontId::proportional(17.0);
    painter.text(middle, Align2::CENTER_BOTTOM, "Fire", font, ink);
    let font = FontId::monospace(13.0);
    painter.text(middle + vec2(0.0, 2.0), Align2::CENTER_TOP, name, font, ink);
}
