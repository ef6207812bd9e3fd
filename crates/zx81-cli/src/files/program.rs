//! Opening what the user names as PROGRAM: a tape, a listing, a snapshot or a built-in name.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use zx81_basic::Image;
use zx81_basic::listing::{self, Diagnostic, Notation};
use zx81_programs::BuiltIn;
use zx81_tape::{Recording, TapeError};

use super::shown;

#[derive(Clone, Copy, clap::ValueEnum)]
enum NotationName {
    /// %A is inverse, and lower case is capitals (zxtext2p, EightyOne, bastop)
    #[value(alias = "zxtext2p")]
    Percent,
    /// Lower case is inverse in strings and REM
    Zmakebas,
}

/// How to read a program.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Reading the program")]
pub(crate) struct Reading {
    /// The program to take from a tape that has several, by its number or name
    #[arg(long, value_name = "PROGRAM")]
    pub(crate) select: Option<String>,
    /// The notation of a listing, where its content should not decide
    #[arg(long, value_enum)]
    notation: Option<NotationName>,
    /// Keep lines of a listing that a ZX81 would refuse
    #[arg(long)]
    no_check: bool,
}

pub(crate) enum Opened {
    Program(Program),
    Snapshot(Vec<u8>),
}

/// A tape, or a listing that has been made into one.
#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) path: PathBuf,
    pub(crate) built_in: Option<&'static BuiltIn>,
    pub(crate) recordings: Vec<Recording>,
    /// The place of the recording that was asked for.
    pub(crate) selected: Option<usize>,
    pub(crate) warnings: Vec<String>,
}

impl Reading {
    /// A file wins over a built-in program of the same name.
    pub(crate) fn open(&self, path: &Path) -> Result<Opened> {
        let built_in = path
            .to_str()
            .and_then(zx81_programs::named)
            .filter(|_| !path.is_file());
        let content = match built_in {
            Some(program) => program.tape.to_vec(),
            None => super::read(path, zx81_tape::size_limit)?,
        };
        if zx81::is_snapshot(&content) {
            return Ok(Opened::Snapshot(content));
        }
        let mut program = Program {
            path: path.to_owned(),
            built_in,
            recordings: Vec::new(),
            selected: None,
            warnings: Vec::new(),
        };
        match zx81_tape::read(&content, path) {
            Ok(tape) => {
                let warning = |skipped| {
                    format!(
                        "{}: warning: part of it was skipped: {skipped}",
                        shown(path)
                    )
                };
                program.warnings = tape.skipped.iter().map(warning).collect();
                program.recordings = tape.recordings;
            }
            Err(TapeError::Text) => self.read_listing(&content, &mut program)?,
            Err(error) => return Err(error).context(shown(path)),
        }
        program.selected = self
            .select
            .as_deref()
            .map(|wanted| program.find(wanted))
            .transpose()?;
        Ok(Opened::Program(program))
    }

    /// Opens anything but a snapshot, and tells the user of any warnings.
    pub(crate) fn open_program(&self, path: &Path) -> Result<Program> {
        let Opened::Program(program) = self.open(path)? else {
            bail!(
                "{}: it is a snapshot, not a tape; open it with `zx81 run`, and SAVE the program",
                shown(path)
            );
        };
        program.warnings.iter().for_each(crate::console::tell);
        Ok(program)
    }

    pub(crate) fn listing_options(&self) -> listing::Options {
        let mut options = listing::Options::default();
        options.unchecked = self.no_check;
        options.notation = self.notation.map(|name| match name {
            NotationName::Percent => Notation::Percent,
            NotationName::Zmakebas => Notation::Zmakebas,
        });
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
            anyhow!(
                "{name} has {errors} error{}\n{}",
                if errors == 1 { "" } else { "s" },
                details.join("\n")
            )
        })?;
        let image =
            Image::from_program(&listing.program, listing.autostart).context(name.clone())?;
        let stem = program
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        program.recordings = vec![Recording::named(&stem, &image)];
        program.warnings = listing.warnings.iter().map(placed).collect();
        Ok(())
    }
}

impl Program {
    pub(crate) fn name(&self) -> String {
        shown(&self.path)
    }

    /// The selected program, or the first, and its place.
    pub(crate) fn chosen(&self) -> Result<(usize, Image)> {
        let first = || {
            self.recordings
                .iter()
                .position(|recording| recording.image().is_ok())
        };
        let place = self.selected.or_else(first).unwrap_or(0);
        let image = self.recordings[place].image();
        Ok((
            place,
            image.with_context(|| format!("{}, program {}", self.name(), place + 1))?,
        ))
    }

    /// What to tell a user who has not chosen among several programs.
    pub(crate) fn choice_to_make(&self) -> Option<String> {
        (self.selected.is_none() && self.recordings.len() > 1).then(|| {
            format!(
                "{} holds {}; choose with --select",
                self.name(),
                self.contents()
            )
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
            .with_context(|| {
                format!(
                    "{}: it has no program {wanted:?}; choose from {}",
                    self.name(),
                    self.contents()
                )
            })
    }
}
