//! The public test vectors, from the folder that `Z80_VECTORS` names. Any sample of them will do.

mod fuse;
mod single_step;
#[path = "../support/mod.rs"]
mod support;

use std::io::Read;
use std::path::PathBuf;

/// The text of a compressed file of vectors.
fn vectors(name: &str) -> String {
    let folder = std::env::var_os("Z80_VECTORS").expect("set Z80_VECTORS to the vectors' folder");
    let path = PathBuf::from(folder).join(name);
    let file = std::fs::File::open(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let mut text = String::new();
    flate2::read::MultiGzDecoder::new(file)
        .read_to_string(&mut text)
        .unwrap();
    assert!(!text.trim().is_empty(), "{path:?} holds no vectors");
    text
}
