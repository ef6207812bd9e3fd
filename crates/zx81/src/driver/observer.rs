//! Following an unknown ROM, which has no hooks, by what is on its screen and in its system
//! variables.

use zx81_basic::characters::{CURSOR, INVERSE, from_char, to_text};
use zx81_basic::system::{E_LINE, STKBOT};

use super::launch::Stage;
use super::{Activity, Driver};

impl Driver {
    pub(super) fn observe_unknown_rom(&mut self) {
        if self.editor.activity == Activity::Loading {
            if self.machine.tape_progress().is_none() {
                self.load_ends();
            }
            return;
        }
        let is_typing =
            self.editor.activity != Activity::Starting && !self.typist.is_idle(self.machine.now());
        if is_typing {
            if self.typist.has_work() {
                (self.editor.has_news, self.editor.waits) = (true, false);
            }
            return;
        }
        let shows_report = self.shows_report();
        let is_waiting = shows_report || self.shows_cursor();
        match self.launch.stage {
            _ if self.editor.activity == Activity::Starting && is_waiting => {
                (self.editor.activity, self.editor.has_news) = (Activity::Editing, true)
            }
            _ if self.editor.activity == Activity::Starting => {}
            Stage::Loading => {
                self.editor.activity = Activity::Loading;
                self.serve_load(&[]);
            }
            Stage::Commanded => self.program_starts(),
            Stage::Loaded if self.loaded_starts_itself() => self.program_starts(),
            _ if !is_waiting => {
                (self.editor.activity, self.editor.has_news) = (Activity::Running, true)
            }
            _ if self.editor.has_news => {
                self.editor.report = shows_report.then(|| self.machine.memory().report());
                self.editor_begins_waiting();
            }
            _ => {}
        }
    }

    fn loaded_starts_itself(&self) -> bool {
        let loaded = self.cassette.last_played();
        loaded
            .and_then(|recording| recording.image().ok()?.autostart())
            .is_some()
    }

    fn shows_report(&self) -> bool {
        let memory = self.machine.memory();
        to_text(memory.screen()[23]) == memory.report().to_string()
    }

    fn shows_cursor(&self) -> bool {
        let memory = self.machine.memory();
        let is_cursor = |code: &u8| {
            "KLFG"
                .chars()
                .any(|letter| from_char(letter) == Some(code ^ INVERSE))
        };
        memory
            .between(memory.word(E_LINE), memory.word(STKBOT))
            .contains(&CURSOR)
            && memory.screen()[23].iter().any(is_cursor)
    }
}
