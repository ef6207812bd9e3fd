//! The ZX81's keyboard, with every legend. Drawing and clicking share one set of rectangles.

use zx81::{Keys, Legend};
use zx81_basic::characters::to_char;

use crate::window::drawing::colour::{ACCENT, BLACK, DIM, SHIFTED, TEXT, WHITE};
use crate::window::drawing::{Canvas, Pen, Rect, cell};

const ROWS: [&str; 4] = [
    "1 2 3 4 5 6 7 8 9 0",
    "Q W E R T Y U I O P",
    "A S D F G H J K L NEWLINE",
    "SHIFT Z X C V B N M . SPACE",
];
/// The room that a key needs for legends of the smallest size.
const LEAST_KEY: (i32, i32) = (58, 56);

/// Each key with its place, which takes in the legends above and below it.
fn places(area: Rect) -> impl Iterator<Item = (Keys, Legend, Rect)> {
    let edge = move |column: i32, row: i32| {
        (
            area.x + area.width * column / 10,
            area.y + area.height * row / 4,
        )
    };
    let names = (0..).zip(ROWS).flat_map(|(row, names)| {
        (0..)
            .zip(names.split(' '))
            .map(move |(column, name)| (column, row, name))
    });
    names.filter_map(move |(column, row, name)| {
        let (keys, legend) = Keys::all().find(|(_, legend)| legend.name == name)?;
        let ((x, y), (right, bottom)) = (edge(column, row), edge(column + 1, row + 1));
        Some((keys, legend, Rect::new(x, y, right - x, bottom - y)))
    })
}

pub(crate) fn key_at(area: Rect, point: (i32, i32)) -> Option<Keys> {
    places(area)
        .find(|(.., place)| place.contains(point))
        .map(|(keys, ..)| keys)
}

pub(crate) fn draw(canvas: &mut Canvas, area: Rect, lit: Keys) {
    canvas.fill(area, BLACK);
    let scale = (area.width / 10 / LEAST_KEY.0)
        .min(area.height / 4 / LEAST_KEY.1)
        .max(1);
    let (_, line) = cell(scale);
    for (keys, legend, place) in places(area) {
        let (above, rest) = place.inset(2 * scale).split_top(line);
        let (cap, below) = rest.split_top(rest.height - line - scale);
        canvas.text(
            above,
            Pen {
                scale,
                colour: TEXT,
            },
            legend.command,
        );
        canvas.text(
            below.split_top(scale).1,
            Pen { scale, colour: DIM },
            legend.function,
        );
        canvas.fill(cap, if lit.contains(keys) { ACCENT } else { WHITE });
        draw_cap(canvas, cap.inset(2 * scale), scale, legend);
    }
}

fn draw_cap(canvas: &mut Canvas, face: Rect, scale: i32, legend: Legend) {
    let (width, line) = cell(scale);
    let shifted_width = legend.shifted.chars().count() as i32 * width;
    canvas.text(
        face.split_left(face.width - shifted_width).1,
        Pen {
            scale,
            colour: SHIFTED,
        },
        legend.shifted,
    );

    let name_scale = if legend.name.len() == 1 {
        (face.height / cell(1).1).clamp(1, 2 * scale)
    } else {
        scale
    };
    let (_, lower) = face.split_top(face.height - cell(name_scale).1 * 4 / 5);
    let colour = if legend.name == "SHIFT" {
        SHIFTED
    } else {
        BLACK
    };
    canvas.text(
        lower,
        Pen {
            scale: name_scale,
            colour,
        },
        legend.name,
    );

    if let Some((graphic, _)) = legend.graphic.and_then(to_char) {
        let tile = Rect::new(
            face.right() - width - scale,
            face.bottom() - line - scale,
            width,
            line,
        );
        canvas.fill(tile.inset(-1), DIM);
        canvas.fill(tile, WHITE);
        canvas.text(
            tile,
            Pen {
                scale,
                colour: BLACK,
            },
            graphic.encode_utf8(&mut [0; 4]),
        );
    }
}
