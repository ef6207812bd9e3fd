//! Battleships that a liar makes up under the computer's shots. They lie where a listing has
//! special cases that an honest fleet meets about once in a hundred games.

use battleships::type_in::{Edition, Gunner, Ship, Square};

/// Along a ship's own direction: where it starts, where it is first hit, and how long it is. The
/// last is a square short, which sends the computer's aim beyond its own chart.
const CASES: [(i32, i32, usize); 6] = [
    (0, 2, 4),
    (0, 3, 4),
    (1, 3, 4),
    (0, 1, 4),
    (6, 6, 4),
    (6, 8, 3),
];
/// A game ends after this many battleships.
const CASES_IN_A_GAME: usize = 4;

#[derive(Clone)]
pub(crate) struct Phantoms {
    edition: Edition,
    /// Each case comes twice, down and across.
    next_case: usize,
    squares: Vec<Square>,
}

impl Phantoms {
    /// Those of successive games take the cases in turn.
    pub(crate) fn of_game(edition: Edition, number: usize) -> Self {
        Self {
            edition,
            next_case: number * CASES_IN_A_GAME,
            squares: Vec::new(),
        }
    }

    /// Whether the computer's latest shot hit one, which may be made up for it.
    pub(crate) fn are_hit(&mut self, gunner: &Gunner) -> bool {
        match self.edition {
            // Its computer cannot follow a ship, so whatever it tries next is a hit.
            Edition::Published => gunner.wounds != [0; 3] || is_half_hemmed_in(gunner),
            Edition::Repaired => self.are_hit_at_an_edge(gunner),
        }
    }

    fn are_hit_at_an_edge(&mut self, gunner: &Gunner) -> bool {
        let aim = gunner.aim.unwrap_or_default();
        let (start, first_hit, length) = CASES[self.next_case / 2 % CASES.len()];
        let runs_down = self.next_case.is_multiple_of(2);
        let (along, bow) = if runs_down {
            (aim.row, Square { row: start, ..aim })
        } else {
            (
                aim.column,
                Square {
                    column: start,
                    ..aim
                },
            )
        };
        let ship = bow.run(Ship::Battleship, runs_down);
        let has_room = ship.clone().all(|part| !gunner.chart.contains_key(&part));
        if gunner.wounds == [0; 3] && along == first_hit && has_room {
            self.squares.extend(ship.take(length));
            self.next_case += 1;
        }
        self.squares.contains(&aim)
    }
}

/// Line 1800 weighs the two squares above a first hit and the two below. Each of them matters when
/// one of each pair is closed.
fn is_half_hemmed_in(gunner: &Gunner) -> bool {
    let is_open = |down: i32| {
        let square = gunner.aim.unwrap_or_default().moved(down, 0);
        square.is_on_board() && !gunner.chart.contains_key(&square)
    };
    is_open(-2) != is_open(-1) && is_open(1) != is_open(2)
}
