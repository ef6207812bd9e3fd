//! With no display, programs run in the terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{stderr, zx81};

#[test]
fn with_no_arguments_the_published_game_stops_with_b_740_and_offers_its_repair() {
    let mut game = zx81()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut keyboard = game.stdin.take().unwrap();
    let mut screens = BufReader::new(game.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut next_screen = || {
        screens
            .by_ref()
            .take_while(|line| !line.starts_with('└'))
            .collect::<Vec<_>>()
            .join("\n")
    };
    for answer in [
        "1", "A0", "2", "b1", "1", "C2", "2", "D3", "1", "E4", "2", "F5",
    ] {
        assert!(next_screen().contains("ABCDEFGHIJ ABCDEFGHIJ"));
        writeln!(keyboard, "{answer}").unwrap();
    }
    if next_screen().contains("MY TURN") {
        writeln!(keyboard, "M").unwrap();
        assert!(next_screen().contains("YOUR MOVE"));
    }
    writeln!(keyboard, "A1").unwrap();
    assert!(next_screen().contains("│B/740"));
    writeln!(keyboard).unwrap();
    assert!(next_screen().contains("ABCDEFGHIJ  ABCDEFGHIJ"));
    drop(keyboard);
    let ended = game.wait_with_output().unwrap();
    assert!(ended.status.success());
    assert!(
        stderr(&ended).contains("no display") && stderr(&ended).contains("Line 720"),
        "{}",
        stderr(&ended)
    );
}
