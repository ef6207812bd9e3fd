//! What a machine is fitted with.

use crate::Feature;
use crate::stream::{stored, stored_as_choice};

/// The size of the RAM at 16384.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Ram {
    K1,
    K2,
    #[default]
    K16,
    K32,
    K48,
}

impl Ram {
    /// Every size, smallest first.
    pub const ALL: [Self; 5] = [Self::K1, Self::K2, Self::K16, Self::K32, Self::K48];

    /// The size in KiB.
    pub fn kib(self) -> usize {
        [1, 2, 16, 32, 48][self as usize]
    }

    /// The smallest size that holds so many bytes.
    pub fn holding(bytes: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|ram| ram.kib() * 1024 >= bytes)
    }
}

/// What is at 8192 to 16383.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LowMemory {
    /// The ROM, or its echo.
    #[default]
    Rom,
    /// RAM, which can also hold a WRX picture.
    Ram,
    /// RAM that holds 64 user-defined characters.
    Characters,
    /// The same, with 128 characters where the I register is odd (CHR$128).
    Characters128,
    /// RAM that starts as the ROM's echo. It holds a WRX picture until a program draws a character
    /// from it that no WRX driver uses, and 128 characters from then on.
    Adaptive,
}

/// When the sync signal is heard, as it is through a television or the MIC socket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OneBitSound {
    /// Unless it is making a picture, which would only buzz.
    #[default]
    Auto,
    /// Always.
    Always,
    /// Never.
    Never,
}

/// A ZX81 and its add-ons. The default is a stock 16K machine for 50 Hz.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardware {
    /// The main RAM.
    pub ram: Ram,
    /// The link that makes a TS1000's 60 Hz frames.
    pub sixty_hertz: bool,
    /// What is at 8-16K.
    pub low_memory: LowMemory,
    /// A RAM pack modified to supply pixels, as the built-in 1K and 2K always do.
    pub wrx: bool,
    /// The modification that lets code run at 32-48K.
    pub m1not: bool,
    /// A ZX Printer.
    pub printer: bool,
    /// RAM at 32-48K, whatever [`Hardware::ram`] is. BASIC is not told of it.
    pub upper_ram: bool,
    /// An AY-3-8912 sound chip, at the addresses of both the ZON X and Quicksilva's board.
    pub ay: bool,
    /// When the sync signal is heard.
    pub one_bit_sound: OneBitSound,
    /// Chroma 81's colour, with its RAM at 48-64K.
    pub chroma: bool,
    /// Quicksilva's character board, which switches itself on when its RAM is written.
    pub qs_characters: bool,
    /// ZXpand's joystick, and its LOAD and SAVE of blocks of memory.
    pub zxpand: bool,
}

impl Hardware {
    /// A 16K machine with every add-on that a program hardly notices until it uses it.
    pub fn fully_fitted() -> Self {
        Self {
            low_memory: LowMemory::Adaptive,
            wrx: true,
            upper_ram: true,
            ay: true,
            chroma: true,
            qs_characters: true,
            zxpand: true,
            ..Self::default()
        }
    }

    /// Whether a program that uses a feature finds it here.
    pub fn has(&self, feature: Feature) -> bool {
        use LowMemory::{Adaptive, Characters, Characters128};
        match feature {
            Feature::LowRam => self.low_memory != LowMemory::Rom,
            Feature::UpperRam => self.upper_ram || self.ram >= Ram::K32,
            Feature::Wrx => self.wrx || self.ram < Ram::K16,
            Feature::LowWrx => matches!(self.low_memory, LowMemory::Ram | Adaptive),
            Feature::Udg => matches!(self.low_memory, Characters | Characters128 | Adaptive),
            Feature::Chr128 => matches!(self.low_memory, Characters128 | Adaptive),
            Feature::QsCharacters => self.qs_characters,
            Feature::Colour => self.chroma,
            Feature::ZonX | Feature::QsSound => self.ay,
            Feature::Zxpand => self.zxpand,
            Feature::Printer => self.printer,
            Feature::M1not => self.m1not,
            Feature::OneBitSound | Feature::RomPixels => true,
            Feature::ZxpandCard => false,
        }
    }
}

stored_as_choice!(Ram {
    K1,
    K2,
    K16,
    K32,
    K48
});
stored_as_choice!(LowMemory {
    Rom,
    Ram,
    Characters,
    Characters128,
    Adaptive
});
stored_as_choice!(OneBitSound {
    Auto,
    Always,
    Never
});
stored!(Hardware {
    ram,
    sixty_hertz,
    low_memory,
    wrx,
    m1not,
    printer,
    upper_ram,
    ay,
    one_bit_sound,
    chroma,
    qs_characters,
    zxpand
});
