//! What the user does, in terms that owe nothing to the windowing library.

/// A key of the user's own keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HostKey {
    /// A key that types something, by its unshifted character in capitals.
    Character(char),
    Function(u8),
    Enter,
    Backspace,
    Delete,
    Escape,
    Tab,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Home,
    End,
    Insert,
    Shift(Side),
    /// Ctrl, or a Mac's Command.
    Control(Side),
    Alt(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
    /// It comes again and again while the key is held.
    KeyDown(HostKey),
    KeyUp(HostKey),
    /// It follows the `KeyDown` that typed it, if that key is known at all.
    Text(char),
    Pasted(String),
    FocusChanged,
    ButtonDown((i32, i32)),
    ButtonUp,
    /// The pointer's place, and how many notches the wheel turned towards the user.
    Scroll((i32, i32), i32),
}

/// The keys that are down.
#[derive(Default)]
pub(super) struct HeldKeys(Vec<HostKey>);

impl HeldKeys {
    /// Returns whether it was up until now.
    pub(super) fn press(&mut self, key: HostKey) -> bool {
        let is_new = !self.has(key);
        self.0.extend(is_new.then_some(key));
        is_new
    }

    pub(super) fn release(&mut self, key: HostKey) {
        self.0.retain(|&held| held != key);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = HostKey> {
        self.0.iter().copied()
    }

    pub(super) fn has(&self, key: HostKey) -> bool {
        self.0.contains(&key)
    }

    pub(super) fn shift(&self) -> bool {
        self.iter().any(|key| matches!(key, HostKey::Shift(_)))
    }

    /// Windows reports AltGr, which types characters, as Ctrl with Alt.
    pub(super) fn control(&self) -> bool {
        let has_alt = self.iter().any(|key| matches!(key, HostKey::Alt(_)));
        self.iter().any(|key| matches!(key, HostKey::Control(_))) && !has_alt
    }
}
