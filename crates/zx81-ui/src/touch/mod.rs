//! Fingers. Any number can hold the drawn keys and the joystick, and one other works the rest of
//! the interface as a mouse would.

pub(crate) mod joystick;
pub(crate) mod keyboard;

use egui::{Event, Modifiers, PointerButton, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Ui};
use zx81::Keys;

use crate::app::App;
use crate::dialogs::joystick::take_key;
use crate::{FingerPhase, HostKey, Interface, Side};

/// In points. A fingertip cannot hit less.
const LEAST_TARGET: f32 = 32.0;

/// What a finger can hold.
#[derive(Clone, Copy, PartialEq)]
enum Control {
    Shift,
    /// Another key of the ZX81, and the key of a real keyboard that stands for it.
    Key(Keys, HostKey),
    /// A key of a real keyboard that a phone lacks.
    Host(HostKey),
    Stick,
    Fire,
}

#[derive(Clone, Copy)]
struct Zone {
    area: Rect,
    control: Control,
}

struct Finger {
    id: u32,
    /// Where it came down. It keeps that control wherever it slides.
    zone: Zone,
    place: Pos2,
}

#[derive(Default)]
pub(crate) struct Touch {
    /// Whether the screen is known to be one that is touched.
    pub(crate) is_in_use: bool,
    /// As last laid out.
    zones: Vec<Zone>,
    fingers: Vec<Finger>,
    /// The finger that stands for the mouse.
    pointer: Option<u32>,
    /// Whether SHIFT has been down with no other key, so that letting go latches it.
    is_shift_alone: bool,
}

impl Touch {
    /// Forgets the controls that have been laid out, because they are gone or covered.
    pub(crate) fn forget_zones(&mut self) {
        self.zones.clear();
    }

    fn holds(&self, control: Control) -> bool {
        let mut fingers = self.fingers.iter();
        fingers.any(|finger| finger.zone.control == control)
    }

    /// Makes an area a control, with a name for whatever cannot see it.
    fn add_zone(&mut self, ui: &Ui, area: Rect, control: Control, name: &str) {
        let response = ui.interact(area, ui.scope_id().with(name), egui::Sense::hover());
        let role = egui::accesskit::Role::Button;
        response.widget_info(|| egui::WidgetInfo::labeled(role, true, name));
        self.zones.push(Zone { area, control });
    }

    /// In the order of a joystick's keys.
    fn stick(&self) -> [bool; 5] {
        let mut fingers = self.fingers.iter();
        let steering = fingers.find(|finger| finger.zone.control == Control::Stick);
        let [left, down, up, right] = steering
            .map(|finger| joystick::ways(finger.zone.area, finger.place))
            .unwrap_or_default();
        [left, down, up, right, self.holds(Control::Fire)]
    }
}

impl App {
    /// Makes every control large enough for a finger.
    pub(crate) fn use_touch(&mut self) {
        self.touch.is_in_use = true;
        self.context.all_styles_mut(|style| {
            style.spacing.interact_size.y = LEAST_TARGET;
            // A drag over text has to scroll it.
            style.interaction.selectable_labels = false;
        });
    }

    fn zone_at(&self, place: Pos2) -> Option<Zone> {
        let is_covered = self.context.any_popup_open();
        let mut zones = self.touch.zones.iter().copied();
        zones.find(|zone| !is_covered && zone.area.contains(place))
    }

    fn hold(&mut self, finger: Finger) {
        let control = finger.zone.control;
        self.touch.fingers.push(finger);
        self.touch.is_shift_alone = control == Control::Shift;
        match control {
            // Many games in machine code use SHIFT as a key like any other.
            Control::Shift if self.is_playing_machine_code() => {
                self.touch.is_shift_alone = false;
                self.keys.press(SHIFT, Keys::SHIFT, &mut self.session);
            }
            Control::Key(_, holder) if self.dialog.is_some() => take_key(self, holder, None),
            Control::Key(mut keys, holder) => {
                if self.keys.is_shift_latched || self.touch.holds(Control::Shift) {
                    keys |= Keys::SHIFT;
                }
                self.keys.is_shift_latched = false;
                self.keys.press(holder, keys, &mut self.session);
            }
            Control::Host(key) => self.key_down(key, None),
            Control::Shift | Control::Stick | Control::Fire => {}
        }
    }

    fn is_playing_machine_code(&self) -> bool {
        let driver = self.session.driver();
        driver.runs_machine_code() && driver.program_reads_keys()
    }

    fn let_go(&mut self, control: Control) {
        match control {
            Control::Shift => {
                self.keys.is_shift_latched ^= self.touch.is_shift_alone;
                self.keys.key_up(SHIFT);
            }
            Control::Key(_, holder) => self.keys.key_up(holder),
            Control::Host(key) => self.key_up(key),
            Control::Stick | Control::Fire => {}
        }
    }

    /// Returns whether the finger is on a drawn key or the joystick.
    fn work_controls(&mut self, id: u32, place: Pos2, phase: FingerPhase) -> bool {
        let stick_before = self.touch.stick();
        let known = self.touch.fingers.iter().position(|finger| finger.id == id);
        match (phase, known, self.zone_at(place)) {
            (FingerPhase::Down, None, Some(zone)) => self.hold(Finger { id, zone, place }),
            (FingerPhase::Moved, Some(known), _) => self.touch.fingers[known].place = place,
            (FingerPhase::Up | FingerPhase::Cancelled, Some(known), _) => {
                let finger = self.touch.fingers.remove(known);
                self.let_go(finger.zone.control);
            }
            _ => return false,
        }
        self.keys.stick = self.touch.stick();
        self.needs_layout |= phase != FingerPhase::Moved || self.keys.stick != stick_before;
        true
    }
}

const SHIFT: HostKey = HostKey::Shift(Side::Left);

impl Interface {
    pub(crate) fn finger(&mut self, id: u32, place: Pos2, phase: FingerPhase) {
        if !self.app.touch.is_in_use {
            self.app.use_touch();
        }
        if self.app.work_controls(id, place, phase) {
            return;
        }
        if phase == FingerPhase::Down {
            self.app.touch.pointer.get_or_insert(id);
        }
        if self.app.touch.pointer == Some(id) {
            self.point(place, phase);
        }
    }

    fn point(&mut self, place: Pos2, phase: FingerPhase) {
        let button = |pressed| Event::PointerButton {
            pos: place,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        // With this, egui lets a drag scroll.
        let touch = |phase| Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(0),
            phase,
            pos: place,
            force: None,
        };
        match phase {
            FingerPhase::Down => {
                self.app.send(touch(TouchPhase::Start));
                self.app.send(Event::PointerMoved(place));
                self.lay_out();
                self.app.send(button(true));
            }
            FingerPhase::Moved => self.app.send(Event::PointerMoved(place)),
            FingerPhase::Up | FingerPhase::Cancelled => {
                if phase == FingerPhase::Cancelled {
                    // Let go far from where it began, so that it is no click.
                    self.app.send(Event::PointerMoved(Pos2::new(-99.0, -99.0)));
                }
                self.app.send(button(false));
                self.lay_out();
                self.app.send(touch(TouchPhase::End));
                self.app.send(Event::PointerGone);
                self.app.touch.pointer = None;
            }
        }
    }
}
