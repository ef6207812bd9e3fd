//! WAV files of the machine's sound.

use zx81::SAMPLE_RATE;

pub(crate) fn of_sound(samples: &[i16]) -> Vec<u8> {
    const PLAIN_SAMPLES: u16 = 1;
    let (channels, bytes_in_a_sample, length) = (1_u16, 2_u16, 2 * samples.len() as u32);
    let format = [
        &PLAIN_SAMPLES.to_le_bytes()[..],
        &channels.to_le_bytes(),
        &SAMPLE_RATE.to_le_bytes(),
        &(2 * SAMPLE_RATE).to_le_bytes(),
        &bytes_in_a_sample.to_le_bytes(),
        &(8 * bytes_in_a_sample).to_le_bytes(),
    ]
    .concat();
    let mut file = [
        &b"RIFF"[..],
        &(36 + length).to_le_bytes(),
        b"WAVEfmt ",
        &(format.len() as u32).to_le_bytes(),
        &format,
        b"data",
        &length.to_le_bytes(),
    ]
    .concat();
    file.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    file
}
