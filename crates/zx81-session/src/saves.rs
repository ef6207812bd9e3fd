//! The folder in which SAVE leaves files, and LOAD finds them.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use zx81_basic::characters::to_char;
use zx81_tape::{Format, Recording};

use crate::versions::{self, has_extension};
use crate::{About, Message, Reading, Result, Storage, shown};

/// A program that saves itself in a loop must not fill the disk.
const MOST_FILES_IN_A_RUN: usize = 100;
const LONGEST_STEM: usize = 100;
/// What LOAD looks for after tapes. Of two files with one name and version, the earlier kind wins.
const LISTINGS: [&str; 2] = ["bas", "b81"];
/// Names that Windows keeps for devices, whatever the extension.
const RESERVED: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];

pub(crate) struct Saves {
    folder: PathBuf,
    written: usize,
}

/// A file that answers a LOAD.
pub(crate) struct Found {
    pub(crate) path: PathBuf,
    /// Its program, under the name that was asked for.
    pub(crate) recording: Recording,
    pub(crate) warnings: Vec<Message>,
}

impl Saves {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder, written: 0 }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folder is made at the first SAVE, which is late to learn that it cannot be.
    pub(crate) fn check_folder(&self, storage: &dyn Storage) -> Result<()> {
        match self.folder.ancestors().find(|path| storage.is_file(path)) {
            Some(file) => Err(Message::error(format_args!(
                "{}: it cannot be the folder for SAVE, since {} is a file; name another",
                shown(&self.folder),
                shown(file)
            ))),
            None => Ok(()),
        }
    }

    pub(crate) fn begin_run(&mut self) {
        self.written = 0;
    }

    /// Call it before each file that a program saves.
    pub(crate) fn count_file(&mut self) -> Result<()> {
        if self.written == MOST_FILES_IN_A_RUN {
            return Err(Message::error(format_args!(
                "this run has already saved {MOST_FILES_IN_A_RUN} files; restart to save more"
            )));
        }
        self.written += 1;
        Ok(())
    }

    /// Writes `NAME.p`, or `NAME.2.p` and so on, so that no earlier file is touched.
    pub(crate) fn save(&mut self, storage: &dyn Storage, recording: &Recording) -> Result<PathBuf> {
        self.count_file()?;
        let stem = file_stem(recording.name());
        let last = versions::of(storage, &self.folder, &stem)
            .into_iter()
            .filter(|(_, path)| Format::of_path(path).is_some())
            .map(|(version, _)| version)
            .max()
            .unwrap_or(0);
        let image = recording.image().about("the recording")?;
        self.keep(storage, &stem, "p", last, image.bytes())
    }

    /// Writes a file under the first free version of a name that comes after `last_version`.
    pub(crate) fn keep(
        &self,
        storage: &dyn Storage,
        stem: &str,
        extension: &str,
        last_version: u32,
        content: &[u8],
    ) -> Result<PathBuf> {
        storage.make_folder(&self.folder)?;
        for version in last_version.saturating_add(1)..=u32::MAX {
            let path = match version {
                1 => self.folder.join(format!("{stem}.{extension}")),
                _ => self.folder.join(format!("{stem}.{version}.{extension}")),
            };
            if storage.write_new(&path, content)? {
                return Ok(path);
            }
        }
        Err(Message::error("every name is taken; move some files away"))
    }

    /// The latest file for a name. A tape's other parts may lie in the folder `beside_tape`.
    pub(crate) fn find(
        &self,
        storage: &dyn Storage,
        beside_tape: Option<&Path>,
        name: &[u8],
    ) -> Option<PathBuf> {
        let stem = file_stem(name);
        let mut folders = std::iter::once(&*self.folder).chain(beside_tape);
        folders.find_map(|folder| latest(storage, folder, &stem))
    }
}

impl Found {
    pub(crate) fn at(storage: &dyn Storage, path: PathBuf, name: &[u8]) -> Result<Self> {
        let mut program = Reading::default().open_program(storage, &path)?;
        let is_wanted =
            |recording: &Recording| recording.name() == name && recording.image().is_ok();
        program.selected = program.recordings.iter().position(is_wanted);
        let (_, image) = program.chosen()?;
        Ok(Self {
            path,
            recording: Recording::new(name, &image),
            warnings: program.warnings,
        })
    }
}

/// Letters, digits and inner spaces and hyphens stand for themselves, and any other code is `_`
/// and its hexadecimal. So no name can hold a path, and two names do not share a file.
pub(crate) fn file_stem(name: &[u8]) -> String {
    let spelled = |(place, &code): (usize, &u8)| match to_char(code) {
        Some((plain @ ('A'..='Z' | '0'..='9'), false)) => plain.to_string(),
        Some((plain @ (' ' | '-'), false)) if place > 0 && place + 1 < name.len() => {
            plain.to_string()
        }
        _ => format!("_{code:02X}"),
    };
    let mut stem: String = name.iter().enumerate().map(spelled).collect();
    if stem.len() > LONGEST_STEM {
        let digest = name.iter().fold(0x811C_9DC5_u32, |hash, &code| {
            (hash ^ u32::from(code)).wrapping_mul(0x0100_0193)
        });
        stem = format!("{}~{digest:08X}", &stem[..LONGEST_STEM]);
    }
    if RESERVED.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit())) {
        stem + "~"
    } else {
        stem
    }
}

fn latest(storage: &dyn Storage, folder: &Path, stem: &str) -> Option<PathBuf> {
    let ranked = |(version, path): (u32, PathBuf)| {
        let mut kinds = zx81_tape::EXTENSIONS.iter().chain(&LISTINGS);
        let kind = kinds.position(|kind| has_extension(&path, kind))?;
        Some((version, Reverse(kind), path))
    };
    let files = versions::of(storage, folder, stem)
        .into_iter()
        .filter_map(ranked);
    files.max().map(|(.., path)| path)
}
