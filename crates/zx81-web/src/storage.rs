//! The user's files. They are read from memory, and each change goes to the browser's storage too,
//! so a file that the browser refuses can still be used and downloaded.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use zx81_session::{Entry, MemoryStorage, Result, Storage, Stream};

use crate::{Order, Page};

pub(crate) struct BrowserStorage {
    /// What is written straight to this lasts only as long as the page.
    pub(crate) memory: MemoryStorage,
    page: Rc<dyn Page>,
}

impl BrowserStorage {
    pub(crate) fn new(page: Rc<dyn Page>) -> Self {
        let memory = MemoryStorage::default();
        Self { memory, page }
    }

    fn store(&self, path: &Path, content: &[u8]) {
        if let Some(path) = &self.resolve(path) {
            self.page.order(&Order::Store { path }, content);
        }
    }
}

impl Storage for BrowserStorage {
    fn open(&self, path: &Path) -> Result<Box<dyn Stream>> {
        self.memory.open(path)
    }

    fn write(&self, path: &Path, content: &[u8]) -> Result<()> {
        self.memory.write(path, content)?;
        self.store(path, content);
        Ok(())
    }

    fn write_new(&self, path: &Path, content: &[u8]) -> Result<bool> {
        let is_new = self.memory.write_new(path, content)?;
        if is_new {
            self.store(path, content);
        }
        Ok(is_new)
    }

    fn make_folder(&self, folder: &Path) -> Result<()> {
        self.memory.make_folder(folder)
    }

    fn remove(&self, path: &Path) -> Result<()> {
        if let Some(path) = &self.resolve(path) {
            self.page.order(&Order::Remove { path }, &[]);
        }
        self.memory.remove(path)
    }

    fn paths_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.memory.paths_in(folder)
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        self.memory.entry(path)
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        self.memory.resolve(path)
    }
}
