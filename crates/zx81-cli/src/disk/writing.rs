//! Writing a file so that it is either whole or left as it was.
//!
//! The content goes to a temporary file in the same folder, which then takes the file's name.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use zx81_session::{Message, folder_of, shown};

use crate::interrupt;

/// As on Linux, so that links in a circle come to an end.
const MOST_LINKS: usize = 40;
const READ_ONLY: &str = "it is read-only; name another file, or make this one writable";

/// What a path leads to.
pub(super) enum Target {
    /// A device or a pipe, which is written to and never replaced.
    Device,
    /// A file, past any links, and what stands there now.
    File(PathBuf, Option<Metadata>),
}

impl Target {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        // Windows gives names such as NUL this form, and has no metadata for them.
        let is_device = |full: PathBuf| full.to_string_lossy().starts_with(r"\\.\");
        if cfg!(windows) && std::path::absolute(path).is_ok_and(is_device) {
            return Ok(Self::Device);
        }
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(metadata) if metadata.is_file() => {
                Ok(Self::File(path.canonicalize()?, Some(metadata)))
            }
            Ok(_) => Ok(Self::Device),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                Err(ErrorKind::IsADirectory.into())
            }
            Err(error) => {
                let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
                let links = std::iter::successors(Some(path.to_owned()), follow);
                let end = links.take(MOST_LINKS).last().unwrap_or_default();
                let name = end.file_name().ok_or(error)?;
                Ok(Self::File(folder_of(&end).canonicalize()?.join(name), None))
            }
        }
    }
}

/// Fails as [`replace`] would, short of a full disk, and changes nothing.
pub(super) fn rehearse(target: &Target) -> io::Result<()> {
    let _whole = interrupt::defer();
    match target {
        Target::Device => Ok(()),
        Target::File(file, old) => staged(file, old.as_ref(), &[]).map(drop),
    }
}

pub(super) fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    match Target::of(path)? {
        Target::Device => std::fs::write(path, content),
        Target::File(file, old) => {
            let _whole = interrupt::defer();
            staged(&file, old.as_ref(), content)?.persist(&file)?;
            Ok(())
        }
    }
}

pub(super) fn create(path: &Path, content: &[u8]) -> io::Result<()> {
    let _whole = interrupt::defer();
    staged(path, None, content)?.persist_noclobber(path)?;
    Ok(())
}

fn staged(path: &Path, old: Option<&Metadata>, content: &[u8]) -> io::Result<NamedTempFile> {
    // Renaming asks only the folder's leave, so the file's must be asked here.
    if let Some(old) = old
        && (old.permissions().readonly() || is_denied(path))
    {
        return Err(io::Error::other(READ_ONLY));
    }
    let builder = &mut tempfile::Builder::new();
    #[cfg(unix)]
    if old.is_none() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let file = builder.tempfile_in(folder_of(path))?;
    if let Some(old) = old {
        // Not every user may give a file away, and not every disk has modes.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(&file, Some(old.uid()), Some(old.gid())).ok();
        }
        file.as_file().set_permissions(old.permissions()).ok();
    }
    file.as_file().write_all(content)?;
    if !content.is_empty() {
        file.as_file().sync_all()?;
    }
    Ok(file)
}

fn is_denied(path: &Path) -> bool {
    let opened = File::options().write(true).open(path);
    opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}

/// The cause and the remedy.
pub(super) fn explained(path: &Path, error: &io::Error) -> Message {
    let reason = match error.kind() {
        ErrorKind::Other => &error.to_string(),
        ErrorKind::IsADirectory => "it is a folder; name a file in it",
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            "there is no such folder; make it, or check the name"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            "the disk is full; make room, or name a file on another"
        }
        ErrorKind::FileTooLarge => "it is larger than this system allows; name a file elsewhere",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "its folder may not be written to; name a file in another"
        }
        kind => &format!("{kind}; name another file"),
    };
    Message::error(format_args!("it cannot be written: {reason}")).about(shown(path))
}
