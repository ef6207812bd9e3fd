//! Who gets each key: a command, a control that has the keyboard, or the ZX81.

use std::path::Path;

use egui::Event;
use egui::text_selection::LabelSelectionState;
use zx81::Activity;
use zx81_programs::BATTLESHIPS_REPAIRED;
use zx81_session::{Message, spelled};

use super::App;
use crate::commands::{self, Command};
use crate::dialogs::{self, Dialog};
use crate::keys::Press;
use crate::panels::help;
use crate::{HostKey, Request};

impl App {
    /// Whether keys go to the interface, and not to the ZX81.
    pub(crate) fn has_keyboard(&self) -> bool {
        self.dialog.is_some() || self.context.text_edit_focused() || self.context.any_popup_open()
    }

    pub(crate) fn key_down(&mut self, key: HostKey, text: Option<char>) {
        let is_new = self.held.press(key);
        self.note_modifiers(key);
        let (shift, control) = (self.held.shift(), self.held.control());
        let is_function_key = matches!(key, HostKey::Function(_));
        match (key, commands::for_key(key, &self.held)) {
            (HostKey::Function(4), _) if self.held.alt() => self.requests.push(Request::Quit),
            (HostKey::Escape, _) if !is_new => {}
            (HostKey::Escape, _) => self.escape(),
            (HostKey::Insert, _) if shift && is_new => commands::edit::PASTE.perform(self),
            (HostKey::Character('C'), _) if control && self.has_selection() => {
                self.send(Event::Copy)
            }
            (HostKey::Character('X'), _) if control && self.has_keyboard() => self.send(Event::Cut),
            (_, Some(command)) if is_function_key || control || !self.has_keyboard() => {
                self.command_key(command, is_new);
            }
            _ if matches!(self.dialog, Some(Dialog::Joystick(_))) => {
                if is_new {
                    dialogs::joystick::take_key(self, key, text);
                }
            }
            _ if self.has_keyboard() => self.send_key(key, text, is_new),
            (HostKey::Character('R'), _) if is_new && self.session.offers_repair() => {
                self.open(Path::new(BATTLESHIPS_REPAIRED.name), None);
            }
            _ => {
                let press = Press {
                    key,
                    text,
                    is_new,
                    shift,
                    control,
                };
                if let Err(character) = self.keys.key_down(press, &mut self.session) {
                    self.refuse(character);
                }
            }
        }
    }

    pub(crate) fn key_up(&mut self, key: HostKey) {
        self.held.release(key);
        self.note_modifiers(key);
        self.keys.key_up(key);
        for command in commands::all() {
            if let Some(while_held) = command.while_held
                && command.shortcut.is_some_and(|shortcut| shortcut.key == key)
            {
                while_held(self, false);
            }
        }
    }

    pub(crate) fn text(&mut self, character: char) {
        if matches!(self.dialog, Some(Dialog::Joystick(_))) {
            dialogs::joystick::take_key(self, HostKey::Character(character), Some(character));
        } else if self.has_keyboard() {
            self.send(Event::Text(character.into()));
        } else if let Err(character) =
            self.keys
                .text(character, self.held.control(), &mut self.session)
        {
            self.refuse(character);
        }
    }

    pub(crate) fn release_all_keys(&mut self) {
        for key in self.held.all() {
            self.key_up(key);
        }
        self.keys.release_all();
    }

    /// Stops a paste, or else the program.
    pub(crate) fn interrupt(&mut self) {
        let driver = self.session.driver();
        if driver.lines_waiting() > 0 && !driver.is_launching() {
            let text = format!("the last {} lines were not entered", driver.lines_waiting());
            self.session.driver_mut().cancel_typing();
            self.tell(Message::note(text));
        }
        spelled::interrupt(self.session.driver_mut());
    }

    fn escape(&mut self) {
        if self.context.any_popup_open() {
            self.send_key(HostKey::Escape, None, true);
        } else if self.dialog.is_some() {
            self.dialog = None;
        } else if self.entry.is_open() {
            self.entry.toggle();
        } else if self.has_keyboard() {
            self.send_key(HostKey::Escape, None, true);
        } else if self.is_showing(&help::PANEL) {
            self.toggle_help();
        } else if self.is_held_break() {
            self.keys.hold_break(&mut self.session);
        } else {
            self.interrupt();
        }
        self.redraw();
    }

    /// A running program may look for BREAK only now and then, so the key stays down with Esc.
    fn is_held_break(&self) -> bool {
        let driver = self.session.driver();
        driver.activity() == Activity::Running && driver.lines_waiting() == 0
    }

    fn command_key(&mut self, command: &Command, is_new: bool) {
        match command.while_held {
            Some(while_held) if is_new => while_held(self, true),
            None if is_new || command.repeats => command.perform(self),
            _ => {}
        }
    }

    /// Each press is sent with its release, since a control acts only on the press.
    fn send_key(&mut self, key: HostKey, text: Option<char>, is_new: bool) {
        if key == HostKey::Enter && !is_new {
            return;
        }
        if let Some(key) = key.for_egui() {
            for pressed in [true, false] {
                self.send(Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: self.held.modifiers(),
                });
            }
        }
        if let Some(character) = text.filter(|_| !self.held.control()) {
            self.send(Event::Text(character.into()));
        }
    }

    fn note_modifiers(&mut self, key: HostKey) {
        use HostKey::{Alt, Command, Control, Shift};
        if matches!(key, Shift(_) | Control(_) | Command(_) | Alt(_)) {
            self.events
                .retain(|event| !matches!(event, Event::ModifiersChanged(_)));
            self.events
                .push(Event::ModifiersChanged(self.held.modifiers()));
        }
    }

    fn has_selection(&self) -> bool {
        let in_label = |labels: &mut LabelSelectionState| labels.has_selection();
        self.has_keyboard() || self.context.with_plugin(in_label).unwrap_or(false)
    }

    fn refuse(&mut self, character: char) {
        self.tell(Message::note(format_args!(
            "a ZX81 has no {character} key. F1 shows the keys that it has"
        )));
    }
}
