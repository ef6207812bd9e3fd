//! EightyOne's old container: records with an ASCII name and length.

use crate::recording::name_from_text;
use crate::{Recording, Tape, TapeError};

pub(crate) const MAGIC: &[u8] = b"EO81";
const NAME_FIELD: usize = 32;
const LENGTH_FIELD: usize = 16;

pub(crate) fn read(file: &[u8]) -> Result<Tape, TapeError> {
    let mut tape = Tape::default();
    let mut rest = &file[MAGIC.len()..];
    while !rest.is_empty() {
        let offset = file.len() - rest.len();
        if let Err(problem) = take_record(&mut rest, &mut tape.recordings) {
            tape.skipped.push(TapeError::Damaged { offset, problem });
            break;
        }
    }
    Ok(tape)
}

fn take_record(rest: &mut &[u8], recordings: &mut Vec<Recording>) -> Result<(), &'static str> {
    let header = rest
        .split_off(..NAME_FIELD + LENGTH_FIELD)
        .ok_or("a record's header is cut short")?;
    let name = field(&header[..NAME_FIELD]);
    // The length of a silence is a time, and it has no data.
    if name == "<Silence>" {
        return Ok(());
    }
    let length: usize = field(&header[NAME_FIELD..])
        .trim()
        .parse()
        .map_err(|_| "a record's length is no number")?;
    let data = rest
        .split_off(..length)
        .ok_or("a record is longer than the rest of the file")?;
    match data.first() {
        _ if name.starts_with('<') => {}
        Some(0x00 | 0x01 | 0xFF) => {
            recordings.push(Recording::of_data(&name_from_text(&name), data))
        }
        _ => recordings.extend(Recording::from_signal_bytes(data)),
    }
    Ok(())
}

fn field(bytes: &[u8]) -> String {
    bytes
        .iter()
        .take_while(|&&byte| byte != 0)
        .map(|&byte| char::from(byte))
        .collect()
}
