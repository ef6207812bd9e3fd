//! From the text of one statement to its codes.

use std::collections::{HashMap, HashSet};

use super::Diagnostic;
use super::escapes::{Dialect, character_at};
use super::source::Row;
use crate::characters::{
    NUMBER_MARK, QUOTE, QUOTE_IMAGE, from_char, is_digit, keyword, keyword_code, token,
};
use crate::image::LONGEST_PROGRAM;
use crate::program::piece_length;
use crate::{Number, syntax};

/// Spellings from other BASICs, and from the ZX81's own keys.
const SYNONYMS: [(&str, &str); 8] = [
    ("GO TO", "GOTO"),
    ("GO SUB", "GOSUB"),
    ("RANDOMIZE", "RAND"),
    ("RANDOMISE", "RAND"),
    ("CONTINUE", "CONT"),
    ("ARCSIN", "ASN"),
    ("ARCCOS", "ACS"),
    ("ARCTAN", "ATN"),
];

/// What the whole listing tells about one of its lines.
pub(super) struct Context {
    pub(super) dialect: Dialect,
    pub(super) labels: HashMap<String, u16>,
    /// Names that the listing gives a value, so that `AT5` is one of them and not `AT 5`.
    pub(super) assigned: HashSet<String>,
}

/// Codes, each with the place of the symbol that gave it.
#[derive(Default)]
pub(super) struct Tokens {
    pub(super) codes: Vec<u8>,
    places: Vec<usize>,
}

impl Tokens {
    fn push(&mut self, codes: &[u8], place: usize) {
        self.codes.extend(codes);
        self.places.resize(self.codes.len(), place);
    }

    fn error(&self, row: &Row, code: usize, message: &str) -> Diagnostic {
        Diagnostic::error(
            row,
            self.places.get(code).copied().unwrap_or(usize::MAX),
            message,
        )
    }

    /// Puts each literal's value after it, unless the listing spells one out there.
    fn with_hidden_numbers(&self, row: &Row) -> Result<Self, Diagnostic> {
        let mut result = Self::default();
        let mut done = 0;
        while let Some(&code) = self.codes.get(done) {
            let rest = &self.codes[done..];
            let mut hidden = None;
            let length = match code {
                token::REM => rest.len(),
                _ if is_digit(code) || code == token::POINT => {
                    let (length, value) = Number::from_literal(rest);
                    if rest.get(length) != Some(&NUMBER_MARK) {
                        let message = "this number is too big; the largest is about 1.7E38";
                        hidden = Some(value.ok_or_else(|| self.error(row, done, message))?);
                    }
                    length
                }
                _ => piece_length(rest),
            };
            result.codes.extend(&rest[..length]);
            result.places.extend(&self.places[done..][..length]);
            if let Some(Number([a, b, c, d, e])) = hidden {
                result.push(&[NUMBER_MARK, a, b, c, d, e], self.places[done]);
            }
            done += length;
        }
        Ok(result)
    }

    fn checked(self, row: &Row) -> Result<Self, Diagnostic> {
        match syntax::check(&self.codes) {
            Ok(()) => Ok(self),
            Err(fault) => Err(self.error(row, fault.place, &fault.message)),
        }
    }
}

/// A statement as it is stored, with its hidden numbers.
///
/// Keywords are whole words. Only where that makes a bad line are they also looked for inside
/// words, as in `IFA=BTHENSTOP`.
pub(super) fn statement(
    row: &Row,
    start: usize,
    context: &Context,
    check: bool,
) -> Result<Vec<u8>, Diagnostic> {
    let tokens = |crowded: bool| {
        Scanner::new(row, start, context, crowded)
            .code()?
            .with_hidden_numbers(row)
    };
    let good = |crowded: bool| tokens(crowded)?.checked(row);
    let best = good(false).or_else(|error| good(true).map_err(|_| error));
    Ok(if check {
        best?
    } else {
        best.or_else(|_| tokens(false))?
    }
    .codes)
}

/// The codes of a statement or expression, as they would be typed.
pub(super) fn typed(row: &Row, start: usize, context: &Context) -> Result<Vec<u8>, Diagnostic> {
    Ok(Scanner::new(row, start, context, false).code()?.codes)
}

/// The codes of plain text, in which nothing is a keyword.
pub(super) fn text(row: &Row, context: &Context) -> Result<Vec<u8>, Diagnostic> {
    let mut scanner = Scanner::new(row, 0, context, false);
    scanner.rest_as_text()?;
    Ok(scanner.tokens.codes)
}

