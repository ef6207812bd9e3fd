//! What is compared at a stop. The native game's state is put in the listing's terms, and the
//! emulated one is read from the machine's memory.

use battleships::type_in::{Edition, Game, Grid, HITS_TO_WIN, Ship, Square, Status};
use zx81::{Activity, Driver};
use zx81_basic::characters::to_text;
use zx81_basic::system::SEED;
use zx81_basic::{Value, Variable};

const COMPARED_ROWS: usize = 22;
const HUNTING_LINES: std::ops::RangeInclusive<u16> = 1500..=1515;
pub(crate) const HANGS: &str = "hangs at 1500";

/// The listing's chart `L` has this margin round the board, and counts from 1.
const MARGIN: i32 = 3;
const CHART_SIDE: i32 = 16;
const SEA: f64 = 143.0;
const NOT_FIRED_AT: f64 = 46.0;
const CHART_CORNER: f64 = 100.0;

/// What a user sees of one side at a stop.
#[derive(Clone, Debug, PartialEq, Eq)]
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

impl Side {
    pub(crate) fn emulated(driver: &Driver) -> Self {
        let memory = driver.machine().memory();
        let state = match (driver.activity(), driver.report()) {
            (_, Some(report)) => report.to_string(),
            (Activity::Input, _) => format!("INPUT at {}", memory.line()),
            _ if HUNTING_LINES.contains(&memory.line()) => HANGS.into(),
            _ => format!("hangs at {}", memory.line()),
        };
        Self::new(state, memory.screen())
    }

    pub(crate) fn native(game: &Game) -> Self {
        let state = match game.status() {
            Status::Asks(prompt) => format!("INPUT at {}", prompt.line()),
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

/// A variable of the listing, with the value that the native game gives it.
struct Fact {
    name: &'static str,
    meaning: &'static str,
    /// The length of a row, for an array.
    columns: Option<usize>,
    values: Vec<f64>,
}

pub(crate) fn mismatches(
    edition: Edition,
    driver: &Driver,
    game: &Game,
    [emulated, native]: [&Side; 2],
) -> Vec<Mismatch> {
    let mut found = Vec::new();
    let mut compare = |subject: &str, emulated: String, native: String| {
        if emulated != native {
            found.push(Mismatch {
                subject: subject.into(),
                emulated,
                native,
            });
        }
    };
    compare("the state", emulated.state.clone(), native.state.clone());
    for (row, (ours, theirs)) in emulated.screen.iter().zip(&native.screen).enumerate() {
        compare(&format!("screen row {row}"), to_text(ours), to_text(theirs));
    }
    let memory = driver.machine().memory();
    if game.status() != Status::Hangs {
        compare(
            "RND's seed",
            memory.word(SEED).to_string(),
            game.seed().to_string(),
        );
    }
    let variables = memory.variables();
    found.extend(
        facts(edition, game)
            .iter()
            .filter_map(|fact| fact.mismatch(&variables)),
    );
    found
}

impl Fact {
    fn mismatch(&self, variables: &[Variable]) -> Option<Mismatch> {
        let mut namesakes = variables
            .iter()
            .filter(|variable| variable.name == self.name);
        let held = namesakes.find_map(|variable| match (&variable.value, self.columns) {
            (Value::Number(value) | Value::Loop { value, .. }, None) => {
                Some(std::slice::from_ref(value))
            }
            (Value::Numbers(_, values), Some(_)) => Some(&values[..]),
            _ => None,
        });
        let held = held.unwrap_or_default();
        let pair = |place: usize| {
            (
                held.get(place).map(|number| number.to_f64()),
                self.values.get(place).copied(),
            )
        };
        let place =
            (0..held.len().max(self.values.len())).find(|&place| pair(place).0 != pair(place).1)?;
        let subscripts = self
            .columns
            .map(|columns| format!("({},{})", place / columns + 1, place % columns + 1));
        let shown = |value: Option<f64>| value.map_or("missing".into(), |value| value.to_string());
        Some(Mismatch {
            subject: format!(
                "{}{}, {}",
                self.name,
                subscripts.unwrap_or_default(),
                self.meaning
            ),
            emulated: shown(pair(place).0),
            native: shown(pair(place).1),
        })
    }
}

fn facts(edition: Edition, game: &Game) -> Vec<Fact> {
    let number = |name, meaning, value: f64| Fact {
        name,
        meaning,
        columns: None,
        values: vec![value],
    };
    let array = |name, meaning, columns, values| Fact {
        name,
        meaning,
        columns: Some(columns),
        values,
    };
    let gunner = game.gunner();
    let [battleship, cruiser, destroyer] = gunner.wounds;
    let mut facts = vec![
        array(
            "M",
            "the computer's fleet",
            10,
            fleet(game.computer_fleet(), SEA),
        ),
        array(
            "L",
            "the computer's chart",
            CHART_SIDE as usize,
            chart(game),
        ),
        number("HITS", "the player's hits", game.player_hits() as f64),
        number("HATS", "the computer's hits", gunner.hits.len() as f64),
        number("LB", "hits on the battleship", battleship.into()),
        number("LC", "hits on a cruiser", cruiser.into()),
        number("LD", "hits on a destroyer", destroyer.into()),
        number("LZ", "sides tried", gunner.sides_tried.into()),
        number(
            "LZD",
            "the heading",
            gunner.heading.map_or(0, |heading| heading as u8 + 1).into(),
        ),
        number("LY", "tried a third square", gunner.tried_third.into()),
        number("LR", "tried a fourth square", gunner.tried_fourth.into()),
        number("LA", "the computer is lost", gunner.is_lost.into()),
    ];
    if let Some(aim) = gunner.aim.filter(|_| game.status() != Status::Hangs) {
        let [row, column] = chart_subscripts(aim);
        facts.push(number("X", "the computer's row", row));
        facts.push(number("Y", "the computer's column", column));
    }
    if edition == Edition::Repaired {
        let shots = Square::all().map(|square| game.player_shots()[square].into());
        let mut hits: Vec<f64> = gunner
            .hits
            .iter()
            .flat_map(|&hit| chart_subscripts(hit))
            .collect();
        hits.resize(2 * HITS_TO_WIN, 0.0);
        facts.push(array(
            "F",
            "the player's fleet",
            10,
            fleet(game.player_fleet(), 0.0),
        ));
        facts.push(array("S", "the player's shots", 10, shots.collect()));
        facts.push(array("H", "the computer's hits", 2, hits));
    }
    facts
}

fn fleet(ships: &Grid<Option<Ship>>, sea: f64) -> Vec<f64> {
    Square::all()
        .map(|square| ships[square].map_or(sea, |ship| ship.code().into()))
        .collect()
}

fn chart_subscripts(square: Square) -> [f64; 2] {
    [square.row, square.column].map(|place| (place + MARGIN + 1).into())
}

fn chart(game: &Game) -> Vec<f64> {
    let span = || -MARGIN..CHART_SIDE - MARGIN;
    let squares = span().flat_map(|row| span().map(move |column| Square { row, column }));
    let entry = |square: Square| match game.gunner().chart.get(&square) {
        Some(&code) => code.into(),
        None if square.is_on_board() => NOT_FIRED_AT,
        None if square.row.max(square.column) < 0 || square.row.min(square.column) > 9 => {
            CHART_CORNER
        }
        None => 0.0,
    };
    squares.map(entry).collect()
}
