use super::{CONTROL, User};
use crate::window::app::Motion;
use crate::window::input::{HostKey, Input};

fn variables(user: &User) -> Vec<String> {
    let rows = user
        .app
        .inspector
        .variable_rows(user.app.session.driver.machine().memory(), 50);
    rows.into_iter().flatten().map(|cell| cell.text).collect()
}

fn step(user: &mut User) -> Motion {
    user.function(10);
    user.wait_for(|app| app.is_paused());
    user.app.motion
}

#[test]
fn every_kind_of_variable_is_shown_with_its_value() {
    let listing = "1 LET TOTAL=1.5\n2 LET A$=\"HI\"\n3 DIM B(2,2)\n4 LET B(2,1)=7\n5 DIM C$(2,1)\n6 FOR I=9 TO 1 STEP -2";
    let mut user = User::running(listing, &[]);
    user.settle();
    let shown = [
        "A$=\"HI\"",
        "I=9 (TO 1 STEP -2)",
        "TOTAL=1.5",
        "B(2,2)",
        " 0 0",
        " 7 0",
        "C$(2,1) = \" \" \" \"",
    ];
    assert_eq!(variables(&user), shown);
}

#[test]
fn d_goes_negative_at_line_720_of_the_published_game() {
    let mut user = User::running("", &["battleships", "--seed", "1", "--break", "720"]);
    user.write(&("1\nc0\n".repeat(6) + "m\na1\n"));
    user.wait_for(|app| app.is_paused());
    assert_eq!(user.app.motion, Motion::PausedBeforeLine(720));
    assert!(!variables(&user).contains(&"D=-26".into()));
    assert_eq!(step(&mut user), Motion::PausedBeforeLine(730));
    assert!(variables(&user).contains(&"D=-26".into()));
}

#[test]
fn a_step_shows_what_has_been_printed_and_no_more() {
    let mut user = User::running(
        "10 PRINT \"% \"\n20 PRINT \"% \"\n30 STOP",
        &["--break", "20"],
    );
    user.wait_for(|app| app.is_paused());
    let is_inked = |user: &User, row: usize| user.app.picture().is_black(52, 52 + 8 * row);
    assert_eq!((is_inked(&user, 0), is_inked(&user, 1)), (true, false));
    step(&mut user);
    assert!(is_inked(&user, 1));
}

#[test]
fn breakpoints_are_set_by_a_click_or_by_number() {
    let mut user = User::running("10 LET A=1\n20 LET A=2\n30 GOTO 10", &["--inspect"]);
    user.tap_with(CONTROL, HostKey::Character('B'));
    user.write("30\n");
    user.wait_for(|app| app.motion == Motion::PausedBeforeLine(30));
    let side = user.app.layout().side;
    user.app
        .handle(Input::ButtonDown((side.x + 40, side.y + 28)));
    user.function(8);
    user.wait_for(|app| app.is_paused());
    assert_eq!(user.app.motion, Motion::PausedBeforeLine(20));
}
