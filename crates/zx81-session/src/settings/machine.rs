//! The choice of ROM and hardware.

use serde::{Deserialize, Serialize};
use zx81::{Feature, Hardware, LowMemory, OneBitSound, Ram, Rom};
use zx81_basic::Image;

use crate::{Message, Result, ram_to_start};

/// The ROM and the hardware. An add-on that is left open is fitted, unless the RAM is chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct MachineChoices {
    /// Left open, it is the built-in firmware, until a tape turns out to need Sinclair's.
    pub rom: Option<RomChoice>,
    /// The main RAM. Chosen alone, it means a stock machine.
    pub ram: Option<RamSize>,
    /// Whether it is a TS1000.
    pub sixty_hertz: Option<bool>,
    /// Whether a RAM pack supplies pixels.
    pub wrx: Option<bool>,
    /// The RAM at 8-16K.
    pub low_ram: Option<LowRam>,
    /// Whether code can run at 32-48K.
    pub m1not: Option<bool>,
    /// Whether a ZX Printer is attached.
    pub printer: Option<bool>,
    /// Whether there is RAM at 32-48K that BASIC is not told of.
    pub upper_ram: Option<bool>,
    /// Whether there is an AY sound chip.
    pub ay: Option<bool>,
    /// When the sync signal is heard.
    pub one_bit_sound: Option<OneBit>,
    /// Whether there is a Chroma 81.
    pub chroma: Option<bool>,
    /// Whether there is a Quicksilva character board.
    pub qs_characters: Option<bool>,
    /// Whether there is a ZXpand.
    pub zxpand: Option<bool>,
}

/// Which ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RomChoice {
    /// The project's own firmware.
    BuiltIn,
    /// The copy of Sinclair's that the user has given.
    Sinclair,
}

/// A size of RAM, which is written as its KiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct RamSize(pub Ram);

impl TryFrom<usize> for RamSize {
    type Error = &'static str;

    fn try_from(kib: usize) -> Result<Self, Self::Error> {
        let ram = Ram::ALL.into_iter().find(|ram| ram.kib() == kib);
        ram.map(Self).ok_or("give 1, 2, 16, 32 or 48")
    }
}

impl From<RamSize> for usize {
    fn from(RamSize(ram): RamSize) -> Self {
        ram.kib()
    }
}

/// What RAM at 8-16K is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LowRam {
    /// Data, or a WRX picture.
    Plain,
    /// 64 user-defined characters.
    Udg,
    /// 128 of them.
    Chr128,
    /// Whichever of those the program turns out to want.
    Auto,
    /// There is none.
    None,
}

/// When the sync signal is heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OneBit {
    /// Unless it is making a picture.
    Auto,
    /// Always, with the picture's buzz.
    Always,
    /// Never.
    Never,
}

impl MachineChoices {
    /// Chooses the add-on that gives a feature, where one does.
    pub fn fit(&mut self, feature: Feature) {
        match feature {
            Feature::LowRam | Feature::LowWrx => self.low_ram = Some(LowRam::Plain),
            Feature::Udg => self.low_ram = Some(LowRam::Udg),
            Feature::Chr128 => self.low_ram = Some(LowRam::Chr128),
            Feature::UpperRam => self.upper_ram = Some(true),
            Feature::Wrx => self.wrx = Some(true),
            Feature::QsCharacters => self.qs_characters = Some(true),
            Feature::Colour => self.chroma = Some(true),
            Feature::ZonX | Feature::QsSound => self.ay = Some(true),
            Feature::Zxpand => self.zxpand = Some(true),
            Feature::Printer => self.printer = Some(true),
            Feature::M1not => self.m1not = Some(true),
            _ => {}
        }
    }

    /// The machine for some programs.
    pub(crate) fn hardware(
        &self,
        rom: &Rom,
        images: impl Iterator<Item = Image>,
    ) -> Result<Hardware> {
        let mut usual = Hardware::default();
        if self.ram.is_none() {
            usual = Hardware::fully_fitted();
            usual.ram = images
                .flat_map(|image| [Some(Ram::for_image(&image)), ram_to_start(&image)])
                .flatten()
                .max()
                .unwrap_or_default();
        }
        let hardware = self.applied_to(usual);
        let may_be_left_out = matches!(hardware.low_memory, LowMemory::Rom | LowMemory::Adaptive);
        if !may_be_left_out && !rom.allows_low_ram() {
            return Err(Message::error(
                "RAM at 8-16K would hide the upper half of this 16K ROM; do without one of them",
            ));
        }
        Ok(hardware)
    }

    /// Some hardware, changed by each choice that is made.
    pub(crate) fn applied_to(&self, mut hardware: Hardware) -> Hardware {
        for (switch, choice) in [
            (&mut hardware.sixty_hertz, self.sixty_hertz),
            (&mut hardware.wrx, self.wrx),
            (&mut hardware.m1not, self.m1not),
            (&mut hardware.printer, self.printer),
            (&mut hardware.upper_ram, self.upper_ram),
            (&mut hardware.ay, self.ay),
            (&mut hardware.chroma, self.chroma),
            (&mut hardware.qs_characters, self.qs_characters),
            (&mut hardware.zxpand, self.zxpand),
        ] {
            *switch = choice.unwrap_or(*switch);
        }
        hardware.ram = self.ram.map_or(hardware.ram, |RamSize(ram)| ram);
        hardware.low_memory = match self.low_ram {
            None => hardware.low_memory,
            Some(LowRam::Plain) => LowMemory::Ram,
            Some(LowRam::Udg) => LowMemory::Characters,
            Some(LowRam::Chr128) => LowMemory::Characters128,
            Some(LowRam::Auto) => LowMemory::Adaptive,
            Some(LowRam::None) => LowMemory::Rom,
        };
        hardware.one_bit_sound = match self.one_bit_sound {
            None => hardware.one_bit_sound,
            Some(OneBit::Auto) => OneBitSound::Auto,
            Some(OneBit::Always) => OneBitSound::Always,
            Some(OneBit::Never) => OneBitSound::Never,
        };
        hardware
    }
}
