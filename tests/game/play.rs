use battleships::classic::{Board, Rules, Square};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::support::{assert_refused, json_lines, run_in, succeeded};

const FLEET: &str = "a0 across\n B0 A \nc0a\nd0,across\nE0 down\n";

/// Every square, with those of the computer's ships first or last.
fn shots(ships_first: bool) -> String {
    let enemy = Board::random(Rules::Classic, &mut Xoshiro256PlusPlus::seed_from_u64(5));
    let mut squares: Vec<Square> = Square::all().collect();
    squares.sort_by_key(|&square| enemy.ship_at(square).is_some() != ships_first);
    squares
        .into_iter()
        .map(|square| Rules::Classic.name(square) + "\n")
        .collect()
}

fn played(words: &str, input: &str) -> String {
    succeeded(&run_in(".", format!("play --seed 5 {words}").trim(), input))
}

#[test]
fn the_player_wins_a_whole_game() {
    let game = played("", &format!("{FLEET}{}", shots(true)));
    assert!(
        game.contains("you sunk my battleship") && game.contains("You win, in 17 shots.\n"),
        "{game}"
    );
    assert!(game.contains("A A A A A") && !game.contains('\x1B'));
}

#[test]
fn the_computer_wins_a_whole_game() {
    let game = played("", &format!("random\n{}", shots(false)));
    assert_eq!(game.matches("I sunk your").count(), 5);
    assert!(game.contains("\nI win"), "{game}");
}

#[test]
fn mistakes_are_explained_and_cost_no_turn_and_the_end_of_input_quits() {
    let game = played(
        "",
        &format!(
            "a9 across\nk1 down\nb2\na0 across\na3 down\n{}z9\n\n b 7 \nB7\n",
            &FLEET[10..]
        ),
    );
    for complaint in [
        "off the board",
        "not a square",
        "ACROSS or DOWN, such as B2 ACROSS.",
        "cross the aircraft carrier",
        "already fired at B7",
    ] {
        assert!(game.contains(complaint), "{complaint}: {game}");
    }
    assert!(game.matches("I fire at").count() == 1 && game.ends_with("Goodbye.\n"));
}

#[test]
fn the_listings_rules_have_its_fleet_and_its_columns() {
    let game = played("--rules zx81 --opponent easy", "\n");
    assert!(
        game.contains("battleship, cruiser, cruiser, destroyer, destroyer, destroyer")
            && game.contains("  A B C D E F G H I J")
    );
}

#[test]
fn a_simulation_follows_from_its_seed() {
    let figures = played("--simulate 300 --json", "");
    assert_eq!(figures, played("--simulate 300 --json", ""));
    let figures = &json_lines(&figures)[0];
    assert!(
        figures["games"] == 300 && (42.0..46.0).contains(&figures["mean_shots"].as_f64().unwrap()),
        "{figures}"
    );
}

#[test]
fn the_last_shot_is_marked_and_help_costs_no_turn() {
    let game = played("", "random\nhelp\nJ9\n");
    assert!(game.contains("aircraft carrier of 5 squares"), "{game}");
    assert!(
        game.lines()
            .any(|row| row.starts_with('J') && row.ends_with(']')),
        "{game}"
    );
    assert_eq!(game.matches("I fire at").count(), 1);
}

#[test]
fn a_rematch_has_a_new_fleet() {
    let winning_shots: String = shots(true).split_inclusive('\n').take(17).collect();
    let game = played(
        "",
        &format!("{FLEET}{winning_shots}y\n{FLEET}{winning_shots}"),
    );
    assert_eq!(game.matches("Your aircraft carrier (5").count(), 2);
    assert_eq!(game.matches("You win").count(), 1);
}

#[test]
fn the_published_port_crashes_on_a_letter_and_takes_a_function_key() {
    let game = played(
        "battleships",
        &format!("{}m\npi 3\nm\nb3\n", "1\na0\n".repeat(6)),
    );
    for words in ["Your last shot, B3", "Fault in line 720", "report B/740"] {
        assert!(game.contains(words), "{words}: {game}");
    }
}

#[test]
fn the_repaired_port_says_why_it_refuses() {
    let game = played(
        "battleships-repaired",
        "3\n1\nz1\na9\n2\na0\n1\nb0\nscreen\n",
    );
    for words in [
        "1 for down or 2",
        "a letter A to J",
        "off the board",
        "cross another",
        "0 B B B B",
        "│",
        "NO ROOM",
    ] {
        assert!(game.contains(words), "{words}: {game}");
    }
    assert_refused(
        &run_in(".", "play battleships --seed 0", ""),
        &["1 to 65535"],
    );
}
