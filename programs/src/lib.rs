//! The ZX81 programs that are built into the `zx81` emulator.
//!
//! ```
//! let game = zx81_programs::named("battleships").unwrap();
//! assert!(game.listing.starts_with("10 FAST"));
//! ```
#![no_std]

/// A program, as text and as the `.P` file that is built from it.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What the command line calls it.
    pub name: &'static str,
    /// The listing.
    pub listing: &'static str,
    /// The `.P` file.
    pub tape: &'static [u8],
}

/// The type-in exactly as it was published, faults and all. It is third-party work.
pub static BATTLESHIPS: BuiltIn = BuiltIn {
    name: "battleships",
    listing: include_str!("../battleships.bas"),
    tape: include_bytes!("../battleships.p"),
};

/// The same game, repaired.
pub static BATTLESHIPS_REPAIRED: BuiltIn = BuiltIn {
    name: "battleships-repaired",
    listing: include_str!("../battleships-repaired.bas"),
    tape: include_bytes!("../battleships-repaired.p"),
};

/// Every built-in program.
pub static ALL: &[&BuiltIn] = &[&BATTLESHIPS, &BATTLESHIPS_REPAIRED];

/// The built-in program with a name.
pub fn named(name: &str) -> Option<&'static BuiltIn> {
    ALL.iter().copied().find(|program| program.name == name)
}
