//! WAV files.

use std::io::Cursor;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use crate::signal::{CLOCK_RATE, Player};
use crate::{Recording, Tape, TapeError, envelope};

pub(crate) const MAGIC: &[u8] = b"RIFF";
const RATE: u32 = 44_100;
/// The levels of the signal. Silence is low, and sits at the middle so that it makes no thump.
const LOW: i8 = 0;
const HIGH: i8 = 127;
/// LOAD needs a silence before the name, and a listener needs time to press PLAY.
const SILENCE_BEFORE: u64 = 3 * CLOCK_RATE;
const SILENCE_AFTER: u64 = CLOCK_RATE / 2;

fn bad_wav(error: hound::Error) -> TapeError {
    TapeError::BadWav(error.to_string())
}

/// Each of the first two channels is tried alone, since they may be in opposite phase.
pub(crate) fn read(file: &[u8]) -> Result<Tape, TapeError> {
    let spec = WavReader::new(file).map_err(bad_wav)?.spec();
    if !(8000..=384_000).contains(&spec.sample_rate) || !(8..=32).contains(&spec.bits_per_sample) {
        return Err(TapeError::BadWav(format!(
            "{} bits at {} Hz",
            spec.bits_per_sample, spec.sample_rate
        )));
    }
    let programs = |recordings: &[Recording]| {
        recordings
            .iter()
            .filter(|found| found.image().is_ok())
            .count()
    };
    let mut best = Vec::new();
    for channel in 0..usize::from(spec.channels.min(2)) {
        let samples = samples(WavReader::new(file).map_err(bad_wav)?);
        let found = envelope::recordings(
            samples.skip(channel).step_by(spec.channels.into()),
            spec.sample_rate,
        );
        if best.is_empty() || programs(&found) > programs(&best) {
            best = found;
        }
    }
    if best.is_empty() {
        Err(TapeError::NoSignal)
    } else {
        Ok(Tape {
            recordings: best,
            skipped: Vec::new(),
        })
    }
}

/// A file that is shorter than its header says is read as far as it goes.
fn samples(reader: WavReader<&[u8]>) -> Box<dyn Iterator<Item = f32> + '_> {
    let spec = reader.spec();
    if spec.sample_format == SampleFormat::Float {
        let finite = |sample: f32| {
            if sample.is_finite() {
                sample.clamp(-1.0, 1.0)
            } else {
                0.0
            }
        };
        return Box::new(reader.into_samples().map_while(Result::ok).map(finite));
    }
    let full_scale = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
    Box::new(
        reader
            .into_samples::<i32>()
            .map_while(Result::ok)
            .map(move |sample| sample as f32 / full_scale),
    )
}

pub(crate) fn write(recordings: &[Recording]) -> Result<Vec<u8>, TapeError> {
    let spec = WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 8,
        sample_format: SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).map_err(bad_wav)?;
    for recording in recordings {
        let mut player = Player::new(&recording.signal_bytes());
        let end = SILENCE_BEFORE + player.duration() + SILENCE_AFTER;
        // Each sample is timed from the start, so that no fraction of a pulse is lost.
        for time in (0..)
            .map(|sample| sample * CLOCK_RATE / u64::from(RATE))
            .take_while(|&time| time < end)
        {
            let is_high = time >= SILENCE_BEFORE && player.is_high(time - SILENCE_BEFORE);
            writer
                .write_sample(if is_high { HIGH } else { LOW })
                .map_err(bad_wav)?;
        }
    }
    writer.finalize().map_err(bad_wav)?;
    Ok(file.into_inner())
}
