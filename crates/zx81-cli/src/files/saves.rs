//! The folder in which SAVE leaves files, and LOAD finds them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zx81_basic::characters::to_char;
use zx81_tape::{Format, Recording};

/// A program that saves itself in a loop must not fill the disk.
const MOST_FILES_IN_A_RUN: usize = 100;
const LONGEST_STEM: usize = 100;
/// Names that Windows keeps for devices, whatever the extension.
const RESERVED: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];

pub(crate) struct Saves {
    folder: PathBuf,
    /// The folder of the tape that is running, whose other parts may lie beside it.
    beside_tape: Option<PathBuf>,
    written: usize,
}

impl Saves {
    pub(crate) fn new(folder: PathBuf, tape: Option<&Path>) -> Self {
        Self {
            folder,
            beside_tape: tape.map(|tape| super::folder_of(tape).to_owned()),
            written: 0,
        }
    }

    /// Writes `NAME.p`, or `NAME.2.p` and so on, so that no earlier file is touched.
    pub(crate) fn save(&mut self, recording: &Recording) -> Result<PathBuf> {
        ensure!(
            self.written < MOST_FILES_IN_A_RUN,
            "this run has already saved {MOST_FILES_IN_A_RUN} files; restart to save more"
        );
        self.written += 1;
        let stem = file_stem(recording.name());
        let first = versions(&self.folder, &stem)
            .map(|(version, _)| version)
            .max()
            .unwrap_or(0);
        self.keep(&stem, "p", first, recording.image()?.bytes())
    }

    /// Writes a file under the first free version of a name that comes after `last_version`.
    pub(crate) fn keep(
        &self,
        stem: &str,
        extension: &str,
        last_version: u32,
        content: &[u8],
    ) -> Result<PathBuf> {
        std::fs::create_dir_all(&self.folder).with_context(|| {
            format!(
                "{}: the folder cannot be made; give another --save-dir",
                super::shown(&self.folder)
            )
        })?;
        let path = |version: u32| match version {
            1 => self.folder.join(format!("{stem}.{extension}")),
            _ => self.folder.join(format!("{stem}.{version}.{extension}")),
        };
        super::write_new(
            (last_version.saturating_add(1)..=u32::MAX).map(path),
            content,
        )
    }

    /// The latest file for a name, and its program under that name.
    pub(crate) fn find(&self, name: &[u8]) -> Result<Option<(PathBuf, Recording)>> {
        let stem = file_stem(name);
        let mut folders = std::iter::once(&self.folder).chain(&self.beside_tape);
        let Some((_, path)) = folders.find_map(|folder| versions(folder, &stem).max()) else {
            return Ok(None);
        };
        let (_, image) = super::program::Reading::default()
            .open_program(&path)?
            .chosen()?;
        Ok(Some((path, Recording::new(name, &image))))
    }
}

/// Letters, digits and inner spaces and hyphens stand for themselves, and any other code is `_`
/// and its hexadecimal. So no name can hold a path, and two names do not share a file.
fn file_stem(name: &[u8]) -> String {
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

/// The tapes in a folder that are named `STEM.ext` or `STEM.N.ext`, in either case.
fn versions(folder: &Path, stem: &str) -> impl Iterator<Item = (u32, PathBuf)> {
    super::paths_in(folder)
        .filter(|path| Format::of_path(path).is_some() && path.is_file())
        .filter_map(move |path| {
            let found = path.file_stem()?.to_str()?;
            let (found, version) = found.split_once('.').unwrap_or((found, "1"));
            Some((
                version
                    .parse()
                    .ok()
                    .filter(|_| found.eq_ignore_ascii_case(stem))?,
                path,
            ))
        })
}
