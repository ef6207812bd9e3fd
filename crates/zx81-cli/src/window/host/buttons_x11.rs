//! Mouse buttons on X11. minifb gives only the state of a button, so a tap on a touchpad can come
//! and go between two looks. An invisible window inside its window gets each press as an event.

use std::error::Error;
use std::sync::mpsc::Sender;

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};

use crate::window::input::Input;

const LEFT_BUTTON: u8 = 1;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;
/// Its parent clips it, so it need not follow a resize.
const SIZE: u16 = i16::MAX as u16;

/// If anything fails, the buttons still reach minifb.
pub(super) fn listen(window: &minifb::Window, input: Sender<Input>) {
    if let Ok(RawWindowHandle::Xlib(handle)) = window.window_handle().map(|handle| handle.as_raw())
    {
        std::thread::spawn(move || relay(handle.window as u32, &input).is_ok());
    }
}

fn relay(parent: u32, input: &Sender<Input>) -> Result<(), Box<dyn Error>> {
    let (connection, _) = x11rb::connect(None)?;
    let cover = connection.generate_id()?;
    let wanted =
        CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE);
    connection.create_window(
        0,
        cover,
        parent,
        0,
        0,
        SIZE,
        SIZE,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &wanted,
    )?;
    connection.map_window(cover)?.check()?;
    loop {
        input.send(match connection.wait_for_event()? {
            Event::ButtonPress(press) => {
                let place = (press.event_x.into(), press.event_y.into());
                match press.detail {
                    LEFT_BUTTON => Input::ButtonDown(place),
                    WHEEL_UP => Input::Scroll(place, -1),
                    WHEEL_DOWN => Input::Scroll(place, 1),
                    _ => continue,
                }
            }
            Event::ButtonRelease(release) if release.detail == LEFT_BUTTON => Input::ButtonUp,
            _ => continue,
        })?;
    }
}
