//! `.p`, `.81` and `.p81`, which have no magic number, and the files that are mistaken for them.

use std::path::Path;

use zx81_basic::{ImageError, Memory};

use crate::format::extension;
use crate::recording::name_from_text;
use crate::{Recording, TapeError};

const SPECTRUM_TAP_HEADER: &[u8] = &[0x13, 0x00, 0x00];

/// A name and the largest image.
const LONGEST_RECORDING: usize = 128 + 0xC000;
const MOST_PROGRAMS: usize = 256;

/// A `.p81` may hold several programs, end to end. Anything else after an image is padding.
pub(crate) fn read(file: &[u8], path: &Path) -> Result<Vec<Recording>, TapeError> {
    let first = read_first(file, path)?;
    if Recording::from_signal_bytes(file).as_ref() != Some(&first) {
        return Ok(vec![first]);
    }
    let mut recordings = vec![Recording::new(first.name(), &first.image()?)];
    let mut rest = &file[recordings[0].signal_bytes().len()..];
    while let Some(next) = leading_recording(rest) {
        if recordings.len() == MOST_PROGRAMS {
            let offset = file.len() - rest.len();
            return Err(TapeError::Damaged {
                offset,
                problem: "it has more programs than any cassette",
            });
        }
        rest = &rest[next.signal_bytes().len()..];
        recordings.push(next);
    }
    Ok(recordings)
}

fn leading_recording(bytes: &[u8]) -> Option<Recording> {
    let found = Recording::from_signal_bytes(&bytes[..bytes.len().min(LONGEST_RECORDING)])
        .filter(Recording::is_orderly)?;
    Some(Recording::new(found.name(), &found.image().ok()?))
}

fn read_first(file: &[u8], path: &Path) -> Result<Recording, TapeError> {
    let extension = extension(path);
    let stem = name_from_text(&path.file_stem().unwrap_or_default().to_string_lossy());
    let mut readings = vec![Recording::of_data(&stem, file)];
    readings.extend(Recording::from_signal_bytes(file));
    if extension == "p81" {
        readings.reverse();
    }
    let loads = |reading: &&Recording| reading.image().is_ok();
    if let Some(sound) = readings
        .iter()
        .filter(loads)
        .find(|reading| reading.is_orderly())
    {
        return Ok(sound.clone());
    }
    let is_named_as_ours = matches!(extension.as_str(), "p" | "81" | "p81");
    let orderly = readings.iter().find(|reading| reading.is_orderly());
    match (
        orderly.unwrap_or(&readings[0]),
        other_machine(file, &extension),
    ) {
        (reading, other) if loads(&reading) && (is_named_as_ours || other.is_none()) => {
            Ok(reading.clone())
        }
        (_, Some(machine)) => Err(TapeError::OtherMachine(machine)),
        (reading, None) if is_named_as_ours || reading.is_orderly() => Err(reading
            .image()
            .err()
            .unwrap_or(ImageError::NotAnImage)
            .into()),
        _ => Err(TapeError::Unknown),
    }
}

fn other_machine(file: &[u8], extension: &str) -> Option<&'static str> {
    // A ZX80 saves from 4000, with VARS at offset 8 and E_LINE at offset 10.
    let [variables, end] = [8, 10].map(|offset| usize::from(Memory::new(file, 0).word(offset)));
    if file[0] == 0xFF && 0x4028 <= variables && variables < end && end <= 0x4000 + file.len() {
        Some("ZX80")
    } else if file.starts_with(SPECTRUM_TAP_HEADER)
        || matches!(extension, "tap" | "sna" | "z80" | "szx")
    {
        Some("ZX Spectrum")
    } else {
        None
    }
}
