//! From a whole listing to a program.

use std::collections::{BTreeMap, HashSet};

use super::context::Context;
use super::directives::{self, AS_WRITTEN, Directive, KEEP_ORDER};
use super::includes::{self, Source};
use super::numbering::{Numbered, number_rows};
use super::source::{self, Row};
use super::{Diagnostic, Notation, Rejected, joining, notation, tokenizer};
use crate::characters::from_char;
use crate::image::LONGEST_PROGRAM;
use crate::program::{END_OF_PROGRAM, stored_line};

const HIGHEST_TYPED_NUMBER: u32 = 9999;
/// A file with more errors than a program can have lines is not a listing.
const MOST_DIAGNOSTICS: usize = 10_000;

/// How to read a listing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The notation, where the listing's content is not to decide it.
    pub notation: Option<Notation>,
    /// Stores lines that a ZX81 would refuse.
    pub unchecked: bool,
}

/// A listing that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The program area, byte for byte as typing the listing would make it.
    pub program: Vec<u8>,
    /// The line at which a directive asks the program to start by itself.
    pub autostart: Option<u16>,
    /// What was skipped, replaced or guessed.
    pub warnings: Vec<Diagnostic>,
    /// The names of the files that it included, sorted.
    pub included: Vec<String>,
}

/// Reads a listing file, in any usual encoding and notation.
pub fn read(file: &[u8], options: &Options) -> Result<Listing, Rejected> {
    let mut no_files = |_: &str| Err("this listing does not lie in a folder".to_owned());
    read_including(file, options, &mut no_files)
}

/// Like [`read`], and asks `source` once for each file that `[!include NAME]` names.
///
/// ```
/// use zx81_basic::listing::{Options, read_including};
///
/// let mut source = |_: &str| Ok(vec![0xC9]);
/// let listing = read_including(b"1 REM [!include code.bin]", &Options::default(), &mut source)?;
/// assert_eq!(listing.program, [0, 1, 3, 0, 0xEA, 0xC9, 0x76]);
/// assert_eq!(listing.included, ["code.bin"]);
/// # Ok::<(), zx81_basic::listing::Rejected>(())
/// ```
pub fn read_including(
    file: &[u8],
    options: &Options,
    source: &mut Source,
) -> Result<Listing, Rejected> {
    let mut reader = Reader {
        notation: options.notation,
        ..Reader::default()
    };
    let rows = source::rows(file, &mut reader.diagnostics)?;
    let guesses = !rows
        .iter()
        .any(|row| row.has(row.skip_spaces(0), AS_WRITTEN));
    let rows = joining::lines(&rows, guesses, &mut reader.diagnostics)?;
    let directives = reader.read_directives(&rows)?;
    let code: Vec<&Row> = rows.iter().filter(|row| !row.is_comment()).collect();
    let numbering = number_rows(&code, &mut reader.diagnostics);
    let line_rows = || {
        code.iter()
            .zip(&numbering.lines)
            .filter_map(|(row, line)| line.and(Some(*row)))
    };
    let decided = reader.notation.or_else(|| notation::detect(line_rows()));
    let mut context = Context::of(line_rows(), decided.unwrap_or(Notation::Percent));
    context.labels = numbering.labels.clone();
    context.included = includes::gather(line_rows(), source);
    context.splits_words = guesses;

    let mut numbers = numbering.lines.iter();
    let (mut keeps_line, mut may_be_ambiguous) = (false, decided.is_none());
    for (row, directive) in rows.iter().zip(directives) {
        match directive {
            Some(Directive::KeepLine) => keeps_line = true,
            Some(Directive::Bytes(bytes)) => reader.append(row, bytes)?,
            Some(_) => {}
            None => {
                let Some(&Some(line)) = numbers.next() else {
                    continue;
                };
                let tokenize = |context: &Context| match keeps_line {
                    true => Ok((tokenizer::kept(row, line.start, context)?, None)),
                    false => tokenizer::statement(row, line.start, context, !options.unchecked)
                        .map(|statement| (statement.codes, statement.doubt)),
                };
                let text = tokenize(&context).map(|(codes, doubt)| {
                    reader.diagnostics.extend(doubt);
                    codes
                });
                if may_be_ambiguous
                    && let Ok(text) = &text
                    && may_differ(row)
                {
                    context.dialect.notation = Notation::Zmakebas;
                    if tokenize(&context).is_ok_and(|(other, _)| other != *text) {
                        reader.diagnostics.push(ambiguity(row, line));
                        may_be_ambiguous = false;
                    }
                    context.dialect.notation = Notation::Percent;
                }
                reader.store(row, line, text)?;
                keeps_line = false;
            }
        }
    }
    let mut included: Vec<String> = context.included.into_keys().collect();
    included.sort();
    reader.finish(included)
}

/// The codes that typing `text` as one line takes: its number, if it has one, and its statement.
pub fn read_typed_line(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let (row, context) = lone_row(text);
    let digits = row.run(row.skip_spaces(0), |c| c.is_ascii_digit());
    if digits.parse().unwrap_or(digits.len() as u32 * 1000) > HIGHEST_TYPED_NUMBER {
        return Err(Diagnostic::error(
            &row,
            0,
            "line numbers go up to 9999; use a smaller one",
        ));
    }
    let body = tokenizer::statement(&row, row.skip_spaces(0) + digits.len(), &context, true)?.codes;
    let line = crate::Line {
        number: 0,
        offset: 0,
        body: &body,
    };
    Ok(digits
        .chars()
        .filter_map(from_char)
        .chain(line.typed())
        .collect())
}

/// The codes of an expression, such as the answer to an INPUT of a number. It is not checked.
pub fn read_expression(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let (row, context) = lone_row(text);
    tokenizer::typed(&row, 0, &context)
}

