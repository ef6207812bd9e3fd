//! A game of the type-in: its state, and what each answer leads to.

mod computer_turn;
mod placing;
mod player_turn;

use super::dice::Dice;
use super::faults::{Edition, Fault, Faults};
use super::fleet::{self, Grid, SIDE, Ship, Square};
use super::gunner::Gunner;
use super::leftovers::Leftovers;
use super::screen::Screen;
use super::status::{Prompt, Status, Trouble, Unanswerable};
use super::text::lone_character;

/// The squares of a whole fleet.
pub const HITS_TO_WIN: usize = 16;
/// What the listing keeps for sea. It is a block on the author's machine, and not on a ZX81.
const FOREIGN_BLOCK: u8 = 143;
/// The screen row of the top of the player's own grid.
const OWN_GRID_TOP: i32 = 11;

/// The next question, or else how the game ended.
type Next = Result<Prompt, Status>;

/// One run of the listing, from RUN to its report.
#[derive(Clone, Debug)]
pub struct Game {
    faults: Faults,
    first_seed: u16,
    dice: Dice,
    status: Status,
    screen: Screen,
    computer_fleet: Grid<Option<Ship>>,
    player_fleet: Grid<Option<Ship>>,
    player_shots: Grid<bool>,
    player_hits: usize,
    gunner: Gunner,
    ships_placed: usize,
    runs_down: bool,
    /// The code last marked on a grid. A hit on no named ship gets the same again.
    last_mark: u8,
    leftovers: Leftovers,
}

impl Game {
    /// A game at its first question. `seed` is what RAND gives.
    pub fn new(edition: Edition, seed: u16) -> Self {
        Self::start(Faults::of(edition), seed)
    }

    /// The repaired game with some faults put back, to see what they do.
    pub fn with_faults(faults: &[Fault], seed: u16) -> Self {
        Self::start(Faults::only(faults), seed)
    }

    fn start(faults: Faults, seed: u16) -> Self {
        let mut game = Self {
            faults,
            first_seed: seed,
            dice: Dice { seed },
            status: Status::Asks(Prompt::Direction),
            screen: Screen::blank(),
            computer_fleet: Grid::default(),
            player_fleet: Grid::default(),
            player_shots: Grid::default(),
            player_hits: 0,
            gunner: Gunner::default(),
            ships_placed: 0,
            runs_down: false,
            last_mark: 0,
            leftovers: Leftovers::after_set_up(),
        };
        game.draw_grids();
        if game.has(Fault::FleetPlacedTwice) {
            game.place_computer_fleet();
        }
        game.ask_direction();
        game
    }

    /// Answers the question that is being asked, in character codes.
    pub fn answer(&mut self, answer: &[u8]) -> Result<(), Unanswerable> {
        let Status::Asks(prompt) = self.status else {
            return Err(Unanswerable::GameOver);
        };
        let next = match prompt {
            Prompt::Direction => self.take_direction(answer)?,
            Prompt::FirstSquare => self.take_first_square(answer),
            Prompt::Shot => self.take_shot(answer),
            Prompt::HitOrMiss => self.take_hit_or_miss(answer),
            Prompt::ShipKind => self.take_ship_kind(answer),
            Prompt::Again => self.take_again(answer),
        };
        self.status = next.map_or_else(|ending| ending, Status::Asks);
        Ok(())
    }

    /// What it is doing.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The top 22 rows of the screen, in character codes, less trailing spaces.
    pub fn screen(&self) -> Vec<&[u8]> {
        self.screen.rows().collect()
    }

    /// The state of RND.
    pub fn seed(&self) -> u16 {
        self.dice.seed
    }

    /// The computer's ships.
    pub fn computer_fleet(&self) -> &Grid<Option<Ship>> {
        &self.computer_fleet
    }

    /// The player's ships, which only the repaired edition keeps.
    pub fn player_fleet(&self) -> &Grid<Option<Ship>> {
        &self.player_fleet
    }

    /// Where the player has fired.
    pub fn player_shots(&self) -> &Grid<bool> {
        &self.player_shots
    }

    /// The hits that the player has been given.
    pub fn player_hits(&self) -> usize {
        self.player_hits
    }

    /// What the computer knows and plans.
    pub fn gunner(&self) -> &Gunner {
        &self.gunner
    }

    fn has(&self, fault: Fault) -> bool {
        self.faults.has(fault)
    }

    fn draw_grids(&mut self) {
        let gap = if self.has(Fault::CollapsedSpaces) {
            " "
        } else {
            "  "
        };
        let sea = "..........";
        for row in 0..SIDE {
            self.screen
                .print(row, 0, &format!("{row}{sea}{gap}{sea}{row}"));
            self.screen
                .print(OWN_GRID_TOP + row, 0, &format!("{row}{sea}"));
        }
        self.screen
            .print(SIDE, 1, &format!("ABCDEFGHIJ{gap}ABCDEFGHIJ"));
    }

    fn place_computer_fleet(&mut self) {
        let end = fleet::lay_out(&mut self.computer_fleet, &mut self.dice, self.faults);
        self.leftovers.leave('N', end.row + 1);
        self.leftovers.leave('W', end.column + 1);
    }

    fn begin_battle(&mut self) -> Next {
        self.place_computer_fleet();
        let toss = self.dice.roll(2);
        self.leftovers.leave('Z', toss);
        if toss == 1 {
            self.computer_fires()
        } else {
            Ok(self.ask_shot())
        }
    }

    fn miss_mark(&self) -> u8 {
        if self.has(Fault::ForeignCodes) {
            FOREIGN_BLOCK
        } else {
            super::text::GREY
        }
    }

    fn note_mark(&mut self, code: u8) {
        self.last_mark = code;
        self.leftovers.leave('J', code);
    }

    fn mark_own_grid(&mut self, square: Square, code: u8) {
        self.screen
            .put(OWN_GRID_TOP + square.row, square.column + 1, code);
    }

    /// The published reading of a square: the code of its first character, and VAL of its second.
    /// `lines` are where each of the two can fail.
    fn read_unchecked(&mut self, answer: &[u8], lines: [u16; 2]) -> Result<(u8, f64), Status> {
        let letter = *answer.first().ok_or(Trouble::BadSubscript.at(lines[0]))?;
        let digit = answer.get(1).ok_or(Trouble::BadSubscript);
        let row = digit.and_then(|&digit| self.leftovers.value_of(digit, &mut self.dice));
        let row = row.map_err(|trouble| trouble.at(lines[1]))?;
        self.leftovers.leave('C', row);
        Ok((letter, row))
    }

    fn declare_winner(&mut self, words: &str) -> Prompt {
        self.screen.print(16, 14, words);
        let row = if self.has(Fault::WinnerOverwritten) {
            16
        } else {
            18
        };
        self.screen.print(row, 14, "AGAIN? (Y/N)");
        Prompt::Again
    }

    fn take_again(&mut self, answer: &[u8]) -> Next {
        if lone_character(answer) == Some('Y') {
            *self = Self::start(self.faults, self.first_seed);
            return Ok(Prompt::Direction);
        }
        self.screen.print(21, 14, "OK BYE");
        Err(Trouble::Stop.at(4072))
    }
}
