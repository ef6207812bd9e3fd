//! The layers of settings, and changing them.

use super::Session;
use crate::settings::{Choices, Settings, SettingsFile};
use crate::{Message, RunOptions, Storage};

/// What a choice is remembered for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every program.
    Always,
    /// The program that is open. With none, it is the same as [`Scope::Always`].
    ThisProgram,
}

pub(super) struct Layers {
    file: Option<SettingsFile>,
    settings: Settings,
    options: Choices,
    /// The stack for the program that is open.
    current: Choices,
    /// The same, when the machine was switched on.
    at_switching_on: Choices,
}

impl Layers {
    pub(super) fn read(
        storage: &dyn Storage,
        options: &RunOptions,
        messages: &mut Vec<Message>,
    ) -> Self {
        let home = options.home.as_deref();
        let (file, settings) = match home.map(|home| SettingsFile::open(storage, home)) {
            Some(Ok((file, settings))) => (Some(file), settings),
            Some(Err(warning)) => {
                messages.push(warning);
                (None, Settings::default())
            }
            None => (None, Settings::default()),
        };
        Self {
            file,
            settings,
            options: options.choices.clone(),
            current: Choices::default(),
            at_switching_on: Choices::default(),
        }
    }

    /// Every layer, for the program with this digest.
    pub(super) fn stacked(&self, digest: Option<&str>) -> Choices {
        let own = &self.settings.choices;
        match digest.and_then(|digest| self.settings.tapes.get(digest)) {
            Some(tape) => self.options.over(&tape.over(own)),
            None => self.options.over(own),
        }
    }
}

impl Session {
    /// The user's settings.
    pub fn settings(&self) -> &Settings {
        &self.layers.settings
    }

    /// The choices that hold for the program that is open.
    pub fn choices(&self) -> &Choices {
        &self.layers.current
    }

    /// Changes the settings, and their file.
    pub fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        let before = self.layers.settings.clone();
        change(&mut self.layers.settings);
        self.restack();
        if self.layers.settings != before
            && let Some(file) = &self.layers.file
            && let Err(error) = file.change(&*self.storage, &change)
        {
            self.layers.file = None;
            self.tell(Message::warning(error).about("settings are not being kept"));
        }
    }

    /// Makes a choice, and remembers it. The layers above give way, so that it takes effect.
    pub fn choose(&mut self, scope: Scope, change: impl Fn(&mut Choices)) {
        let (before, mut after) = (self.choices().clone(), self.choices().clone());
        change(&mut after);
        self.layers.options.give_way(&before, &after);
        let digest = self.digest().map(str::to_owned);
        self.change_settings(|settings| {
            let tape = digest
                .clone()
                .map(|key| settings.tapes.entry(key).or_default());
            match (scope, tape) {
                (Scope::ThisProgram, Some(tape)) => change(tape),
                (_, tape) => {
                    if let Some(tape) = tape {
                        tape.give_way(&before, &after);
                    }
                    change(&mut settings.choices);
                }
            }
            settings.tapes.retain(|_, tape| *tape != Choices::default());
        });
    }

    /// Whether the machine that is chosen differs from the one that is running.
    pub fn awaits_restart(&self) -> bool {
        let (chosen, running) = (self.choices(), &self.layers.at_switching_on);
        chosen.machine != running.machine || chosen.real_time != running.real_time
    }

    pub(super) fn note_machine_choices(&mut self) {
        self.layers.at_switching_on = self.choices().clone();
    }

    /// Whether a program is open that choices can be remembered for.
    pub fn can_have_own_choices(&self) -> bool {
        self.digest().is_some()
    }

    /// Whether any choice is remembered for the program that is open.
    pub fn has_own_choices(&self) -> bool {
        self.digest()
            .is_some_and(|digest| self.settings().tapes.contains_key(digest))
    }

    /// Forgets the choices for the program that is open.
    pub fn forget_own_choices(&mut self) {
        if let Some(digest) = self.digest().map(str::to_owned) {
            self.change_settings(|settings| {
                settings.tapes.remove(&digest);
            });
        }
    }

    fn digest(&self) -> Option<&str> {
        self.source()?.digest.as_deref()
    }

    pub(super) fn restack(&mut self) {
        self.layers.current = self.layers.stacked(self.digest());
    }
}
