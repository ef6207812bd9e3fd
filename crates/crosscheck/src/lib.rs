//! Plays the emulated and the native Battleships with the same seed and the same answers, and
//! compares them at every INPUT and at the end.
//!
//! ```
//! use battleships::type_in::Edition;
//! use zx81_crosscheck::Checker;
//!
//! let checker = Checker::new(Edition::Published, zx81::Rom::built_in(), None)?;
//! let summary = checker.play_scripted(8..=8, || ());
//! assert_eq!((summary.games, summary.differences), (1, 0));
//! assert_eq!(summary.outcomes["B/740"], 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checker;
mod facts;
mod player;
mod slips;
mod summary;

pub use checker::{Checker, GameRecord, SetUpError, Stop};
pub use facts::{Mismatch, Side};
pub use player::{Player, Style};
pub use summary::Summary;
