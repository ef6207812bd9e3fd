use zx81_basic::listing;
use zx81_programs::BATTLESHIPS;

use super::User;
use crate::window::app::Dialog;

fn program(user: &User) -> Vec<u8> {
    user.app.session.driver.machine().memory().program().into()
}

fn built(text: &str) -> Vec<u8> {
    listing::read(text.as_bytes(), &listing::Options::default())
        .unwrap()
        .program
}

#[test]
fn the_entry_box_takes_basic_spelled_out() {
    let mut user = User::at_the_cursor();
    user.function(2);
    user.write("10 print \"hi\"\n20 if 1<=2 then print sqr 9\nrun\n");
    user.settle();
    assert_eq!(user.screen(), "HI\n3\n0/20");
    assert!(user.app.dialog.is_none());
}

#[test]
fn a_bad_line_stays_in_the_box_with_the_reason() {
    let mut user = User::at_the_cursor();
    user.function(2);
    user.write("10 print \"hi\n");
    user.settle();
    assert!(
        user.app.entry.complaint.contains("quote"),
        "{}",
        user.app.entry.complaint
    );
    assert!(program(&user).is_empty());
    user.write("\"\n");
    user.settle();
    assert_eq!(program(&user), built("10 PRINT \"HI\""));
}

#[test]
fn a_line_pasted_with_crlf_is_one_line() {
    let mut user = User::at_the_cursor();
    user.paste("10 print \"HI\"\r\n");
    user.settle();
    assert_eq!(program(&user), b"\x00\x0A\x06\x00\xF5\x0B\x2D\x2E\x0B\x76");
}

#[test]
fn the_whole_published_listing_pastes_to_the_same_bytes() {
    let mut user = User::at_the_cursor();
    user.paste(&format!("Battleships\n\n{}", BATTLESHIPS.listing));
    user.settle();
    assert_eq!(program(&user), built(BATTLESHIPS.listing));
}

#[test]
fn a_pasted_listing_may_have_commands_round_it_and_stops_what_is_running() {
    for running in ["5 GOTO 5", "5 INPUT A$", "5 STOP"] {
        let mut user = User::running(running, &[]);
        user.wait(30);
        user.paste("NEW\n10 PRINT 6*7\nRUN\n");
        user.settle();
        assert_eq!(user.screen(), "42\n0/10", "{running}");
    }
}

#[test]
fn at_an_input_pasted_text_is_the_answer() {
    let mut user = User::running("10 INPUT A\n20 PRINT A", &[]);
    user.settle();
    user.paste("12 + 30");
    user.settle();
    assert_eq!(user.screen(), "42\n0/20");
}

#[test]
fn a_listing_with_a_bad_line_is_not_half_pasted() {
    let mut user = User::at_the_cursor();
    user.paste("10 PRINT 1\n20 PRINT (\n");
    user.settle();
    assert!(matches!(&user.app.dialog, Some(Dialog::Problem(text)) if text.contains("20 PRINT (")));
    assert!(program(&user).is_empty());
}
