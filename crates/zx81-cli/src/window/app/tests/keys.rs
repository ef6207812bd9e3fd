use zx81::Keys;

use super::{CONTROL, SHIFT, User};
use crate::window::drawing::Canvas;
use crate::window::drawing::colour::ACCENT;
use crate::window::input::HostKey::{self, Character};
use crate::window::input::Input;

const SHOWS_INKEY: &str = "10 PRINT AT 0,0;INKEY$;\" \"\n20 GOTO 10";

#[test]
fn a_burst_of_keys_arrives_once_each_in_slow_and_fast_under_a_long_listing() {
    let long: String = (1..60)
        .map(|number| format!("{number} REM A LINE OF THE LISTING\n"))
        .collect();
    for mode in ["SLOW", "FAST"] {
        let mut user = User::running(&format!("{long}99 {mode}"), &[]);
        user.settle();
        user.write("\np\"aa\";\"\";1100,2+2\n");
        user.settle();
        assert_eq!(user.screen(), "AA1100          4\n0/0", "{mode}");
    }
}

#[test]
fn keys_typed_ahead_of_an_input_are_kept() {
    let mut user = User::running(
        "10 FOR I=1 TO 200\n20 NEXT I\n30 INPUT A$\n40 PRINT A$",
        &[],
    );
    user.write("hello\n");
    user.wait_for(|app| app.session.driver.report().is_some());
    assert_eq!(user.screen(), "HELLO\n0/40");
}

#[test]
fn a_held_letter_does_not_repeat_and_a_held_backspace_does() {
    let mut user = User::at_the_cursor();
    user.write("p123");
    for _ in 0..9 {
        user.down(Character('A'));
        user.app.handle(Input::Text('a'));
        user.wait(10);
    }
    user.up(Character('A'));
    user.settle();
    assert_eq!(user.screen(), "PRINT 123A%L");
    for _ in 0..3 {
        user.down(HostKey::Backspace);
        user.settle();
    }
    assert_eq!(user.screen(), "PRINT 1%L");
}

#[test]
fn the_character_decides_the_shift_on_any_layout() {
    let mut user = User::at_the_cursor();
    user.write("p");
    user.down(SHIFT);
    // A French keyboard's digits need Shift, and come with no key. A British one has £ over 3.
    user.app.handle(Input::Text('7'));
    user.app.handle(Input::Text('7'));
    for (key, character) in [('3', '£'), ('.', '>'), ('A', 'A')] {
        user.down(Character(key));
        user.app.handle(Input::Text(character));
        user.up(Character(key));
    }
    user.up(SHIFT);
    user.write(",");
    user.tap_with(CONTROL, Character('3'));
    user.settle();
    assert_eq!(user.screen(), "PRINT 77£>A, THEN %K");
    user.write("@");
    assert!(user.status().contains("no @ key"));
}

#[test]
fn in_matrix_mode_shift_and_full_stop_give_a_comma() {
    let mut user = User::running("", &["--keyboard", "matrix"]);
    user.write("p");
    user.down(SHIFT);
    user.down(Character('.'));
    user.app.handle(Input::Text('>'));
    user.up(Character('.'));
    user.up(SHIFT);
    user.settle();
    assert_eq!(user.screen(), "PRINT ,%L");
}

#[test]
fn matrix_mode_holds_several_keys_until_the_focus_goes() {
    let mut user = User::running(SHOWS_INKEY, &["--keyboard", "matrix"]);
    [SHIFT, Character('Q'), Character('P')]
        .into_iter()
        .for_each(|key| user.down(key));
    user.wait(20);
    let all = Keys::SHIFT | Keys::named("Q").unwrap() | Keys::named("P").unwrap();
    assert_eq!(user.app.session.driver.machine().keys(), all);
    user.app.handle(Input::FocusChanged);
    user.wait(1);
    assert_eq!(user.app.session.driver.machine().keys(), Keys::default());
}

#[test]
fn a_program_sees_a_held_key_for_as_long_as_it_is_held() {
    let mut user = User::running(SHOWS_INKEY, &[]);
    user.down(Character('K'));
    user.app.handle(Input::Text('k'));
    user.wait(100);
    assert_eq!(user.screen(), "K");
    user.up(Character('K'));
    user.wait(20);
    assert_eq!(user.screen(), "");
}

#[test]
fn the_joystick_gives_unshifted_keys_and_can_be_remapped() {
    let mut user = User::running(SHOWS_INKEY, &["--joystick"]);
    let seen = |user: &mut User| {
        let keys = [
            HostKey::Left,
            HostKey::Down,
            HostKey::Up,
            HostKey::Right,
            Character(' '),
        ];
        let see = |key| {
            user.down(key);
            user.wait(20);
            user.up(key);
            user.screen()
        };
        keys.map(see).concat()
    };
    assert_eq!(seen(&mut user), "56780");
    user.tap_with(SHIFT, HostKey::Function(4));
    user.write("oaqpm");
    assert_eq!(seen(&mut user), "OAQPM");
}

#[test]
fn a_drawn_key_types_and_lights_up_where_it_is_at_any_size() {
    for (width, height) in [(1000, 613), (704, 684), (1919, 1033), (400, 350)] {
        let mut user = User::at_the_cursor();
        user.app.resize((width, height));
        user.function(1);
        let keyboard = user.app.layout().keyboard;
        let key = |column: i32, row: i32| {
            (
                width * (2 * column + 1) / 20,
                keyboard.y + keyboard.height * (2 * row + 1) / 8,
            )
        };
        for place in [key(9, 1), key(0, 3), key(9, 1), key(9, 0)] {
            user.app.handle(Input::ButtonUp);
            user.settle();
            user.wait(10);
            user.app.handle(Input::ButtonDown(place));
        }
        let mut canvas = Canvas::default();
        user.app.draw_if_changed(&mut canvas);
        let row = &canvas.pixels()[(key(9, 0).1 * width) as usize..][..width as usize];
        let lit: Vec<i32> = (0..width).filter(|&x| row[x as usize] == ACCENT).collect();
        assert!(
            lit[0] >= width * 9 / 10 && lit.len() as i32 > width / 30,
            "{width}: {lit:?}"
        );
        user.app.handle(Input::ButtonUp);
        user.settle();
        assert_eq!(user.screen(), "PRINT \"0%L");
    }
}

#[test]
fn escape_stops_a_program_and_an_input() {
    for (listing, report) in [
        ("10 GOTO 10", "D/10"),
        ("10 INPUT A$", "D/10"),
        ("10 INPUT A", "D/10"),
    ] {
        let mut user = User::running(listing, &[]);
        user.wait(30);
        user.tap(HostKey::Escape);
        user.wait_for(|app| app.session.driver.report().is_some());
        assert!(user.status().starts_with(report), "{listing}");
    }
}

#[test]
fn a_key_script_holds_keys_in_the_window_too() {
    let mut user = User::running(SHOWS_INKEY, &["--keys", "0-3:K"]);
    user.wait(100);
    assert_eq!(user.screen(), "K");
}
