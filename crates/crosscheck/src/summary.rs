//! The totals of many games, in memory that does not grow with their number.

use std::collections::BTreeMap;

use crate::GameRecord;

/// What some games came to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// Games played.
    pub games: usize,
    /// Stops compared.
    pub stops: usize,
    /// Games in which the sides differed.
    pub differences: usize,
    /// How many of the other games ended in each way, such as `B/740`.
    pub outcomes: BTreeMap<String, usize>,
    /// The rounds that the player won, and that the computer won.
    pub wins: [usize; 2],
    /// The game with the lowest seed that differed.
    pub first_difference: Option<GameRecord>,
}

impl From<GameRecord> for Summary {
    fn from(record: GameRecord) -> Self {
        let differs = !record.last_stop.mismatches.is_empty();
        let outcome = (!differs).then(|| (record.last_stop.native.state.clone(), 1));
        Self {
            games: 1,
            stops: record.last_stop.number,
            differences: differs.into(),
            outcomes: outcome.into_iter().collect(),
            wins: record.wins,
            first_difference: differs.then_some(record),
        }
    }
}

impl Summary {
    /// Both together.
    pub fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.stops += other.stops;
        self.differences += other.differences;
        self.wins = [0, 1].map(|side| self.wins[side] + other.wins[side]);
        for (outcome, count) in other.outcomes {
            *self.outcomes.entry(outcome).or_default() += count;
        }
        let differing = self
            .first_difference
            .into_iter()
            .chain(other.first_difference);
        self.first_difference = differing.min_by_key(|record| record.seed);
        self
    }
}
