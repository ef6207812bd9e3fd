//! The options that shape a run, in the window or without.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::builder::TypedValueParser;
use zx81::{CLOCK_RATE, Hardware, LowMemory, Ram, Rom, Start};
use zx81_basic::Image;

use super::key_script::KeyScript;
use crate::files::program::Reading;
use crate::files::{self, shown};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum StartName {
    /// RUN, or GOTO 0 where the tape holds variables
    #[default]
    Auto,
    /// RUN
    Run,
    /// Leave it loaded
    No,
}

/// The choice of ROM, which `compare` has too.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct RomOption {
    /// Use this ROM in place of the built-in firmware
    #[arg(long, env = "ZX81_ROM", value_name = "FILE", value_parser = clap::builder::OsStringValueParser::new().map(PathBuf::from))]
    pub(crate) rom: Option<PathBuf>,
}

#[derive(Clone, Default, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "The machine")]
pub(crate) struct Options {
    #[command(flatten)]
    pub(super) rom: RomOption,
    /// KiB of RAM: 1, 2, 16, 32 or 48. Alone, it means a stock machine [default: 16, or what the tape needs]
    #[arg(long, value_name = "KIB", value_parser = ram)]
    ram: Option<Ram>,
    /// The television standard: 50 for a ZX81, 60 for a TS1000
    #[arg(long, value_parser = ["50", "60"])]
    hz: Option<String>,
    /// Let a RAM pack supply WRX high-resolution pixels [default: unless --ram is given]
    #[arg(long)]
    wrx: bool,
    /// Fit RAM at 8-16K
    #[arg(long)]
    low_ram: bool,
    /// Fit RAM at 8-16K for 64 user-defined characters
    #[arg(long)]
    udg: bool,
    /// Fit RAM at 8-16K for 128 user-defined characters
    #[arg(long, conflicts_with = "udg")]
    chr128: bool,
    /// Let machine code run at 32-48K
    #[arg(long)]
    m1not: bool,
    /// Attach a ZX Printer, and write its paper to this PNG file
    #[arg(long, value_name = "FILE")]
    pub(super) printer: Option<PathBuf>,

    /// Make RAND and RAND 0 give this seed, every time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..), help_heading = "The run")]
    pub(super) seed: Option<u16>,
    /// How to start a program that does not start by itself
    #[arg(long, value_enum, default_value_t, help_heading = "The run")]
    start: StartName,
    /// LOAD and SAVE through the tape signal, at a real cassette's speed
    #[arg(long, help_heading = "The run")]
    pub(super) real_time: bool,
    /// Stop after this many emulated seconds from the program's start [headless default: 3600]
    #[arg(long, value_name = "S", value_parser = tstates, help_heading = "The run")]
    pub(super) seconds: Option<u64>,
    /// Press keys at emulated times: '2:R 3.5:NEWLINE' taps, '4-6:SHIFT+8' holds
    #[arg(long, value_name = "SCRIPT", help_heading = "The run")]
    pub(super) keys: Option<KeyScript>,
    /// Where SAVE writes files and LOAD looks for them [default: the current folder]
    #[arg(long, value_name = "FOLDER", help_heading = "The run")]
    pub(super) save_dir: Option<PathBuf>,
    /// Write the first whole television picture after the end to this PNG file
    #[arg(long, value_name = "FILE", help_heading = "The run")]
    pub(super) screenshot: Option<PathBuf>,
    /// Write the 65,536 bytes of the address space at the end to this file
    #[arg(long, value_name = "FILE", help_heading = "The run")]
    pub(super) dump: Option<PathBuf>,
    /// Write a snapshot at the end to this file
    #[arg(long, value_name = "FILE", help_heading = "The run")]
    pub(super) snapshot: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) reading: Reading,
}

fn ram(text: &str) -> Result<Ram, &'static str> {
    Ram::ALL
        .into_iter()
        .find(|ram| ram.kib().to_string() == text)
        .ok_or("give 1, 2, 16, 32 or 48")
}

pub(super) fn tstates(seconds: &str) -> Result<u64, &'static str> {
    let seconds = seconds
        .parse::<f64>()
        .ok()
        .filter(|seconds| (0.0..=1e10).contains(seconds));
    Ok((seconds.ok_or("give a number of seconds, such as 2.5")? * CLOCK_RATE as f64) as u64)
}

impl Options {
    pub(super) fn start(&self) -> Start {
        match self.start {
            StartName::Auto => Start::Auto,
            StartName::Run => Start::Run,
            StartName::No => Start::No,
        }
    }

    /// A slip in the options must not cost the user their program or ROM. A snapshot may replace
    /// the one that it goes on from.
    pub(super) fn refuse_to_write_over(&self, program: Option<&Path>) -> Result<()> {
        let inputs: Vec<PathBuf> = program
            .into_iter()
            .chain(self.rom.rom.as_deref())
            .flat_map(Path::canonicalize)
            .collect();
        let goes_on = |path: &&PathBuf| {
            files::read(path, zx81_tape::size_limit).is_ok_and(|file| zx81::is_snapshot(&file))
        };
        let is_input =
            |path: &&PathBuf| path.canonicalize().is_ok_and(|path| inputs.contains(&path));
        let snapshot = self
            .snapshot
            .iter()
            .filter(is_input)
            .filter(|path| !goes_on(path));
        let mut outputs = [&self.dump, &self.screenshot, &self.printer]
            .into_iter()
            .flatten()
            .filter(is_input)
            .chain(snapshot);
        match outputs.next() {
            Some(path) => bail!(
                "{}: this run reads it, and would then write over it; name another file",
                shown(path)
            ),
            None => Ok(()),
        }
    }

    /// The machine for some programs.
    pub(super) fn hardware(
        &self,
        rom: &Rom,
        images: impl Iterator<Item = Image>,
    ) -> Result<Hardware> {
        let mut hardware = Hardware::default();
        hardware.ram = self
            .ram
            .or_else(|| images.map(|image| Ram::for_image(&image)).max())
            .unwrap_or_default();
        hardware.sixty_hertz = self.hz.as_deref() == Some("60");
        hardware.wrx = self.wrx || self.ram.is_none();
        hardware.m1not = self.m1not;
        hardware.printer = self.printer.is_some();
        let fittings = [
            (self.chr128, "--chr128", LowMemory::Characters128),
            (self.udg, "--udg", LowMemory::Characters),
            (self.low_ram, "--low-ram", LowMemory::Ram),
        ];
        if let Some((_, option, low_memory)) = fittings.into_iter().find(|(is_given, ..)| *is_given)
        {
            ensure!(
                rom.leaves_low_memory_free(),
                "{option} puts RAM at 8-16K, where the upper half of {} is; give Sinclair's 8K ROM with --rom FILE",
                if rom.is_own_firmware() {
                    "the built-in firmware"
                } else {
                    "this 16K ROM"
                }
            );
            hardware.low_memory = low_memory;
        }
        Ok(hardware)
    }
}
