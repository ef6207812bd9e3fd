//! How likely each square is to hold a ship, given the replies so far.
//!
//! Every way of explaining the hits with ships that do not overlap is counted. Ships that have no
//! part in an explanation are taken to be independent of each other, which keeps it quick.

use super::board::Reply;
use super::rules::{Rules, Ship};
use super::square::{Square, Squares, berths, members};

/// A weight for each square.
pub(super) type Chart = [f64; 100];

#[derive(Clone, Debug)]
struct Suspect {
    ship: Ship,
    is_sunk: bool,
    /// Where it could still be.
    berths: Vec<Squares>,
}

#[derive(Clone, Debug)]
pub(super) struct Odds {
    suspects: Vec<Suspect>,
    hits: Squares,
}

/// The running sums of one count, with an entry for each suspect.
struct Tally {
    /// Its berths that cover a hit, with the weight of the explanations that use each.
    on_hits: Vec<Vec<(Squares, f64)>>,
    /// How many berths it has clear of every hit.
    clear_berths: Vec<f64>,
    /// The weight of the explanations that leave it out.
    unseen: Vec<f64>,
}

impl Odds {
    pub(super) fn new(rules: Rules) -> Self {
        let suspect = |&ship: &Ship| Suspect {
            ship,
            is_sunk: false,
            berths: berths(ship.length()),
        };
        Self {
            suspects: rules.fleet().iter().map(suspect).collect(),
            hits: 0,
        }
    }

    pub(super) fn hear(&mut self, square: Square, reply: Reply) {
        if reply != Reply::Miss {
            self.hits |= square.bit();
        }
        let sunk = self
            .suspects
            .iter()
            .position(|suspect| !suspect.is_sunk && reply == Reply::Sunk(suspect.ship));
        for (place, suspect) in self.suspects.iter_mut().enumerate() {
            let sinks = sunk == Some(place);
            suspect.is_sunk |= sinks;
            suspect.berths.retain(|berth| {
                let (is_struck, is_all_hit) = (berth & square.bit() != 0, berth & !self.hits == 0);
                if sinks {
                    is_struck && is_all_hit
                } else {
                    !is_struck || reply == Reply::Hit && !is_all_hit
                }
            });
        }
    }

    /// Whether some hit is on a ship that still floats.
    pub(super) fn has_wounded(&self) -> bool {
        let sunk = self.suspects.iter().filter(|suspect| suspect.is_sunk);
        self.hits.count_ones() > sunk.map(|suspect| u32::from(suspect.ship.length())).sum()
    }

    /// The length of the shortest ship that still floats.
    pub(super) fn shortest(&self) -> u8 {
        let afloat = self.suspects.iter().filter(|suspect| !suspect.is_sunk);
        afloat
            .map(|suspect| suspect.ship.length())
            .min()
            .unwrap_or(1)
    }

    /// The hits that may be on such a ship.
    pub(super) fn open_hits(&self) -> Squares {
        let sunk = self.suspects.iter().filter(|suspect| suspect.is_sunk);
        let surely_sunk = sunk.map(|suspect| {
            suspect
                .berths
                .iter()
                .fold(self.hits, |common, berth| common & berth)
        });
        surely_sunk.fold(self.hits, |open, sunk| open & !sunk)
    }

    /// The chance of a ship on each square, up to a common factor.
    pub(super) fn chart(&self) -> Chart {
        let is_clear = |berth: &&Squares| *berth & self.hits == 0;
        let on_hits = |suspect: &Suspect| {
            let berths = suspect.berths.iter().filter(|berth| !is_clear(berth));
            berths.map(|&berth| (berth, 0.0)).collect()
        };
        let clear_berths =
            |suspect: &Suspect| suspect.berths.iter().filter(is_clear).count() as f64;
        let mut tally = Tally {
            on_hits: self.suspects.iter().map(on_hits).collect(),
            clear_berths: self.suspects.iter().map(clear_berths).collect(),
            unseen: vec![0.0; self.suspects.len()],
        };
        tally.explain(self.hits, 0, 0);

        let mut chart = [0.0; 100];
        for (place, suspect) in self.suspects.iter().enumerate() {
            let share = tally.unseen[place] / tally.clear_berths[place].max(1.0);
            let clear = suspect
                .berths
                .iter()
                .filter(is_clear)
                .map(|&berth| (berth, share));
            for (berth, weight) in clear.chain(tally.on_hits[place].iter().copied()) {
                members(berth).for_each(|square| chart[square.index()] += weight);
            }
        }
        chart
    }
}

impl Tally {
    /// The number of layouts in which the suspects outside the bit set `placed` cover the hits
    /// that are left, and keep off the squares that are `taken`.
    fn explain(&mut self, hits_left: Squares, taken: Squares, placed: u32) -> f64 {
        let others = (0..self.unseen.len()).filter(|place| placed >> place & 1 == 0);
        let Some(hit) = members(hits_left).next() else {
            let layouts: f64 = others
                .clone()
                .map(|place| self.clear_berths[place])
                .product();
            others.for_each(|place| self.unseen[place] += layouts);
            return layouts;
        };
        let mut total = 0.0;
        for place in others {
            for choice in 0..self.on_hits[place].len() {
                let (berth, _) = self.on_hits[place][choice];
                if berth & hit.bit() != 0 && berth & taken == 0 {
                    let layouts =
                        self.explain(hits_left & !berth, taken | berth, placed | 1 << place);
                    self.on_hits[place][choice].1 += layouts;
                    total += layouts;
                }
            }
        }
        total
    }
}
