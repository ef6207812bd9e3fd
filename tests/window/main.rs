//! The real window, with real key and mouse events.

mod desktop;
#[path = "../support/mod.rs"]
mod support;

use desktop::Desktop;

const ASKS_TWICE: &str = "10 PRINT \"FIRST\"\n20 INPUT A$\n30 CLS\n40 PRINT A$\n50 INPUT A$";

fn at_the_cursor(environment: &[(&str, &str)]) -> Desktop {
    let desktop = Desktop::start("", &["run"], environment);
    desktop.wait_for("%K");
    desktop
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_no_arguments_the_published_game_stops_with_b_740_and_offers_its_repair() {
    let desktop = Desktop::start("", &[], &[]);
    desktop.perform("keydown Tab");
    desktop.wait_until(|screen| screen.contains("1 FOR N/S"));
    desktop.write("1\na0\n2\nb1\n1\nc2\n2\nd3\n1\ne4\n2\nf5\n");
    let screen = desktop.wait_until(|screen| {
        screen.ends_with("\"%L\"") && (screen.contains("MY TURN") || screen.contains("YOUR MOVE"))
    });
    desktop.write(if screen.contains("MY TURN") {
        "m\na1\n"
    } else {
        "a1\n"
    });
    desktop.wait_until(|screen| screen.ends_with("\nB/740"));
    desktop.write("r");
    desktop.wait_until(|screen| screen.contains("ABCDEFGHIJ  ABCDEFGHIJ"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_program_is_typed_and_run_where_the_input_method_is_absent() {
    let desktop = at_the_cursor(&[("XMODIFIERS", "@im=absent")]);
    desktop.write("10p\"Hello, \";1100+(2*3);\"x");
    desktop.perform("key BackSpace");
    desktop.write("?\"\nr\n");
    desktop.wait_for("HELLO, 1106?\n0/10");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_drawn_keyboard_is_clicked_after_a_resize() {
    let desktop = at_the_cursor(&[]);
    desktop.perform("windowsize --sync WINDOW 1000 613 key F1");
    desktop.write("1");
    desktop.wait_for("1%K");
    desktop.perform("mousemove --window WINDOW 985 285 click 1");
    desktop.wait_for("10%K");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_listing_is_pasted_from_the_clipboard() {
    let desktop = at_the_cursor(&[]);
    desktop.copy("10 print \"hi\"\r\n20 print 6*7\r\n");
    desktop.perform("key ctrl+v");
    desktop.wait_until(|screen| screen.contains("PRINT 6*7"));
    desktop.write("r\n");
    desktop.wait_for("HI\n42\n0/20");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn rewind_goes_back_before_an_answer() {
    let desktop = Desktop::start(ASKS_TWICE, &["run", "game.bas"], &[]);
    desktop.wait_for("FIRST\n\"%L\"");
    desktop.perform("sleep 1");
    desktop.write("second\n");
    desktop.wait_for("SECOND\n\"%L\"");
    desktop.perform("keydown F7");
    desktop.wait_until(|screen| screen.starts_with("FIRST"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_snapshot_is_restored_in_its_window_and_opened_in_another() {
    let desktop = Desktop::start(ASKS_TWICE, &["run", "game.bas"], &[]);
    desktop.wait_for("FIRST\n\"%L\"");
    desktop.perform("key F9");
    desktop.wait_for_file("snapshot.zx81snap");
    desktop.write("second\n");
    desktop.wait_for("SECOND\n\"%L\"");
    desktop.perform("key shift+F9");
    desktop.wait_for("FIRST\n\"%L\"");

    let file = desktop.folder.path().join("snapshot.zx81snap");
    let other = Desktop::start("", &["run", file.to_str().unwrap()], &[]);
    other.wait_for("FIRST\n\"%L\"");
    other.write("third\n");
    other.wait_for("THIRD\n\"%L\"");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn shift_is_released_when_the_focus_goes() {
    let shows_scan = "10 PRINT AT 0,0;PEEK 16422\n20 GOTO 10";
    let desktop = Desktop::start(
        shows_scan,
        &["run", "game.bas", "--keyboard", "matrix"],
        &[],
    );
    desktop.wait_for("255");
    desktop.perform("keydown shift");
    desktop.wait_for("254");
    desktop.set_focus(false);
    desktop.perform("keyup shift");
    desktop.wait_for("255");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_time_limit_closes_the_window_and_writes_the_screenshot() {
    let mut desktop = Desktop::start(
        "10 GOTO 10",
        &[
            "run",
            "game.bas",
            "--seconds",
            "4",
            "--screenshot",
            "end.png",
        ],
        &[],
    );
    desktop.wait_for_success();
    desktop.wait_for_file("end.png");
}
