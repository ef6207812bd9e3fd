//! From the user's keyboard to the ZX81's.

use std::fmt;
use std::str::FromStr;

use zx81::{Activity, Driver, Keys};

use super::input::{HeldKeys, HostKey};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Mode {
    /// A key gives the character that is printed on it
    #[default]
    Natural,
    /// A key is the ZX81's key of the same name, and several can be down at once
    Matrix,
}

/// The ZX81 keys that the arrows and the space bar stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Joystick(pub(super) [Keys; 5]);

impl Joystick {
    pub(super) const DIRECTIONS: [&str; 5] = ["left", "down", "up", "right", "fire"];
    /// The ZX81's own arrows are on these keys, so most games use them.
    pub(super) const CURSOR_KEYS: &str = "5,6,7,8,0";
    const HOST_KEYS: [HostKey; 5] = [
        HostKey::Left,
        HostKey::Down,
        HostKey::Up,
        HostKey::Right,
        HostKey::Character(' '),
    ];

    fn keys_for(self, key: HostKey) -> Option<Keys> {
        Some(
            self.0[Self::HOST_KEYS
                .iter()
                .position(|&host_key| host_key == key)?],
        )
    }
}

impl FromStr for Joystick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let keys: Option<Vec<Keys>> = text
            .split(',')
            .map(|name| Keys::named(name.trim()))
            .collect();
        let keys = keys.and_then(|keys| keys.try_into().ok());
        keys.map(Self)
            .ok_or("give the keys for left, down, up, right and fire, such as O,A,Q,P,SPACE")
    }
}

impl fmt::Display for Joystick {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |(direction, keys): (&&str, Keys)| {
            let names = Keys::all()
                .filter(|&(key, _)| keys.contains(key))
                .map(|(_, legend)| legend.name);
            format!("{direction} {}", names.collect::<Vec<_>>().join("+"))
        };
        let entries: Vec<String> = Self::DIRECTIONS.iter().zip(self.0).map(entry).collect();
        formatter.write_str(&entries.join(", "))
    }
}

/// A raw key stays down for at least so many frames, or a quick tap could fall between two scans.
const SHORTEST_HOLD: u8 = 4;

#[derive(Default)]
pub(super) struct Typing {
    pub(super) mode: Mode,
    pub(super) joystick: Option<Joystick>,
    /// The key whose character is about to arrive, and whether it has only just gone down.
    awaited: Option<(HostKey, bool)>,
    /// The last press, and the key that holds it.
    sustained: Option<(HostKey, Keys)>,
    taps: Vec<(Keys, u8)>,
}

/// The key of the ZX81 that has the same name or job.
fn same_key(key: HostKey) -> Option<Keys> {
    match key {
        HostKey::Character(character) => Keys::named(character.encode_utf8(&mut [0; 4])),
        HostKey::Enter => Some(Keys::NEWLINE),
        HostKey::Escape => Some(Keys::SPACE),
        HostKey::Shift(_) => Some(Keys::SHIFT),
        HostKey::Backspace | HostKey::Delete => Keys::named("RUBOUT"),
        HostKey::Left => Keys::named("LEFT"),
        HostKey::Right => Keys::named("RIGHT"),
        HostKey::Up => Keys::named("UP"),
        HostKey::Down => Keys::named("DOWN"),
        _ => None,
    }
}

impl Typing {
    /// The editor needs the arrows and the space bar for itself.
    fn joystick_keys(&self, key: HostKey, driver: &Driver) -> Option<Keys> {
        self.joystick
            .filter(|_| driver.activity() == Activity::Running)?
            .keys_for(key)
    }

    /// The keys that a key holds down directly. The editor gets presses in turn, so it loses none.
    fn raw_keys(&self, key: HostKey, driver: &Driver) -> Option<Keys> {
        let is_raw = self.mode == Mode::Matrix && driver.activity() == Activity::Running;
        self.joystick_keys(key, driver)
            .or(same_key(key).filter(|_| is_raw))
    }

    pub(super) fn key_down(
        &mut self,
        key: HostKey,
        is_new: bool,
        held: &HeldKeys,
        driver: &mut Driver,
    ) {
        let types_text = matches!(key, HostKey::Character(_));
        let shifts =
            held.control() || held.shift() && (self.mode == Mode::Matrix || key == HostKey::Enter);
        self.awaited = types_text.then_some((key, false));
        if let Some(keys) = self.raw_keys(key, driver) {
            let shift = if shifts { Keys::SHIFT } else { Keys::default() };
            self.taps
                .extend(is_new.then_some((keys | shift, SHORTEST_HOLD)));
        } else if types_text && self.mode == Mode::Natural && !shifts {
            self.awaited = Some((key, is_new));
        } else if let Some(keys) = same_key(key).filter(|&keys| keys != Keys::SHIFT) {
            // Only the editing keys repeat, and no faster than the editor takes them.
            let repeats = !types_text && keys.contains(Keys::SHIFT) && driver.is_at_rest();
            if is_new || repeats {
                self.press(
                    Some(key),
                    if shifts { keys | Keys::SHIFT } else { keys },
                    driver,
                );
            }
        }
    }

    /// Returns whether a ZX81 has the character.
    pub(super) fn text(&mut self, character: char, held: &HeldKeys, driver: &mut Driver) -> bool {
        let awaited = self.awaited.take();
        if awaited.is_some_and(|(_, is_wanted)| !is_wanted) {
            return true;
        }
        let keys = Keys::named(character.encode_utf8(&mut [0; 4]));
        if let Some(keys) = keys {
            let keys = if held.control() {
                keys | Keys::SHIFT
            } else {
                keys
            };
            self.press(awaited.map(|(key, _)| key), keys, driver);
        }
        keys.is_some()
    }

    fn press(&mut self, holder: Option<HostKey>, keys: Keys, driver: &mut Driver) {
        driver.press(keys);
        self.sustained = holder.map(|key| (key, keys));
    }

    pub(super) fn key_up(&mut self, key: HostKey) {
        self.awaited.take_if(|(awaited, _)| *awaited == key);
        self.sustained.take_if(|(holder, _)| *holder == key);
    }

    /// The last press, for as long as the user holds it.
    pub(super) fn sustained_keys(&self) -> Keys {
        self.sustained.map(|(_, keys)| keys).unwrap_or_default()
    }

    pub(super) fn release_all(&mut self) {
        (self.awaited, self.sustained) = (None, None);
        self.taps.clear();
    }

    /// Sets the keys for the next frame, and returns those to hold down. `clicked` is held with the
    /// mouse.
    pub(super) fn next_frame(
        &mut self,
        held: &HeldKeys,
        clicked: Keys,
        driver: &mut Driver,
    ) -> Keys {
        let raw = held.iter().filter_map(|key| self.raw_keys(key, driver));
        let tapped = self.taps.iter().map(|&(keys, _)| keys);
        let down = raw
            .chain(tapped)
            .fold(Keys::default(), |all, keys| all | keys);
        driver.sustain(self.sustained_keys() | clicked);
        self.taps.retain_mut(|(_, frames)| {
            *frames -= 1;
            *frames > 0
        });
        down
    }
}
