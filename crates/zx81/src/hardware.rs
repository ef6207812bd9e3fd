//! What a machine is fitted with.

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
}
