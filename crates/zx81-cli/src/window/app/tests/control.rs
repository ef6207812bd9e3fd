use zx81::{CLOCK_RATE, FRAME};

use super::{SHIFT, User};
use crate::window::app::Dialog;
use crate::window::drawing::Canvas;
use crate::window::input::{HostKey, Input};

const COUNTS: &str = "10 FOR I=1 TO 1E9\n20 PRINT AT 0,0;I\n30 NEXT I";

fn now(user: &User) -> u64 {
    user.app.session.driver.machine().now()
}

fn frames_run_in(user: &mut User, frames: u32) -> u64 {
    let before = now(user);
    user.wait(frames);
    (now(user) - before + FRAME / 2) / FRAME
}

#[test]
fn pause_and_speed_set_how_far_the_machine_runs() {
    let mut user = User::running(COUNTS, &[]);
    assert_eq!(frames_run_in(&mut user, 100), 100);
    user.function(11);
    assert_eq!(frames_run_in(&mut user, 100), 200);
    user.function(8);
    assert_eq!(frames_run_in(&mut user, 100), 0);
    user.function(8);
    user.tap_with(SHIFT, HostKey::Function(11));
    assert_eq!(frames_run_in(&mut user, 100), 100);
}

#[test]
fn rewind_reaches_back_over_a_minute_and_the_machine_goes_on_as_before() {
    let mut user = User::running(COUNTS, &[]);
    user.wait(5000);
    let (end, first_time) = (now(&user), user.app.session.driver.snapshot());
    user.down(HostKey::Function(7));
    user.wait(1100);
    user.up(HostKey::Function(7));
    assert!((60..70).contains(&((end - now(&user)) / CLOCK_RATE)));
    while user.app.session.driver.run_until(end).is_some() {}
    assert!(user.app.session.driver.snapshot() == first_time);
}

#[test]
fn a_snapshot_and_a_picture_are_saved_and_the_snapshot_restored() {
    let mut user = User::running(COUNTS, &[]);
    user.wait(100);
    let before = user.app.session.driver.snapshot();
    [9, 12, 12].into_iter().for_each(|key| user.function(key));
    user.wait(100);
    user.tap_with(SHIFT, HostKey::Function(9));
    assert!(user.app.session.driver.snapshot() == before);
    for name in ["snapshot.zx81snap", "picture.png", "picture.2.png"] {
        assert!(user.folder.path().join(name).is_file(), "{name}");
    }
}

#[test]
fn watch_restarts_a_saved_listing_and_shows_errors_without_closing() {
    let mut user = User::running("10 PRINT 1", &["--watch"]);
    let file = user.folder.path().join("game.bas");
    std::fs::write(&file, "10 PRINT (\n").unwrap();
    user.wait(200);
    assert!(
        matches!(&user.app.dialog, Some(Dialog::Problem(text)) if text.contains("game.bas:1:"))
    );
    assert_eq!(user.screen(), "1\n0/10");
    std::fs::write(&file, "10 PRINT 2+2\n").unwrap();
    user.wait(300);
    assert!(user.app.dialog.is_none());
    assert_eq!(user.screen(), "4\n0/10");
}

#[test]
fn the_picker_opens_files_programs_on_a_tape_and_built_in_names() {
    let mut user = User::running("10 PRINT 1", &[]);
    let recording = |name: &str, text: &str| {
        let program = zx81_basic::listing::read(text.as_bytes(), &Default::default())
            .unwrap()
            .program;
        zx81_tape::Recording::named(
            name,
            &zx81_basic::Image::from_program(&program, None).unwrap(),
        )
        .signal_bytes()
    };
    let tape = [
        recording("ONE", "1 PRINT 11"),
        recording("TWO", "2 PRINT 22"),
    ]
    .concat();
    std::fs::create_dir(user.folder.path().join("tapes")).unwrap();
    std::fs::write(user.folder.path().join("tapes/Both.P81"), tape).unwrap();
    user.function(3);
    user.write("tap\nboth\ntwo\n");
    user.wait(300);
    assert_eq!(
        (user.screen(), user.app.title()),
        ("22\n0/2".into(), "ZX81 - Both.P81".into())
    );
    user.function(3);
    user.write("repaired\n");
    user.wait_for(|app| app.status().0.contains("direction"));
    user.tap_with(SHIFT, HostKey::Function(5));
    user.settle();
    assert_eq!(user.screen(), "%K");
}

#[test]
fn the_published_game_says_what_it_does_and_why_it_stops_and_offers_the_repair() {
    let mut user = User::running("", &["battleships", "--seed", "1"]);
    user.wait(100);
    assert!(user.status().contains("FAST"), "{}", user.status());
    user.write(&("1\na0\n".repeat(6) + "m\na1\n"));
    user.wait_for(|app| app.session.driver.report().is_some());
    assert!(
        user.status().starts_with("B/740: ") && user.status().contains("Line 720"),
        "{}",
        user.status()
    );
    user.write("r");
    user.settle();
    assert_eq!(user.app.title(), "ZX81 - battleships-repaired");
    assert!(user.screen().ends_with("\"%L\""), "{}", user.screen());
}

#[test]
fn a_jump_into_the_rom_that_is_not_offered_is_explained() {
    let mut user = User::running("10 RAND USR 5000", &[]);
    user.wait(20);
    assert!(
        user.status().contains("1388h") && user.status().contains("--rom"),
        "{}",
        user.status()
    );
}

#[test]
fn every_overlay_is_drawn_and_clicked_at_any_size() {
    let mut user = User::running("10 DIM A(9,9)\n20 LET A$=\"X\"\n30 GOTO 30", &[]);
    let mut canvas = Canvas::default();
    for size in [
        (1, 1),
        (3, 900),
        (900, 3),
        (61, 47),
        (351, 300),
        (1000, 613),
        (2500, 1400),
    ] {
        user.app.resize(size);
        for key in [1, 2, 6, 3, 10] {
            user.function(key);
            user.wait(2);
            assert!(user.app.draw_if_changed(&mut canvas));
            assert_eq!(canvas.pixels().len() as i32, size.0 * size.1);
            for place in [(-5, -5), (0, 0), (size.0 - 1, size.1 - 1), size] {
                user.app.handle(Input::Scroll(place, 9));
                user.app.handle(Input::ButtonDown(place));
            }
            user.tap(HostKey::PageUp);
        }
        user.tap(HostKey::Escape);
    }
}

#[test]
fn an_idle_window_is_not_redrawn() {
    let (mut user, mut canvas) = (User::at_the_cursor(), Canvas::default());
    user.wait(20);
    assert!(user.app.draw_if_changed(&mut canvas));
    user.wait(20);
    assert!(!user.app.draw_if_changed(&mut canvas));
}

#[test]
fn restart_runs_a_typed_program_again() {
    let mut user = User::at_the_cursor();
    user.paste("10 PRINT 7");
    user.function(5);
    user.settle();
    assert_eq!(user.screen(), "7\n0/10");
}
