//! A ZX81-compatible firmware, written from a behavioural specification.
//!
//! The image is ordinary Z80 code for the lowest 16 KiB of a ZX81's address space. Its source is
//! in this crate's `asm` folder, and its README maps that source.
//!
//! ```
//! // The font is where programs expect it: eight bytes to a character, starting with the space.
//! let space = &zx81_firmware::IMAGE[0x1E00..0x1E08];
//! assert_eq!(space, [0; 8]);
//! ```
#![no_std]

/// The assembled firmware.
pub static IMAGE: &[u8; 16_384] = include_bytes!("../firmware.rom");
