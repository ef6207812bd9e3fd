//! Memory, in hex and as the ZX81's characters.

use egui::{Align, Layout, Ui};
use zx81_basic::characters::to_char;
use zx81_session::debugger::CODE_START;

use super::cells::{self, Field, Scroll};
use super::selection::{self, Subject};
use crate::app::App;
use crate::theme;

pub(super) const HEADING_HEIGHT: f32 = 28.0;
const BYTES_IN_A_ROW: u16 = 8;

pub(super) struct MemoryView {
    pub(super) top: u16,
    pub(super) scroll: Scroll,
    place: Field,
}

impl Default for MemoryView {
    fn default() -> Self {
        Self {
            top: CODE_START,
            scroll: Scroll::default(),
            place: Field::default(),
        }
    }
}

pub(super) fn show(app: &mut App, ui: &mut Ui) {
    let heading = cells::take(ui, HEADING_HEIGHT - ui.spacing().item_spacing.y);
    cells::within(ui, heading, Layout::left_to_right(Align::Center), |ui| {
        ui.label("Show");
        let state = &mut app.debugging;
        let field = &mut state.memory.place;
        if let Some(text) = field.show(
            ui,
            "Place to show",
            "a place, such as $4082, HL or word(D_FILE)",
            f32::INFINITY,
        ) {
            let place = app.session.evaluate(&text);
            if let Ok(place) = place {
                (state.memory.top, state.disassembly.top) = (place, place);
            }
            field.answer(place.map(drop));
            app.redraw();
        }
    });
    app.debugging.memory.place.show_complaint(ui);
    let area = cells::take(ui, ui.available_height());
    let view = &mut app.debugging.memory;
    let (room, turned) = view.scroll.rows(ui, area);
    view.top = view
        .top
        .wrapping_add((turned as u16).wrapping_mul(BYTES_IN_A_ROW));
    let top = view.top;
    for row in 0..room {
        let start = top.wrapping_add(row as u16 * BYTES_IN_A_ROW);
        cells::row(ui, area, row, |ui| show_row(app, ui, start));
    }
}

fn show_row(app: &mut App, ui: &mut Ui, start: u16) {
    let addresses = (0..BYTES_IN_A_ROW).map(|offset| start.wrapping_add(offset));
    let mut characters = String::new();
    cells::text(ui, &format!("{start:04X} "), theme::DIM);
    for address in addresses.clone() {
        let byte = app.session.driver().machine().memory().byte(address);
        let has_changed = app
            .last_glimpse()
            .is_some_and(|old| old.bytes[usize::from(address)] != byte);
        cells::text(ui, " ", theme::DIM);
        selection::cell(
            app,
            ui,
            Subject::Byte(address),
            &format!("{byte:02X}"),
            cells::value_colour(has_changed),
        );
        characters.push(to_char(byte).map_or('·', |(character, _)| character));
    }
    cells::text(ui, &format!("  {characters} "), theme::DIM);
    let symbols = app.session.debugger().symbols();
    if let Some(name) = addresses
        .filter_map(|address| symbols.name_of(address))
        .next()
    {
        cells::text(ui, &name, theme::CALM);
    }
}
