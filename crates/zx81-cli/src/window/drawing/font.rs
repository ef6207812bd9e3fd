//! The window's own font. `font.txt` draws it: ASCII from the space, and then the pound sign.

use std::sync::LazyLock;

use zx81_basic::characters::{INVERSE, from_char};

const CELL_WIDTH: usize = 6;
const CELL_HEIGHT: usize = 10;
const GLYPHS_IN_A_BAND: usize = 16;
const POUND_PLACE: usize = 95;
const LAST_GRAPHIC: u8 = 10;

/// A row of dots in each byte, with the leftmost in bit 0.
pub(super) type Glyph = [u8; CELL_HEIGHT];

static GLYPHS: LazyLock<Vec<Glyph>> = LazyLock::new(|| {
    let art: Vec<&str> = include_str!("font.txt").lines().collect();
    let glyph = |place: usize| {
        let dots = |row: usize| {
            let line = art
                .get(place / GLYPHS_IN_A_BAND * CELL_HEIGHT + row)
                .unwrap_or(&"");
            let dots = line
                .bytes()
                .skip(place % GLYPHS_IN_A_BAND * CELL_WIDTH)
                .take(CELL_WIDTH);
            dots.rev()
                .fold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'))
        };
        std::array::from_fn(dots)
    };
    (0..=POUND_PLACE).map(glyph).collect()
});

/// The width and height of a character.
pub(crate) fn cell(scale: i32) -> (i32, i32) {
    (CELL_WIDTH as i32 * scale, CELL_HEIGHT as i32 * scale)
}

pub(super) fn glyph(character: char) -> Glyph {
    match (character, from_char(character)) {
        (' '..='~', _) => GLYPHS[character as usize - ' ' as usize],
        ('£', _) => GLYPHS[POUND_PLACE],
        (_, Some(code)) if code & !INVERSE <= LAST_GRAPHIC => graphic(code),
        _ => glyph('?'),
    }
}

/// Codes 0 to 7 have a bit for each of three quarters, and 8 to 10 are grey in both halves, the
/// lower and the upper.
fn graphic(code: u8) -> Glyph {
    std::array::from_fn(|row| {
        let is_lower = row >= CELL_HEIGHT / 2;
        let grey = 0b010101 << (row % 2);
        let dots = match (code & !INVERSE, is_lower) {
            (8, _) | (9, true) | (10, false) => grey,
            (8.., _) => 0,
            (quarters, false) => (quarters & 1) * 0b000111 + (quarters >> 1 & 1) * 0b111000,
            (quarters, true) => (quarters >> 2) * 0b000111,
        };
        if code >= INVERSE {
            dots ^ 0b111111
        } else {
            dots
        }
    })
}

/// Text in lines of at most so many characters, broken at spaces where it can be.
pub(crate) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let columns = columns.max(1);
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let characters: Vec<char> = paragraph.chars().collect();
        let mut rest = &characters[..];
        while rest.len() > columns {
            let space = rest[..=columns]
                .iter()
                .rposition(|&c| c == ' ')
                .filter(|&place| place > 0);
            lines.push(rest[..space.unwrap_or(columns)].iter().collect());
            rest = &rest[space.map_or(columns, |place| place + 1)..];
        }
        lines.push(rest.iter().collect());
    }
    lines
}
