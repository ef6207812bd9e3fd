//! The driver's notices as messages.

use zx81::Notice;

use crate::{Message, Remedy};

impl From<Notice> for Message {
    fn from(notice: Notice) -> Self {
        let (text, remedy) = match notice {
            Notice::StrayEntry(address) => (
                format!(
                    "the program jumped to ROM address {address:04X}h, which the built-in firmware does not offer"
                ),
                Remedy::SinclairRom,
            ),
            Notice::Restarted => (
                "the program restarted the machine, so it may have crashed".into(),
                Remedy::SinclairRom,
            ),
            Notice::RomPixels(page) => (
                format!(
                    "the program draws with the ROM's bytes at {page:02X}00h, so its picture is wrong on the built-in firmware"
                ),
                Remedy::SinclairRom,
            ),
            Notice::NeedsLowMemory => (
                "the program draws from RAM at 8-16K".into(),
                Remedy::LowMemory,
            ),
            Notice::NeedsWrx => ("the program draws from main RAM".into(), Remedy::Wrx),
            _ => return Self::warning(notice),
        };
        Self::warning(text).with(remedy)
    }
}
