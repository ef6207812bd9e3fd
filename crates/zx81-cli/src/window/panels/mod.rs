//! What is drawn beside and over the picture.

pub(super) mod entry;
pub(super) mod help;
pub(super) mod inspector;
pub(super) mod keyboard;
pub(super) mod picker;

use super::drawing::colour::{ACCENT, PANEL, TEXT};
use super::drawing::{Canvas, Pen, Rect, cell, wrapped};

/// Fills a panel and writes its heading, and returns the room under that.
fn headed(canvas: &mut Canvas, area: Rect, scale: i32, heading: &str) -> Rect {
    canvas.fill(area, PANEL);
    let (top, _) = area.inset(2 * scale).split_top(cell(scale).1);
    canvas.text(
        top,
        Pen {
            scale,
            colour: ACCENT,
        },
        heading,
    );
    under_heading(area, scale)
}

fn under_heading(area: Rect, scale: i32) -> Rect {
    area.inset(2 * scale).split_top(cell(scale).1 + 2 * scale).1
}

fn columns(area: Rect, scale: i32) -> usize {
    (area.width / cell(scale).0) as usize
}

fn rows(area: Rect, scale: i32) -> usize {
    (area.height / cell(scale).1) as usize
}

fn row(area: Rect, scale: i32, number: usize) -> Rect {
    let (_, height) = cell(scale);
    area.split_top(number as i32 * height).1.split_top(height).0
}

fn row_at(area: Rect, scale: i32, place: (i32, i32)) -> Option<usize> {
    (0..rows(area, scale)).find(|&number| row(area, scale, number).contains(place))
}

/// A message too long for the status line, at the top of `area`.
pub(super) fn draw_notice(canvas: &mut Canvas, area: Rect, scale: i32, heading: &str, text: &str) {
    let lines = wrapped(text, columns(under_heading(area, scale), scale));
    let (area, _) = area.split_top((lines.len().min(1000) as i32 + 2) * cell(scale).1);
    let body = headed(canvas, area, scale, heading);
    canvas.lines(
        body,
        Pen {
            scale,
            colour: TEXT,
        },
        lines,
    );
}
