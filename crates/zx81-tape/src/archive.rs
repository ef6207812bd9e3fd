//! Zip files. Every tape inside is read, in order; nothing is unpacked to disk.

use std::io::{Cursor, Read};
use std::path::Path;

use crate::format::extension;
use crate::{Tape, TapeError};

const MOST_UNPACKED: usize = 96 << 20;
/// Those of other machines are read too, so that they are named as such.
const EXTENSIONS: [&str; 11] = [
    "p", "81", "p81", "t81", "tzx", "wav", "csw", "zip", "o", "80", "tap",
];

pub(crate) fn is_zip(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04") || file.starts_with(b"PK\x05\x06")
}

fn bad_zip(error: impl ToString) -> TapeError {
    TapeError::BadZip(error.to_string().escape_debug().to_string())
}

pub(crate) fn read(file: &[u8]) -> Result<Tape, TapeError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(bad_zip)?;
    let too_big = TapeError::TooBig {
        what: "its unpacked size",
        limit: MOST_UNPACKED,
    };
    let mut tape = Tape::default();
    let mut room = MOST_UNPACKED;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(bad_zip)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if name.starts_with("__MACOSX")
            || !EXTENSIONS.contains(&extension(Path::new(&name)).as_str())
        {
            continue;
        }
        // The stated size refuses an honest file at once, and bounds what a dishonest one gives.
        let size = entry.size();
        room = usize::try_from(size)
            .ok()
            .and_then(|size| room.checked_sub(size))
            .ok_or(too_big.clone())?;
        let mut content = Vec::with_capacity(size as usize);
        entry
            .take(size + 1)
            .read_to_end(&mut content)
            .map_err(bad_zip)?;
        if content.len() as u64 > size {
            return Err(bad_zip("an entry is longer than it claims"));
        }
        let inside = |error| TapeError::InArchive {
            name: name.clone(),
            error: Box::new(error),
        };
        match if is_zip(&content) {
            Err(TapeError::NestedZip)
        } else {
            crate::read(&content, &name)
        } {
            Ok(found) => {
                tape.recordings.extend(found.recordings);
                tape.skipped.extend(found.skipped.into_iter().map(inside));
            }
            Err(error) => tape.skipped.push(inside(error)),
        }
    }
    Ok(tape)
}
