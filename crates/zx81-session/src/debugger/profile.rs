//! Where a BASIC program's time goes.

use std::collections::BTreeMap;

use zx81::Event;

/// What one line has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineCost {
    /// How often it began.
    pub runs: u64,
    /// Its T-states in all, with the display's but without any wait at an INPUT.
    pub tstates: u64,
}

/// The time taken by each line of BASIC.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    costs: BTreeMap<u16, LineCost>,
    running: Option<u16>,
    counted_to: u64,
    total: u64,
}

impl Profile {
    /// The cost of a line that has run.
    pub fn cost(&self, line: u16) -> Option<LineCost> {
        self.costs.get(&line).copied()
    }

    /// The lines that have run, the dearest first.
    pub fn dearest_first(&self) -> Vec<(u16, LineCost)> {
        let mut costs: Vec<_> = self
            .costs
            .iter()
            .map(|(&line, &cost)| (line, cost))
            .collect();
        costs.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.tstates));
        costs
    }

    /// A line's part of all the time, from 0 to 1.
    pub fn share(&self, line: u16) -> f64 {
        self.cost(line).unwrap_or_default().tstates as f64 / self.total.max(1) as f64
    }

    /// Counts the time from `from` to `now`, at which the event happened.
    pub(super) fn count(&mut self, from: u64, now: u64, event: Option<&Event>) {
        // After going back, the line that was running is no longer known.
        if from != self.counted_to {
            self.running = None;
        }
        self.counted_to = now;
        if let Some(line) = self.running {
            self.costs.entry(line).or_default().tstates += now - from;
            self.total += now - from;
        }
        match event {
            Some(&Event::Line(line)) => {
                self.costs.entry(line).or_default().runs += 1;
                self.running = Some(line);
            }
            Some(Event::Input(_) | Event::Stopped(_)) => self.running = None,
            _ => {}
        }
    }
}
