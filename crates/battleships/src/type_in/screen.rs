//! The 22 rows that PRINT reaches.

use super::text::{self, INVERSE, SPACE};

const ROWS: usize = 22;
const COLUMNS: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Screen([[u8; COLUMNS]; ROWS]);

impl Screen {
    pub(super) fn blank() -> Self {
        Self([[SPACE; COLUMNS]; ROWS])
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|row| {
            let length = row.iter().rposition(|&code| code != SPACE);
            &row[..length.map_or(0, |last| last + 1)]
        })
    }

    pub(super) fn print(&mut self, row: i32, column: i32, words: &str) {
        for (column, code) in (column..).zip(words.chars().filter_map(text::code)) {
            self.put(row, column, code);
        }
    }

    /// A code that is no character prints as a question mark.
    pub(super) fn put(&mut self, row: i32, column: i32, code: u8) {
        if code & !INVERSE >= text::RND {
            return self.print(row, column, "?");
        }
        let row = self.0.get_mut(row as usize);
        if let Some(cell) = row.and_then(|row| row.get_mut(column as usize)) {
            *cell = code;
        }
    }
}
