//! Listings: text to a tokenized program, and back.

mod diagnostic;
mod directives;
mod encoding;
mod escapes;
mod notation;
mod numbering;
mod reader;
mod source;
mod tokenizer;
mod writer;

pub use diagnostic::{Diagnostic, Rejected};
pub use encoding::is_text;
pub use notation::Notation;
pub use reader::{Listing, Options, read, read_expression, read_string, read_typed_line};
pub use writer::{line_for_reading, write};
