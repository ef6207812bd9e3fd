//! The classic game in the terminal: placing the fleet, and taking turns.

use anyhow::Result;
use battleships::classic::{Board, Direction, Opponent, Reply, Rules, Ship, Skill, Square};
use rand::Rng;

use super::boards::{Cell, Sea, drawn};
use super::terminal::Terminal;

const HOW_TO_PLACE: &str = "\
Place each ship with its first square and ACROSS or DOWN, such as B2 ACROSS or b2d.
Or type RANDOM, or just press Enter, for a random layout of the whole fleet.";

/// One side's board, and the latest shot at it.
#[derive(Default)]
struct Fleet {
    board: Board,
    last_shot: Option<Square>,
}

impl From<Board> for Fleet {
    fn from(board: Board) -> Self {
        Self {
            board,
            last_shot: None,
        }
    }
}

pub(super) fn play(
    terminal: &mut Terminal,
    rules: Rules,
    skill: Skill,
    rng: &mut impl Rng,
) -> Result<()> {
    terminal.help = help(rules);
    while play_round(terminal, rules, skill, rng)? {
        let wants_more = terminal.ask("Play again? (Y/N) ", |reply| {
            Ok(matches!(reply, "y" | "yes"))
        })?;
        if wants_more != Some(true) {
            break;
        }
    }
    Ok(())
}

fn help(rules: Rules) -> String {
    let ship = |ship: &Ship| format!("  {} of {} squares", ship.name(), ship.length());
    let fleet: Vec<String> = rules.fleet().iter().map(ship).collect();
    format!(
        "Sink the computer's fleet before it sinks yours. Each side has these ships:\n\n{}\n\n\
         A square is {}.\n{HOW_TO_PLACE}\n\n\
         You then take turns to fire at a square. The program works out every reply.\n\
         Q quits at any prompt.",
        fleet.join("\n"),
        how_to_name_a_square(rules),
    )
}

/// Returns whether it was played to the end.
fn play_round(
    terminal: &mut Terminal,
    rules: Rules,
    skill: Skill,
    rng: &mut impl Rng,
) -> Result<bool> {
    let mut enemy = Fleet::from(Board::random(rules, rng));
    let Some(mut own) = choose_fleet(terminal, rules, rng)?.map(Fleet::from) else {
        return Ok(false);
    };
    let mut opponent = Opponent::new(rules, skill);
    let (mut shots, mut news) = (0, String::new());
    while !own.board.is_defeated() && !enemy.board.is_defeated() {
        let afloat: Vec<&str> = enemy.board.afloat().map(Ship::name).collect();
        let boards = picture(rules, &own, &enemy);
        terminal.draw(format!(
            "{boards}\n{news}Still to sink: {}.",
            afloat.join(", ")
        ))?;
        let shot = terminal.ask("Your shot: ", |name| {
            let square = read_square(rules, name)?;
            let name = rules.name(square);
            let reply = (enemy.board.fire(square))
                .map_err(|_| format!("You have already fired at {name}. Choose another square."))?;
            Ok((square, reply))
        })?;
        let Some((square, reply)) = shot else {
            return Ok(false);
        };
        shots += 1;
        enemy.last_shot = Some(square);
        news = format!(
            "{}: {}\n",
            rules.name(square),
            verdict(reply, "you sunk my")
        );
        if let Some(square) = opponent.choose(rng).filter(|_| !enemy.board.is_defeated()) {
            let reply = own.board.fire(square)?;
            opponent.hear(square, reply);
            own.last_shot = Some(square);
            news += &format!(
                "I fire at {}: {}\n",
                rules.name(square),
                verdict(reply, "I sunk your")
            );
        }
    }
    let winner = if enemy.board.is_defeated() {
        "You"
    } else {
        "I"
    };
    let boards = picture(rules, &own, &enemy);
    terminal.draw(format!("{boards}\n{news}{winner} win, in {shots} shots."))?;
    Ok(true)
}

