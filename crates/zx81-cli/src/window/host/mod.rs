//! The real window, the real keyboard and the clipboard.

#[cfg(all(unix, not(target_os = "macos")))]
mod buttons_x11;
mod key_names;

use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Result, anyhow};
use minifb::{InputCallback, Key, MouseButton, MouseMode, ScaleMode, Window, WindowOptions};

use super::drawing::Canvas;
use super::input::Input;

pub(super) struct Host {
    window: Window,
    input: Receiver<Input>,
    title: String,
    has_painted: bool,
    was_active: bool,
    button_was_down: bool,
    clipboard: Option<arboard::Clipboard>,
}

/// Polling would miss a quick tap, so keys come by callback.
struct KeyListener(Sender<Input>);

impl InputCallback for KeyListener {
    fn add_char(&mut self, code_point: u32) {
        if let Some(character) = char::from_u32(code_point).filter(|c| !c.is_control()) {
            self.0.send(Input::Text(character)).ok();
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        if let Some(key) = key_names::host_key(key) {
            self.0
                .send(if is_down {
                    Input::KeyDown(key)
                } else {
                    Input::KeyUp(key)
                })
                .ok();
        }
    }
}

impl Host {
    pub(super) fn open((width, height): (i32, i32)) -> Result<Self, String> {
        #[cfg(all(unix, not(target_os = "macos")))]
        prepare_for_x11()?;
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = Window::new("ZX81", width as usize, height as usize, options)
            .map_err(|error| format!("{error:?}"))?;
        window.set_target_fps(0);
        let (sender, input) = channel();
        #[cfg(all(unix, not(target_os = "macos")))]
        buttons_x11::listen(&window, sender.clone());
        window.set_input_callback(Box::new(KeyListener(sender)));
        Ok(Self {
            was_active: window.is_active(),
            window,
            input,
            title: String::new(),
            button_was_down: false,
            has_painted: false,
            clipboard: None,
        })
    }

    pub(super) fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub(super) fn size(&self) -> (i32, i32) {
        let (width, height) = self.window.get_size();
        (width.max(1) as i32, height.max(1) as i32)
    }

    pub(super) fn take_input(&mut self) -> Vec<Input> {
        // Painting takes in events too, and the next update would forget its turns of the wheel.
        if !std::mem::take(&mut self.has_painted) {
            self.window.update();
        }
        let mut input = self.mouse_input();
        // Which way the flag points differs between systems, so any change counts.
        let is_active = self.window.is_active();
        let has_changed = is_active != std::mem::replace(&mut self.was_active, is_active);
        input.extend(self.input.try_iter());
        input.extend(has_changed.then_some(Input::FocusChanged));
        input
    }

    fn mouse_input(&mut self) -> Vec<Input> {
        let (x, y) = self
            .window
            .get_unscaled_mouse_pos(MouseMode::Pass)
            .unwrap_or_default();
        let place = (x as i32, y as i32);
        let is_down = self.window.get_mouse_down(MouseButton::Left);
        let change = (is_down != std::mem::replace(&mut self.button_was_down, is_down)).then_some(
            if is_down {
                Input::ButtonDown(place)
            } else {
                Input::ButtonUp
            },
        );
        let scroll = self.window.get_scroll_wheel().filter(|&(_, up)| up != 0.0);
        change
            .into_iter()
            .chain(scroll.map(|(_, up)| Input::Scroll(place, -up.signum() as i32)))
            .collect()
    }

    /// Empty where there is no clipboard, or no text on it.
    pub(super) fn clipboard_text(&mut self) -> String {
        self.clipboard = self
            .clipboard
            .take()
            .or_else(|| arboard::Clipboard::new().ok());
        self.clipboard
            .as_mut()
            .and_then(|clipboard| clipboard.get_text().ok())
            .unwrap_or_default()
    }

    pub(super) fn paint(&mut self, canvas: &Canvas, title: &str) -> Result<()> {
        if title != self.title {
            self.window.set_title(title);
            self.title = title.into();
        }
        let bounds = canvas.bounds();
        // The window may have been resized since the canvas was drawn.
        if (bounds.width, bounds.height) != self.size() {
            return Ok(());
        }
        self.has_painted = true;
        self.window
            .update_with_buffer(
                canvas.pixels(),
                bounds.width as usize,
                bounds.height as usize,
            )
            .map_err(|error| anyhow!("the window cannot be drawn: {error:?}"))
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
fn prepare_for_x11() -> Result<(), String> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Err("DISPLAY is not set".into());
    }
    #[expect(
        unsafe_code,
        reason = "minifb crashes if this names an input method that is absent"
    )]
    // SAFETY: no other thread has been started, so none can be reading the environment.
    unsafe {
        std::env::set_var("XMODIFIERS", "@im=none");
    }
    Ok(())
}
