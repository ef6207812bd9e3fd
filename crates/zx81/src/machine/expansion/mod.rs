//! The devices on the expansion bus. Each has the same few verbs, and decodes its own addresses.

pub(super) mod ay;
mod characters;
pub(super) mod chroma;
mod printer;
pub(super) mod zxpand;

use std::ops::Range;

use self::ay::Ay;
pub(super) use self::ay::{QS_SOUND_DATA, QS_SOUND_SELECT};
use self::characters::QsCharacters;
use self::chroma::Chroma;
pub use self::printer::PrintedRow;
pub(crate) use self::printer::Printer;
use self::zxpand::Zxpand;
use super::audio::Audio;
use super::memory_map::TOP_MEMORY;
use super::pixels::PixelSource;
use super::ula::Ula;
use crate::stream::Field;
use crate::{Hardware, Keys};

/// What a device can sense and drive.
pub(crate) struct Wiring<'a> {
    pub(super) time: u64,
    pub(super) keys: Keys,
    pub(super) ula: &'a mut Ula,
    pub(super) pixels: &'a mut PixelSource,
    pub(super) audio: &'a mut Audio,
}

/// What the machine asks of a device. By default it takes no notice.
pub(crate) trait Verbs: Field {
    /// The byte that it puts on the bus, if the port is its own.
    fn read_port(&mut self, _port: u16, _wiring: &mut Wiring) -> Option<u8> {
        None
    }

    fn write_port(&mut self, _port: u16, _value: u8, _wiring: &mut Wiring) {}

    /// A write within [`Device::LISTENED_TO`], which also lands in any RAM there.
    fn write_memory(&mut self, _address: u16, _value: u8, _wiring: &mut Wiring) {}

    /// Does what it would have done by now.
    fn catch_up(&mut self, _wiring: &mut Wiring) {}

    /// Whether a snapshot taken at `now` could have found it so.
    fn could_be_at(&self, _now: u64) -> bool {
        true
    }
}

/// An enum, so that the machine stays a plain value that can be cloned.
#[derive(Clone, Debug)]
pub(crate) enum Device {
    Printer(Printer),
    Ay(Ay),
    Chroma(Chroma),
    QsCharacters(QsCharacters),
    Zxpand(Zxpand),
}

impl Device {
    /// The addresses at which some device listens for writes.
    pub(super) const LISTENED_TO: Range<u16> = QS_SOUND_DATA..TOP_MEMORY;

    pub(super) fn fitted_to(hardware: Hardware) -> Vec<Self> {
        let devices = [
            (hardware.printer, Self::Printer(Printer::new())),
            (hardware.ay, Self::Ay(Ay::new())),
            (hardware.chroma, Self::Chroma(Chroma)),
            (
                hardware.qs_characters,
                Self::QsCharacters(QsCharacters::new(hardware)),
            ),
            (hardware.zxpand, Self::Zxpand(Zxpand::new())),
        ];
        let fitted = devices.into_iter().filter(|(is_fitted, _)| *is_fitted);
        fitted.map(|(_, device)| device).collect()
    }

    pub(crate) fn verbs(&mut self) -> &mut dyn Verbs {
        match self {
            Self::Printer(device) => device,
            Self::Ay(device) => device,
            Self::Chroma(device) => device,
            Self::QsCharacters(device) => device,
            Self::Zxpand(device) => device,
        }
    }

    /// The tag of its chunk in a snapshot.
    pub(crate) fn tag(&self) -> &'static [u8; 4] {
        match self {
            Self::Printer(_) => b"PRNT",
            Self::Ay(_) => b"AY  ",
            Self::Chroma(_) => b"CHRM",
            Self::QsCharacters(_) => b"QSCH",
            Self::Zxpand(_) => b"ZXPD",
        }
    }
}
