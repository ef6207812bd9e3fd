//! Noticing that a file has been saved.

use std::path::Path;
use std::time::SystemTime;

type Version = Option<(SystemTime, u64)>;

#[derive(Default)]
pub(super) struct Watch {
    running: Version,
    last_seen: Version,
}

fn version(path: &Path) -> Version {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    pub(super) fn starting_from(path: Option<&Path>) -> Self {
        let running = path.and_then(version);
        Self {
            running,
            last_seen: running,
        }
    }

    /// A change counts once two looks agree on it, since an editor may be halfway through saving.
    pub(super) fn has_changed(&mut self, path: &Path) -> bool {
        let now = version(path);
        let has_settled = now.is_some() && now == std::mem::replace(&mut self.last_seen, now);
        has_settled && now != std::mem::replace(&mut self.running, now)
    }
}
