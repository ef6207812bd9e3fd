//! What a program can use beyond a stock ZX81's text and keyboard.

use std::fmt;

use crate::stream::stored_as_choice;

/// Something that a program was seen to use, whether or not the machine has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// RAM at 8-16K.
    #[default]
    LowRam,
    /// RAM at 32-48K.
    UpperRam,
    /// A bitmap in main RAM.
    Wrx,
    /// A bitmap at 8-16K.
    LowWrx,
    /// 64 characters at 8-16K.
    Udg,
    /// 128 characters at 8-16K.
    Chr128,
    /// Quicksilva's character board.
    QsCharacters,
    /// The bytes of the ROM's code as pixels: pseudo hi-res.
    RomPixels,
    /// Chroma 81's colour.
    Colour,
    /// The AY at the ZON X's ports.
    ZonX,
    /// The AY at Quicksilva's addresses.
    QsSound,
    /// The sync signal as sound.
    OneBitSound,
    /// ZXpand's joystick, or its LOAD and SAVE of blocks.
    Zxpand,
    /// ZXpand's card, through its ports or calls. That is not emulated.
    ZxpandCard,
    /// The ZX Printer.
    Printer,
    /// Machine code at 32-48K.
    M1not,
}

stored_as_choice!(Feature {
    LowRam,
    UpperRam,
    Wrx,
    LowWrx,
    Udg,
    Chr128,
    QsCharacters,
    RomPixels,
    Colour,
    ZonX,
    QsSound,
    OneBitSound,
    Zxpand,
    ZxpandCard,
    Printer,
    M1not
});

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::LowRam => "RAM at 8-16K",
            Self::UpperRam => "RAM at 32-48K",
            Self::Wrx => "WRX high resolution",
            Self::LowWrx => "WRX high resolution at 8-16K",
            Self::Udg => "user-defined characters (UDG)",
            Self::Chr128 => "128 user-defined characters (CHR$128)",
            Self::QsCharacters => "Quicksilva's character board",
            Self::RomPixels => "pseudo high resolution",
            Self::Colour => "Chroma 81 colour",
            Self::ZonX => "ZON X sound",
            Self::QsSound => "Quicksilva's sound board",
            Self::OneBitSound => "one-bit sound",
            Self::Zxpand => "ZXpand",
            Self::ZxpandCard => "files on ZXpand's card",
            Self::Printer => "the ZX Printer",
            Self::M1not => "machine code at 32-48K (M1NOT)",
        })
    }
}
