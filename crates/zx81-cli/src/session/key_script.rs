//! `--keys`: presses at given times from the program's start.

use std::str::FromStr;

use zx81::{Driver, Keys};

use super::options::tstates;

#[derive(Clone, Copy)]
struct Entry {
    start: u64,
    /// None for a tap, which lasts until it has been seen.
    end: Option<u64>,
    keys: Keys,
}

#[derive(Clone, Default)]
pub(crate) struct KeyScript {
    entries: Vec<Entry>,
    /// Every time before this has been dealt with.
    done_to: u64,
    pub(super) held: Keys,
}

impl FromStr for KeyScript {
    type Err = String;

    fn from_str(script: &str) -> Result<Self, String> {
        let entry = |text: &str| {
            let (times, names) = text.split_once(':')?;
            let (start, end) = times
                .split_once('-')
                .map_or((times, None), |(start, end)| (start, Some(end)));
            let (start, end) = (tstates(start).ok()?, end.map(tstates).transpose().ok()?);
            let chord = || {
                names.split('+').try_fold(Keys::default(), |keys, name| {
                    Some(keys | Keys::named(name)?)
                })
            };
            end.is_none_or(|end| end > start).then_some(Entry {
                start,
                end,
                keys: Keys::named(names).or_else(chord)?,
            })
        };
        let explained = |text: &str| {
            entry(text).ok_or_else(|| format!("{text:?} is not TIME:KEY or FROM-TO:KEY, such as 2:R, 3.5:NEWLINE or 4-6:SHIFT+8"))
        };
        Ok(Self {
            entries: script
                .split_whitespace()
                .map(explained)
                .collect::<Result<_, _>>()?,
            ..Self::default()
        })
    }
}

impl KeyScript {
    /// When a key next goes down or up.
    pub(super) fn next_time(&self) -> Option<u64> {
        let times = self
            .entries
            .iter()
            .flat_map(|entry| [Some(entry.start), entry.end])
            .flatten();
        times.filter(|&time| time >= self.done_to).min()
    }

    pub(super) fn play(&mut self, driver: &mut Driver) {
        let now = driver.elapsed();
        if self.next_time().is_none_or(|time| time > now) {
            return;
        }
        let mut held = Keys::default();
        for entry in self.entries.iter().filter(|entry| entry.start <= now) {
            match entry.end {
                None if entry.start >= self.done_to => driver.press(entry.keys),
                Some(end) if now < end => held |= entry.keys,
                _ => {}
            }
        }
        driver.hold(held);
        (self.held, self.done_to) = (held, now + 1);
    }
}
