//! What the driver tells its user.

use std::fmt;

use zx81_basic::Report;
use zx81_tape::Recording;

/// What the machine is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// It has just been switched on.
    Starting,
    /// The editor is in use.
    Editing,
    /// A program or command is running.
    Running,
    /// An INPUT is waiting for its answer.
    Input,
    /// A report is on the screen.
    Stopped,
    /// LOAD is listening to the tape.
    Loading,
    /// SAVE is making the tape signal.
    Saving,
}

/// Something that happened, at which [`Driver::run_until`](crate::Driver::run_until) returns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The program that was launched has loaded, and its time counts from here.
    Started,
    /// A line is about to run. Only while lines are traced.
    Line(u16),
    /// An INPUT on this line waits for an answer, or for a better one after a faulty one.
    Input(u16),
    /// The machine shows a report, and waits for a key.
    Stopped(Report),
    /// SAVE has made a recording.
    Saved(Recording),
    /// LOAD wants a name that is not on the tape, or any name from a tape with no program. It
    /// gets a recording that is inserted now, and otherwise listens to silence until BREAK.
    Wants(Vec<u8>),
    /// Something that the user should be told.
    Notice(Notice),
}

/// Why a program may not work, and what to do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// It jumped to an address that the built-in firmware does not offer.
    StrayEntry(u16),
    /// Its machine code restarted the built-in firmware, which is how most crashes end.
    Restarted,
    /// It uses the ROM's code as pixels, from this page.
    RomPixels(u8),
    /// It takes pixels from 8-16K, where there is no RAM.
    NeedsLowMemory,
    /// It takes pixels from a RAM pack that cannot supply them.
    NeedsWrx,
    /// A line or answer was not entered, for lack of memory.
    LineTooLong,
    /// LOAD found a program that does not fit.
    TooBig(TooBigForRam),
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REMEDY: &str = "run it on Sinclair's ROM with --rom FILE";
        match self {
            Self::StrayEntry(address) => write!(
                formatter,
                "the program jumped to ROM address {address:04X}h, which the built-in firmware does not offer; {REMEDY}"
            ),
            Self::Restarted => write!(
                formatter,
                "the program restarted the machine; if it has crashed, {REMEDY}"
            ),
            Self::RomPixels(page) => write!(
                formatter,
                "the program draws with the ROM's bytes at {page:02X}00h, so its picture is wrong on the built-in firmware; {REMEDY}"
            ),
            Self::NeedsLowMemory => write!(
                formatter,
                "the program draws from RAM at 8-16K; give --low-ram, --udg or --chr128, and Sinclair's ROM with --rom FILE"
            ),
            Self::NeedsWrx => write!(formatter, "the program draws from main RAM; give --wrx"),
            Self::LineTooLong => write!(
                formatter,
                "the line does not fit in the free memory; shorten it"
            ),
            Self::TooBig(error) => error.fmt(formatter),
        }
    }
}

/// A program that needs more RAM than the machine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooBigForRam {
    pub(super) needed: usize,
    pub(super) fitted_kib: usize,
}

impl fmt::Display for TooBigForRam {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { needed, fitted_kib } = self;
        write!(
            formatter,
            "the program needs {needed} bytes of RAM, and the machine has {fitted_kib}K; "
        )?;
        match crate::Ram::holding(*needed) {
            Some(ram) => write!(formatter, "give --ram {}", ram.kib()),
            None => write!(formatter, "no ZX81 has enough"),
        }
    }
}

impl std::error::Error for TooBigForRam {}
