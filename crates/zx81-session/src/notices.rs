//! The driver's notices as messages.

use zx81::{Driver, Notice};

use crate::{Message, Remedy};

/// For a front end to add to [`Remedy::SinclairRom`].
pub const WHERE_SINCLAIRS_ROM_IS: &str = "it comes with the EightyOne emulator as zx81.edition3.rom, at github.com/charlierobson/EightyOne";

pub(crate) fn message_for(notice: Notice, driver: &Driver) -> Message {
    let mut message = match notice {
        Notice::Restarted => Message::warning(format_args!("{notice}, so it may have crashed")),
        _ => Message::warning(notice),
    };
    message.remedy = match driver.remedy(notice) {
        Some(zx81::Remedy::SinclairRom) => Some(Remedy::SinclairRom),
        Some(zx81::Remedy::Fit(feature)) => Some(Remedy::Fit(feature)),
        Some(zx81::Remedy::Ram(ram)) => Some(Remedy::Ram(ram)),
        Some(zx81::Remedy::AddOnRom) => Some(Remedy::AddOnRom),
        _ => None,
    };
    message
}
