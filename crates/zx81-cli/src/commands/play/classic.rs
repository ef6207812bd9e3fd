//! A game in the terminal: placing the fleet, and taking turns.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use battleships::classic::{Board, Direction, Opponent, Reply, Rules, Ship, Skill, Square};
use rand::Rng;

use super::boards::{LEGEND, drawn};
use crate::console;

fn say(words: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{words}")?)
}

/// Asks until `read` takes the reply, and says what is wrong with each that it does not. None
/// means that the player has left.
fn ask<T>(prompt: &str, mut read: impl FnMut(&str) -> Result<T, String>) -> Result<Option<T>> {
    while let Some(reply) = console::ask(prompt)? {
        let reply = reply.trim().to_lowercase();
        if matches!(&*reply, "q" | "quit" | "exit") {
            break;
        }
        match read(&reply) {
            Ok(taken) => return Ok(Some(taken)),
            Err(complaint) => say(complaint)?,
        }
    }
    Ok(None)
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

pub(super) fn play(rules: Rules, skill: Skill, rng: &mut impl Rng) -> Result<()> {
    let mut enemy = Board::random(rules, rng);
    say(format_args!(
        "BATTLESHIPS\nA square is {}. Q quits.\n{LEGEND}",
        how_to_name_a_square(rules)
    ))?;
    let Some(mut own) = choose_fleet(rules, rng)? else {
        return say("Goodbye.");
    };
    let mut opponent = Opponent::new(rules, skill);
    let mut shots = 0;
    while !own.is_defeated() && !enemy.is_defeated() {
        let afloat: Vec<&str> = enemy.afloat().map(Ship::name).collect();
        say(format_args!(
            "{}\nStill to sink: {}.",
            drawn(rules, &own, &enemy, false),
            afloat.join(", ")
        ))?;
        let shot = ask("Your shot: ", |name| {
            let square = read_square(rules, name)?;
            let name = rules.name(square);
            let reply = enemy
                .fire(square)
                .map_err(|_| format!("You have already fired at {name}. Choose another square."))?;
            Ok(format!("{name}: {}", verdict(reply, "you sunk my")))
        })?;
        let Some(shot) = shot else {
            return say("Goodbye.");
        };
        shots += 1;
        say(shot)?;
        if let Some(square) = opponent.choose(rng).filter(|_| !enemy.is_defeated()) {
            let reply = own.fire(square)?;
            opponent.hear(square, reply);
            say(format_args!(
                "I fire at {}: {}",
                rules.name(square),
                verdict(reply, "I sunk your")
            ))?;
        }
    }
    let winner = if enemy.is_defeated() { "You" } else { "I" };
    say(format_args!(
        "{}\n{winner} win, in {shots} shots.",
        drawn(rules, &own, &enemy, true)
    ))
}

fn verdict(reply: Reply, sinking: &str) -> String {
    match reply {
        Reply::Miss => "miss.".into(),
        Reply::Hit => "hit!".into(),
        Reply::Sunk(ship) => format!("hit, {sinking} {}!", ship.name()),
    }
}

fn choose_fleet(rules: Rules, rng: &mut impl Rng) -> Result<Option<Board>> {
    say("\nPlace each ship with its first square and ACROSS or DOWN, such as B2 ACROSS or b2d.")?;
    say("Or type RANDOM, or just press Enter, for a random layout of the whole fleet.")?;
    let mut board = Board::default();
    for (placed, &ship) in rules.fleet().iter().enumerate() {
        say(drawn(rules, &board, &Board::default(), false))?;
        let prompt = format!("Your {} ({} squares): ", ship.name(), ship.length());
        // A stray Enter must not throw away ships that are already placed.
        let wants_random = ask(&prompt, |reply| match reply {
            "r" | "random" => Ok(true),
            "" if placed == 0 => Ok(true),
            _ => place(rules, &mut board, ship, reply).map(|()| false),
        })?;
        match wants_random {
            Some(false) => {}
            Some(true) => return Ok(Some(Board::random(rules, rng))),
            None => return Ok(None),
        }
    }
    Ok(Some(board))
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
