//! The two boards, as text.

use battleships::classic::{Board, Rules, Ship, Square};

use crate::console::screen::has_colour;

const BLUE: &str = "34";
const RED: &str = "1;31";
const YELLOW: &str = "1;33";
const GREEN: &str = "32";
const PLAIN: &str = "0";
const GAP: &str = "     ";

pub(super) const LEGEND: &str = "o miss   X hit   # sunk";

/// The player's sea beside the computer's, whose ships show only if `reveals`.
pub(super) fn drawn(rules: Rules, own: &Board, enemy: &Board, reveals: bool) -> String {
    let (letters, digits) = ('A'..='J', '0'..='9');
    let (rows, columns) = match rules {
        Rules::Classic => (letters, digits),
        Rules::Zx81 => (digits, letters),
    };
    let heading: String = columns.flat_map(|label| [' ', label]).collect();
    let mut lines = vec![
        format!("\n  {:<19}{GAP}  Your shots", "Your fleet"),
        format!(" {heading}{GAP} {heading}"),
    ];
    let colour = has_colour();
    for (row, label) in (0..).zip(rows) {
        let cells = |board: &Board, shows_ships: bool| -> String {
            let squares = Square::all().filter(|square| square.row() == row);
            squares
                .map(|square| painted(cell(board, square, shows_ships), colour))
                .collect()
        };
        lines.push(format!(
            "{label}{}{GAP}{label}{}",
            cells(own, true),
            cells(enemy, reveals)
        ));
    }
    lines.join("\n") + "\n"
}

fn cell(board: &Board, square: Square, shows_ships: bool) -> (char, &'static str) {
    match (board.ship_at(square), board.was_fired_at(square)) {
        (Some(_), true) if board.is_sunk_at(square) => ('#', RED),
        (Some(_), true) => ('X', YELLOW),
        (None, true) => ('o', PLAIN),
        (Some(ship), false) if shows_ships => (initial(ship), GREEN),
        _ => ('.', BLUE),
    }
}

fn initial(ship: Ship) -> char {
    ship.name()
        .chars()
        .next()
        .unwrap_or('?')
        .to_ascii_uppercase()
}

fn painted((symbol, paint): (char, &str), colour: bool) -> String {
    if colour {
        format!(" \x1B[{paint}m{symbol}\x1B[0m")
    } else {
        format!(" {symbol}")
    }
}
