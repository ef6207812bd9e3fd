//! The files `NAME.p`, `NAME.2.p` and so on, which SAVE makes so that it writes over none.

use std::path::{Path, PathBuf};

use crate::{Message, Remedy, Storage, folder_of, shown};

/// The name and the version of a file.
fn parts(path: &Path) -> Option<(&str, u32)> {
    let stem = path.file_stem()?.to_str()?;
    let (name, version) = stem.split_once('.').unwrap_or((stem, "1"));
    Some((name, version.parse().ok()?))
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The files in a folder that are named `NAME.ext` or `NAME.N.ext`, in either case.
pub(crate) fn of(storage: &dyn Storage, folder: &Path, name: &str) -> Vec<(u32, PathBuf)> {
    let version = |path: PathBuf| {
        let (found, version) = parts(&path)?;
        (found.eq_ignore_ascii_case(name) && storage.is_file(&path)).then_some((version, path))
    };
    storage
        .paths_in(folder)
        .into_iter()
        .filter_map(version)
        .collect()
}

/// The last of those that have an extension.
pub(crate) fn latest(
    storage: &dyn Storage,
    folder: &Path,
    name: &str,
    extension: &str,
) -> Option<(u32, PathBuf)> {
    let all = of(storage, folder, name).into_iter();
    all.filter(|(_, path)| has_extension(path, extension)).max()
}

/// A warning, if a `.p` file has been saved again since.
pub(crate) fn later_than(storage: &dyn Storage, path: &Path) -> Option<Message> {
    let (name, version) = parts(path).filter(|_| has_extension(path, "p"))?;
    let modified = |path: &Path| storage.entry(path).map(|entry| entry.modified);
    let is_later = |(other_version, other): &(u32, PathBuf)| {
        *other_version > version && has_extension(other, "p") && modified(other) >= modified(path)
    };
    let (_, latest) = of(storage, folder_of(path), name)
        .into_iter()
        .filter(is_later)
        .max()?;
    let latest = path.with_file_name(latest.file_name()?);
    let message = Message::warning("a later SAVE of this name is in another file");
    Some(message.about(shown(path)).with(Remedy::Open(latest)))
}
