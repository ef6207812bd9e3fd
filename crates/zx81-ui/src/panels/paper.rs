//! The ZX Printer's paper.

use std::collections::HashMap;

use egui::{ColorImage, Image, ScrollArea, TextureHandle, TextureOptions, Ui, vec2};
use zx81::PrintedRow;
use zx81_session::images;

use super::{Panel, Side};
use crate::app::App;
use crate::commands::file;
use crate::theme;

pub(crate) const PANEL: Panel = Panel {
    title: "Printer",
    side: Side::Right,
    size: 330.0,
    show,
    is_live: false,
};

const DOTS: usize = 8 * size_of::<PrintedRow>();
/// Only the sheets that are in view are made into textures.
const ROWS_IN_A_SHEET: usize = 64;
const FRAMES_OF_PRINTING: u8 = 50;

#[derive(Default)]
pub(crate) struct Paper {
    rows: usize,
    sheets: HashMap<usize, TextureHandle>,
    frames_of_printing: u8,
}

impl Paper {
    pub(crate) fn is_printing(&self) -> bool {
        self.frames_of_printing > 0
    }
}

/// The panel opens by itself for the first thing that is printed.
pub(crate) fn follow_printer(app: &mut App) {
    let (before, rows) = (app.paper.rows, app.session.paper().len());
    app.paper.frames_of_printing = app.paper.frames_of_printing.saturating_sub(1);
    if rows == before {
        return;
    }
    app.paper.rows = rows;
    app.paper.sheets.clear();
    if rows > before {
        app.paper.frames_of_printing = FRAMES_OF_PRINTING;
    }
    if before == 0 && !app.is_picture_alone {
        app.show_panel(&PANEL);
    }
    app.needs_layout |= app.is_showing(&PANEL);
}

fn show(app: &mut App, ui: &mut Ui) {
    if app.session.paper().is_empty() {
        ui.weak("Nothing has been printed. LPRINT, LLIST and COPY print here.");
        return;
    }
    if ui.button("Save the paper as a picture").clicked() {
        file::keep(app, "paper", "png", images::of_paper(app.session.paper()));
    }
    let sheets: Vec<&[PrintedRow]> = app.session.paper().chunks(ROWS_IN_A_SHEET).collect();
    let density = ui.pixels_per_point();
    let dot = ((ui.available_width() - 32.0) * density / DOTS as f32)
        .floor()
        .max(1.0)
        / density;
    let frame = egui::Frame::new().fill(theme::PAPER).inner_margin(10);
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().stick_to_bottom(true);
        area.show_rows(
            ui,
            ROWS_IN_A_SHEET as f32 * dot,
            sheets.len(),
            |ui, places| {
                for place in places {
                    let make =
                        || ui.load_texture("paper", sheet(sheets[place]), TextureOptions::NEAREST);
                    let texture = app.paper.sheets.entry(place).or_insert_with(make);
                    let size = vec2(DOTS as f32, ROWS_IN_A_SHEET as f32) * dot;
                    ui.add(Image::new((texture.id(), size)).alt_text("Paper"));
                }
            },
        );
    });
}

fn sheet(rows: &[PrintedRow]) -> ColorImage {
    let mut image = ColorImage::filled([DOTS, ROWS_IN_A_SHEET], theme::PAPER);
    let bytes = rows.as_flattened().iter();
    let dots = bytes.flat_map(|byte| (0..8).map(move |bit| byte << bit >= 0x80));
    for (pixel, _) in image
        .pixels_mut()
        .iter_mut()
        .zip(dots)
        .filter(|(_, is_black)| *is_black)
    {
        *pixel = theme::SURROUND;
    }
    image
}
