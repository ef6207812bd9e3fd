//! The machine's sound: levels that change at exact times, made into samples.
//!
//! Samples are made only while someone listens, and nothing else in the machine depends on that.

mod one_bit;
mod resampler;

use self::one_bit::OneBit;
use self::resampler::Resampler;
pub use self::resampler::SAMPLE_RATE;
use crate::OneBitSound;
use crate::stream::stored;

/// As loud as one of the AY's three channels.
const ONE_BIT_LEVEL: i32 = 10_000;

#[derive(Clone, Copy)]
pub(super) enum Voice {
    Ay,
    OneBit,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Audio {
    one_bit: OneBit,
    /// Each voice's level, from the first that was heard. Starting there makes no click.
    levels: [Option<i32>; 2],
    resampler: Resampler,
    is_listening: bool,
    samples: Vec<i16>,
}

stored!(Audio { one_bit, levels, resampler }
    except { is_listening, samples }
    valid |audio| audio.levels.iter().flatten().all(|level| (0..=3 * ONE_BIT_LEVEL).contains(level))
);

impl Audio {
    #[inline(always)]
    pub(super) fn is_listening(&self) -> bool {
        self.is_listening
    }

    /// A machine from a snapshot goes on from the same sample, if it has not run since.
    pub(super) fn set_listening(&mut self, is_listening: bool, now: u64) {
        if is_listening && !self.resampler.is_at(now) {
            (self.resampler, self.levels) = (Resampler::starting_at(now), [None; 2]);
        }
        self.is_listening = is_listening;
    }

    pub(super) fn take_samples(&mut self) -> Vec<i16> {
        std::mem::take(&mut self.samples)
    }

    /// Changes a level at a time that is not before the last `catch_up`.
    pub(super) fn set_level(&mut self, voice: Voice, time: u64, level: i32) {
        if !self.is_listening {
            return;
        }
        let step = level - self.levels[voice as usize].unwrap_or(level);
        self.levels[voice as usize] = Some(level);
        if step != 0 {
            self.resampler.add_step(time, step);
        }
    }

    /// Takes an edge of VSYNC. Returns true once, when there have been enough to call it sound.
    pub(super) fn follow_sync(&mut self, time: u64, is_low: bool, setting: OneBitSound) -> bool {
        let was_sound = self.one_bit.has_been_sound();
        let is_sound = self.one_bit.follow(time, is_low);
        if setting == OneBitSound::Always || setting == OneBitSound::Auto && is_sound {
            self.set_level(Voice::OneBit, time, if is_low { 0 } else { ONE_BIT_LEVEL });
        }
        self.one_bit.has_been_sound() && !was_sound
    }

    pub(super) fn catch_up(&mut self, now: u64) {
        if self.is_listening {
            self.resampler.finish_samples(now, &mut self.samples);
        }
    }
}
