//! The list of the window's keys.

use crate::window::drawing::colour::{ACCENT, PANEL, TEXT};
use crate::window::drawing::{Canvas, Pen, Rect, cell};

/// `^` is Ctrl, and `+Sh` is the same key with Shift.
const KEYS: [(&str, &str); 14] = [
    ("F2", "type BASIC in full"),
    ("^V", "paste a listing"),
    ("F3", "open a file"),
    ("F4", "raw keys  +Sh joystick"),
    ("F5", "restart   +Sh reset"),
    ("F6", "inspector +Sh system"),
    ("F7", "hold to rewind"),
    ("F8", "pause"),
    ("F9", "snapshot  +Sh restore"),
    ("F10", "step      ^B breakpoint"),
    ("F11", "speed     F12 picture"),
    ("Tab", "hold for turbo"),
    ("Esc", "BREAK, or close"),
    ("^", "Ctrl: the red legends"),
];
const KEY_COLUMNS: i32 = 4;
const COLUMNS: i32 = 28;

pub(crate) fn draw(canvas: &mut Canvas, area: Rect) {
    canvas.fill(area, PANEL);
    let (width, height) = (COLUMNS * cell(1).0, KEYS.len() as i32 * cell(1).1);
    let scale = (area.width / width).min(area.height / height).max(1);
    let table = area.centred(width * scale, height * scale).within(area);
    let (keys, jobs) = table.split_left(KEY_COLUMNS * cell(scale).0);
    canvas.lines(
        keys,
        Pen {
            scale,
            colour: ACCENT,
        },
        KEYS.map(|(key, _)| key),
    );
    canvas.lines(
        jobs,
        Pen {
            scale,
            colour: TEXT,
        },
        KEYS.map(|(_, job)| job),
    );
}
