//! What every end-to-end test needs: the binary, and files in and outside the repository.
#![allow(dead_code, reason = "each test target uses its own part")]

use std::io::Write;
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
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Sinclair's ROM, for tests that are ignored by default.
pub(crate) fn sinclair_rom() -> PathBuf {
    std::env::var_os("ZX81_SINCLAIR_ROM")
        .expect("set ZX81_SINCLAIR_ROM to the path of Sinclair's ROM")
        .into()
}
