//! A phone's screen, worked by fingers.

use egui::{Pos2, vec2};
use zx81::Keys;

use crate::testing::Rig;
use crate::{FingerPhase, Input};

const PHONE: [usize; 2] = [390, 844];
const READS_KEYS: &str = "10 IF INKEY$=\"\" THEN GOTO 10\n20 GOTO 10";

fn phone(mut rig: Rig) -> Rig {
    rig.app().use_touch();
    rig.interface.resize(PHONE, 1.0);
    rig
}

fn finger(rig: &mut Rig, id: u32, place: Pos2, phase: FingerPhase) {
    let place = place.into();
    rig.handle(Input::Finger { id, place, phase });
}

fn touch(rig: &mut Rig, id: u32, label: &str, phase: FingerPhase) {
    let place = rig.place_of(label).center();
    finger(rig, id, place, phase);
}

fn tap(rig: &mut Rig, label: &str) {
    let place = rig.place_of(label).center();
    finger(rig, 9, place, FingerPhase::Down);
    finger(rig, 9, place, FingerPhase::Up);
}

fn keys_down(rig: &mut Rig) -> Keys {
    rig.run_frames(10);
    rig.session().driver().machine().keys()
}

fn keys(names: &[&str]) -> Keys {
    let keys = names.iter().map(|name| Keys::named(name).unwrap());
    keys.fold(Keys::default(), |all, key| all | key)
}

#[test]
fn shift_is_held_or_latched() {
    let mut rig = phone(Rig::with(&[], None));
    tap(&mut rig, "Keyboard button");
    for key in ["P key", "SHIFT key", "P key", "A key"] {
        tap(&mut rig, key);
    }
    touch(&mut rig, 1, "SHIFT key", FingerPhase::Down);
    for key in ["K key", "P key"] {
        tap(&mut rig, key);
    }
    touch(&mut rig, 1, "SHIFT key", FingerPhase::Up);
    tap(&mut rig, "NEWLINE key");
    rig.wait_for("A+\n0/0");
}

#[test]
fn a_game_gets_several_keys_at_once() {
    let mut rig = phone(Rig::running(READS_KEYS));
    tap(&mut rig, "Keyboard button");
    rig.run_seconds(1);
    touch(&mut rig, 1, "Q key", FingerPhase::Down);
    touch(&mut rig, 2, "P key", FingerPhase::Down);
    assert_eq!(keys_down(&mut rig), keys(&["Q", "P"]));
    touch(&mut rig, 2, "P key", FingerPhase::Cancelled);
    assert_eq!(keys_down(&mut rig), keys(&["Q"]));
}

#[test]
fn the_stick_follows_one_thumb_while_the_other_fires() {
    let mut rig = phone(Rig::running(READS_KEYS));
    tap(&mut rig, "Joystick button");
    let middle = rig.place_of("Stick").center();
    finger(&mut rig, 1, middle, FingerPhase::Down);
    assert_eq!(keys_down(&mut rig), Keys::default());
    touch(&mut rig, 2, "Fire", FingerPhase::Down);
    finger(&mut rig, 1, middle + vec2(40.0, -40.0), FingerPhase::Moved);
    assert_eq!(
        keys_down(&mut rig),
        keys(&["7", "8", "0", "STICK_UP", "STICK_RIGHT", "STICK_FIRE"])
    );
    finger(&mut rig, 1, middle, FingerPhase::Up);
    assert_eq!(keys_down(&mut rig), keys(&["0", "STICK_FIRE"]));
}

#[test]
fn the_folded_menu_reaches_a_command_and_closes() {
    let mut rig = phone(Rig::running(READS_KEYS));
    for label in ["Menu", "Machine", "Pause"] {
        tap(&mut rig, label);
    }
    assert!(rig.session().is_paused());
    assert!(!rig.has("Restart the program"));
}

#[test]
fn the_joystick_is_set_up_by_touch() {
    let mut rig = phone(Rig::running(READS_KEYS));
    for label in ["Joystick button", "Keys"] {
        tap(&mut rig, label);
    }
    for key in ["O", "A", "Q", "P", "M"] {
        tap(&mut rig, &format!("{key} key"));
    }
    touch(&mut rig, 1, "Fire", FingerPhase::Down);
    assert_eq!(keys_down(&mut rig), keys(&["M", "STICK_FIRE"]));
}
