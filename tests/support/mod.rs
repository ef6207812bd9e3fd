//! What every end-to-end test needs: the binary, and files in and outside the repository.
#![allow(
    dead_code,
    unused_macros,
    unused_imports,
    reason = "each test target uses its own part"
)]

pub(crate) mod bench;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// The `zx81` binary, unaffected by the user's display and ROM.
pub(crate) fn zx81() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zx81"));
    for name in ["ZX81_ROM", "DISPLAY", "WAYLAND_DISPLAY"] {
        command.env_remove(name);
    }
    command
}

/// Runs a command to its end with `input` on standard input.
pub(crate) fn run_with_input(command: &mut Command, input: &str) -> Output {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("the binary starts");
    let mut stdin = child.stdin.take().expect("standard input is piped");
    std::thread::scope(|scope| {
        // A program may end before it has read every answer.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().expect("the binary ends")
    })
}

pub(crate) fn stdout(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub(crate) fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// A path from the top of the repository.
pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// Runs `zx81` in a folder, with words that are separated by spaces.
pub(crate) fn run_in(folder: impl AsRef<Path>, words: &str, input: &str) -> Output {
    run_with_input(zx81().current_dir(&folder).args(words.split(' ')), input)
}

/// A folder with some files in it.
pub(crate) fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

/// The names of all that a folder holds, in order.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// The output of a command that must succeed.
#[track_caller]
pub(crate) fn succeeded(output: &Output) -> String {
    assert!(
        output.status.success(),
        "{}: {}",
        output.status,
        stderr(output)
    );
    stdout(output)
}

/// Asserts exit status 1, and a message with all of these words.
#[track_caller]
pub(crate) fn assert_refused(output: &Output, words: &[&str]) {
    let message = stderr(output);
    assert_eq!(output.status.code(), Some(1), "{message}");
    for word in words {
        assert!(message.contains(word), "no {word:?} in: {message}");
    }
}

pub(crate) fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub(crate) fn from_hex(text: &str) -> Vec<u8> {
    let digits: String = text.split_whitespace().collect();
    let byte = |place: usize| u8::from_str_radix(&digits[place..place + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

/// The width of a PNG file, and whether each of its pixels is black.
pub(crate) fn read_png(path: impl AsRef<Path>) -> (usize, Vec<bool>) {
    let file = std::io::Cursor::new(std::fs::read(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    (
        width as usize,
        pixels.iter().map(|&grey| grey == 0).collect(),
    )
}

/// Sinclair's ROM, for tests that are ignored by default.
pub(crate) fn sinclair_rom() -> PathBuf {
    std::env::var_os("ZX81_SINCLAIR_ROM")
        .expect("set ZX81_SINCLAIR_ROM to the path of Sinclair's ROM")
        .into()
}

/// The 24 rows that a picture of 256 by 192 shows in a ROM's font, or none if any cell is not a
/// character, pixel for pixel.
pub(crate) fn read_screen(
    rom: &[u8],
    is_black: impl Fn(usize, usize) -> bool,
) -> Option<Vec<String>> {
    let font = &rom[0x1E00..0x2000];
    let code_at = |column: usize, row: usize| {
        let byte = |line: usize| {
            (0..8).fold(0, |byte, dot| {
                byte << 1 | u8::from(is_black(column * 8 + dot, row * 8 + line))
            })
        };
        let cell: [u8; 8] = std::array::from_fn(byte);
        let find = |cell: [u8; 8]| {
            font.chunks(8)
                .position(|glyph| glyph == cell)
                .map(|code| code as u8)
        };
        find(cell).or_else(|| Some(find(cell.map(|byte| !byte))? | 0x80))
    };
    let row = |row: usize| {
        let mut codes = (0..32)
            .map(|column| code_at(column, row))
            .collect::<Option<Vec<u8>>>()?;
        codes.truncate(
            codes
                .iter()
                .rposition(|&code| code != 0)
                .map_or(0, |last| last + 1),
        );
        Some(zx81_basic::characters::to_text(&codes))
    };
    (0..24).map(row).collect()
}

/// An archive of these files.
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