/// The computer's ships show once it has won.
fn picture(rules: Rules, own: &Fleet, enemy: &Fleet) -> String {
    let place = |fleet: &Fleet| {
        fleet
            .last_shot
            .map(|square| (square.row(), square.column()))
    };
    let own_sea = Sea {
        title: "Your fleet".into(),
        cell: &|row, column| cell(&own.board, Square::new(row, column), true),
        last_shot: place(own),
    };
    let enemy_sea = Sea {
        title: "Your shots".into(),
        cell: &|row, column| {
            cell(
                &enemy.board,
                Square::new(row, column),
                own.board.is_defeated(),
            )
        },
        last_shot: place(enemy),
    };
    drawn(rules, &own_sea, &enemy_sea)
}

fn cell(board: &Board, square: Option<Square>, shows_ships: bool) -> Cell {
    let Some(square) = square else {
        return Cell::Sea;
    };
    match (board.ship_at(square), board.was_fired_at(square)) {
        (Some(_), true) if board.is_sunk_at(square) => Cell::Sunk,
        (Some(_), true) => Cell::Hit,
        (None, true) => Cell::Miss,
        (Some(ship), false) if shows_ships => Cell::Ship(ship.name()),
        _ => Cell::Sea,
    }
}

fn how_to_name_a_square(rules: Rules) -> &'static str {
    match rules {
        Rules::Classic => "a row letter A to J and a column digit 0 to 9, such as B7",
        Rules::Zx81 => "a column letter A to J and a row digit 0 to 9, such as B7",
    }
}

fn read_square(rules: Rules, name: &str) -> Result<Square, String> {
    rules.square(name).ok_or_else(|| {
        format!(
            "That is not a square. Give {}.",
            how_to_name_a_square(rules)
        )
    })
}

fn verdict(reply: Reply, sinking: &str) -> String {
    match reply {
        Reply::Miss => "miss.".into(),
        Reply::Hit => "hit!".into(),
        Reply::Sunk(ship) => format!("hit, {sinking} {}!", ship.name()),
    }
}

fn choose_fleet(
    terminal: &mut Terminal,
    rules: Rules,
    rng: &mut impl Rng,
) -> Result<Option<Board>> {
    let mut own = Fleet::default();
    for (placed, &ship) in rules.fleet().iter().enumerate() {
        let boards = picture(rules, &own, &Fleet::default());
        terminal.draw(format!(
            "{boards}\nA square is {}.\n{HOW_TO_PLACE}",
            how_to_name_a_square(rules)
        ))?;
        let prompt = format!("Your {} ({} squares): ", ship.name(), ship.length());
        // A stray Enter must not throw away ships that are already placed.
        let wants_random = terminal.ask(&prompt, |reply| match reply {
            "r" | "random" => Ok(true),
            "" if placed == 0 => Ok(true),
            _ => place(rules, &mut own.board, ship, reply).map(|()| false),
        })?;
        match wants_random {
            Some(false) => {}
            Some(true) => return Ok(Some(Board::random(rules, rng))),
            None => return Ok(None),
        }
    }
    Ok(Some(own.board))
}

fn place(rules: Rules, board: &mut Board, ship: Ship, reply: &str) -> Result<(), String> {
    let mut typed = reply.chars().filter(|&c| !c.is_whitespace() && c != ',');
    let start = read_square(rules, &typed.by_ref().take(2).collect::<String>())?;
    let direction = match &*typed.collect::<String>() {
        "a" | "across" | "h" | "horizontal" | "r" | "right" => Direction::Across,
        "d" | "down" | "v" | "vertical" => Direction::Down,
        _ => {
            return Err("Give the first square and then ACROSS or DOWN, such as B2 ACROSS.".into());
        }
    };
    board
        .place(ship, start, direction)
        .map_err(|no_room| format!("The {} cannot go there: {no_room}.", ship.name()))
}
