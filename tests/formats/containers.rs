//! Files as other tools make them, built here without the product's writers.

use std::io::{Cursor, Write};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_tape::Recording;

use crate::support::bench::image;

pub(crate) const TZX_HEADER: &[u8] = b"ZXTape!\x1A\x01\x14";

pub(crate) fn recording(name: &str) -> Recording {
    Recording::named(
        name,
        &image(&format!("10 PRINT \"{name}\""))
            .with_collapsed_screen()
            .unwrap(),
    )
}

pub(crate) fn t81(records: &[(&str, usize, &[u8])]) -> Vec<u8> {
    let record = |&(name, length, data): &(&str, usize, &[u8])| {
        [format!("{name:\0<32}{length:\0<16}").as_bytes(), data].concat()
    };
    b"EO81"
        .iter()
        .copied()
        .chain(records.iter().flat_map(record))
        .collect()
}

fn symbol(pulses: usize, words: usize) -> Vec<u8> {
    let mut lengths = [530u16, 520].repeat(pulses);
    lengths[2 * pulses - 1] = 4689;
    lengths.resize(words, 0);
    lengths
        .iter()
        .flat_map(|length| length.to_le_bytes())
        .collect()
}

fn block_19(body: &[u8]) -> Vec<u8> {
    [&[0x19][..], &(body.len() as u32).to_le_bytes(), body].concat()
}

pub(crate) fn tzx_block(data: &[u8]) -> Vec<u8> {
    let bits = (data.len() as u32 * 8).to_le_bytes();
    block_19(
        &[
            &[0xE8, 3, 0, 0, 0, 0, 0, 0][..],
            &bits,
            &[18, 2, 3],
            &symbol(4, 18),
            &[3],
            &symbol(9, 18),
            data,
        ]
        .concat(),
    )
}

/// The layout of early versions of EightyOne.
pub(crate) fn old_tzx_block(data: &[u8]) -> Vec<u8> {
    block_19(
        &[
            &[1, 0, 0, 0, 0, 0, 16, 2][..],
            &symbol(4, 16),
            &symbol(8, 16),
            &[8, 0xE8, 3],
            data,
        ]
        .concat(),
    )
}

pub(crate) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// How a cassette was recorded. Levels are fractions of full scale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sound {
    pub(crate) rate: u32,
    pub(crate) bits: u16,
    pub(crate) channels: u16,
    pub(crate) level: f64,
    pub(crate) offset: f64,
    pub(crate) noise: f64,
    pub(crate) speed: f64,
}

impl Sound {
    pub(crate) const CLEAN: Self = Self {
        rate: 44_100,
        bits: 16,
        channels: 1,
        level: 0.6,
        offset: 0.0,
        noise: 0.0,
        speed: 1.0,
    };

    /// In stereo, the signal is on the last channel alone.
    pub(crate) fn of(self, recordings: &[Recording]) -> Vec<u8> {
        let mut spans = Vec::new();
        for bytes in recordings.iter().map(Recording::signal_bytes) {
            spans.push((false, 0.5));
            for is_one in bytes
                .iter()
                .flat_map(|byte| (0..8).map(move |bit| byte << bit >= 0x80))
            {
                spans.extend([(true, 150e-6), (false, 150e-6)].repeat(if is_one { 9 } else { 4 }));
                spans.push((false, 1300e-6));
            }
        }
        spans.push((false, 0.2));
        let (channels, sample_rate, bits_per_sample) = (self.channels, self.rate, self.bits);
        let spec = hound::WavSpec {
            channels,
            sample_rate,
            bits_per_sample,
            sample_format: hound::SampleFormat::Int,
        };
        let (mut file, mut rng) = (
            Cursor::new(Vec::new()),
            Xoshiro256PlusPlus::seed_from_u64(1),
        );
        let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
        let mut owed = 0.0;
        for (is_high, seconds) in spans {
            owed += seconds * f64::from(self.rate) / self.speed;
            while owed >= 1.0 {
                owed -= 1.0;
                for channel in 1..=channels {
                    let signal = if is_high && channel == channels {
                        self.level
                    } else {
                        0.0
                    };
                    let sample = signal + self.offset + self.noise * rng.random_range(-1.0..1.0);
                    writer
                        .write_sample((sample * f64::from((1 << (self.bits - 1)) - 1)) as i32)
                        .unwrap();
                }
            }
        }
        writer.finalize().unwrap();
        file.into_inner()
    }
}
