//! A television that sees one video signal, and locks to its sync pulses.
//!
//! It flies back at a pulse only near the expected time, and by itself when none comes, so a bad
//! signal slants or rolls. Positions along a line are in T-states of two pixels each.

use super::ula::LINE;
use crate::picture::{Picture, ROW_BYTES};

const SHORTEST_LINE: u64 = LINE - 15;
const LONGEST_LINE: u64 = LINE + 15;
const SHORTEST_LINE_PULSE: u64 = 8;
const SHORTEST_FRAME_PULSE: u64 = 170;
const FEWEST_LINES: usize = 210;
pub(crate) const MOST_LINES: usize = 400;
/// What is visible starts here, which puts an ordinary picture in the middle.
const LEFT_EDGE: u64 = 31;
const VISIBLE: u64 = Picture::WIDTH as u64 / 2;

type Row = [u8; ROW_BYTES];

/// A sync pulse that has not ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pulse {
    pub(super) start: u64,
    /// How far the beam has been taken through it.
    pub(super) followed_to: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Television {
    pub(super) line_start: u64,
    pub(super) line: usize,
    pub(super) pulse: Option<Pulse>,
    /// Whether this frame began at a frame pulse.
    pub(super) is_locked: bool,
    pub(super) frames: u64,
    pub(super) raster: Vec<Row>,
    pub(super) picture: Picture,
    /// Off, the beam moves as ever but leaves no pixels.
    pub(super) draws: bool,
}

impl Television {
    pub(super) fn new() -> Self {
        Self {
            line_start: 0,
            line: 0,
            pulse: None,
            is_locked: false,
            frames: 0,
            raster: vec![[0; ROW_BYTES]; MOST_LINES],
            picture: Picture::dark(),
            draws: true,
        }
    }

    #[inline(always)]
    pub(super) fn sync_starts(&mut self, time: u64) {
        self.pulse = Some(Pulse {
            start: time,
            followed_to: time,
        });
    }

    #[inline(always)]
    pub(super) fn sync_ends(&mut self, time: u64) {
        let Some(Pulse { start, followed_to }) = self.pulse else {
            return;
        };
        let is_ordinary = followed_to == start
            && (SHORTEST_LINE..=LONGEST_LINE).contains(&(start - self.line_start))
            && (SHORTEST_LINE_PULSE..=LEFT_EDGE).contains(&(time - start));
        if is_ordinary {
            self.next_line(start);
        } else {
            self.follow_pulse(time);
        }
        self.pulse = None;
    }

    /// Brings the beam up to `now`, so that frames go on coming whatever the signal.
    pub(super) fn catch_up(&mut self, now: u64) {
        match self.pulse {
            None => self.run_free(now),
            // Until then, nothing tells whether it is long enough to count.
            Some(pulse) if now < pulse.start + SHORTEST_LINE_PULSE => {}
            Some(_) => self.follow_pulse(now),
        }
    }

    /// Draws bytes of pixels that leave the shift register one after another from `time`.
    #[inline(always)]
    pub(super) fn draw(&mut self, time: u64, patterns: &[u8]) {
        // Sync level overrides any pixels.
        if self.pulse.is_some() {
            return;
        }
        let along = time - self.line_start;
        if along < LEFT_EDGE || along + 4 * patterns.len() as u64 >= LEFT_EDGE + VISIBLE {
            return self.draw_at_the_edges(time, patterns);
        }
        let pixel = (along - LEFT_EDGE) as usize * 2;
        let row = &mut self.raster[self.line][pixel / 8..][..=patterns.len()];
        let mut spill = 0;
        for (byte, &pattern) in row.iter_mut().zip(patterns) {
            let [first, second] = (u16::from(pattern) << (8 - pixel % 8)).to_be_bytes();
            *byte |= spill | first;
            spill = second;
        }
        row[patterns.len()] |= spill;
    }

    fn draw_at_the_edges(&mut self, time: u64, patterns: &[u8]) {
        for (start, &pattern) in (time..).step_by(4).zip(patterns) {
            self.run_free(start);
            let first_pixel = 2 * (start - self.line_start);
            for bit in (0..8).filter(|bit| pattern << bit >= 0x80) {
                let pixel = (first_pixel + bit).wrapping_sub(2 * LEFT_EDGE);
                if let Some(byte) = self.raster[self.line].get_mut((pixel / 8) as usize) {
                    *byte |= 0x80 >> (pixel % 8);
                }
            }
        }
    }

    fn run_free(&mut self, now: u64) {
        while now - self.line_start > LONGEST_LINE {
            self.next_line(self.line_start + LONGEST_LINE);
        }
    }

    fn follow_pulse(&mut self, now: u64) {
        let Some(Pulse { start, followed_to }) = self.pulse else {
            return;
        };
        if followed_to == start {
            self.run_free(start);
            if now - start >= SHORTEST_LINE_PULSE && start - self.line_start >= SHORTEST_LINE {
                self.next_line(start);
            }
        }
        let (mut from, frame_pulse) = (followed_to, start + SHORTEST_FRAME_PULSE);
        if from < frame_pulse && frame_pulse <= now {
            self.blacken(from, frame_pulse);
            from = frame_pulse;
            if self.line >= FEWEST_LINES {
                self.next_frame(true);
            }
        }
        self.blacken(from, now);
        self.pulse = Some(Pulse {
            start,
            followed_to: now,
        });
    }

    /// Takes the beam through sync level. Its flywheel keeps the proper line time meanwhile.
    fn blacken(&mut self, mut from: u64, to: u64) {
        loop {
            let line_end = (self.line_start + LINE).max(from);
            if self.draws {
                let pixel = |time: u64| {
                    2 * (time - self.line_start)
                        .saturating_sub(LEFT_EDGE)
                        .min(VISIBLE) as usize
                };
                let (left, right) = (pixel(from), pixel(to.min(line_end)));
                fill(&mut self.raster[self.line], left, right);
            }
            if to <= line_end || line_end > self.line_start + LINE {
                return;
            }
            self.next_line(line_end);
            from = line_end;
        }
    }

    #[inline(always)]
    fn next_line(&mut self, start: u64) {
        self.line_start = start;
        self.line += 1;
        if self.line == MOST_LINES {
            self.next_frame(false);
        }
    }

    #[cold]
    fn next_frame(&mut self, at_a_pulse: bool) {
        if self.draws {
            self.picture
                .develop(&self.raster[..self.line], self.is_locked && at_a_pulse);
            self.raster.as_flattened_mut().fill(0);
        }
        self.is_locked = at_a_pulse;
        self.line = 0;
        self.frames += 1;
    }
}

fn fill(row: &mut Row, left: usize, right: usize) {
    if right - left == Picture::WIDTH {
        return row.fill(0xFF);
    }
    for pixel in left..right {
        row[pixel / 8] |= 0x80 >> (pixel % 8);
    }
}
