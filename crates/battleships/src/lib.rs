//! Battleships in Rust, with no emulator and no BASIC inside.
//!
//! [`type_in`] is a port of the ZX81 listing: the published edition fault for fault, and the
//! repaired one. [`classic`] is the board game, with computer opponents.
//!
//! ```
//! use zx81_battleships::type_in::{Edition, Game, Status, codes};
//!
//! let mut game = Game::new(Edition::Published, 1);
//! for answer in ["1", "A0"].repeat(6) {
//!     game.answer(&codes(answer).unwrap())?;
//! }
//! while game.status().line() != 710 {
//!     game.answer(&codes("M").unwrap())?;
//! }
//! game.answer(&codes("A1").unwrap())?;
//! assert_eq!(game.status(), Status::Stopped { report: 'B', line: 740 });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod classic;
pub mod type_in;
