//! Squares, ships, and how the computer lays out its fleet.

use std::ops::{Index, IndexMut};

use super::dice::Dice;
use super::faults::{Fault, Faults};
use super::text::{self, LETTER_A, ZERO};

pub(super) const SIDE: i32 = 10;

/// A place, counted from 0. The published computer aims beyond the board too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    /// From the top.
    pub row: i32,
    /// From the left.
    pub column: i32,
}

impl Square {
    /// The squares of the board, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| Self { row, column }))
    }

    /// Whether it is one of those.
    pub fn is_on_board(self) -> bool {
        (0..SIDE).contains(&self.row) && (0..SIDE).contains(&self.column)
    }

    /// The square so many rows down and columns right.
    pub fn moved(self, down: i32, right: i32) -> Self {
        Self {
            row: self.row + down,
            column: self.column + right,
        }
    }

    /// A column letter and a row digit, and nothing else.
    pub(super) fn read(answer: &[u8]) -> Option<Self> {
        let &[letter, digit] = answer else {
            return None;
        };
        let square = Self {
            row: i32::from(digit) - i32::from(ZERO),
            column: i32::from(letter) - i32::from(LETTER_A),
        };
        square.is_on_board().then_some(square)
    }

    /// The squares of a ship that starts here.
    pub fn run(self, ship: Ship, runs_down: bool) -> impl Iterator<Item = Self> + Clone {
        let down = i32::from(runs_down);
        (0..ship.length()).map(move |step| self.moved(step * down, step * (1 - down)))
    }
}

/// Something for each square of the board. Indexing panics off the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T>([[T; SIDE as usize]; SIDE as usize]);

impl<T> Index<Square> for Grid<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.0[square.row as usize][square.column as usize]
    }
}

impl<T> IndexMut<Square> for Grid<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.row as usize][square.column as usize]
    }
}

/// A kind of ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ship {
    /// Four squares.
    Battleship,
    /// Three.
    Cruiser,
    /// Two.
    Destroyer,
}

impl Ship {
    pub(super) const KINDS: [Self; 3] = [Self::Battleship, Self::Cruiser, Self::Destroyer];

    /// Each side's ships, in the order in which they are placed.
    pub const FLEET: [Self; 6] = {
        use Ship::*;
        [
            Battleship, Cruiser, Cruiser, Destroyer, Destroyer, Destroyer,
        ]
    };

    /// How many squares it covers.
    pub fn length(self) -> i32 {
        4 - self as i32
    }

    /// The character code of its initial.
    pub fn code(self) -> u8 {
        text::LETTER_A + 1 + self as u8
    }

    pub(super) fn title(self) -> &'static str {
        ["BATTLESHIP (4)", "CRUISER (3)", "DESTROYER (2)"][self as usize]
    }
}

/// Adds the computer's fleet to `sea`, and returns the square after its last ship.
pub(super) fn lay_out(sea: &mut Grid<Option<Ship>>, dice: &mut Dice, faults: Faults) -> Square {
    let mut square = Square::default();
    for ship in Ship::FLEET {
        let runs_down;
        (square, runs_down) = loop {
            let (start, runs_down) = draw_start(ship, dice, faults);
            // The battleship comes first, so the listing never looks under it.
            let is_clear = start.run(ship, runs_down).all(|part| sea[part].is_none());
            if is_clear || ship == Ship::Battleship {
                break (start, runs_down);
            }
        };
        for _ in 0..ship.length() {
            sea[square] = Some(ship);
            match runs_down {
                true if faults.has(Fault::DownwardShipsJump) => {
                    square.row = (square.column + 1).min(SIDE - 1);
                }
                true => square.row += 1,
                false => square.column += 1,
            }
        }
    }
    square
}

fn draw_start(ship: Ship, dice: &mut Dice, faults: Faults) -> (Square, bool) {
    let starts = SIDE + 1 - ship.length() - i32::from(faults.has(Fault::ShipsKeptFromEdge));
    let redraws = faults.has(Fault::ColumnAlwaysRedrawn);
    let runs_down = dice.roll(2) == 0;
    let mut start = Square::default();
    if runs_down {
        start.row = dice.roll(starts);
    }
    if runs_down || redraws {
        start.column = dice.roll(SIDE);
    }
    if !runs_down {
        start.row = dice.roll(SIDE);
    }
    if !runs_down || redraws {
        start.column = dice.roll(starts);
    }
    (start, runs_down)
}
