//! The bursts in an envelope, the pace that they keep, and the bits that need no mending.

use std::ops::Range;

use super::bit::{Bit, SECOND, Trust};
use super::ghosts;

/// An envelope below this is only rounding.
pub(super) const SILENCE: f32 = 1e-5;
/// The level is followed in blocks of this many ticks.
const BLOCK: usize = 8;
/// Eleven blocks, 6.6 ms, reach across the longest gap that LOAD takes.
const BLOCKS_EACH_SIDE: usize = 5;
/// Where a burst begins, as shares of the level. The later ones suit echo and a dull head.
const THRESHOLDS: [f32; 3] = [0.5, 0.68, 0.34];
const HYSTERESIS: f32 = 0.04;
const LONGEST_CLICK: usize = 5;
/// Lengths in ticks that may part 0s from 1s, on tapes of different speeds.
const DIVIDES: [usize; 4] = [26, 20, 32, 38];
/// Noise keeps time for a burst or two by chance.
const SHORTEST_RUN: usize = 4;
/// Hiss hardly ever keeps time for this many bits.
pub(super) const BEYOND_CHANCE: usize = 8;
/// How much of a second such runs must fill, for there to be a signal in it.
const LEAST_IN_TIME: usize = SECOND / 8;
/// The bits of each value that must keep a pace for it to be believed.
const FEWEST_WITNESSES: usize = 6;

/// How long a 0 and a 1 last on some part of a tape, in ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    pub(super) burst: [f32; 2],
    pub(super) period: [f32; 2],
}

#[derive(Clone, Copy)]
struct Burst {
    start: usize,
    length: usize,
    period: usize,
}

/// The bits whose length and period agree, and the pace in each second.
#[derive(Default)]
pub(super) struct Regular {
    pub(super) bits: Vec<Bit>,
    pub(super) paces: Vec<Option<Pace>>,
}

impl Regular {
    /// `pace` is that of the sound before, for a stretch that has only one value of bit.
    pub(super) fn find(envelope: &[f32], pace: Option<Pace>) -> Self {
        let levels = levels(envelope);
        let mut best = Self::default();
        for threshold in THRESHOLDS {
            let mut found = Self::among(&bursts(envelope, &levels, threshold), pace);
            found.bits = ghosts::removed(&found, envelope);
            // The first threshold times the edges best, so another must be clearly better.
            if found.bits.len() > best.bits.len() + best.bits.len() / 50 {
                best = found;
            }
            if ticks_of(&best.bits) > envelope.len() / 50 * 49 {
                break;
            }
        }
        best
    }

    fn among(bursts: &[Burst], mut pace: Option<Pace>) -> Self {
        let Some(last) = bursts.last() else {
            return Self::default();
        };
        let first_in =
            |second: usize| bursts.partition_point(|burst| burst.start < second * SECOND);
        let seconds: Vec<&[Burst]> = (0..=last.start / SECOND)
            .map(|second| &bursts[first_in(second)..first_in(second + 1)])
            .collect();
        let measured: Vec<Option<Pace>> = seconds.iter().map(|all| Pace::of(all)).collect();
        let (mut paces, mut is_kept) = (Vec::new(), Vec::new());
        for (second, bursts) in seconds.iter().enumerate() {
            // A program may start or end too near a second's edge to be measured in it.
            let next = measured.get(second + 1).copied().flatten();
            let choices = [next, pace, measured[second]].into_iter().flatten();
            let kept = choices.map(|pace| {
                (
                    pace,
                    ticks_beyond_chance(&bits_in_time(bursts, |_| Some(pace))),
                )
            });
            let best = kept.max_by_key(|&(_, ticks)| ticks);
            pace = best.map(|(pace, _)| pace);
            paces.push(pace);
            is_kept.push(best.is_some_and(|(_, ticks)| ticks >= LEAST_IN_TIME));
        }
        for (second, pace) in paces.iter_mut().enumerate() {
            let near = second.saturating_sub(1)..is_kept.len().min(second + 2);
            if !is_kept[near].contains(&true) {
                *pace = None;
            }
        }
        Self {
            bits: bits_in_time(bursts, |burst| paces[burst.start / SECOND]),
            paces,
        }
    }
}

impl Pace {
    fn of(bursts: &[Burst]) -> Option<Self> {
        let witnessed = |pace: Self| {
            let bits = bits_in_time(bursts, |_| Some(pace));
            let ones = bits.iter().filter(|bit| bit.is_one).count();
            let has_both = ones.min(bits.len() - ones) >= FEWEST_WITNESSES;
            (has_both && ticks_beyond_chance(&bits) >= LEAST_IN_TIME).then_some((pace, bits.len()))
        };
        // The bursts that fit a first measure give a better one.
        let paces = DIVIDES.map(|divide| {
            let rough = Self::divided_at(bursts, divide)?;
            let fitting = bursts
                .iter()
                .filter(|burst| rough.value_of(burst).is_some());
            Self::divided_at(&fitting.copied().collect::<Vec<_>>(), divide)
        });
        let believed = paces.into_iter().flatten().filter_map(witnessed);
        Some(believed.max_by_key(|&(_, bits)| bits)?.0)
    }

