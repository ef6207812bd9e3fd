//! Noticing that the program's files have been saved.

use std::path::PathBuf;

use super::Session;
use crate::Entry;

const CALLS_BETWEEN_LOOKS: u32 = 8;

/// Each file, and what is known of it.
type Versions = Vec<(PathBuf, Option<Entry>)>;

pub(super) struct Watch {
    running: Versions,
    last_seen: Versions,
    calls: u32,
}

impl Session {
    /// Whether to look out for changes to the program's files.
    pub fn set_watching(&mut self, watches: bool) {
        self.watch = watches.then(|| Watch {
            running: self.versions(),
            last_seen: self.versions(),
            calls: 0,
        });
    }

    /// Whether it looks out for them.
    pub fn is_watching(&self) -> bool {
        self.watch.is_some()
    }

    /// Call it once a frame. A change counts once two looks agree on it, since an editor may be
    /// halfway through saving.
    pub fn watched_file_has_changed(&mut self) -> bool {
        let Some(mut watch) = self.watch.take() else {
            return false;
        };
        watch.calls += 1;
        let has_changed =
            watch.calls.is_multiple_of(CALLS_BETWEEN_LOOKS) && watch.look(self.versions());
        self.watch = Some(watch);
        has_changed
    }

    fn watched_files(&self) -> Vec<PathBuf> {
        self.source()
            .into_iter()
            .flat_map(|source| std::iter::once(&source.path).chain(&source.included))
            .cloned()
            .chain(self.options.symbols.clone())
            .collect()
    }

    fn versions(&self) -> Versions {
        let version = |path: PathBuf| {
            let entry = self.storage.entry(&path);
            (path, entry)
        };
        self.watched_files().into_iter().map(version).collect()
    }
}

impl Watch {
    fn look(&mut self, now: Versions) -> bool {
        let has_settled = now == self.last_seen && now.iter().all(|(_, entry)| entry.is_some());
        self.last_seen.clone_from(&now);
        if !has_settled || now == self.running {
            return false;
        }
        // Other names mean that another program has been opened, which is no change to this one.
        let is_same_program = now
            .iter()
            .map(|(path, _)| path)
            .eq(self.running.iter().map(|(path, _)| path));
        self.running = now;
        is_same_program
    }
}
