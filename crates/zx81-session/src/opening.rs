//! Opening what the user names as PROGRAM: a tape, a listing, a snapshot or a built-in name.

use std::path::{Path, PathBuf};

use zx81::{Rom, Z81Snapshot};
use zx81_basic::Image;
use zx81_basic::listing::{self, Diagnostic, Notation};
use zx81_programs::BuiltIn;
use zx81_tape::{Recording, TapeError};

use crate::{About, Message, Remedy, Result, Storage, shown};

/// How to read a program.
#[derive(Clone, Default)]
pub struct Reading {
    /// The program to take from a tape that has several, by its number or name.
    pub select: Option<String>,
    /// The notation of a listing, where its content should not decide.
    pub notation: Option<Notation>,
    /// Whether to keep lines of a listing that a ZX81 would refuse.
    pub unchecked: bool,
}

/// What a file turned out to be.
pub enum Opened {
    /// A tape or a listing.
    Program(Program),
    /// A snapshot, which needs a ROM to be read.
    Snapshot(Vec<u8>),
}

/// A tape, or a listing that has been made into one.
#[derive(Clone)]
pub struct Program {
    /// The file or the built-in name.
    pub path: PathBuf,
    /// The built-in program that it is.
    pub built_in: Option<&'static BuiltIn>,
    /// What is on the tape, in order.
    pub recordings: Vec<Recording>,
    /// The place of the recording that was asked for.
    pub selected: Option<usize>,
    /// What was doubtful in the file.
    pub warnings: Vec<Message>,
    /// The `.z81` snapshot that the program was taken from.
    pub z81: Option<Box<Z81Snapshot>>,
}

/// The ROM in a file, or else the built-in firmware.
pub fn read_rom(storage: &dyn Storage, path: Option<&Path>) -> Result<Rom> {
    match path.filter(|path| !path.as_os_str().is_empty()) {
        Some(path) => Rom::from_bytes(&storage.read(path, &|_| 1 << 20)?).about(shown(path)),
        None => Ok(Rom::built_in()),
    }
}

impl Reading {
    /// Opens a file or a built-in name. A file wins over a built-in program of the same name.
    pub fn open(&self, storage: &dyn Storage, path: &Path) -> Result<Opened> {
        let built_in = path
            .to_str()
            .and_then(zx81_programs::named)
            .filter(|_| !storage.is_file(path));
        let content = match built_in {
            Some(program) => program.tape.to_vec(),
            None => storage.read(path, &zx81_tape::size_limit)?,
        };
        let mut opened = self.open_bytes(path, content)?;
        if let Opened::Program(program) = &mut opened {
            program.built_in = built_in;
        }
        Ok(opened)
    }

    /// Opens a file's content. Its name breaks a tie between formats.
    pub fn open_bytes(&self, path: &Path, content: Vec<u8>) -> Result<Opened> {
        if zx81::is_snapshot(&content) {
            return Ok(Opened::Snapshot(content));
        }
        let mut program = Program {
            path: path.to_owned(),
            built_in: None,
            recordings: Vec::new(),
            selected: None,
            warnings: Vec::new(),
            z81: None,
        };
        match zx81_tape::read(&content, path) {
            _ if Z81Snapshot::is(&content) => program.read_z81(&content)?,
            Ok(tape) => {
                let warning = |skipped| {
                    Message::warning(format_args!(
                        "{}: warning: part of it was skipped: {skipped}",
                        shown(path)
                    ))
                    .labelled()
                };
                program.warnings = tape.skipped.iter().map(warning).collect();
                program.recordings = tape.recordings;
            }
            Err(TapeError::Text) => self.read_listing(&content, &mut program)?,
            Err(error) => return Err(error).about(shown(path)),
        }
        program.selected = self
            .select
            .as_deref()
            .map(|wanted| program.find(wanted))
            .transpose()?;
        Ok(Opened::Program(program))
    }

    /// Opens anything but a snapshot.
    pub fn open_program(&self, storage: &dyn Storage, path: &Path) -> Result<Program> {
        match self.open(storage, path)? {
            Opened::Program(program) => Ok(program),
            Opened::Snapshot(_) => Err(Message::error(
                "it is a snapshot, not a tape; open it with `zx81 run`, and SAVE the program",
            )
            .about(shown(path))),
        }
    }

    /// The same, for the reader of listings.
    pub fn listing_options(&self) -> listing::Options {
        let mut options = listing::Options::default();
        (options.unchecked, options.notation) = (self.unchecked, self.notation);
        options
    }

    fn read_listing(&self, content: &[u8], program: &mut Program) -> Result<()> {
        let name = shown(&program.path);
        let placed = |diagnostic: &Diagnostic| format!("{name}:{diagnostic}");
        let listing = listing::read(content, &self.listing_options()).map_err(|rejected| {
            let errors = rejected
                .diagnostics
                .iter()
                .filter(|diagnostic| diagnostic.is_error())
                .count();
            let details: Vec<String> = rejected.diagnostics.iter().map(placed).collect();
            Message::error(format!(
                "{name} has {errors} error{}\n{}",
                if errors == 1 { "" } else { "s" },
                details.join("\n")
            ))
        })?;
        let image = Image::from_program(&listing.program, listing.autostart).about(&name)?;
        program.hold_only(&image);
        program.warnings = listing
            .warnings
            .iter()
            .map(|warning| Message::warning(placed(warning)).labelled())
            .collect();
        Ok(())
    }
}

impl Program {
    /// Makes it one recording, named after its file.
    fn hold_only(&mut self, image: &Image) {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        self.recordings = vec![Recording::named(&stem, image)];
    }

    fn read_z81(&mut self, content: &[u8]) -> Result<()> {
        let snapshot = Z81Snapshot::parse(content).about(self.name())?;
        self.hold_only(&snapshot.image().about(self.name())?);
        self.z81 = Some(Box::new(snapshot));
        Ok(())
    }

    /// The path, as text.
    pub fn name(&self) -> String {
        shown(&self.path)
    }

    /// The selected program, or the first, and its place.
    pub fn chosen(&self) -> Result<(usize, Image)> {
        let first = || {
            self.recordings
                .iter()
                .position(|recording| recording.image().is_ok())
        };
        let place = self.selected.or_else(first).unwrap_or(0);
        let image = self.recordings[place].image();
        Ok((
            place,
            image.about(format_args!("{}, program {}", self.name(), place + 1))?,
        ))
    }

    /// What to tell a user who has not chosen among several programs.
    pub fn choice_to_make(&self) -> Option<Message> {
        (self.selected.is_none() && self.recordings.len() > 1).then(|| {
            Message::note(format_args!("{} holds {}", self.name(), self.contents()))
                .with(Remedy::ChooseProgram)
        })
    }

    fn contents(&self) -> String {
        let entry = |(number, recording): (usize, &Recording)| {
            format!("{number} \"{}\"", recording.title())
        };
        (1..)
            .zip(&self.recordings)
            .map(entry)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn find(&self, wanted: &str) -> Result<usize> {
        let by_number = wanted
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=self.recordings.len()).contains(number));
        let by_name = || {
            self.recordings
                .iter()
                .position(|recording| recording.title().eq_ignore_ascii_case(wanted))
        };
        by_number
            .map(|number| number - 1)
            .or_else(by_name)
            .ok_or_else(|| {
                Message::error(format!(
                    "{}: it has no program {wanted:?}; choose from {}",
                    self.name(),
                    self.contents()
                ))
            })
    }
}