/// The keyword that is spelled at `place`, if any, and the length of the spelling.
pub(super) fn keyword_at(row: &Row, place: usize) -> Option<(u8, usize)> {
    let own = (0x40..=0xFF).filter_map(keyword).map(|word| (word, word));
    let spelled = own
        .chain(SYNONYMS)
        .filter(|(spelling, _)| row.has(place, spelling));
    let (spelling, word) = spelled.max_by_key(|(spelling, _)| spelling.len())?;
    Some((keyword_code(word)?, spelling.len()))
}

pub(super) fn is_label_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

struct Scanner<'a> {
    row: &'a Row,
    place: usize,
    context: &'a Context,
    crowded: bool,
    tokens: Tokens,
}

impl<'a> Scanner<'a> {
    fn new(row: &'a Row, place: usize, context: &'a Context, crowded: bool) -> Self {
        Self {
            row,
            place,
            context,
            crowded,
            tokens: Tokens::default(),
        }
    }

    fn emit(&mut self, codes: &[u8], length: usize) -> Result<(), Diagnostic> {
        self.tokens.push(codes, self.place);
        if self.tokens.codes.len() > LONGEST_PROGRAM {
            return Err(self.error("this line alone is more than a ZX81 holds; shorten it"));
        }
        self.place += length;
        Ok(())
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.row, self.place, message)
    }

    fn code(mut self) -> Result<Tokens, Diagnostic> {
        while let Some(character) = self.row.at(self.place) {
            match character {
                ' ' => self.place += 1,
                '"' => self.string()?,
                '@' => self.label()?,
                _ => match self.keyword() {
                    Some((token::REM, length)) => {
                        let separator = self.row.at(self.place + length) == Some(' ');
                        self.emit(&[token::REM], length + usize::from(separator))?;
                        self.rest_as_text()?;
                    }
                    Some((code, length)) => self.emit(&[code], length)?,
                    None if character.is_ascii_alphabetic() => self.name()?,
                    None => self.character()?,
                },
            }
        }
        Ok(self.tokens)
    }

    fn keyword(&self) -> Option<(u8, usize)> {
        let (code, length) = keyword_at(self.row, self.place)?;
        let end = self.place + length;
        if !self.row.at(end - 1)?.is_ascii_alphabetic() {
            return Some((code, length));
        }
        let expects_command = self
            .tokens
            .codes
            .last()
            .is_none_or(|&last| last == token::THEN);
        let tail = self
            .row
            .characters(end)
            .take_while(char::is_ascii_alphanumeric);
        let tail: String = tail.take(32).collect();
        let word = || {
            self.row
                .run(self.place, |c| c.is_ascii_alphanumeric())
                .to_ascii_uppercase()
        };
        let takes_the_number = code >= token::AT && tail.bytes().all(|c| c.is_ascii_digit());
        let is_whole =
            tail.is_empty() || takes_the_number && !self.context.assigned.contains(&word());
        (is_whole || self.crowded && (expects_command || code < token::FIRST_COMMAND))
            .then_some((code, length))
    }

    /// A whole word, so that no keyword is found inside it; or one letter of a crowded line.
    fn name(&mut self) -> Result<(), Diagnostic> {
        let most = if self.crowded { 1 } else { usize::MAX };
        let name = self
            .row
            .characters(self.place)
            .take_while(char::is_ascii_alphanumeric)
            .take(most);
        name.filter_map(from_char)
            .try_for_each(|code| self.emit(&[code], 1))
    }

    fn character(&mut self) -> Result<(), Diagnostic> {
        let spelled = character_at(self.row, self.place, self.context.dialect);
        let (codes, length) = spelled.map_err(|message| self.error(message))?;
        self.emit(&codes, length)
    }

    fn rest_as_text(&mut self) -> Result<(), Diagnostic> {
        while self.place < self.row.symbols.len() {
            self.character()?;
        }
        Ok(())
    }

    /// A string that never ends is left for the checker to point at.
    fn string(&mut self) -> Result<(), Diagnostic> {
        self.emit(&[QUOTE], 1)?;
        while let Some(character) = self.row.at(self.place) {
            if self.row.has(self.place, "\"\"") {
                self.emit(&[QUOTE_IMAGE], 2)?;
            } else if character == '"' {
                return self.emit(&[QUOTE], 1);
            } else {
                self.character()?;
            }
        }
        Ok(())
    }

    fn label(&mut self) -> Result<(), Diagnostic> {
        let name = self.row.run(self.place + 1, is_label_character);
        let Some(line) = self.context.labels.get(&name) else {
            return Err(self.error(format!(
                "no line has this label; put @{name:.40}: before one"
            )));
        };
        let digits: Vec<u8> = line.to_string().chars().filter_map(from_char).collect();
        self.emit(&digits, name.len() + 1)
    }
}
