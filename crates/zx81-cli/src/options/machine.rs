//! The options that choose the ROM and the hardware.

use std::path::PathBuf;

use clap::builder::TypedValueParser;
use zx81::Rom;
use zx81_session::settings::{LowRam, MachineChoices, OneBit, RamSize};

use crate::disk::Disk;

/// The choice of ROM, which `compare` has too.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct RomOption {
    /// Use this ROM in place of the built-in firmware
    #[arg(long, env = "ZX81_ROM", value_name = "FILE", value_parser = clap::builder::OsStringValueParser::new().map(PathBuf::from))]
    pub(crate) rom: Option<PathBuf>,
}

impl RomOption {
    /// An empty `ZX81_ROM` names no file.
    pub(crate) fn path(&self) -> Option<PathBuf> {
        self.rom.clone().filter(|path| !path.as_os_str().is_empty())
    }

    pub(crate) fn read(&self) -> zx81_session::Result<Rom> {
        zx81_session::read_rom(&Disk, self.path().as_deref())
    }
}

#[derive(Clone, Default, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "The machine")]
pub(super) struct MachineArgs {
    #[command(flatten)]
    pub(super) rom: RomOption,
    /// KiB of RAM: 1, 2, 16, 32 or 48. It means a stock machine, with only the add-ons that are named [default: 16 or what the tape needs, with every add-on]
    #[arg(long, value_name = "KIB", value_parser = ram)]
    ram: Option<RamSize>,
    /// The television standard: 50 for a ZX81, 60 for a TS1000
    #[arg(long, value_parser = ["50", "60"])]
    hz: Option<String>,
    /// Let a RAM pack supply WRX high-resolution pixels
    #[arg(long)]
    wrx: bool,
    /// Fit RAM at 8-16K, for data or a WRX picture
    #[arg(long)]
    low_ram: bool,
    /// Fit RAM at 8-16K for 64 user-defined characters
    #[arg(long)]
    udg: bool,
    /// Fit RAM at 8-16K for 128 user-defined characters
    #[arg(long, conflicts_with = "udg")]
    chr128: bool,
    /// Fit Quicksilva's character board
    #[arg(long)]
    qs_characters: bool,
    /// Fit Chroma 81, for colour
    #[arg(long)]
    chroma: bool,
    /// Fit an AY sound chip, as the ZON X and Quicksilva's board
    #[arg(long)]
    ay: bool,
    /// Fit ZXpand: its joystick, and its LOAD and SAVE of blocks
    #[arg(long)]
    zxpand: bool,
    /// Leave out some of the add-ons that are fitted by default
    #[arg(long, value_enum, value_name = "ADD-ONS", value_delimiter = ',')]
    without: Vec<AddOn>,
    /// When the sync signal is heard [default: auto]
    #[arg(long, value_enum, value_name = "WHEN")]
    one_bit_sound: Option<OneBitName>,
    /// Put a board's ROM at 8-16K, such as dk'tronics' character sets
    #[arg(long, value_name = "FILE")]
    pub(super) add_on_rom: Option<PathBuf>,
    /// Let machine code run at 32-48K
    #[arg(long)]
    m1not: bool,
    /// Attach a ZX Printer, and write its paper to this PNG file
    #[arg(long, value_name = "FILE")]
    pub(super) printer: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum AddOn {
    Wrx,
    LowRam,
    UpperRam,
    QsCharacters,
    Chroma,
    Ay,
    Zxpand,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OneBitName {
    Auto,
    Always,
    Never,
}

fn ram(text: &str) -> Result<RamSize, &'static str> {
    text.parse::<usize>().unwrap_or(0).try_into()
}

impl MachineArgs {
    /// An option that is not given leaves the choice open.
    pub(super) fn choices(&self) -> MachineChoices {
        let choice = |is_named: bool, add_on: AddOn| {
            (is_named || self.without.contains(&add_on)).then_some(is_named)
        };
        let low_ram = if self.chr128 {
            Some(LowRam::Chr128)
        } else if self.udg {
            Some(LowRam::Udg)
        } else if self.low_ram {
            Some(LowRam::Plain)
        } else {
            self.without
                .contains(&AddOn::LowRam)
                .then_some(LowRam::None)
        };
        MachineChoices {
            rom: None,
            ram: self.ram,
            sixty_hertz: self.hz.as_ref().map(|hz| hz == "60"),
            wrx: choice(self.wrx, AddOn::Wrx),
            upper_ram: choice(false, AddOn::UpperRam),
            qs_characters: choice(self.qs_characters, AddOn::QsCharacters),
            chroma: choice(self.chroma, AddOn::Chroma),
            ay: choice(self.ay, AddOn::Ay),
            zxpand: choice(self.zxpand, AddOn::Zxpand),
            one_bit_sound: self.one_bit_sound.map(|name| match name {
                OneBitName::Auto => OneBit::Auto,
                OneBitName::Always => OneBit::Always,
                OneBitName::Never => OneBit::Never,
            }),
            low_ram,
            m1not: self.m1not.then_some(true),
            printer: self.printer.is_some().then_some(true),
        }
    }
}
