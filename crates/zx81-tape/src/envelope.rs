//! From sound to bursts, whatever the polarity, offset and loudness.
//!
//! The difference between the sound and itself half a pulse earlier is large all through a burst
//! and small in a gap. Where its average passes half of the loudness nearby, a burst is on.

use std::collections::VecDeque;

use crate::Recording;
use crate::signal::{CLOCK_RATE, Decoder};

const HALF_PULSE_SECONDS: f64 = 150e-6;
/// Longer than a bit, so that every block of a recording holds a burst.
const BLOCK_SECONDS: f64 = 0.005;
const BLOCKS_EACH_SIDE: usize = 10;
/// The loudest blocks nearby may be clicks.
const CLICKS_IGNORED: usize = 2;
const RISES_AT: f32 = 0.58;
const FALLS_AT: f32 = 0.46;

struct MovingAverage {
    window: VecDeque<f32>,
    sum: f64,
}

impl MovingAverage {
    fn new(length: usize) -> Self {
        Self {
            window: vec![0.0; length.max(1)].into(),
            sum: 0.0,
        }
    }

    fn next(&mut self, value: f32) -> f32 {
        self.sum += f64::from(value) - f64::from(self.window.pop_front().unwrap_or(0.0));
        self.window.push_back(value);
        (self.sum / self.window.len() as f64) as f32
    }
}

/// The recordings in one channel of samples from -1 to 1.
pub(crate) fn recordings(samples: impl Iterator<Item = f32>, rate: u32) -> Vec<Recording> {
    let half_pulse = (f64::from(rate) * HALF_PULSE_SECONDS).round().max(1.0) as usize;
    let step = half_pulse.div_ceil(2);
    let mut hiss_filter = MovingAverage::new(half_pulse * 3 / 4);
    let mut earlier: VecDeque<f32> = vec![0.0; half_pulse].into();
    let mut smoother = MovingAverage::new(half_pulse * 3);
    let levels = samples.map(|sample| {
        let sample = hiss_filter.next(sample);
        earlier.push_back(sample);
        smoother.next((sample - earlier.pop_front().unwrap_or(0.0)).abs())
    });
    let levels: Vec<u16> = levels
        .step_by(step)
        .map(|level| (level * 32767.0) as u16)
        .collect();

    let block_length = (f64::from(rate) * BLOCK_SECONDS) as usize / step;
    let peak = |block: &[u16]| block.iter().copied().max().unwrap_or(0);
    let peaks: Vec<u16> = levels.chunks(block_length).map(peak).collect();
    let time = |place: usize| (place * step) as u64 * CLOCK_RATE / u64::from(rate);
    let mut decoder = Decoder::default();
    let mut burst_start = None;
    for (number, block) in levels.chunks(block_length).enumerate() {
        let loudness = loudness_near(&peaks, number);
        for (place, &level) in (number * block_length..).zip(block) {
            match burst_start {
                None if f32::from(level) > loudness * RISES_AT => burst_start = Some(place),
                Some(start) if f32::from(level) <= loudness * FALLS_AT => {
                    decoder.pulse(time(start), time(place));
                    burst_start = None;
                }
                _ => {}
            }
        }
    }
    if let Some(start) = burst_start {
        decoder.pulse(time(start), time(levels.len()));
    }
    decoder.recordings_until(u64::MAX)
}

fn loudness_near(peaks: &[u16], block: usize) -> f32 {
    let mut near = peaks
        [block.saturating_sub(BLOCKS_EACH_SIDE)..peaks.len().min(block + BLOCKS_EACH_SIDE + 1)]
        .to_vec();
    near.sort_unstable();
    near[near.len().saturating_sub(1 + CLICKS_IGNORED)].into()
}
