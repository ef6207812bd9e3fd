//! Which rows are program lines, and what numbers they get.

use std::collections::HashMap;

use super::Diagnostic;
use super::source::Row;
use super::tokenizer::{is_label_character, keyword_at};
use crate::characters::token::FIRST_COMMAND;

/// Where a listing with labels starts, and how it counts, as in zmakebas.
const FIRST_NUMBER: u32 = 10;
const FIRST_STEP: u32 = 2;

/// What stands before a row's statement.
struct Head {
    number: Option<u32>,
    /// The `2` of `9000+2`.
    step: Option<u32>,
    label: Option<String>,
    end: usize,
}

impl Head {
    fn of(row: &Row) -> Self {
        let mut head = Self {
            number: None,
            step: None,
            label: None,
            end: row.skip_spaces(0),
        };
        head.take_label(row);
        head.number = head.take_number(row);
        if head.number.is_some() && row.at(head.end) == Some('+') {
            head.end += 1;
            head.step = head.take_number(row);
        }
        head.take_label(row);
        head
    }

    fn take_number(&mut self, row: &Row) -> Option<u32> {
        let digits = row.run(self.end, |c| c.is_ascii_digit());
        self.end = row.skip_spaces(self.end + digits.len());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn take_label(&mut self, row: &Row) {
        let name = row.run(self.end + 1, is_label_character);
        if row.at(self.end) == Some('@') && row.at(self.end + 1 + name.len()) == Some(':') {
            self.end = row.skip_spaces(self.end + name.len() + 2);
            self.label = Some(name);
        }
    }

    /// A title such as "3D MAZE" starts with a digit too.
    fn is_numbered(&self, row: &Row) -> bool {
        let is_word = row
            .at(self.end.wrapping_sub(1))
            .is_some_and(|c| c.is_ascii_digit())
            && row.at(self.end).is_some_and(|c| c.is_ascii_alphabetic());
        self.number.is_some() && (!is_word || self.has_command(row))
    }

    fn has_command(&self, row: &Row) -> bool {
        keyword_at(row, self.end).is_some_and(|(code, _)| code >= FIRST_COMMAND)
    }
}

/// The number of a program line, and where its statement starts in its row.
#[derive(Clone, Copy)]
pub(super) struct Numbered {
    pub(super) number: u32,
    pub(super) start: usize,
}

pub(super) struct Numbering {
    /// One for each row given; none for a row that is no program line.
    pub(super) lines: Vec<Option<Numbered>>,
    pub(super) labels: HashMap<String, u16>,
}

/// A line that a scanner has misread, as in `1O PRINT`, or that has markup or `>` before it.
fn is_spoilt_line(row: &Row) -> bool {
    const LONGEST_START: usize = 20;
    let follows_a_number = |place: usize| {
        let start: String = row.characters(0).take(place).collect();
        let number_end = start.trim_end();
        let markup =
            number_end.trim_end_matches(|c: char| c.is_ascii_digit() || "OoIl".contains(c));
        let is_number = number_end[markup.len()..].contains(|c: char| c.is_ascii_digit());
        is_number && !markup.trim_end().ends_with(char::is_alphanumeric)
    };
    let is_command = |place: usize| {
        keyword_at(row, place).is_some_and(|(code, length)| {
            code >= FIRST_COMMAND && !row.at(place + length).is_some_and(char::is_alphabetic)
        })
    };
    (1..LONGEST_START).any(|place| follows_a_number(place) && is_command(place))
}

/// A ruler such as `===` repeats its first character.
fn is_wrapped_tail(row: &Row) -> bool {
    let start = row.skip_spaces(0);
    row.at(start)
        .is_some_and(|first| ";,+=)".contains(first) && row.at(start + 1) != Some(first))
}

pub(super) fn number_rows(rows: &[&Row], diagnostics: &mut Vec<Diagnostic>) -> Numbering {
    let heads: Vec<Head> = rows.iter().map(|row| Head::of(row)).collect();
    let is_numbered = |place: &usize| heads[*place].is_numbered(rows[*place]);
    let counts_itself = heads
        .iter()
        .any(|head| head.label.is_some() || head.step.is_some())
        || !(0..rows.len()).any(|place| is_numbered(&place));
    let is_line = |place: &usize| {
        let head = &heads[*place];
        is_numbered(place)
            || counts_itself && (head.label.is_some() || head.has_command(rows[*place]))
    };
    let first = (0..rows.len()).find(is_line).unwrap_or(rows.len());
    let end = (0..rows.len())
        .rfind(is_line)
        .map_or(first, |last| last + 1);
    for (skipped, side) in [(&rows[..first], "before"), (&rows[end..], "after")] {
        if let Some(row) = skipped.first() {
            let message = format!(
                "skipped {} line(s) of text {side} the listing",
                skipped.len()
            );
            diagnostics.push(Diagnostic::warning(row, 0, message));
        }
    }

    for row in rows[..first]
        .iter()
        .chain(&rows[end..])
        .filter(|row| is_spoilt_line(row))
    {
        let message = "this looks like a program line, but does not start with a plain number; \
                       mend its start, or put # before it to skip it";
        diagnostics.push(Diagnostic::error(row, 0, message));
    }
    if let Some(row) = rows
        .get(end)
        .filter(|row| end > first && is_wrapped_tail(row))
    {
        let message = "this looks like the rest of the line above; join the two, or put # before \
                       it to skip it";
        diagnostics.push(Diagnostic::error(row, 0, message));
    }

    let mut numbering = Numbering {
        lines: vec![None; rows.len()],
        labels: HashMap::new(),
    };
    let (mut next, mut step) = (FIRST_NUMBER, FIRST_STEP);
    for place in first..end {
        let (row, head) = (rows[place], &heads[place]);
        if head.number.is_none() && !counts_itself {
            let message = "this line has no number; give it one, start it with # to make it a \
                           comment, or end the line above with \\ to join the two";
            diagnostics.push(Diagnostic::error(row, head.end, message));
            continue;
        }
        let number = head.number.unwrap_or(next);
        step = head.step.unwrap_or(step);
        if let Some(label) = &head.label
            && numbering
                .labels
                .insert(label.clone(), number as u16)
                .is_some()
        {
            diagnostics.push(Diagnostic::error(
                row,
                0,
                "this label is already in use; rename it",
            ));
        }
        next = number;
        if head.end < row.symbols.len() || !counts_itself {
            numbering.lines[place] = Some(Numbered {
                number,
                start: head.end,
            });
            next = number.saturating_add(step);
        }
    }
    numbering
}
