//! What is compared whenever the game waits for an answer, and at its end.

use battleships::type_in::{Edition, Game, Prompt, Status};
use zx81::{Activity, Driver};
use zx81_basic::characters::to_text;
use zx81_basic::system::SEED;

use crate::hunt::HUNTING_LINES;
use crate::variables;

/// With its quotes and the cursor, it fills one row. A longer one makes the editor take rows from
/// the game's screen.
pub const LONGEST_ANSWER: usize = 29;
/// The two below these are the editor's, which the native game lacks.
const COMPARED_ROWS: usize = 22;
const HANGS: &str = "hangs at 1500";
const INPUT_AT: &str = "INPUT at ";

/// Both sides at an INPUT, or at the end.
#[derive(Clone, Debug, Default)]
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
    /// How many variables were compared.
    pub variables: usize,
    /// How many numbers, strings and screen rows were compared.
    pub values: usize,
}

/// What a user sees of one side at a stop.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side {
    /// Such as `INPUT at 710` or `B/740`.
    pub state: String,
    /// The top 22 rows, in character codes.
    pub screen: Vec<Vec<u8>>,
}

/// One thing that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// What it is.
    pub subject: String,
    /// Its value in the machine.
    pub emulated: String,
    /// Its value in the native game.
    pub native: String,
}

impl Stop {
    /// The machine's side is read from its memory.
    pub(crate) fn between(
        edition: Edition,
        driver: &Driver,
        game: &Game,
        number: usize,
        answer: Option<Vec<u8>>,
    ) -> Self {
        let mut stop = Self {
            number,
            answer,
            emulated: Side::emulated(driver),
            native: Side::native(game),
            values: COMPARED_ROWS,
            ..Self::default()
        };
        let mut differ = |subject: String, emulated: String, native: String| {
            stop.mismatches.push(Mismatch {
                subject,
                emulated,
                native,
            });
        };
        let (emulated, native) = (&stop.emulated, &stop.native);
        if emulated.state != native.state {
            differ(
                "the state".into(),
                emulated.state.clone(),
                native.state.clone(),
            );
        }
        for (row, (ours, theirs)) in emulated.screen.iter().zip(&native.screen).enumerate() {
            if ours != theirs {
                differ(format!("screen row {row}"), to_text(ours), to_text(theirs));
            }
        }
        let memory = driver.machine().memory();
        if game.status() != Status::Hangs && memory.word(SEED) != game.seed() {
            differ(
                "RND's seed".into(),
                memory.word(SEED).to_string(),
                game.seed().to_string(),
            );
        }
        variables::compare(edition, memory, game, &mut stop);
        stop
    }
}

impl Side {
    fn emulated(driver: &Driver) -> Self {
        let memory = driver.machine().memory();
        let state = match (driver.activity(), driver.report()) {
            (_, Some(report)) => report.to_string(),
            (Activity::Input, _) => format!("{INPUT_AT}{}", memory.line()),
            _ if HUNTING_LINES.contains(&memory.line()) => HANGS.into(),
            _ => format!("hangs at {}", memory.line()),
        };
        Self::new(state, memory.screen())
    }

    fn native(game: &Game) -> Self {
        let state = match game.status() {
            Status::Asks(prompt) => format!("{INPUT_AT}{}", prompt.line()),
            Status::Stopped { report, line } => format!("{report}/{line}"),
            Status::Hangs => HANGS.into(),
        };
        Self::new(state, game.screen())
    }

    fn new(state: String, rows: Vec<&[u8]>) -> Self {
        let screen = rows
            .into_iter()
            .take(COMPARED_ROWS)
            .map(Vec::from)
            .collect();
        Self { state, screen }
    }
}

/// What a [`Side::state`] means, for someone who has not read the listing.
pub fn state_in_words(state: &str) -> &'static str {
    let line = state
        .strip_prefix(INPUT_AT)
        .and_then(|line| line.parse().ok());
    match (line.and_then(Prompt::on_line), state) {
        (Some(Prompt::Direction), _) => "waiting for a ship's direction",
        (Some(Prompt::FirstSquare), _) => "waiting for a ship's first square",
        (Some(Prompt::Shot), _) => "waiting for the player's shot",
        (Some(Prompt::HitOrMiss), _) => "waiting to hear if the computer's shot hit",
        (Some(Prompt::ShipKind), _) => "waiting to hear which ship was hit",
        (Some(Prompt::Again), _) => "offering a rematch",
        (_, "9/4072") => "finished, with a winner",
        (_, "B/740") => "crashed on a shot with an ordinary letter",
        (_, "3/740") => "crashed on a shot off the board",
        (_, "3/1065") => "crashed when the computer fired off the board",
        (_, "3/715" | "3/6760") => "crashed on an empty answer for a square",
        (_, "3/717" | "3/6762") => "crashed on a square of one character",
        (_, "2/717" | "2/6762") => "crashed on a letter for a row",
        (_, "C/717" | "C/6762") => "crashed on a symbol for a row",
        (_, "2/6710") => "crashed on a letter for a direction",
        (_, "D/6710") => "stopped by STOP for a direction",
        (_, HANGS) => "hung, with the computer hunting for ever",
        _ if line.is_some() => "waiting for an answer",
        _ if state.starts_with("hangs") => "hung",
        _ => "stopped with a report",
    }
}
