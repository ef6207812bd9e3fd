//! Keeping to the ZX81's frame rate. Frames are due at times counted from one start, so the
//! errors of sleeping do not add up.

use std::time::Duration;

use zx81::CLOCK_RATE;

/// After a longer stall, the rest of the lost time is let go.
const MOST_FRAMES_TO_CATCH_UP: u64 = 12;
const NANOSECONDS: u128 = 1_000_000_000;

/// How much of the ZX81's time has been run.
#[derive(Default)]
pub struct Pace {
    tstates_done: u64,
}

impl Pace {
    /// How many frames of `length` T-states to run, at a time from the start.
    pub fn frames_due(&mut self, now: Duration, length: u64) -> u64 {
        let tstates = (now.as_nanos() * u128::from(CLOCK_RATE) / NANOSECONDS) as u64;
        let due = tstates.saturating_sub(self.tstates_done) / length;
        self.tstates_done += due * length;
        due.min(MOST_FRAMES_TO_CATCH_UP)
    }

    /// When the next one is due.
    pub fn next_frame(&self, length: u64) -> Duration {
        let tstates = u128::from(self.tstates_done + length);
        Duration::from_nanos((tstates * NANOSECONDS).div_ceil(CLOCK_RATE.into()) as u64)
    }
}

#[cfg(test)]
mod tests {
    use zx81::FRAME;

    use super::*;

    #[test]
    fn oversleeping_does_not_slow_the_machine() {
        for (length, rate) in [(FRAME, 50.65), (262 * 207, 59.93)] {
            let (mut pace, mut frames, mut now) = (Pace::default(), 0, Duration::ZERO);
            while now < Duration::from_secs(60) {
                now = pace.next_frame(length) + Duration::from_millis(frames % 7 * 5);
                frames += pace.frames_due(now, length);
            }
            let measured = frames as f64 / now.as_secs_f64();
            assert!((measured - rate).abs() < 0.02, "{frames} in {now:?}");
        }
    }

    #[test]
    fn a_long_stall_is_not_made_up() {
        let mut pace = Pace::default();
        let due = pace.frames_due(Duration::from_secs(100), FRAME);
        assert_eq!(due, MOST_FRAMES_TO_CATCH_UP);
        assert_eq!(pace.frames_due(pace.next_frame(FRAME), FRAME), 1);
    }
}
