//! The options that say how to read a program.

use std::path::Path;

use zx81_basic::listing::Notation;
use zx81_session::{Program, Reading, Result};

use crate::console::messages;
use crate::disk::Disk;

#[derive(Clone, Copy, clap::ValueEnum)]
enum NotationName {
    /// %A is inverse, and lower case is capitals (zxtext2p, EightyOne, bastop)
    #[value(alias = "zxtext2p")]
    Percent,
    /// Lower case is inverse in strings and REM
    Zmakebas,
}

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Reading the program")]
pub(crate) struct ReadingArgs {
    /// The program to take from a tape that has several, by its number or name
    #[arg(long, value_name = "PROGRAM")]
    select: Option<String>,
    /// The notation of a listing, where its content should not decide
    #[arg(long, value_enum)]
    notation: Option<NotationName>,
    /// Keep lines of a listing that a ZX81 would refuse
    #[arg(long)]
    no_check: bool,
}

impl ReadingArgs {
    pub(crate) fn reading(&self) -> Reading {
        Reading {
            select: self.select.clone(),
            notation: self.notation.map(|name| match name {
                NotationName::Percent => Notation::Percent,
                NotationName::Zmakebas => Notation::Zmakebas,
            }),
            unchecked: self.no_check,
        }
    }

    /// Opens anything but a snapshot, and tells the user of any warnings.
    pub(crate) fn open_program(&self, path: &Path) -> Result<Program> {
        let program = self.reading().open_program(&Disk, path)?;
        program.warnings.iter().for_each(messages::report);
        Ok(program)
    }
}
