//! The two fleets, and how each names its squares.

use super::square::Square;

/// A kind of ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Ship {
    Carrier,
    Battleship,
    Cruiser,
    Submarine,
    Destroyer,
}

impl Ship {
    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        [
            "aircraft carrier",
            "battleship",
            "cruiser",
            "submarine",
            "destroyer",
        ][self as usize]
    }

    /// How many squares it covers.
    pub fn length(self) -> u8 {
        [5, 4, 3, 3, 2][self as usize]
    }
}

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Five ships. A square is a row letter and a column digit.
    Classic,
    /// The listing's six ships. A square is a column letter and a row digit.
    Zx81,
}

impl Rules {
    /// Each side's ships, longest first.
    pub fn fleet(self) -> &'static [Ship] {
        use Ship::*;
        match self {
            Self::Classic => &[Carrier, Battleship, Cruiser, Submarine, Destroyer],
            Self::Zx81 => &[
                Battleship, Cruiser, Cruiser, Destroyer, Destroyer, Destroyer,
            ],
        }
    }

    /// A square's name, such as `B7`.
    pub fn name(self, square: Square) -> String {
        let (letter, digit) = self.in_spoken_order(square.row(), square.column());
        format!("{}{digit}", char::from(b'A' + letter))
    }

    /// The square with a name, in either case and with any spaces.
    pub fn square(self, name: &str) -> Option<Square> {
        let name: String = name.split_whitespace().collect();
        let &[letter, digit] = name.to_ascii_uppercase().as_bytes() else {
            return None;
        };
        let (row, column) =
            self.in_spoken_order(letter.checked_sub(b'A')?, digit.checked_sub(b'0')?);
        Square::new(row, column)
    }

    fn in_spoken_order(self, row: u8, column: u8) -> (u8, u8) {
        match self {
            Self::Classic => (row, column),
            Self::Zx81 => (column, row),
        }
    }
}
