//! The list of the window's keys.

use crate::window::drawing::colour::{ACCENT, PANEL, TEXT};
use crate::window::drawing::{Canvas, Pen, Rect, cell};

const KEYS: [(&str, &str); 12] = [
    ("F2", "type BASIC spelled out"),
    ("F3", "open a tape or listing"),
    ("F4", "raw keys, for games"),
    ("F5", "restart"),
    ("F6", "BASIC inspector"),
    ("F7", "hold to rewind"),
    ("F8", "pause"),
    ("F9", "save a snapshot"),
    ("F11", "change speed"),
    ("F12", "save the picture"),
    ("Tab", "hold for turbo"),
    ("Esc", "close, or BREAK"),
];
const KEY_COLUMNS: i32 = 4;
const COLUMNS: i32 = 28;
/// In type of half the size.
const SMALL_PRINT: [&str; 4] = [
    "Ctrl+key  its red legend     Ctrl+V    paste BASIC",
    "Shift+F4  joystick           Shift+F5  reset",
    "Shift+F9  last snapshot      Shift+F6  system variables",
    "F10       run one line       Ctrl+B    breakpoint",
];

pub(crate) fn draw(canvas: &mut Canvas, area: Rect) {
    canvas.fill(area, PANEL);
    let (width, line) = cell(1);
    let (width, height) = (
        COLUMNS * width,
        (KEYS.len() + SMALL_PRINT.len() / 2) as i32 * line + 2,
    );
    let scale = (area.width / width).min(area.height / height).max(1);
    let page = area.centred(width * scale, height * scale);
    let page = Rect {
        width: area.width,
        height: area.height,
        ..page
    }
    .within(area);
    let (table, foot) = page.split_top((KEYS.len() as i32 * line + 2) * scale);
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
    canvas.lines(
        foot,
        Pen {
            scale: (scale / 2).max(1),
            colour: TEXT,
        },
        SMALL_PRINT,
    );
}
