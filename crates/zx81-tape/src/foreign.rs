//! Files that are no ZX81 tape, known well enough to be refused by name.

use crate::TapeError::{self, OtherKind, OtherMachine, OtherSound, Packed};
use crate::evidence::is_for_a_zx80;

/// An offset, the bytes there, and what they make the file. The first that matches counts.
const SIGNATURES: &[(usize, &[u8], TapeError)] = &[
    (0, b"\x89PNG", OtherKind("a PNG picture")),
    (0, b"\xFF\xD8\xFF", OtherKind("a JPEG picture")),
    (0, b"GIF87a", OtherKind("a GIF picture")),
    (0, b"GIF89a", OtherKind("a GIF picture")),
    (0, b"II*\0", OtherKind("a TIFF picture")),
    (0, b"MM\0*", OtherKind("a TIFF picture")),
    (8, b"WEBPVP8", OtherKind("a WebP picture")),
    (4, b"ftyphei", OtherKind("a HEIC picture")),
    (8, b"AVI LIST", OtherKind("an AVI video")),
    (0, b"%PDF-", OtherKind("a PDF document")),
    (0, b"\xD0\xCF\x11\xE0", OtherKind("an office document")),
    (0, b"SQLite format", OtherKind("a database")),
    (0, b"\0\x01\0\0\0", OtherKind("a font")),
    (0, b"OTTO\0", OtherKind("a font")),
    (0, b"ttcf\0", OtherKind("a font")),
    (0, b"wOFF", OtherKind("a font")),
    (0, b"wOF2", OtherKind("a font")),
    (0, b"\x7FELF", OtherKind("a program or library for Linux")),
    (
        0,
        b"\xCF\xFA\xED\xFE",
        OtherKind("a program or library for macOS"),
    ),
    (
        0,
        b"\0\x05\x16\x07",
        OtherKind("a note that macOS keeps beside a file"),
    ),
    (0, b"MThd\0", OtherKind("MIDI music")),
    (0, b"\x1F\x8B", Packed("gzip")),
    (4, b"1AY&SY", Packed("bzip2")),
    (0, b"\xFD7zXZ", Packed("xz")),
    (0, b"\x28\xB5\x2F\xFD", Packed("Zstandard")),
    (0, b"7z\xBC\xAF", Packed("7-Zip")),
    (0, b"Rar!\x1A", Packed("RAR")),
    (257, b"ustar", Packed("tar")),
    (4, b"ftyp", OtherSound("MP4 or M4A")),
    (0, b"\x1A\x45\xDF\xA3", OtherSound("Matroska or WebM")),
    (0, b"\x30\x26\xB2\x75", OtherSound("Windows Media")),
    (0, b"\xFF\xF1", OtherSound("AAC")),
    (0, b"caff\0", OtherSound("CAF")),
    (0, b".snd\0", OtherSound("AU")),
    (0, b"RIFX", OtherSound("big-endian WAV")),
    (0, b"riff\x2E\x91", OtherSound("Wave64")),
    (0, b"wvpk", OtherSound("WavPack")),
    (0, b"Creative Voice", OtherSound("VOC")),
    (0, b"\x13\0\0", OtherMachine("ZX Spectrum")),
    (0, b"ZXST", OtherMachine("ZX Spectrum")),
    (0, b"PZXT", OtherMachine("ZX Spectrum")),
    (0, b"\x1A\0\0", OtherMachine("Jupiter Ace")),
    (0, b"C64-TAPE", OtherMachine("Commodore 64")),
    (0, b"C64 tape", OtherMachine("Commodore 64")),
    (0, b"C64S tape", OtherMachine("Commodore 64")),
    (0, b"UEF File!\0", OtherMachine("BBC Micro or Electron")),
    (0, b"\x1F\xA6\xDE\xBA", OtherMachine("MSX")),
    (0, b"\x16\x16\x16", OtherMachine("Oric")),
    (0, b"MV - CPC", OtherMachine("Amstrad CPC")),
    (0, b"EXTENDED CPC", OtherMachine("Amstrad CPC")),
    (0, b"FUJI", OtherMachine("Atari")),
];

/// What a file is, by a signature that no listing starts with.
pub(crate) fn by_signature(file: &[u8]) -> Option<TapeError> {
    let matches = |offset: usize, bytes| {
        file.get(offset..)
            .is_some_and(|rest| rest.starts_with(bytes))
    };
    // Text may hold a short signature by chance, but only a PDF is text under its own.
    let is_binary = file.iter().take(1024).any(|&byte| byte < b'\t');
    let mut signatures = SIGNATURES
        .iter()
        .filter(|(offset, ..)| *offset == 0 || is_binary);
    if let Some((.., kind)) = signatures.find(|(offset, bytes, _)| matches(*offset, bytes)) {
        return Some(kind.clone());
    }
    is_web_page(file).then_some(TapeError::WebPage)
}

/// What a file that is neither a tape nor text may be, by weaker signs.
pub(crate) fn by_weaker_signs(file: &[u8], extension: &str) -> Option<TapeError> {
    if is_for_a_zx80(file) {
        Some(OtherMachine("ZX80"))
    } else if file.starts_with(b"MZ") {
        Some(OtherKind("a program or library for Windows"))
    } else if file.starts_with(b"BM") {
        Some(OtherKind("a BMP picture"))
    } else if matches!(extension, "tap" | "sna" | "z80" | "szx") {
        Some(OtherMachine("ZX Spectrum"))
    } else {
        None
    }
}

fn is_web_page(file: &[u8]) -> bool {
    let start = file.trim_ascii_start();
    let start = start[..start.len().min(16)].to_ascii_lowercase();
    start.starts_with(b"<!doctype html") || start.starts_with(b"<html")
}