    fn divided_at(bursts: &[Burst], divide: usize) -> Option<Self> {
        let typical = |is_one: bool, measure: fn(&Burst) -> usize| {
            let alike = bursts
                .iter()
                .filter(|burst| (burst.length >= divide) == is_one);
            middle_mean(alike.map(measure).collect())
        };
        let both = |measure| Some([typical(false, measure)?, typical(true, measure)?]);
        let (burst, period) = (both(|burst| burst.length)?, both(|burst| burst.period)?);
        // A 1 has five pulses more than a 0, and the same gap.
        let extra = period[1] - period[0];
        let is_possible = (12.0..42.0).contains(&extra)
            && (0.6..1.4).contains(&((burst[1] - burst[0]) / extra))
            && period[0] < 130.0;
        is_possible.then_some(Self { burst, period })
    }

    fn value_of(&self, burst: &Burst) -> Option<bool> {
        let leeway = ((self.period[1] - self.period[0]) / 4.0).min(7.0);
        [false, true].into_iter().find(|&is_one| {
            let value = usize::from(is_one);
            (burst.length as f32 - self.burst[value]).abs() <= leeway
                && (burst.period as f32 - self.period[value]).abs() <= leeway
        })
    }

    /// The part of a bit that starts at `start` which is quiet, clear of the edges.
    pub(super) fn gap(&self, start: usize, is_one: bool) -> Range<usize> {
        let value = usize::from(is_one);
        inside(start, self.burst[value], self.period[value])
    }

    /// The part of a 1 that would be the gap of a 0 with the same start.
    pub(super) fn tail_of_a_one(&self, start: usize) -> Range<usize> {
        inside(start, self.burst[0], self.burst[1].min(self.period[0]))
    }

    /// The part of a 1 that would be the gap before a 0 with the same end.
    pub(super) fn head_of_a_one(&self, start: usize) -> Range<usize> {
        let extra = self.period[1] - self.period[0];
        inside(
            start,
            (extra - (self.period[0] - self.burst[0])).max(0.0),
            extra,
        )
    }

    /// The part that is loud in a 0 and in a 1.
    pub(super) fn head(&self, start: usize) -> Range<usize> {
        inside(start, 0.0, self.burst[0])
    }
}

fn inside(start: usize, from: f32, to: f32) -> Range<usize> {
    let edge = ((to - from) * 0.28).min(6.0);
    let first = start + (from + edge).round() as usize;
    first..(start + (to - edge).round() as usize).max(first + 1)
}

fn ticks_of(bits: &[Bit]) -> usize {
    bits.iter().map(|bit| usize::from(bit.period)).sum()
}

fn ticks_beyond_chance(bits: &[Bit]) -> usize {
    let runs = bits.chunk_by(|bit, next| bit.end() == next.start);
    runs.filter(|run| run.len() >= BEYOND_CHANCE)
        .map(ticks_of)
        .sum()
}

/// The mean of the middle half, which strays do not move and which keeps the fraction of a tick.
fn middle_mean(mut values: Vec<usize>) -> Option<f32> {
    if values.len() < FEWEST_WITNESSES {
        return None;
    }
    values.sort_unstable();
    let middle = &values[values.len() / 4..values.len() - values.len() / 4];
    Some(middle.iter().sum::<usize>() as f32 / middle.len() as f32)
}

/// The ends of a run are left out. A 1 that has lost its head is a perfect 0, and makes the bit
/// before it seem long.
fn bits_in_time(bursts: &[Burst], pace_at: impl Fn(&Burst) -> Option<Pace>) -> Vec<Bit> {
    let read = |burst: &Burst| {
        let is_one = pace_at(burst)?.value_of(burst)?;
        Some(Bit::new(burst.start, burst.period, is_one, Trust::Sure))
    };
    let readings: Vec<Option<Bit>> = bursts.iter().map(read).collect();
    readings
        .split(Option::is_none)
        .filter(|run| run.len() >= SHORTEST_RUN)
        .flat_map(|run| run[1..run.len() - 1].iter().flatten().copied())
        .collect()
}

/// The height of the bursts around each block. The greatest nearby fills the gaps, and the least
/// of those takes back the spread, so it follows a sag within one bit and a click lifts only itself.
fn levels(envelope: &[f32]) -> Vec<f32> {
    let of_neighbours = |values: &[f32], pick: fn(f32, f32) -> f32| -> Vec<f32> {
        let near = |at: usize| {
            &values
                [at.saturating_sub(BLOCKS_EACH_SIDE)..values.len().min(at + BLOCKS_EACH_SIDE + 1)]
        };
        (0..values.len())
            .map(|at| near(at).iter().copied().fold(values[at], pick))
            .collect()
    };
    let blocks: Vec<f32> = envelope.chunks(BLOCK).map(super::envelope::mean).collect();
    of_neighbours(&of_neighbours(&blocks, f32::max), f32::min)
}

fn bursts(envelope: &[f32], levels: &[f32], threshold: f32) -> Vec<Burst> {
    let mut bursts: Vec<Burst> = Vec::new();
    let mut began = None;
    for (tick, &strength) in envelope.iter().enumerate() {
        let level = levels[tick / BLOCK];
        match began {
            None if strength > level * (threshold + HYSTERESIS) + SILENCE => began = Some(tick),
            Some(start) if strength <= level * (threshold - HYSTERESIS) + SILENCE => {
                began = None;
                if tick - start <= LONGEST_CLICK {
                    continue;
                }
                if let Some(previous) = bursts.last_mut() {
                    previous.period = start - previous.start;
                }
                bursts.push(Burst {
                    start,
                    length: tick - start,
                    period: 0,
                });
            }
            _ => {}
        }
    }
    bursts
}
