//! ZXpand's card, which is the save folder and, for reading, the tape's folder.
//!
//! A name comes from a tape, so it is never taken as a path. Reading walks down from those folders
//! by matching what is listed there, and writing makes a new file directly in the save folder.

use std::path::{Path, PathBuf};

use zx81::FileRequest;
use zx81_basic::characters::{to_char, to_text};

use super::Session;
use crate::saves::file_stem;
use crate::{Message, Result, Storage, folder_of, shown, versions};

/// What ZXpand adds to a name with no dot.
const USUAL_EXTENSION: &str = "P";
/// Far more than the address space, of which a block fills what it can.
const LARGEST_FILE: usize = 1 << 20;

fn is_character(code: u8, wanted: &str) -> bool {
    to_char(code).is_some_and(|(character, _)| wanted.contains(character))
}

/// The stem and the extension under which a block is saved. The marks that let a real ZXpand
/// replace a file are dropped, since each SAVE here makes a new one.
fn saved_name(name: &[u8]) -> (String, String) {
    let marks = name
        .iter()
        .take_while(|&&code| is_character(code, ">+/"))
        .count();
    let name = &name[marks..];
    match name.iter().rposition(|&code| is_character(code, ".")) {
        Some(dot) if dot > 0 && dot + 1 < name.len() => {
            (file_stem(&name[..dot]), file_stem(&name[dot + 1..]))
        }
        _ => (file_stem(name), USUAL_EXTENSION.into()),
    }
}

/// The file that a name such as `MUSIC/TUNE.STC` gives under a folder, in either case.
fn walk(storage: &dyn Storage, folder: &Path, name: &str) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in name.split('/').filter(|part| !part.is_empty()) {
        let matches = |entry: &PathBuf| {
            entry
                .file_name()
                .is_some_and(|found| found.eq_ignore_ascii_case(part))
        };
        path = storage.paths_in(&path).into_iter().filter(matches).min()?;
    }
    Some(path)
}

impl Session {
    /// The file on the card for a name. A link that leads out of the card is none.
    pub(super) fn find_on_card(&self, name: &[u8]) -> Option<PathBuf> {
        let storage = &*self.storage;
        let ((stem, extension), text) = (saved_name(name), to_text(name));
        let tape = self.source().filter(|source| source.built_in.is_none());
        let mut folders = [self.save_folder()]
            .into_iter()
            .chain(tape.map(|tape| folder_of(&tape.path)));
        folders.find_map(|folder| {
            let latest = versions::latest(storage, folder, &stem, &extension);
            let as_named = || walk(storage, folder, &text).filter(|path| storage.is_file(path));
            let with_extension = || walk(storage, folder, &format!("{text}.{USUAL_EXTENSION}"));
            let path = latest
                .map(|(_, path)| path)
                .or_else(as_named)
                .or_else(with_extension)?;
            let is_inside = storage
                .resolve(&path)?
                .starts_with(storage.resolve(folder)?);
            (is_inside && storage.is_file(&path)).then_some(path)
        })
    }

    pub(super) fn serve_file(&mut self, request: &FileRequest) {
        let answer = match request {
            FileRequest::Read { name } => self.read_block(name),
            FileRequest::Write { name, bytes } => {
                self.write_block(name, bytes).map(|()| Vec::new())
            }
            _ => return,
        };
        self.driver_mut().answer_file(answer.as_deref().ok());
        if let Err(message) = answer {
            self.tell(message);
        }
    }

    fn read_block(&mut self, name: &[u8]) -> Result<Vec<u8>> {
        let Some(path) = self.find_on_card(name) else {
            return Err(Message::warning(format_args!(
                "LOAD \"{}\" finds no such file beside the tape or in the save folder; put it in one of them",
                to_text(name)
            )));
        };
        let bytes = self.storage.read(&path, &|_| LARGEST_FILE)?;
        self.tell(Message::note(format_args!("loading {}", shown(&path))));
        Ok(bytes)
    }

    fn write_block(&mut self, name: &[u8], bytes: &[u8]) -> Result<()> {
        let ((stem, extension), title) = (saved_name(name), to_text(name));
        let last = versions::latest(&*self.storage, self.save_folder(), &stem, &extension)
            .map_or(0, |(version, _)| version);
        let saved = self.saves.count_file().and_then(|()| {
            self.saves
                .keep(&*self.storage, &stem, &extension, last, bytes)
        });
        let path = saved
            .map_err(|error| error.about(format_args!("\"{title}\" was not written to disk")))?;
        self.tell(Message::note(format_args!(
            "saved \"{title}\" as {}",
            shown(&path)
        )));
        Ok(())
    }
}
