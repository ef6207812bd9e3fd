//! A listing as rows of symbols that remember where they stood in the file.

use super::Diagnostic;
use super::encoding::{decode, is_eight_bit, plain};

/// About ten times the listing of the largest program, written out byte by byte.
const LARGEST_FILE: usize = 3 << 20;
const MOST_ROWS: usize = 100_000;
/// A 48K REM of `\{nnn}` escapes is 290,000 characters.
pub(super) const LONGEST_ROW: usize = 400_000;

const GUESSED_ENCODING: &str = "this file is not UTF-8, and was read as Windows-1252. If it is in \
    the ZxToken notation, such characters are graphics, and were misread; make a tape of it with \
    EightyOne";

#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub(super) character: char,
    pub(super) row: u32,
    pub(super) column: u32,
}

/// A line of the file, with any that continue it.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) symbols: Vec<Symbol>,
}

impl Row {
    pub(super) fn new(text: &str, row: u32) -> Self {
        let symbols = text.chars().zip(1..).flat_map(|(typed, column)| {
            plain(typed).map(move |character| Symbol {
                character,
                row,
                column,
            })
        });
        Self {
            symbols: symbols.collect(),
        }
    }

    pub(super) fn at(&self, place: usize) -> Option<char> {
        self.symbols.get(place).map(|symbol| symbol.character)
    }

    pub(super) fn characters(&self, from: usize) -> impl Iterator<Item = char> {
        self.symbols
            .iter()
            .skip(from)
            .map(|symbol| symbol.character)
    }

    pub(super) fn last_characters(&self, count: usize) -> impl Iterator<Item = char> {
        self.characters(self.symbols.len().saturating_sub(count))
    }

    /// The columns that it took in the file, if it is one row of that.
    pub(super) fn width(&self) -> usize {
        self.symbols.chunk_by(|a, b| a.column == b.column).count()
    }

    pub(super) fn append(&mut self, spaces: usize, tail: &Row) {
        if let Some(&last) = self.symbols.last() {
            let space = Symbol {
                character: ' ',
                ..last
            };
            self.symbols.extend(std::iter::repeat_n(space, spaces));
        }
        self.symbols.extend(&tail.symbols);
    }

    pub(super) fn is_blank(&self) -> bool {
        self.skip_spaces(0) == self.symbols.len()
    }

    /// The run of wanted characters that starts at `from`.
    pub(super) fn run(&self, from: usize, wanted: impl Fn(char) -> bool) -> String {
        self.characters(from)
            .take_while(|&character| wanted(character))
            .collect()
    }

    pub(super) fn skip_spaces(&self, from: usize) -> usize {
        from + self
            .characters(from)
            .take_while(|&character| character == ' ')
            .count()
    }

    /// Whether `text` stands at `place`, in either case.
    pub(super) fn has(&self, place: usize, text: &str) -> bool {
        let mut found = self.characters(place);
        text.chars().all(|wanted| {
            found
                .next()
                .is_some_and(|c| c.eq_ignore_ascii_case(&wanted))
        })
    }

    pub(super) fn is_comment(&self) -> bool {
        self.at(self.skip_spaces(0)) == Some('#')
    }

    pub(super) fn line_of_file(&self) -> u32 {
        self.symbols.first().map_or(1, |symbol| symbol.row)
    }

    pub(super) fn trailing(&self, wanted: char) -> usize {
        self.symbols
            .iter()
            .rev()
            .take_while(|symbol| symbol.character == wanted)
            .count()
    }
}

/// The rows that are not empty.
pub(super) fn rows(file: &[u8], diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<Row>, Diagnostic> {
    if file.len() > LARGEST_FILE {
        let limit = LARGEST_FILE >> 20;
        return Err(Diagnostic::of_file(format!(
            "a listing may have at most {limit} MiB; check that this is the right file"
        )));
    }
    let text = decode(file);
    if text.trim_start().starts_with("{\\rtf") {
        return Err(Diagnostic::of_file(
            "this is rich text (RTF); save the listing as plain text",
        ));
    }
    let mut rows = Vec::new();
    let mut may_misread = is_eight_bit(file);
    for (line, number) in text.split(['\n', '\r', '\u{85}', '\u{2028}']).zip(1..) {
        let row = Row::new(line, number);
        if may_misread
            && !row.is_comment()
            && let Some(place) = line.chars().position(|c| !c.is_ascii() && c != '£')
        {
            diagnostics.push(Diagnostic::warning(&row, place, GUESSED_ENCODING));
            may_misread = false;
        }
        if row.symbols.is_empty() {
            continue;
        }
        if row.symbols.len() > LONGEST_ROW {
            let message = format!("a line may have at most {LONGEST_ROW} characters; split it");
            return Err(Diagnostic::error(&row, 0, message));
        }
        if rows.len() == MOST_ROWS {
            let message = format!("a listing may have at most {MOST_ROWS} lines; shorten it");
            return Err(Diagnostic::error(&row, 0, message));
        }
        rows.push(row);
    }
    remove_padding(&mut rows);
    rows.retain(|row| !row.symbols.is_empty());
    Ok(rows)
}

/// Spaces at the end of a REM are stored, unless they are padding that most rows have.
fn remove_padding(rows: &mut [Row]) {
    let written = || rows.iter().filter(|row| !row.is_blank());
    let padded = written().filter(|row| row.trailing(' ') > 0).count();
    if padded > 1 && padded * 4 > written().count() * 3 {
        for row in rows {
            row.symbols.truncate(row.symbols.len() - row.trailing(' '));
        }
    }
}
