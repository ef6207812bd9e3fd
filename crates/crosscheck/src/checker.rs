//! One game on both sides.

use std::ops::RangeInclusive;

use battleships::type_in::{Edition, Game, HITS_TO_WIN, Prompt, Status, Unanswerable};
use rayon::prelude::*;
use zx81::{CLOCK_RATE, Driver, Event, Hardware, Machine, Ram, Rom, Start, TooBigForRam};
use zx81_basic::{Image, ImageError};
use zx81_tape::Recording;

use crate::facts::{Mismatch, Side, mismatches};
use crate::{Player, Summary};

/// The longest that the listing thinks is the hunt for the last open square, at about eight draws
/// a second. No seed takes this long, so a machine that does has hung.
const LONGEST_THOUGHT: u64 = 300 * CLOCK_RATE;

/// Why games cannot be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetUpError {
    /// RAND can be given a seed only on a known ROM.
    #[error(
        "RAND cannot be seeded on an unknown ROM; use the built-in firmware or one of Sinclair's three editions"
    )]
    UnknownRom,
    /// The program does not fit.
    #[error(transparent)]
    TooBig(#[from] TooBigForRam),
    /// The program is damaged.
    #[error(transparent)]
    Damaged(#[from] ImageError),
}

/// Both sides at an INPUT, or at the end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stop {
    /// Its place in the game, from 1.
    pub number: usize,
    /// The answer that led here, in character codes.
    pub answer: Option<Vec<u8>>,
    /// The machine.
    pub emulated: Side,
    /// The native game.
    pub native: Side,
    /// What differs.
    pub mismatches: Vec<Mismatch>,
}

/// How a game went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameRecord {
    /// What RAND gave.
    pub seed: u16,
    /// The first stop that differs, or else the last.
    pub last_stop: Stop,
    /// The rounds that the player won, and that the computer won.
    pub wins: [usize; 2],
    /// Why the native game did not take an answer.
    pub refusal: Option<Unanswerable>,
}

/// A machine that has booted and loaded once, and is forked for each game.
pub struct Checker {
    edition: Edition,
    started: Driver,
}

impl Checker {
    /// `program` runs on the emulated side in place of the edition's own.
    pub fn new(edition: Edition, rom: Rom, program: Option<Image>) -> Result<Self, SetUpError> {
        if !rom.is_known() {
            return Err(SetUpError::UnknownRom);
        }
        let built_in = match edition {
            Edition::Published => &zx81_programs::BATTLESHIPS,
            Edition::Repaired => &zx81_programs::BATTLESHIPS_REPAIRED,
        };
        let image = program.map_or_else(|| Image::parse(built_in.tape), Ok)?;
        let mut hardware = Hardware::default();
        hardware.ram = Ram::for_image(&image);
        let mut started = Driver::new(Machine::new(rom, hardware));
        started.machine_mut().set_drawing(false);
        started.launch(
            vec![Recording::named(built_in.name, &image)],
            0,
            Start::Auto,
        )?;
        while started
            .run_until(LONGEST_THOUGHT)
            .is_some_and(|event| event != Event::Started)
        {}
        Ok(Self { edition, started })
    }

    /// Plays one game until it ends, differs or runs out of answers. `answer` is shown each stop
    /// that asks for one.
    pub fn play(
        &self,
        seed: u16,
        mut answer: impl FnMut(&Game, &Stop) -> Option<Vec<u8>>,
    ) -> GameRecord {
        let mut driver = self.started.clone();
        driver.set_seed(seed);
        let mut game = Game::new(self.edition, seed);
        let last_stop = self.next_stop(&mut driver, &game, 1, None);
        let mut record = GameRecord {
            seed,
            last_stop,
            wins: [0; 2],
            refusal: None,
        };
        while record.last_stop.mismatches.is_empty() && matches!(game.status(), Status::Asks(_)) {
            let Some(codes) = answer(&game, &record.last_stop) else {
                break;
            };
            record.refusal = game.answer(&codes).err();
            if record.refusal.is_some() {
                break;
            }
            driver.enter_line(codes.clone());
            record.last_stop =
                self.next_stop(&mut driver, &game, record.last_stop.number + 1, Some(codes));
            if game.status() == Status::Asks(Prompt::Again) {
                record.wins[usize::from(game.player_hits() < HITS_TO_WIN)] += 1;
            }
        }
        record
    }

    /// Plays each seed with its own [`Player`], on all cores, and calls `tick` after each game.
    pub fn play_scripted(&self, seeds: RangeInclusive<u16>, tick: impl Fn() + Sync) -> Summary {
        let play = |seed: u16| {
            let mut player = Player::new(self.edition, seed);
            let record = self.play(seed, |game, _| player.answer(game));
            tick();
            Summary::from(record)
        };
        // Games differ a hundredfold in length, so they are handed out one at a time.
        seeds
            .par_bridge()
            .map(play)
            .reduce(Summary::default, Summary::merged)
    }

    fn next_stop(
        &self,
        driver: &mut Driver,
        game: &Game,
        number: usize,
        answer: Option<Vec<u8>>,
    ) -> Stop {
        let deadline = driver.machine().now() + LONGEST_THOUGHT;
        while !matches!(
            driver.run_until(deadline),
            None | Some(Event::Input(_) | Event::Stopped(_))
        ) {}
        let (emulated, native) = (Side::emulated(driver), Side::native(game));
        let mismatches = mismatches(self.edition, driver, game, [&emulated, &native]);
        Stop {
            number,
            answer,
            emulated,
            native,
            mismatches,
        }
    }
}
