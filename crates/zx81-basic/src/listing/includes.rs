//! `[!include NAME]`, which stands for the bytes of a file, as it does in bastop.

use std::collections::HashMap;

use super::escapes::Spelled;
use super::source::Row;

const OPENING: &str = "[!include ";
const MOST_FILES: usize = 100;
const LONGEST_NAME: usize = 255;

/// The bytes of each file that the listing includes, or why they could not be had.
pub(super) type Included = HashMap<String, Result<Vec<u8>, String>>;

/// Gives the bytes of the file that a listing names, or says why it cannot.
pub type Source<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

/// The name, and the length of the whole spelling.
pub(super) fn name_at(row: &Row, place: usize) -> Option<(String, usize)> {
    if !row.has(place, OPENING) {
        return None;
    }
    let inside = row.characters(place + OPENING.len()).take(LONGEST_NAME);
    let inside: String = inside.take_while(|&c| c != ']').collect();
    let length = OPENING.len() + inside.chars().count() + 1;
    let name = inside.trim().trim_matches('"').to_owned();
    (row.at(place + length - 1) == Some(']')).then_some((name, length))
}

/// Asks for each file once.
pub(super) fn gather<'a>(rows: impl Iterator<Item = &'a Row>, source: &mut Source) -> Included {
    let mut included = Included::new();
    for row in rows {
        for (name, _) in (0..row.symbols.len()).filter_map(|place| name_at(row, place)) {
            if included.len() < MOST_FILES {
                included.entry(name).or_insert_with_key(|name| source(name));
            }
        }
    }
    included
}

pub(super) fn bytes_at(row: &Row, place: usize, included: &Included) -> Option<Spelled> {
    let (name, length) = name_at(row, place)?;
    Some(match included.get(&name) {
        Some(Ok(bytes)) => Ok((bytes.clone(), length)),
        Some(Err(reason)) => Err(format!("{name} cannot be included: {reason}")),
        None => Err(format!(
            "{name} cannot be included: only a listing's file may include others, and at most \
             {MOST_FILES}"
        )),
    })
}
