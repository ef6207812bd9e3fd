//! Writing the tape signal as a WAV file.

use crate::signal::{CLOCK_RATE, Player};
use crate::{Recording, Tape, TapeError};

const RATE: u32 = 44_100;
/// The levels of the signal. Silence is low, and sits at the middle so that it makes no thump.
const LOW: u8 = 0x80;
const HIGH: u8 = 0xFF;
/// LOAD needs a silence before the name, and a listener needs time to press PLAY.
const SILENCE_BEFORE: u64 = 3 * CLOCK_RATE;
const SILENCE_AFTER: u64 = CLOCK_RATE / 2;
/// Both sides of the longest cassette, which take 303 MiB.
const MOST_HOURS: u32 = 2;

pub(crate) fn write(recordings: &[Recording]) -> Result<Vec<u8>, TapeError> {
    let tape = Tape {
        recordings: recordings.to_vec(),
        ..Tape::default()
    };
    if let Some(problem) = tape.problem() {
        return Err(problem);
    }
    let players = recordings
        .iter()
        .map(|recording| Player::new(&recording.signal_bytes()));
    let samples_of = |player: &Player| {
        ((SILENCE_BEFORE + player.duration() + SILENCE_AFTER) * u64::from(RATE))
            .div_ceil(CLOCK_RATE)
    };
    let samples: u64 = players.clone().map(|player| samples_of(&player)).sum();
    if samples > u64::from(MOST_HOURS * 3600 * RATE) {
        return Err(TapeError::TooLong { hours: MOST_HOURS });
    }
    let mut file = header(samples as u32);
    file.reserve_exact(samples as usize + 1);
    for mut player in players {
        // Each sample is timed from the start, so that no fraction of a pulse is lost.
        for sample in 0..samples_of(&player) {
            let time = sample * CLOCK_RATE / u64::from(RATE);
            let is_high = time >= SILENCE_BEFORE && player.is_high(time - SILENCE_BEFORE);
            file.push(if is_high { HIGH } else { LOW });
        }
    }
    // A chunk of odd length is followed by a pad byte.
    file.resize(file.len().next_multiple_of(2), 0);
    Ok(file)
}

fn header(samples: u32) -> Vec<u8> {
    let (plain_pcm, channels, frame_bytes, bits) = (1u16, 1u16, 1u16, 8u16);
    [
        &b"RIFF"[..],
        &(36 + samples.next_multiple_of(2)).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &plain_pcm.to_le_bytes(),
        &channels.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(RATE * u32::from(frame_bytes)).to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &samples.to_le_bytes(),
    ]
    .concat()
}
