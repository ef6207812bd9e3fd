//! Gamepads, as the five ways of a joystick.

use gilrs::{Axis, Button, Gamepad, Gilrs};
use zx81_ui::Input;

/// How far a stick must lean, of 1.
const LEAN: f32 = 0.5;
const FIRE_BUTTONS: [Button; 4] = [Button::South, Button::East, Button::West, Button::North];

pub(super) struct Gamepads {
    /// None where the system offers none.
    gilrs: Option<Gilrs>,
    held: [bool; 5],
}

impl Gamepads {
    pub(super) fn open() -> Self {
        Self {
            gilrs: Gilrs::new().ok(),
            held: [false; 5],
        }
    }

    /// What all the pads hold between them, if that has changed.
    pub(super) fn take_input(&mut self) -> Option<Input> {
        let gilrs = self.gilrs.as_mut()?;
        while gilrs.next_event().is_some() {}
        let held = std::array::from_fn(|way| gilrs.gamepads().any(|(_, pad)| ways(&pad)[way]));
        if held == self.held {
            return None;
        }
        self.held = held;
        Some(Input::Stick(held))
    }
}

fn ways(pad: &Gamepad) -> [bool; 5] {
    let (across, up) = (pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY));
    [
        pad.is_pressed(Button::DPadLeft) || across < -LEAN,
        pad.is_pressed(Button::DPadDown) || up < -LEAN,
        pad.is_pressed(Button::DPadUp) || up > LEAN,
        pad.is_pressed(Button::DPadRight) || across > LEAN,
        FIRE_BUTTONS
            .into_iter()
            .any(|button| pad.is_pressed(button)),
    ]
}
