//! The choice of ROM and hardware.

use serde::{Deserialize, Serialize};
use zx81::{Hardware, LowMemory, Ram, Rom};
use zx81_basic::Image;

use crate::{Message, Remedy, Result};

/// The ROM and the hardware. What is left open suits the tape.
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
}

impl MachineChoices {
    /// The machine for some programs.
    pub(crate) fn hardware(
        &self,
        rom: &Rom,
        images: impl Iterator<Item = Image>,
    ) -> Result<Hardware> {
        let mut hardware = Hardware::default();
        hardware.ram = match self.ram {
            Some(RamSize(ram)) => ram,
            None => images
                .map(|image| Ram::for_image(&image))
                .max()
                .unwrap_or_default(),
        };
        hardware.sixty_hertz = self.sixty_hertz.unwrap_or(false);
        hardware.wrx = self.wrx.unwrap_or(self.ram.is_none());
        hardware.m1not = self.m1not.unwrap_or(false);
        hardware.printer = self.printer.unwrap_or(false);
        hardware.low_memory = match self.low_ram {
            None => LowMemory::Rom,
            Some(LowRam::Plain) => LowMemory::Ram,
            Some(LowRam::Udg) => LowMemory::Characters,
            Some(LowRam::Chr128) => LowMemory::Characters128,
        };
        if self.low_ram.is_some() && !rom.leaves_low_memory_free() {
            let rom = if rom.is_own_firmware() {
                "the built-in firmware"
            } else {
                "this 16K ROM"
            };
            let text = format!("RAM at 8-16K would hide the upper half of {rom}");
            return Err(Message::error(text).with(Remedy::SinclairRom));
        }
        Ok(hardware)
    }
}
