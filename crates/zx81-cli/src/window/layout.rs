//! Where everything goes in a window of any size.

use zx81::Picture;

use super::drawing::{Canvas, Rect, cell};

/// Three or four rows for what the machine is doing, and one for the keys.
const STATUS_ROWS: i32 = 5;
const MARGIN: i32 = 2;
const PICTURE: (i32, i32) = (Picture::WIDTH as i32, Picture::GREATEST_HEIGHT as i32);
const INSPECTOR_WIDTH: i32 = 288;

/// What stands beside the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Companion {
    #[default]
    Nothing,
    Help,
    Inspector,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub(super) text_scale: i32,
    /// All but the status line.
    pub(super) main: Rect,
    pub(super) picture: Rect,
    /// The list of keys, or the inspector.
    pub(super) side: Rect,
    pub(super) keyboard: Rect,
    pub(super) status: Rect,
}

fn status_height(text_scale: i32) -> i32 {
    STATUS_ROWS * cell(text_scale).1 + 2 * MARGIN * text_scale
}

pub(super) fn first_size(scale: i32, has_inspector: bool) -> (i32, i32) {
    let width = PICTURE.0 + if has_inspector { INSPECTOR_WIDTH } else { 0 };
    (width * scale, PICTURE.1 * scale + status_height(scale))
}

impl Layout {
    pub(super) fn new((width, height): (i32, i32), companion: Companion) -> Self {
        let text_scale = (width / 336).min(height / 300).max(1);
        let (main, status) =
            Rect::new(0, 0, width, height).split_top(height - status_height(text_scale));
        let (upper, keyboard) = main.split_top(match companion {
            Companion::Help => main.height / 2,
            _ => main.height,
        });
        let (picture, side) = upper.split_left(match companion {
            Companion::Nothing => width,
            Companion::Help | Companion::Inspector => {
                let (room, _) = upper.split_left(width - (width / 3).max(300));
                (PICTURE.0 * Canvas::picture_scale(room)).min(width * 2 / 3)
            }
        });
        Self {
            text_scale,
            main,
            picture,
            side,
            keyboard,
            status,
        }
    }

    pub(super) fn margin(&self) -> i32 {
        MARGIN * self.text_scale
    }
}
