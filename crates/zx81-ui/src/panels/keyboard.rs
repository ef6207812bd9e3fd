//! The ZX81's keyboard, with every legend.

use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use zx81::{Keys, Legend};

use super::{Panel, Side};
use crate::app::App;
use crate::theme;

pub(crate) const PANEL: Panel = Panel {
    title: "Keyboard",
    side: Side::Bottom,
    size: 236.0,
    show,
    is_live: false,
};

const ROWS: [&str; 4] = [
    "1 2 3 4 5 6 7 8 9 0",
    "Q W E R T Y U I O P",
    "A S D F G H J K L NEWLINE",
    "SHIFT Z X C V B N M . SPACE",
];
/// A key's width, at most, for each unit of its height.
const WIDEST_KEY: f32 = 1.6;

/// Each key with its place, which takes in the legends above and below it.
pub(crate) fn places(area: Rect) -> impl Iterator<Item = (Keys, Legend, Rect)> {
    let height = area.height() / 4.0;
    let size = vec2((area.width() / 10.0).min(height * WIDEST_KEY), height);
    let corner = area.center() - size * vec2(5.0, 2.0);
    let names = (0..).zip(ROWS).flat_map(|(row, names)| {
        (0..)
            .zip(names.split(' '))
            .map(move |(column, name)| (vec2(column as f32, row as f32), name))
    });
    names.filter_map(move |(cell, name)| {
        let (keys, legend) = Keys::all().find(|(_, legend)| legend.name == name)?;
        Some((
            keys,
            legend,
            Rect::from_min_size(corner + cell * size, size),
        ))
    })
}

fn show(app: &mut App, ui: &mut Ui) {
    if app.touch.is_in_use {
        return crate::touch::keyboard::show(app, ui);
    }
    let (lit, mut is_any_held) = (app.lit_keys(), false);
    for (keys, legend, place) in places(ui.available_rect_before_wrap()) {
        let key = ui.interact(
            place,
            ui.scope_id().with(legend.name),
            Sense::CLICK | Sense::DRAG,
        );
        let is_down = key.is_pointer_button_down_on();
        if is_down && ui.input(|input| input.pointer.primary_pressed()) {
            let shift = app.held.shift() || app.held.control();
            app.keys.touch(keys, shift, &mut app.session);
        }
        is_any_held |= is_down;
        let cap = match (lit.contains(keys), key.hovered()) {
            (true, _) => theme::ACCENT,
            (_, true) => Color32::from_gray(0xFA),
            _ => theme::PAPER,
        };
        paint_key(ui.painter(), place, legend, cap);
        let name = format!("{} key", legend.name);
        key.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, &name));
    }
    if !is_any_held {
        app.keys.touched = Keys::default();
    }
}

pub(crate) fn paint_key(painter: &Painter, place: Rect, legend: Legend, colour: Color32) {
    let unit = (place.height() / 54.0).min(place.width() / 66.0);
    let font = |size: f32| FontId::monospace((size * unit).round().max(4.0));
    let cap = place.shrink2(vec2(4.0, 12.0) * unit);
    painter.rect_filled(cap, 3.0 * unit, colour);
    painter.text(
        cap.left_top(),
        Align2::LEFT_BOTTOM,
        legend.command,
        font(10.0),
        theme::TEXT,
    );
    painter.text(
        cap.right_bottom(),
        Align2::RIGHT_TOP,
        legend.function,
        font(10.0),
        theme::DIM,
    );

    let face = cap.shrink2(vec2(4.0, 1.5) * unit);
    painter.text(
        face.right_top(),
        Align2::RIGHT_TOP,
        legend.shifted,
        font(10.0),
        theme::RED,
    );
    let ink = if legend.name == "SHIFT" {
        theme::RED
    } else {
        theme::SURROUND
    };
    let size = if legend.name.len() == 1 { 17.0 } else { 11.0 };
    painter.text(
        face.left_bottom(),
        Align2::LEFT_BOTTOM,
        legend.name,
        font(size),
        ink,
    );
    if let Some(code) = legend.graphic {
        let size = Vec2::splat((5.0 * unit).round() * 2.0);
        let corner = (face.right_bottom() - size - vec2(0.0, 2.0 * unit)).round();
        paint_graphic(painter, Rect::from_min_size(corner, size), code);
    }
}

/// Codes 0 to 7 are their quarters in binary, 8 to 10 are grey, and bit 7 inverts.
pub(crate) fn paint_graphic(painter: &Painter, tile: Rect, code: u8) {
    let (paper, ink) = match code & 0x80 {
        0 => (theme::PAPER, theme::SURROUND),
        _ => (theme::SURROUND, theme::PAPER),
    };
    let (quarters, ink) = match code & 0x7F {
        8 => (0b1111, Color32::GRAY),
        9 => (0b1100, Color32::GRAY),
        10 => (0b0011, Color32::GRAY),
        quarters => (quarters, ink),
    };
    painter.rect_filled(tile, 0, paper);
    for quarter in (0..4).filter(|quarter| quarters >> quarter & 1 == 1) {
        let size = tile.size() / 2.0;
        let corner = tile.min + size * vec2((quarter % 2) as f32, (quarter / 2) as f32);
        painter.rect_filled(Rect::from_min_size(corner, size), 0, ink);
    }
    painter.rect_stroke(
        tile,
        0,
        Stroke::new(1.0, theme::SURROUND),
        StrokeKind::Outside,
    );
}
