//! The player fires.

use super::{Game, HITS_TO_WIN, Next};
use crate::type_in::fleet::SIDE;
use crate::type_in::status::Trouble;
use crate::type_in::text::LETTER_A;
use crate::type_in::{Fault, Prompt, Ship, Square, Status};

const BEFORE_ASCII_A: u8 = 64;

impl Game {
    pub(super) fn ask_shot(&mut self) -> Prompt {
        let words = if self.has(Fault::CollapsedSpaces) {
            "YOUR MOVE"
        } else {
            "YOUR MOVE "
        };
        self.screen.print(14, 14, words);
        Prompt::Shot
    }

    pub(super) fn take_shot(&mut self, answer: &[u8]) -> Next {
        let counts_repeats = self.has(Fault::RepeatedHitsCount);
        let square = self.read_shot(answer)?;
        let Some(square) = square.filter(|&square| counts_repeats || !self.player_shots[square])
        else {
            return Ok(Prompt::Shot);
        };
        self.player_shots[square] = true;
        let ship = self.computer_fleet[square];
        self.player_hits += usize::from(ship.is_some());
        let mark = ship.map_or(self.miss_mark(), Ship::code);
        self.screen.put(square.row, square.column + 1, mark);
        // Line 772 takes 100 from the code of a miss.
        self.note_mark(mark % 100);
        if self.player_hits == HITS_TO_WIN {
            Ok(self.declare_winner("YOU WON"))
        } else {
            self.computer_fires()
        }
    }

    /// None is an answer that is asked for again.
    fn read_shot(&mut self, answer: &[u8]) -> Result<Option<Square>, Status> {
        let (letter, row) = if self.has(Fault::AnswersUnchecked) {
            self.read_unchecked(answer, [715, 717])?
        } else {
            let Some(square) = Square::read(answer) else {
                return Ok(None);
            };
            (answer[0], square.row.into())
        };
        let before_a = if self.has(Fault::AsciiColumns) {
            BEFORE_ASCII_A
        } else {
            LETTER_A - 1
        };
        let column = f64::from(letter) - f64::from(before_a);
        for (name, value) in [('D', column), ('W', column), ('N', row + 1.0)] {
            self.leftovers.leave(name, value);
        }
        Ok(Some(Square {
            row: place_of_subscript(row + 1.0)?,
            column: place_of_subscript(column)?,
        }))
    }
}

fn place_of_subscript(subscript: f64) -> Result<i32, Status> {
    match subscript.round() as i32 {
        ..=-1 => Err(Trouble::NegativeNumber.at(740)),
        whole @ 1..=SIDE => Ok(whole - 1),
        _ => Err(Trouble::BadSubscript.at(740)),
    }
}
