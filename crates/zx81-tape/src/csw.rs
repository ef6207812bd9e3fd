//! Compressed Square Wave: the lengths of alternating levels, in samples.

use std::io::{BufReader, Read};

use flate2::read::ZlibDecoder;

use crate::signal::{CLOCK_RATE, Decoder};
use crate::{Tape, TapeError};

pub(crate) const MAGIC: &[u8] = b"Compressed Square Wave\x1A";
const MOST_BYTES: u64 = 64 << 20;
const ZLIB: u8 = 2;

pub(crate) fn read(file: &[u8]) -> Result<Tape, TapeError> {
    let damaged = TapeError::Damaged {
        offset: MAGIC.len(),
        problem: "its header is of neither version 1 nor 2",
    };
    let (rate, compression, data) = match file[MAGIC.len()..] {
        [1, _, a, b, 1, ..] => (u32::from_le_bytes([a, b, 0, 0]), 1, 0x20),
        [
            2,
            _,
            a,
            b,
            c,
            d,
            _,
            _,
            _,
            _,
            compression @ (1 | ZLIB),
            _,
            extension,
            ..,
        ] => (
            u32::from_le_bytes([a, b, c, d]),
            compression,
            0x34 + usize::from(extension),
        ),
        _ => return Err(damaged),
    };
    let data = file.get(data..).filter(|_| rate > 0).ok_or(damaged)?;
    let data: Box<dyn Read> = match compression {
        ZLIB => Box::new(ZlibDecoder::new(data).take(MOST_BYTES)),
        _ => Box::new(data),
    };
    // Writers disagree about the flag that gives the first level, so both are tried.
    let mut decoders = [Decoder::default(), Decoder::default()];
    let mut samples = 0u64;
    let time = |samples: u64| samples.saturating_mul(CLOCK_RATE) / u64::from(rate);
    for (number, length) in lengths(data).enumerate() {
        let end = samples + u64::from(length);
        decoders[number % 2].pulse(time(samples), time(end));
        samples = end;
    }
    let recordings = decoders
        .iter_mut()
        .map(|decoder| decoder.recordings_until(u64::MAX))
        .find(|found| !found.is_empty())
        .ok_or(TapeError::NoSignal)?;
    Ok(Tape {
        recordings,
        ..Tape::default()
    })
}

fn lengths(data: impl Read) -> impl Iterator<Item = u32> {
    let mut bytes = BufReader::new(data).bytes().map_while(Result::ok);
    std::iter::from_fn(move || match bytes.next()? {
        0 => Some(u32::from_le_bytes([
            bytes.next()?,
            bytes.next()?,
            bytes.next()?,
            bytes.next()?,
        ])),
        short => Some(short.into()),
    })
}
