//! Writing the program that is in the machine, as it stands.

use std::path::Path;

use zx81_basic::system::{CH_ADD, E_LINE, STKBOT, STKEND, VARS, VERSN};
use zx81_basic::{Image, ImageError, Memory, listing};
use zx81_tape::{Format, Recording};

use super::Session;
use crate::{About, Message, Result, shown};

impl Session {
    /// Whether a file's extension names a listing or a kind of tape.
    pub fn can_export_as(path: &Path) -> bool {
        is_listing(path) || Format::of_path(path).is_some()
    }

    /// Writes the program as a listing, or with its variables as a tape or as sound.
    pub fn export(&mut self, path: &Path) -> Result<()> {
        let memory = self.driver().machine().memory();
        if memory.program().is_empty() {
            return Err(Message::error(
                "the machine holds no program; type or open one first",
            ));
        }
        let content = if is_listing(path) {
            listing::write(memory.program()).into_bytes()
        } else {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let recording = Recording::named(&name, &image_of(memory).about(shown(path))?);
            zx81_tape::write(&[recording], Format::of_path(path).unwrap_or(Format::P))
                .about(shown(path))?
        };
        self.storage.write(path, &content)?;
        self.note_work_saved();
        Ok(())
    }
}

fn is_listing(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["bas", "txt"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// The program and its variables, in an image that is at rest whatever the machine is doing.
fn image_of(memory: Memory) -> Result<Image, ImageError> {
    let bare = Image::from_program(memory.program(), None)?;
    // Both areas of variables end in the same marker.
    let variables = memory.between(memory.word(VARS), memory.word(E_LINE).saturating_sub(1));
    let mut bytes = bare.bytes().to_vec();
    let marker = bytes.len() - 1;
    bytes.splice(marker..marker, variables.iter().copied());
    for pointer in [E_LINE, CH_ADD, STKBOT, STKEND] {
        let moved = bare
            .memory()
            .word(pointer)
            .wrapping_add(variables.len() as u16);
        bytes[usize::from(pointer - VERSN)..][..2].copy_from_slice(&moved.to_le_bytes());
    }
    Image::parse(&bytes)
}
