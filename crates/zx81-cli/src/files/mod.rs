//! Everything that is read from or written to disk.

pub(crate) mod images;
pub(crate) mod program;
pub(crate) mod saves;

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use tempfile::NamedTempFile;
use zx81::Rom;

#[cfg(feature = "window")]
pub(crate) const SNAPSHOT_EXTENSION: &str = "zx81snap";

/// A path as text that cannot drive a terminal.
pub(crate) fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{FFFD}")
}

/// Reads a file of at most `limit` bytes. A larger one is refused before any of it is read.
pub(crate) fn read(path: &Path, limit: impl FnOnce(&[u8]) -> usize) -> Result<Vec<u8>> {
    let name = shown(path);
    let explained = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => {
            anyhow!("{name}: there is no such file; check the name and the folder")
        }
        ErrorKind::IsADirectory => anyhow!("{name}: it is a folder; name a file in it"),
        _ => anyhow!("{name}: it cannot be read: {error}"),
    };
    let file = File::open(path).map_err(explained)?;
    let mut content = Vec::new();
    (&file)
        .take(16)
        .read_to_end(&mut content)
        .map_err(explained)?;
    let limit = limit(&content) as u64;
    // A pipe or a device has no length, so the reading is bounded too.
    let length = file.metadata().map_err(explained)?.len();
    if length <= limit {
        content.reserve(length as usize);
        file.take(limit)
            .read_to_end(&mut content)
            .map_err(explained)?;
    }
    if length.max(content.len() as u64) > limit {
        bail!(
            "{name}: it is over the limit of {} MiB for such a file; check that it is the right one",
            limit >> 20
        );
    }
    Ok(content)
}

/// The ROM in a file, or else the built-in firmware.
pub(crate) fn read_rom(path: Option<&Path>) -> Result<Rom> {
    match path.filter(|path| !path.as_os_str().is_empty()) {
        Some(path) => Rom::from_bytes(&read(path, |_| 1 << 20)?).with_context(|| shown(path)),
        None => Ok(Rom::built_in()),
    }
}

/// Writes a file so that it is either whole or left as it was.
pub(crate) fn write(path: &Path, content: &[u8]) -> Result<()> {
    // Renaming over a link or a device would replace it, not write to it.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let written = match target.metadata() {
        Ok(metadata) if !metadata.is_file() => std::fs::write(&target, content),
        _ => staged(&target, content).and_then(|file| Ok(file.persist(&target).map(drop)?)),
    };
    written.map_err(|error| cannot_write(path, &error))
}

/// Writes to the first of `paths` that does not exist yet, and returns that.
pub(crate) fn write_new(
    paths: impl IntoIterator<Item = PathBuf>,
    content: &[u8],
) -> Result<PathBuf> {
    for path in paths.into_iter().filter(|path| !path.exists()) {
        match staged(&path, content).and_then(|file| Ok(file.persist_noclobber(&path)?)) {
            Ok(_) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(cannot_write(&path, &error)),
        }
    }
    bail!("every name is taken; move some files away")
}

fn staged(path: &Path, content: &[u8]) -> std::io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder_of(path))?;
    file.write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn cannot_write(path: &Path, error: &std::io::Error) -> anyhow::Error {
    anyhow!(
        "{}: it cannot be written ({}); check that its folder exists and may be written to",
        shown(path),
        if error.kind() == ErrorKind::NotFound {
            "no such folder".into()
        } else {
            error.kind().to_string()
        }
    )
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// What can be read of a folder.
pub(crate) fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}
