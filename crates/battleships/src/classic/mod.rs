//! The board game, in which the program works out every reply.
//!
//! ```
//! use rand::SeedableRng;
//! use zx81_battleships::classic::{Board, Opponent, Rules, Skill};
//!
//! let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
//! let mut board = Board::random(Rules::Classic, &mut rng);
//! let mut opponent = Opponent::new(Rules::Classic, Skill::Strong);
//! while let Some(square) = opponent.choose(&mut rng).filter(|_| !board.is_defeated()) {
//!     opponent.hear(square, board.fire(square)?);
//! }
//! assert!(board.is_defeated());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod odds;
mod opponent;
mod rules;
mod square;

pub use self::board::{AlreadyFired, Board, NoRoom, Reply};
pub use self::opponent::{Opponent, Skill, shots_to_sink};
pub use self::rules::{Rules, Ship};
pub use self::square::{Direction, Square};
