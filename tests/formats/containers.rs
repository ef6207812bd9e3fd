//! Files as other tools make them, built here without the product's writers.

use zx81_tape::Recording;

use crate::support::bench::image;

pub(crate) const TZX_HEADER: &[u8] = b"ZXTape!\x1A\x01\x14";

pub(crate) fn recording(name: &str) -> Recording {
    Recording::named(
        name,
        &image(&format!("10 PRINT \"{name}\""))
            .with_collapsed_screen()
            .unwrap(),
    )
}
