//! The two boards, as text.

use battleships::classic::Rules;

use crate::console::screen::has_colour;

const BLUE: &str = "34";
const RED: &str = "1;31";
const YELLOW: &str = "1;33";
const GREEN: &str = "32";
const PLAIN: &str = "0";
/// A board, with its labels and the gap after it.
const BOARD_WIDTH: usize = 28;
const SIDE: u8 = 10;

const LEGEND: &str = "o miss   X hit   # sunk   [ ] last shot   HELP explains, Q quits";

#[derive(Clone, Copy)]
pub(super) enum Cell {
    Sea,
    /// By its name.
    Ship(&'static str),
    Miss,
    Hit,
    Sunk,
}

pub(super) struct Sea<'a> {
    pub(super) title: String,
    /// By row and column.
    pub(super) cell: &'a dyn Fn(u8, u8) -> Cell,
    pub(super) last_shot: Option<(u8, u8)>,
}

/// The player's sea beside the computer's.
pub(super) fn drawn(rules: Rules, own: &Sea, enemy: &Sea) -> String {
    let (letters, digits) = ('A'..='J', '0'..='9');
    let (rows, columns) = match rules {
        Rules::Classic => (letters, digits),
        Rules::Zx81 => (digits, letters),
    };
    let heading: String = columns.flat_map(|label| [' ', label]).collect();
    let mut lines = vec![
        format!("  {:<BOARD_WIDTH$}{}", own.title, enemy.title),
        format!(" {heading:<BOARD_WIDTH$}{heading}"),
    ];
    let gap = " ".repeat(BOARD_WIDTH - 2 * usize::from(SIDE + 1));
    for (row, label) in (0..).zip(rows) {
        let line = format!("{label}{}{gap}{label}{}", own.row(row), enemy.row(row));
        lines.push(line.trim_end().into());
    }
    lines.push(format!("{LEGEND}\n"));
    lines.join("\n")
}

impl Sea<'_> {
    fn row(&self, row: u8) -> String {
        let gap_before = |column: u8| match self.last_shot {
            Some(shot) if shot == (row, column) => '[',
            Some(shot) if (shot.0, shot.1 + 1) == (row, column) => ']',
            _ => ' ',
        };
        let mut text = String::new();
        for column in 0..SIDE {
            text.push(gap_before(column));
            text += &painted((self.cell)(row, column));
        }
        text.push(gap_before(SIDE));
        text
    }
}

fn painted(cell: Cell) -> String {
    let (symbol, paint) = match cell {
        Cell::Sea => (".".into(), BLUE),
        Cell::Ship(name) => (name[..1].to_uppercase(), GREEN),
        Cell::Miss => ("o".into(), PLAIN),
        Cell::Hit => ("X".into(), YELLOW),
        Cell::Sunk => ("#".into(), RED),
    };
    if has_colour() {
        format!("\x1B[{paint}m{symbol}\x1B[0m")
    } else {
        symbol
    }
}
