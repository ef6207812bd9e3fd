//! Putting a program in the machine: from a file, or as text.

use std::path::Path;

use zx81::Start;
use zx81_session::{Message, Result, Session, folder_of, spelled};

use super::App;

const MOST_RECENT_FILES: usize = 10;

impl App {
    /// Switches on afresh in one of the session's ways, and returns whether that worked.
    pub(crate) fn switch_on(&mut self, way: impl FnOnce(&mut Session) -> Result<()>) -> bool {
        let result = way(&mut self.session);
        self.notices.forget_old_program();
        let has_worked = self.attempt(result).is_some();
        if has_worked {
            self.keys.release_all();
            self.remember_file();
        }
        self.take_messages();
        self.redraw();
        has_worked
    }

    /// Typed work is loaded to be worked on, not run.
    pub(crate) fn open(&mut self, path: &Path, select: Option<String>) -> bool {
        if self.is_typed_work(path) {
            return self.switch_on(|session| session.recover(path));
        }
        let start = match self.session.options().start {
            Start::No => Start::Auto,
            start => start,
        };
        self.switch_on(|session| session.open(path, select, start))
    }

    fn is_typed_work(&self, path: &Path) -> bool {
        let storage = self.session.storage();
        let folder = self.session.work_folder();
        let folder = folder.and_then(|folder| storage.resolve(&folder));
        folder.is_some() && folder == storage.resolve(folder_of(path))
    }

    pub(super) fn remember_file(&mut self) {
        let source = self
            .session
            .source()
            .filter(|source| source.built_in.is_none());
        let path = source.and_then(|source| self.session.storage().resolve(&source.path));
        if let Some(path) = path.filter(|path| !self.is_typed_work(path)) {
            self.remember(&path);
        }
    }

    pub(crate) fn remember(&mut self, path: &Path) {
        let Some(path) = path.to_str() else { return };
        self.session.change_settings(|settings| {
            settings.recent.retain(|other| other != path);
            settings.recent.insert(0, path.into());
            settings.recent.truncate(MOST_RECENT_FILES);
        });
    }

    /// Enters a line, a command, an answer or a listing. After an error, nothing has been entered.
    pub(crate) fn enter_text(&mut self, text: &str) -> Result<(), String> {
        if let Some(result) = self.assign_at_stop(text) {
            return result.map_err(|error| error.text);
        }
        let options = self.session.options().reading.listing_options();
        let warnings = spelled::enter(text, &options, self.session.driver_mut())?;
        if !warnings.is_empty() {
            self.tell(Message::warning(warnings.join("; ")).about("entered, with a warning"));
        }
        Ok(())
    }

    pub(crate) fn paste(&mut self, text: &str) {
        let is_one_line = !text.trim().contains(['\r', '\n']);
        if text.trim().is_empty() {
            self.tell(Message::note("the clipboard holds no text"));
        } else if self.dialog.is_some() || is_one_line && self.context.text_edit_focused() {
            self.send(egui::Event::Paste(text.trim_matches(['\r', '\n']).into()));
        } else if let Err(problem) = self.enter_text(text) {
            self.session
                .tell(Message::error(problem).about("nothing was pasted"));
            self.take_messages();
        } else if self.entry.is_open() {
            self.entry.toggle();
            self.redraw();
        }
    }
}
