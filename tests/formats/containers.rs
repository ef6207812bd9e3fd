//! Files as other tools make them, built here without the product's writers.

use std::io::{Cursor, Write};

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

pub(crate) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
