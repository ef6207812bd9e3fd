//! With no display, programs run in the terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{assert_refused, folder_with, names_in, run_in, stderr, succeeded, zx81};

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

#[test]
fn a_typed_program_that_loops_is_stopped_and_kept() {
    let folder = folder_with(&[]);
    let typed = "10 GOTO 10\nRUN\nRUN\nLIST\n";
    let screens = succeeded(&run_in(&folder, "run --seconds 5", typed));
    assert_eq!(screens.matches("│D/").count(), 2, "{screens}");
    assert!(screens.contains("GOTO 10"));
    assert!(names_in(folder.path()).is_empty());
}

#[test]
fn where_machine_code_never_stops_the_typed_lines_go_to_a_file() {
    let folder = folder_with(&[]);
    let lines = "1 REM \\{24}\\{254}\n2 RAND USR 16514\n";
    let ended = run_in(&folder, "run --seconds 5", &format!("{lines}RUN\n"));
    assert_refused(&ended, &["does not stop at BREAK", "typed.bas"]);
    assert_eq!(
        std::fs::read_to_string(folder.path().join("typed.bas")).unwrap(),
        lines
    );
}
