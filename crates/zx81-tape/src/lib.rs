//! ZX81 tape files, and the signal that a tape carries.
//!
//! A container file holds [`Recording`]s, and a recording is a name and then a `.P` image.
//!
//! ```
//! use zx81_basic::Image;
//! use zx81_tape::{Format, Recording};
//!
//! let image = Image::from_program(&[], None)?;
//! let sound = zx81_tape::write(&[Recording::named("demo", &image)], Format::Wav)?;
//! let tape = zx81_tape::read(&sound, "demo.wav")?;
//! assert_eq!(tape.recordings[0].title(), "DEMO");
//! assert_eq!(tape.recordings[0].image()?, image);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod csw;
mod envelope;
mod error;
mod format;
mod plain;
mod recording;
pub mod signal;
mod t81;
mod tzx;
mod wav;

pub use error::TapeError;
pub use format::{Format, Tape, read, size_limit, write};
pub use recording::Recording;
