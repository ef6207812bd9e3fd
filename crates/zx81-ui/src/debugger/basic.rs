//! The BASIC inspector: the listing with its breakpoints and its profile, and the variables.

use egui::{Rect, Ui};
use zx81_basic::lines;
use zx81_basic::listing::line_for_reading;
use zx81_session::Session;
use zx81_session::debugger::Trigger;

use super::cells::{self, ROW, Scroll};
use super::commands::{BACK, PRESENT, PROFILE, RUN_BACK, STEP};
use super::{breakpoints, controls, variables};
use crate::app::App;
use crate::panels::{Panel, Side};
use crate::theme;

pub(super) const PANEL: Panel = Panel {
    title: "BASIC inspector",
    side: Side::Right,
    size: 490.0,
    show,
    is_live: true,
};

/// The listing's part of the rows, where it is long enough to fill them.
const LISTING_SHARE: f32 = 0.6;
const LEAST_ROWS: usize = 6;
/// No panel is wider, and a REM full of machine code may be thousands long.
const MOST_CHARACTERS: usize = 300;

#[derive(Default)]
pub(super) struct Listing {
    /// The first line shown, by its place in the program. None follows the running line.
    top: Option<usize>,
    pub(super) scroll: Scroll,
}

impl Listing {
    pub(super) fn follow(&mut self) {
        self.top = None;
    }
}

fn show(app: &mut App, ui: &mut Ui) {
    controls::tighten(ui);
    let buttons = [
        ("Step", &STEP),
        ("Back", &BACK),
        ("Run back", &RUN_BACK),
        ("Present", &PRESENT),
        ("Time lines", &PROFILE),
    ];
    controls::show_buttons(app, ui, &buttons);
    let hint = if app.session.debugger().is_stepping() {
        "It will stop before the next line that runs."
    } else {
        "Click a line for a breakpoint, or a variable to change or watch it."
    };
    controls::show_reason(app, ui, hint);
    breakpoints::foot(ui, "BASIC's foot", |ui| {
        variables::show_change(app, ui);
        breakpoints::show(app, ui, true);
    });
    let count = lines(app.session.driver().machine().memory().program()).count();
    let room = (ui.available_height() * LISTING_SHARE / ROW) as usize;
    let area = cells::take(ui, room.min(count.max(LEAST_ROWS)) as f32 * ROW);
    if count == 0 {
        cells::row(ui, area, 0, |ui| ui.weak("There is no program."));
    }
    show_listing(app, ui, area, count);
    ui.separator();
    variables::show(app, ui);
}

fn show_listing(app: &mut App, ui: &mut Ui, area: Rect, count: usize) {
    let memory = app.session.driver().machine().memory();
    let (view, running) = (&mut app.debugging.listing, memory.line());
    let (room, turned) = view.scroll.rows(ui, area);
    let place = lines(memory.program()).position(|line| line.number >= running);
    let top = view
        .top
        .unwrap_or(place.unwrap_or(0).saturating_sub(room / 2));
    let last_top = count.saturating_sub(room);
    let top = top
        .min(last_top)
        .saturating_add_signed(turned)
        .min(last_top);
    // It holds still under the pointer, so that a click lands on the line that was meant.
    if turned != 0 || ui.rect_contains_pointer(area) {
        view.top = Some(top);
    }
    let shown = lines(memory.program()).skip(top).take(room);
    let shown: Vec<(u16, String)> = shown
        .map(|line| {
            (
                line.number,
                line_for_reading(&line)
                    .chars()
                    .take(MOST_CHARACTERS)
                    .collect(),
            )
        })
        .collect();
    for (row, (number, text)) in shown.into_iter().enumerate() {
        cells::row(ui, area, row, |ui| {
            show_line(app, ui, number, &text, number == running)
        });
    }
}

fn show_line(app: &mut App, ui: &mut Ui, number: u16, text: &str, is_running: bool) {
    let has_breakpoint = app.has_breakpoint(&Trigger::Line(number));
    let mut is_clicked = cells::margin(
        ui,
        has_breakpoint,
        is_running,
        &format!("Breakpoint at line {number}"),
    );
    show_cost(&app.session, ui, number);
    let is_cut = cells::width_of(ui, text.chars().count()) > ui.available_width();
    let line = cells::button(ui, text, theme::TEXT, text.trim(), false);
    is_clicked |= if is_cut {
        line.on_hover_text(text)
    } else {
        line
    }
    .clicked();
    if is_clicked {
        app.toggle_breakpoint(&format!("line {number}"));
    }
}

fn show_cost(session: &Session, ui: &mut Ui, number: u16) {
    const COLUMNS: usize = 13;
    let Some(profile) = session.debugger().profile() else {
        return;
    };
    let Some(cost) = profile.cost(number) else {
        return ui.add_space(cells::width_of(ui, COLUMNS));
    };
    let share = profile.share(number);
    let size = egui::vec2(cells::width_of(ui, COLUMNS) * share as f32, ROW - 2.0);
    let bar = Rect::from_min_size(ui.cursor().min + egui::vec2(0.0, 1.0), size);
    ui.painter()
        .rect_filled(bar, 2, theme::RED.gamma_multiply(0.7));
    cells::text(
        ui,
        &format!("{:5.1}%{:>6}×", share * 100.0, cost.runs),
        theme::TEXT,
    );
}
