//! Who gets each piece of input: a command, a dialog, a panel or the machine.

use std::path::Path;

use zx81::{Activity, Keys};
use zx81_programs::BATTLESHIPS_REPAIRED;

use super::{App, Dialog, REWIND_KEY};
use crate::window::input::{HeldKeys, HostKey, Input};
use crate::window::layout::Companion;
use crate::window::panels::entry::Entry;
use crate::window::panels::keyboard;
use zx81_session::spelled;

impl App {
    pub(crate) fn handle(&mut self, input: Input) {
        self.inputs += 1;
        match input {
            Input::KeyDown(key) => self.key_down(key),
            Input::KeyUp(key) => {
                self.swallows_text = false;
                self.held.release(key);
                self.typing.key_up(key);
            }
            Input::Text(_) if std::mem::take(&mut self.swallows_text) => {}
            Input::Text(character) => self.text(character),
            Input::Pasted(text) => self.paste(&text),
            Input::FocusChanged => {
                (self.held, self.clicked) = (HeldKeys::default(), Keys::default());
                self.typing.release_all();
            }
            Input::ButtonDown(place) => self.click(place),
            Input::ButtonUp => self.clicked = Keys::default(),
            Input::Scroll(place, notches) => self.scroll(place, notches),
        }
    }

    fn key_down(&mut self, key: HostKey) {
        let is_new = self.held.press(key);
        let (shift, control) = (self.held.shift(), self.held.control());
        self.swallows_text = control && matches!(key, HostKey::Character(_));
        match key {
            // A tap may be over before the next frame.
            REWIND_KEY if is_new => self.go_back(),
            HostKey::Function(10) => self.step(),
            HostKey::Function(number) if is_new => self.command(number, shift),
            HostKey::Function(_) => {}
            HostKey::Character('V') if control => self.wishes_to_paste |= is_new,
            HostKey::Insert if shift => self.wishes_to_paste |= is_new,
            HostKey::Character('B') if control => {
                self.dialog = Some(Dialog::Breakpoint(Entry::default()))
            }
            HostKey::Escape if !is_new => {}
            HostKey::Escape => self.escape(),
            _ if self.dialog.is_some() => self.dialog_key(key, is_new),
            HostKey::PageUp | HostKey::PageDown | HostKey::Home => self.inspector_key(key, shift),
            HostKey::Character('R') if is_new && self.session.offers_repair() => {
                self.swallows_text = true;
                self.open(Some(Path::new(BATTLESHIPS_REPAIRED.name)), None);
            }
            _ => self
                .typing
                .key_down(key, is_new, &self.held, self.session.driver_mut()),
        }
    }

    fn escape(&mut self) {
        if self.dialog.take().is_some() {
            // It must not reach the machine as BREAK too.
            self.held.release(HostKey::Escape);
        } else if self.companion == Companion::Help {
            self.companion = Companion::Nothing;
            self.held.release(HostKey::Escape);
        } else if self.session.driver().activity() == Activity::Running {
            self.typing
                .key_down(HostKey::Escape, true, &self.held, self.session.driver_mut());
        } else {
            spelled::interrupt(self.session.driver_mut());
        }
    }

    fn inspector_key(&mut self, key: HostKey, shift: bool) {
        let (area, memory) = (self.layout().side, self.session.driver().machine().memory());
        match key {
            HostKey::PageUp => self.inspector.turn_page(area, memory, -1, shift),
            HostKey::PageDown => self.inspector.turn_page(area, memory, 1, shift),
            _ => self.inspector.follow_running_line(),
        }
    }

    fn dialog_key(&mut self, key: HostKey, is_new: bool) {
        match (&mut self.dialog, key) {
            (_, HostKey::Enter) if !is_new => {}
            (Some(Dialog::Basic), HostKey::Enter) => self.enter_typed_text(),
            (Some(Dialog::Basic), _) => self.entry.edit(key),
            (Some(Dialog::Breakpoint(_)), HostKey::Enter) => self.toggle_typed_breakpoint(),
            (Some(Dialog::Breakpoint(entry)), _) => entry.edit(key),
            (Some(Dialog::Picker(picker)), _) => {
                if let Some(choice) = picker.key(key) {
                    self.open(Some(&choice.path), choice.program);
                }
            }
            (Some(Dialog::Joystick(chosen)), HostKey::Enter) if !chosen.is_empty() => {
                self.choose_joystick_key(Keys::NEWLINE)
            }
            (Some(Dialog::Joystick(_)), HostKey::Enter) => self.toggle_joystick(),
            (Some(Dialog::Problem(_)), HostKey::Enter) => self.dialog = None,
            _ => {}
        }
    }

    fn text(&mut self, character: char) {
        let mut buffer = [0; 4];
        let text = character.encode_utf8(&mut buffer);
        match &mut self.dialog {
            Some(Dialog::Basic) => self.entry.insert(text),
            Some(Dialog::Breakpoint(entry)) => entry.insert(text),
            Some(Dialog::Picker(picker)) => picker.type_character(character),
            Some(Dialog::Joystick(_)) => Keys::named(text)
                .into_iter()
                .for_each(|keys| self.choose_joystick_key(keys)),
            Some(Dialog::Problem(_)) => {}
            None => {
                if !self
                    .typing
                    .text(character, &self.held, self.session.driver_mut())
                {
                    self.say(format!(
                        "A ZX81 has no {character} key. F1 shows the keys that it has."
                    ));
                }
            }
        }
    }

    fn click(&mut self, place: (i32, i32)) {
        let layout = self.layout();
        if let Some(Dialog::Picker(picker)) = &mut self.dialog {
            if let Some(choice) = picker.click(layout.main, layout.text_scale, place) {
                self.open(Some(&choice.path), choice.program);
            }
        } else if self.companion == Companion::Inspector {
            self.inspector
                .click(layout.side, self.session.driver().machine().memory(), place);
        } else if let Some(keys) = keyboard::key_at(layout.keyboard, place) {
            self.click_key(keys);
        }
    }

    /// One pointer cannot hold two keys, so SHIFT stays down for the next.
    fn click_key(&mut self, keys: Keys) {
        if keys == Keys::SHIFT {
            self.is_shift_latched ^= true;
            return;
        }
        let shifts = std::mem::take(&mut self.is_shift_latched) || self.held.shift();
        self.clicked = if shifts { keys | Keys::SHIFT } else { keys };
        self.session.driver_mut().press(self.clicked);
    }

    fn scroll(&mut self, place: (i32, i32), notches: i32) {
        let side = self.layout().side;
        if let Some(Dialog::Picker(picker)) = &mut self.dialog {
            picker.move_by(3 * notches as isize);
        } else if self.companion == Companion::Inspector {
            self.inspector.scroll(
                side,
                self.session.driver().machine().memory(),
                place,
                notches,
            );
        }
    }
}
