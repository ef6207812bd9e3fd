//! Telling containers apart, and the way in and out for all of them.

use std::path::Path;

use zx81_basic::listing::is_text;

use crate::{Recording, TapeError, archive, csw, plain, t81, tzx, wav};

/// One side of a C90 as CD-quality stereo.
const LARGEST_FILE: usize = 512 << 20;
/// The largest real ones are near 128 KiB.
const LARGEST_DIGITAL_FILE: usize = 16 << 20;

/// A container that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One image.
    P,
    /// One name and image.
    P81,
    /// TZX, with a generalized data block for each program.
    Tzx,
    /// Sound that a real ZX81 loads.
    Wav,
}

impl Format {
    /// The format that a file's extension asks for, in either case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "p" | "81" => Some(Self::P),
            "p81" => Some(Self::P81),
            "tzx" => Some(Self::Tzx),
            "wav" => Some(Self::Wav),
            _ => None,
        }
    }
}

/// The contents of a tape file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tape {
    /// In order. At least one is a program.
    pub recordings: Vec<Recording>,
    /// Why any other parts of the file could not be read.
    pub skipped: Vec<TapeError>,
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase()
}

/// The most bytes that [`read`] takes in a file that starts like this.
pub fn size_limit(start: &[u8]) -> usize {
    if start.starts_with(wav::MAGIC) || archive::is_zip(start) {
        LARGEST_FILE
    } else {
        LARGEST_DIGITAL_FILE
    }
}

/// Reads a tape of any format. Content decides the format; the file's name breaks a tie, and
/// names a program that has no name of its own.
pub fn read(file: &[u8], file_name: impl AsRef<Path>) -> Result<Tape, TapeError> {
    let path = file_name.as_ref();
    let limit = size_limit(file);
    let tape = match file {
        [] => return Err(TapeError::Empty),
        _ if file.len() > limit => {
            return Err(TapeError::TooBig {
                what: "the file",
                limit,
            });
        }
        _ if file.starts_with(tzx::MAGIC) => tzx::read(file)?,
        _ if file.starts_with(t81::MAGIC) => t81::read(file)?,
        _ if file.starts_with(wav::MAGIC) => wav::read(file)?,
        _ if file.starts_with(csw::MAGIC) => csw::read(file)?,
        _ if archive::is_zip(file) => archive::read(file)?,
        _ if extension(path) == "col" => return Err(TapeError::ColourFile),
        _ if is_web_page(file) => return Err(TapeError::WebPage),
        _ if is_text(file) => return Err(TapeError::Text),
        _ => Tape {
            recordings: plain::read(file, path)?,
            skipped: Vec::new(),
        },
    };
    if tape
        .recordings
        .iter()
        .any(|recording| recording.image().is_ok())
    {
        return Ok(tape);
    }
    let damage = tape
        .recordings
        .first()
        .and_then(|recording| recording.image().err());
    Err(damage
        .map(TapeError::from)
        .or(tape.skipped.into_iter().next())
        .unwrap_or(TapeError::NoProgram))
}

fn is_web_page(file: &[u8]) -> bool {
    let start: Vec<u8> = file
        .trim_ascii_start()
        .iter()
        .take(16)
        .map(u8::to_ascii_lowercase)
        .collect();
    start.starts_with(b"<!doctype html") || start.starts_with(b"<html")
}

/// The bytes of a tape file.
pub fn write(recordings: &[Recording], format: Format) -> Result<Vec<u8>, TapeError> {
    match (format, recordings) {
        (Format::P, [only]) => Ok(only.image()?.bytes().to_vec()),
        (Format::P81, [only]) => Ok(only.signal_bytes()),
        (Format::P | Format::P81, _) => Err(TapeError::NotOneProgram(recordings.len())),
        (Format::Tzx, _) => Ok(tzx::write(recordings)),
        (Format::Wav, _) => wav::write(recordings),
    }
}
