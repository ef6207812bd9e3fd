//! The player places six ships.

use super::{Game, Next};
use crate::type_in::status::Trouble;
use crate::type_in::text::{self, STOP, lone_character};
use crate::type_in::{Fault, Prompt, Ship, Square, Unanswerable};

/// The row, column and width of each line of the prompts.
const PROMPT_LINES: [(i32, i32, usize); 5] = [
    (14, 17, 5),
    (15, 15, 9),
    (16, 15, 9),
    (17, 18, 3),
    (18, 13, 14),
];
const NO_ROOM: &str = "NO ROOM THERE";
const ASCII_A: u8 = 65;

impl Game {
    fn ship_to_place(&self) -> Ship {
        Ship::FLEET[self.ships_placed]
    }

    fn print_prompt(&mut self, lines: &[&str]) {
        for ((row, column, _), words) in PROMPT_LINES.into_iter().zip(lines) {
            self.screen.print(row, column, words);
        }
    }

    fn clear_prompt(&mut self) {
        for (row, column, width) in PROMPT_LINES {
            let width = if self.has(Fault::CollapsedSpaces) {
                1
            } else {
                width
            };
            self.screen.print(row, column, &" ".repeat(width));
        }
        self.screen.print(20, 13, &" ".repeat(NO_ROOM.len()));
    }

    pub(super) fn ask_direction(&mut self) -> Prompt {
        let ship = self.ship_to_place();
        self.note_mark(ASCII_A + 1 + ship as u8);
        self.leftovers.leave('X', ship.length());
        let lines = ["INPUT", "1 FOR N/S", "2 FOR E/W", "FOR", ship.title()];
        self.print_prompt(
            &lines[..if self.has(Fault::PromptsMissing) {
                3
            } else {
                5
            }],
        );
        Prompt::Direction
    }

    pub(super) fn take_direction(&mut self, answer: &[u8]) -> Result<Next, Unanswerable> {
        let direction = if self.has(Fault::AnswersUnchecked) {
            match self.read_number(answer)? {
                Ok(number) => Some(number),
                Err(trouble) => return Ok(Err(trouble.at(Prompt::Direction.line()))),
            }
        } else {
            lone_character(answer)
                .and_then(|digit| digit.to_digit(10))
                .map(f64::from)
        };
        let Some(direction) = direction.filter(|number| (1.0..=2.0).contains(number)) else {
            return Ok(Ok(Prompt::Direction));
        };
        self.runs_down = direction == 1.0;
        let square = if self.has(Fault::CollapsedSpaces) {
            " SQUARE "
        } else {
            " SQUARE  "
        };
        self.print_prompt(&[
            "ENTER",
            "STARTING ",
            square,
            "FOR",
            self.ship_to_place().title(),
        ]);
        Ok(Ok(Prompt::FirstSquare))
    }

    fn read_number(&mut self, answer: &[u8]) -> Result<Result<f64, Trouble>, Unanswerable> {
        let spelled: Option<String> = answer.iter().map(|&code| text::character(code)).collect();
        let is_numeral = |text: &&str| text.chars().all(|c| c.is_ascii_digit() || ".-".contains(c));
        match answer {
            [STOP] => Ok(Err(Trouble::Break)),
            &[name] if lone_character(answer).is_some_and(char::is_alphabetic) => {
                Ok(self.leftovers.value_of(name, &mut self.dice))
            }
            _ => {
                let number = spelled
                    .as_deref()
                    .filter(is_numeral)
                    .and_then(|text| text.parse().ok());
                number.map(Ok).ok_or(Unanswerable::Expression)
            }
        }
    }

    pub(super) fn take_first_square(&mut self, answer: &[u8]) -> Next {
        if self.has(Fault::AnswersUnchecked) {
            let (letter, _) = self.read_unchecked(answer, [6760, 6762])?;
            self.leftovers
                .leave('D', i32::from(letter) - i32::from(ASCII_A));
        }
        if !self.has(Fault::PlayerShipsIgnored) {
            let Some(start) = Square::read(answer) else {
                return Ok(Prompt::FirstSquare);
            };
            if !self.place_ship(start) {
                self.clear_prompt();
                self.screen.print(20, 13, NO_ROOM);
                return Ok(self.ask_direction());
            }
        }
        self.clear_prompt();
        self.ships_placed += 1;
        if self.ships_placed < Ship::FLEET.len() {
            Ok(self.ask_direction())
        } else {
            self.begin_battle()
        }
    }

    /// Returns whether there was room.
    fn place_ship(&mut self, start: Square) -> bool {
        let ship = self.ship_to_place();
        let parts = start.run(ship, self.runs_down);
        let has_room = parts
            .clone()
            .all(|part| part.is_on_board() && self.player_fleet[part].is_none());
        for part in parts.filter(|_| has_room) {
            self.player_fleet[part] = Some(ship);
            self.mark_own_grid(part, ship.code());
        }
        has_room
    }
}
