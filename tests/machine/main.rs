//! The hardware, and the driver that works it.

mod cassette;
mod high_resolution;
mod picture;
mod release;
mod shortcuts;
mod snapshots;
#[path = "../support/mod.rs"]
mod support;
mod wiring;

use zx81_basic::Image;

/// One of the high-resolution examples.
fn example(name: &str) -> Image {
    Image::parse(&std::fs::read(support::repository(&format!("programs/hires/{name}.p"))).unwrap())
        .unwrap()
}
