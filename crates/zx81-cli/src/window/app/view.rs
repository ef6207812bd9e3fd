//! Drawing the whole window.

use zx81::{Activity, Keys, Picture};

use super::{App, Dialog, Motion};
use crate::window::drawing::colour::{DIM, PANEL, SURROUND};
use crate::window::drawing::{Canvas, Pen, cell, wrapped};
use crate::window::layout::{Companion, Layout};
use crate::window::panels::{self, help, keyboard};

/// Faster than this, live values could not be read.
const FRAMES_BETWEEN_INSPECTIONS: u64 = 5;

/// Everything that the window's pixels depend on, so that an idle window costs nothing to draw.
#[derive(PartialEq)]
pub(super) struct Drawn {
    picture: Picture,
    size: (i32, i32),
    status: (String, u32),
    inputs: u64,
    has_dialog: bool,
    motion: Motion,
    lit: Option<Keys>,
    inspected_at: Option<u64>,
}

impl App {
    pub(super) fn picture(&self) -> &Picture {
        self.still
            .as_ref()
            .unwrap_or(self.session.driver().machine().picture())
    }

    pub(super) fn lit_keys(&self) -> Keys {
        let shifts = self.is_shift_latched || self.held.control();
        let held = self.clicked
            | self.typing.sustained_keys()
            | if shifts { Keys::SHIFT } else { Keys::default() };
        self.recent_keys.iter().fold(held, |all, &keys| all | keys)
    }

    /// Returns whether it drew.
    pub(crate) fn draw_if_changed(&mut self, canvas: &mut Canvas) -> bool {
        let inspected_at = if self.is_paused() {
            self.deadline
        } else {
            self.frames / FRAMES_BETWEEN_INSPECTIONS
        };
        let now = Drawn {
            picture: self.picture().clone(),
            size: self.size,
            status: self.status(),
            inputs: self.inputs,
            has_dialog: self.dialog.is_some(),
            motion: self.motion,
            lit: (self.companion == Companion::Help).then(|| self.lit_keys()),
            inspected_at: (self.companion == Companion::Inspector).then_some(inspected_at),
        };
        let has_changed = self.drawn.as_ref() != Some(&now);
        if has_changed {
            self.draw(canvas, &now.status);
            self.drawn = Some(now);
        }
        has_changed
    }

    fn draw(&self, canvas: &mut Canvas, status: &(String, u32)) {
        let layout = self.layout();
        let scale = layout.text_scale;
        canvas.clear(self.size, SURROUND);
        canvas.picture(layout.picture, self.picture());
        match self.companion {
            Companion::Nothing => {}
            Companion::Help => {
                help::draw(canvas, layout.side);
                keyboard::draw(canvas, layout.keyboard, self.lit_keys());
            }
            Companion::Inspector => {
                let marks_changes = matches!(self.motion, Motion::PausedBeforeLine(_));
                self.inspector.draw(
                    canvas,
                    layout.side,
                    self.session.driver().machine(),
                    marks_changes,
                );
            }
        }
        self.draw_status(canvas, &layout, status);
        match &self.dialog {
            Some(Dialog::Basic) => {
                self.entry
                    .draw(canvas, layout.status, scale, self.entry_heading())
            }
            Some(Dialog::Breakpoint(entry)) => entry.draw(
                canvas,
                layout.status,
                scale,
                "Set or clear a breakpoint at line:",
            ),
            Some(Dialog::Picker(picker)) => picker.draw(canvas, layout.main, scale),
            Some(Dialog::Problem(text)) => panels::draw_notice(
                canvas,
                layout.main,
                scale,
                "That did not work. Esc closes this.",
                text,
            ),
            Some(Dialog::Joystick(_)) | None => {}
        }
    }

    fn entry_heading(&self) -> &'static str {
        match self.session.driver().activity() {
            Activity::Input => "Answer the INPUT. Esc closes; Esc again stops the program.",
            _ => "BASIC, such as 10 print \"hi\" or run. Esc closes.",
        }
    }

    fn draw_status(&self, canvas: &mut Canvas, layout: &Layout, (words, colour): &(String, u32)) {
        let scale = layout.text_scale;
        let (width, height) = cell(scale);
        canvas.fill(layout.status, PANEL);
        let area = layout.status.inset(layout.margin());
        let columns = (area.width / width) as usize;
        let lines = wrapped(words, columns);
        canvas.lines(
            area,
            Pen {
                scale,
                colour: *colour,
            },
            &lines,
        );
        let (above, last_row) = area.split_top(area.height - height);
        if lines.len() as i32 * height <= above.height {
            let hints = self.hints();
            let cuts = hints
                .match_indices("  ")
                .map(|(place, _)| place)
                .chain([hints.len()]);
            let fitting = cuts.take_while(|&cut| cut <= columns).last().unwrap_or(0);
            canvas.text(last_row, Pen { scale, colour: DIM }, &hints[..fitting]);
        }
    }
}
