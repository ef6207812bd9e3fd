//! The one table of commands, from which the menus, the keys and the help are made.
//!
//! Ctrl with a letter is the ZX81's SHIFT, so commands keep to the function keys.

pub(crate) mod edit;
pub(crate) mod file;
pub(crate) mod machine;
pub(crate) mod view;

use crate::app::App;
use crate::debugger::commands as debug;
use crate::input::{HeldKeys, HostKey};

/// In the order of the menus, which have a rule between two groups.
pub(crate) const GROUPS: &[&[Command]] = &[
    file::OPENING,
    crate::page::FILES,
    file::SAVING,
    file::SNAPSHOTS,
    file::LEAVING,
    edit::TYPING,
    edit::COPYING,
    machine::STARTING,
    machine::TIME,
    machine::SOUND,
    machine::KEYS,
    view::PANELS,
    view::PICTURE,
    debug::PANELS,
    debug::FORWARD,
    debug::BACKWARD,
    debug::WATCHING,
    crate::battleships::PLAYING,
    crate::battleships::COMPARING,
    crate::page::VIEW,
    view::HELP,
];

pub(crate) fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().copied().flatten()
}

/// A key with no command of its own under Shift keeps its plain one.
pub(crate) fn for_key(key: HostKey, held: &HeldKeys) -> Option<&'static Command> {
    let with = |shift: bool| {
        let shortcut = Shortcut {
            key,
            shift,
            control: held.control(),
        };
        all().find(|command| command.shortcut == Some(shortcut))
    };
    with(held.shift()).or_else(|| with(false))
}

/// A menu with no commands is not shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Menu {
    File,
    Edit,
    Machine,
    View,
    Battleships,
    Debug,
    Help,
}

impl Menu {
    pub(crate) const ALL: [Self; 7] = [
        Self::File,
        Self::Edit,
        Self::Machine,
        Self::View,
        Self::Battleships,
        Self::Debug,
        Self::Help,
    ];

    pub(crate) fn in_use() -> impl Iterator<Item = Self> {
        let has_commands = |menu: &Self| all().any(|command| command.menu == *menu);
        Self::ALL.into_iter().filter(has_commands)
    }

    pub(crate) fn title(self) -> String {
        format!("{self:?}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shortcut {
    pub(crate) key: HostKey,
    pub(crate) shift: bool,
    pub(crate) control: bool,
}

impl Shortcut {
    pub(crate) const fn plain(key: HostKey) -> Self {
        Self {
            key,
            shift: false,
            control: false,
        }
    }

    pub(crate) const fn shift(key: HostKey) -> Self {
        Self {
            key,
            shift: true,
            control: false,
        }
    }

    pub(crate) const fn control(key: HostKey) -> Self {
        Self {
            key,
            shift: false,
            control: true,
        }
    }
}

pub(crate) struct Command {
    pub(crate) menu: Menu,
    pub(crate) label: &'static str,
    pub(crate) shortcut: Option<Shortcut>,
    /// Whether it is done again and again while its key is down.
    pub(crate) repeats: bool,
    /// What its key does in place of `action`, on going down and on coming up.
    pub(crate) while_held: Option<fn(&mut App, bool)>,
    action: fn(&mut App),
    checked: fn(&App) -> bool,
    enabled: fn(&App) -> bool,
    offered: fn(&App) -> bool,
}

impl Command {
    pub(crate) const fn new(menu: Menu, label: &'static str, action: fn(&mut App)) -> Self {
        Self {
            menu,
            label,
            shortcut: None,
            repeats: false,
            while_held: None,
            action,
            checked: |_| false,
            enabled: |_| true,
            offered: |_| true,
        }
    }

    pub(crate) const fn key(mut self, shortcut: Shortcut) -> Self {
        self.shortcut = Some(shortcut);
        self
    }

    pub(crate) const fn repeating(mut self) -> Self {
        self.repeats = true;
        self
    }

    pub(crate) const fn held(mut self, while_held: fn(&mut App, bool)) -> Self {
        self.while_held = Some(while_held);
        self
    }

    pub(crate) const fn checked(mut self, checked: fn(&App) -> bool) -> Self {
        self.checked = checked;
        self
    }

    pub(crate) const fn enabled(mut self, enabled: fn(&App) -> bool) -> Self {
        self.enabled = enabled;
        self
    }

    /// Leaves it out of the menus on a host where it makes no sense.
    pub(crate) const fn offered(mut self, offered: fn(&App) -> bool) -> Self {
        self.offered = offered;
        self
    }

    pub(crate) fn is_checked(&self, app: &App) -> bool {
        (self.checked)(app)
    }

    pub(crate) fn is_enabled(&self, app: &App) -> bool {
        (self.enabled)(app)
    }

    pub(crate) fn is_offered(&self, app: &App) -> bool {
        (self.offered)(app)
    }

    pub(crate) fn perform(&self, app: &mut App) {
        if self.is_enabled(app) {
            (self.action)(app);
            app.redraw();
        }
    }

    pub(crate) fn shortcut_text(&self) -> String {
        let Some(Shortcut {
            key,
            shift,
            control,
        }) = self.shortcut
        else {
            return String::new();
        };
        let hold = if self.while_held.is_some() {
            "hold "
        } else {
            ""
        };
        let control = if control { "Ctrl+" } else { "" };
        let shift = if shift { "Shift+" } else { "" };
        format!("{hold}{control}{shift}{}", key.name())
    }
}
