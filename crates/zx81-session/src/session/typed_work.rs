//! A copy of each program that the user edits, written as they go, so that none is lost to a
//! restart, a closed window or a crash.

use std::path::{Path, PathBuf};

use zx81::{Activity, Start};
use zx81_basic::{Image, lines};

use super::Session;
use crate::{About, Message, Reading, Remedy, Result};

const FOLDER: &str = "typed";
const MOST_COPIES: usize = 100;
/// A paste changes the program many times a second.
const FRAMES_BETWEEN_WRITES: u32 = 25;

#[derive(Default)]
pub(super) struct TypedWork {
    /// The program as the editor last had it.
    program: Vec<u8>,
    /// Whether the editor has been in use ever since. Any other change is not the user's typing.
    is_editing: bool,
    is_unwritten: bool,
    frames_since_write: u32,
    /// The copy that further edits replace.
    copy: Option<PathBuf>,
}

impl Session {
    /// The folder of the copies.
    pub fn work_folder(&self) -> Option<PathBuf> {
        Some(self.options.home.as_ref()?.join(FOLDER))
    }

    /// Tells the user of the latest copy, unless they have since saved or declined it.
    pub fn offer_unsaved_work(&mut self) {
        let Some((folder, name)) = self.work_folder().zip(self.settings().unsaved.as_ref()) else {
            return;
        };
        let path = folder.join(name);
        let program = Reading::default().open_program(&*self.storage, &path);
        if let Ok((_, image)) = program.and_then(|program| program.chosen()) {
            let count = lines(image.memory().program()).count();
            let plural = if count == 1 { "" } else { "s" };
            let text = format!(
                "the program that you typed was not saved, so a copy was kept ({count} line{plural})"
            );
            self.tell(Message::note(text).with(Remedy::Recover(path)));
        }
    }

    /// The copy stays in its folder.
    pub fn stop_offering_work(&mut self) {
        self.change_settings(|settings| settings.unsaved = None);
    }

    /// Loads a copy, and lists it.
    pub fn recover(&mut self, path: &Path) -> Result<()> {
        self.open(path, None, Start::No)?;
        self.messages
            .retain(|message| message.remedy != Some(Remedy::Recover(path.into())));
        // An empty line makes the editor show the program.
        self.driver_mut().enter_line(Vec::new());
        Ok(())
    }

    /// Call it after each frame.
    pub(super) fn follow_typing(&mut self) {
        let driver = self.driver();
        let is_editing = matches!(driver.activity(), Activity::Editing | Activity::Stopped)
            && !driver.is_launching()
            && driver.machine().rom().is_known();
        let program = driver.machine().memory().program();
        if is_editing && program != self.work.program {
            let program = program.to_vec();
            if self.work.is_editing {
                self.work.is_unwritten = true;
            } else {
                self.put_work_aside();
            }
            self.work.program = program;
        }
        self.work.is_editing = is_editing;
        self.work.frames_since_write = self.work.frames_since_write.saturating_add(1);
        if self.work.frames_since_write >= FRAMES_BETWEEN_WRITES {
            self.write_work();
        }
    }

    /// The program is being replaced, so any later edit goes to a new copy.
    pub(super) fn put_work_aside(&mut self) {
        self.write_work();
        self.work.is_editing = false;
        self.work.copy = None;
    }

    pub(super) fn has_copy_of_work(&mut self) -> bool {
        self.write_work();
        self.work.copy.is_some() || self.is_recovered()
    }

    /// The user has a file of their own now.
    pub(super) fn note_work_saved(&mut self) {
        self.write_work();
        if self.work.copy.is_some() || self.is_recovered() {
            self.stop_offering_work();
        }
    }

    fn is_recovered(&self) -> bool {
        let name = self.settings().unsaved.as_ref();
        name.zip(self.source())
            .is_some_and(|(name, source)| *name == source.title())
    }

    pub(super) fn write_work(&mut self) {
        let Some(folder) = self.work_folder().filter(|_| self.work.is_unwritten) else {
            return;
        };
        (self.work.is_unwritten, self.work.frames_since_write) = (false, 0);
        if self.work.program.is_empty() {
            return;
        }
        match self.write_copy(&folder) {
            Ok(path) => {
                let name = path
                    .file_name()
                    .and_then(|name| name.to_str())
                    .map(str::to_owned);
                self.change_settings(|settings| settings.unsaved.clone_from(&name));
                self.work.copy = Some(path);
            }
            Err(error) => {
                self.tell(Message::warning(error).about("no copy of your typing is being kept"))
            }
        }
    }

    fn write_copy(&self, folder: &Path) -> Result<PathBuf> {
        let image = Image::from_program(&self.work.program, None).about("the program")?;
        if let Some(path) = &self.work.copy {
            self.storage.write(path, image.bytes())?;
            return Ok(path.clone());
        }
        self.storage.make_folder(folder)?;
        let mut numbers: Vec<u32> = self
            .storage
            .paths_in(folder)
            .iter()
            .filter_map(|path| number_of(path))
            .collect();
        numbers.sort_unstable();
        let path_of = |number: u32| folder.join(format!("typed-{number}.p"));
        for &old in numbers.iter().rev().skip(MOST_COPIES - 1) {
            self.storage.remove(&path_of(old))?;
        }
        // Another window may take a number first.
        for number in numbers.last().map_or(1, |last| last.saturating_add(1))..=u32::MAX {
            if self.storage.write_new(&path_of(number), image.bytes())? {
                return Ok(path_of(number));
            }
        }
        Err(Message::error("every name is taken; empty the folder").about(crate::shown(folder)))
    }
}

fn number_of(path: &Path) -> Option<u32> {
    let name = path.file_name()?.to_str()?;
    name.strip_prefix("typed-")?
        .strip_suffix(".p")?
        .parse()
        .ok()
}