/// The codes of the inside of a string, in the `%` notation.
pub fn read_string(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let (row, context) = lone_row(text);
    tokenizer::text(&row, &context)
}

fn lone_row(text: &str) -> (Row, Context) {
    let row = Row::new(text, 1);
    let context = Context::of([&row].into_iter(), Notation::Percent);
    (row, context)
}

/// Spares most rows a second reading.
fn may_differ(row: &Row) -> bool {
    row.characters(0)
        .any(|c| c == '\\' || c.is_ascii_lowercase())
}

fn ambiguity(row: &Row, line: Numbered) -> Diagnostic {
    let message = "nothing tells which notation this listing has, and the two read this line \
                   differently; it was read as the % notation, in which lower case is capitals. \
                   Give --notation percent or --notation zmakebas";
    Diagnostic::warning(row, line.start, message)
}

#[derive(Default)]
struct Reader {
    notation: Option<Notation>,
    autostart: Option<u16>,
    keeps_order: bool,
    /// Each line's bytes and its line of the file, by its number; or by its place, to keep order.
    pieces: BTreeMap<u32, (Vec<u8>, u32)>,
    size: usize,
    diagnostics: Vec<Diagnostic>,
}

impl Reader {
    /// The directive of each row that starts with `#`. Those for the whole listing are applied.
    fn read_directives(&mut self, rows: &[Row]) -> Result<Vec<Option<Directive>>, Diagnostic> {
        let mut ignored = HashSet::new();
        let mut read = |row: &Row| {
            let directive = directives::parse(row)?;
            match &directive {
                Directive::KeepOrder | Directive::Bytes(_) => self.keeps_order = true,
                Directive::Notation(notation) => self.notation = self.notation.or(Some(*notation)),
                Directive::Autostart(line) => self.autostart = Some(*line),
                Directive::Ignored(name) if ignored.insert(name.to_ascii_lowercase()) => {
                    let message = format!("{name} is ignored: only the program is built");
                    self.diagnostics.push(Diagnostic::warning(row, 0, message));
                }
                _ => {}
            }
            Ok(directive)
        };
        rows.iter()
            .map(|row| row.is_comment().then(|| read(row)).transpose())
            .collect()
    }

    fn store(
        &mut self,
        row: &Row,
        line: Numbered,
        text: Result<Vec<u8>, Diagnostic>,
    ) -> Result<(), Rejected> {
        let number = line.number;
        let highest = if self.keeps_order {
            u32::from(END_OF_PROGRAM) - 1
        } else {
            HIGHEST_TYPED_NUMBER
        };
        match text {
            _ if number > highest => {
                let message = format!(
                    "line numbers go up to 9999, or to 16383 after {KEEP_ORDER}; use a smaller one"
                );
                self.diagnostics
                    .push(Diagnostic::error(row, row.skip_spaces(0), message));
            }
            Err(error) => self.diagnostics.push(error),
            Ok(text) if self.keeps_order => self.append(row, stored_line(number as u16, &text))?,
            Ok(text) => {
                let earlier = self.pieces.remove(&number);
                let warning = match &earlier {
                    _ if text.is_empty() => Some(format!("a number alone deletes line {number}")),
                    Some((_, place)) => Some(format!(
                        "line {number} is on both line {place} and line {} of the file; the later wins",
                        row.line_of_file()
                    )),
                    None => None,
                };
                self.diagnostics
                    .extend(warning.map(|message| Diagnostic::warning(row, 0, message)));
                self.size -= earlier.map_or(0, |(bytes, _)| bytes.len());
                if !text.is_empty() {
                    self.insert(row, number, stored_line(number as u16, &text))?;
                }
            }
        }
        if self.diagnostics.len() >= MOST_DIAGNOSTICS {
            return Err(self.reject(
                row,
                "too many faults to go on; check that this is a ZX81 listing",
            ));
        }
        Ok(())
    }

    fn append(&mut self, row: &Row, bytes: Vec<u8>) -> Result<(), Rejected> {
        self.insert(row, self.pieces.len() as u32, bytes)
    }

    fn insert(&mut self, row: &Row, order: u32, bytes: Vec<u8>) -> Result<(), Rejected> {
        self.size += bytes.len();
        self.pieces.insert(order, (bytes, row.line_of_file()));
        if self.size > LONGEST_PROGRAM {
            let message = format!(
                "the program passes {LONGEST_PROGRAM} bytes here, and no ZX81 holds more; shorten it"
            );
            return Err(self.reject(row, &message));
        }
        Ok(())
    }

    fn reject(&mut self, row: &Row, message: &str) -> Rejected {
        self.diagnostics.truncate(MOST_DIAGNOSTICS);
        self.diagnostics.push(Diagnostic::error(row, 0, message));
        Rejected {
            diagnostics: std::mem::take(&mut self.diagnostics),
        }
    }

    fn finish(mut self, included: Vec<String>) -> Result<Listing, Rejected> {
        self.diagnostics.sort_by_key(Diagnostic::line);
        if self.diagnostics.iter().any(Diagnostic::is_error) {
            self.diagnostics.truncate(MOST_DIAGNOSTICS);
            return Err(Rejected {
                diagnostics: self.diagnostics,
            });
        }
        if self.pieces.is_empty() && !self.keeps_order {
            let message = "there is no BASIC here; a listing has lines such as 10 PRINT \"HI\"";
            return Err(Diagnostic::of_file(message).into());
        }
        let program = self
            .pieces
            .into_values()
            .flat_map(|(bytes, _)| bytes)
            .collect();
        Ok(Listing {
            program,
            autostart: self.autostart,
            warnings: self.diagnostics,
            included,
        })
    }
}
