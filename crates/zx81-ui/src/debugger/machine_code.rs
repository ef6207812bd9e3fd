//! The panel for machine code: registers, disassembly, stack and memory.

use egui::{Rect, Ui};
use zx81_session::debugger::Register;

use super::cells::{self, ROW};
use super::commands::{BACK, INTO, OUT, PRESENT, RUN_BACK, STEP};
use super::selection::{self, Subject};
use super::{breakpoints, controls, disassembly, memory};
use crate::app::App;
use crate::panels::{Panel, Side};
use crate::theme;

pub(super) const PANEL: Panel = Panel {
    title: "Machine code",
    side: Side::Right,
    size: 490.0,
    show,
    is_live: true,
};

/// The characters that a register takes, with its name.
const REGISTER_WIDTH: usize = 9;
const STACK_WIDTH: usize = 11;
/// The disassembly's part of the rows that it shares with the memory.
const CODE_SHARE: f32 = 0.72;

fn show(app: &mut App, ui: &mut Ui) {
    controls::tighten(ui);
    let buttons = [
        ("Into", &INTO),
        ("Over", &STEP),
        ("Out", &OUT),
        ("Back", &BACK),
        ("Run back", &RUN_BACK),
        ("Present", &PRESENT),
    ];
    controls::show_buttons(app, ui, &buttons);
    controls::show_reason(
        app,
        ui,
        "Click a value to change it, an instruction to run to it, or the margin for a breakpoint.",
    );
    breakpoints::foot(ui, "machine code's foot", |ui| {
        selection::show(app, ui);
        breakpoints::show(app, ui, false);
    });
    show_registers(app, ui);
    show_time(app, ui);
    ui.separator();

    let rows = ((ui.available_height() - memory::HEADING_HEIGHT) / ROW).max(0.0);
    let upper = cells::take(ui, (rows * CODE_SHARE).floor() * ROW);
    let (code, stack) =
        upper.split_left_right_at_x(upper.right() - cells::width_of(ui, STACK_WIDTH));
    disassembly::show(app, ui, code.with_max_x(code.right() - 8.0));
    ui.painter()
        .vline(stack.left(), stack.y_range(), (1.0, theme::RULE));
    show_stack(app, ui, stack.with_min_x(stack.left() + 8.0));
    memory::show(app, ui);
}

fn show_registers(app: &mut App, ui: &mut Ui) {
    let across =
        ((ui.available_width() / cells::width_of(ui, REGISTER_WIDTH)) as usize).clamp(1, 6);
    let rows = Register::ALL.len().div_ceil(across);
    let flags_fit = rows * across - Register::ALL.len() >= 2;
    let area = cells::take(ui, (rows + usize::from(!flags_fit)) as f32 * ROW);
    let column = area.width() / across as f32;
    let cell = |place: usize| {
        (
            area.with_min_x(area.left() + column * (place % across) as f32),
            place / across,
        )
    };
    for (place, register) in Register::ALL.into_iter().enumerate() {
        let value = register.get(app.session.driver().machine().cpu());
        let has_changed = app
            .last_glimpse()
            .is_some_and(|old| old.registers[place] != value);
        let digits = format!("{:X}", register.highest()).len();
        let (area, row) = cell(place);
        cells::row(ui, area, row, |ui| {
            cells::text(ui, &format!("{:<4}", register.name), theme::DIM);
            let text = format!("{value:0digits$X}");
            selection::cell(
                app,
                ui,
                Subject::Register(register),
                &text,
                cells::value_colour(has_changed),
            );
        });
    }
    let (area, row) = cell(if flags_fit {
        Register::ALL.len()
    } else {
        rows * across
    });
    cells::row(ui, area, row, |ui| show_flags(app, ui));
}

fn show_flags(app: &mut App, ui: &mut Ui) {
    cells::text(ui, "Flags", theme::DIM);
    for flag in Register::FLAGS {
        let is_set = flag.get(app.session.driver().machine().cpu()) != 0;
        let name = format!("{} {}", flag.name, u8::from(is_set));
        cells::text(ui, " ", theme::DIM);
        let colour = if is_set { theme::TEXT } else { theme::DIM };
        if cells::button(ui, &flag.name[..1], colour, &name, is_set)
            .on_hover_text(&name)
            .clicked()
        {
            let changed = app.session.set_register(flag, (!is_set).into());
            app.attempt(changed);
            app.redraw();
        }
    }
}

fn show_time(app: &App, ui: &mut Ui) {
    let (line, tstate) = app.session.driver().machine().beam();
    let stop = app.session.debugger().stop();
    let mut parts: Vec<String> = stop.and_then(controls::time_taken).into_iter().collect();
    parts.push(format!("beam at line {line}, T {tstate}"));
    if stop.is_some_and(|stop| stop.is_in_display) {
        parts.push("in the display's interrupt".into());
    }
    let text = egui::RichText::new(parts.join("  ·  ")).small().weak();
    ui.add(egui::Label::new(text).truncate())
        .on_hover_text("T-states since the last stop, and the place of the television's beam");
}

fn show_stack(app: &mut App, ui: &mut Ui, area: Rect) {
    let machine = app.session.driver().machine();
    let rows = (area.height() / ROW) as u16;
    let words: Vec<(u16, u16)> = (0..rows.saturating_sub(1))
        .map(|depth| machine.cpu().sp.wrapping_add(2 * depth))
        .map(|address| (address, machine.memory().word(address)))
        .collect();
    cells::row(ui, area, 0, |ui| cells::text(ui, "Stack", theme::DIM));
    for (row, (address, word)) in (1..).zip(words) {
        cells::row(ui, area, row, |ui| {
            cells::text(ui, &format!("{address:04X} "), theme::DIM);
            selection::cell(
                app,
                ui,
                Subject::Word(address),
                &format!("{word:04X}"),
                theme::TEXT,
            )
            .on_hover_text(app.session.debugger().symbols().describe(word));
        });
    }
}
