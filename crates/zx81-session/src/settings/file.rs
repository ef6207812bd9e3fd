//! The settings file.

use std::path::{Path, PathBuf};

use super::Settings;
use crate::{About, Message, Result, Storage, folder_of, shown};

const NAME: &str = "settings.toml";
const LARGEST: usize = 1 << 20;

/// A file that may be written, because it was read without fault or does not exist.
pub(crate) struct SettingsFile(PathBuf);

impl SettingsFile {
    /// A damaged file gives a warning and no `SettingsFile`, so it cannot be written over.
    pub(crate) fn open(storage: &dyn Storage, home: &Path) -> Result<(Self, Settings)> {
        let file = Self(home.join(NAME));
        match file.read(storage) {
            Ok(settings) => Ok((file, settings)),
            Err(error) => Err(Message::warning(format_args!(
                "{error}. The file is left as it is, and no setting is kept until it is mended or removed"
            ))),
        }
    }

    fn read(&self, storage: &dyn Storage) -> Result<Settings> {
        if storage.entry(&self.0).is_none() {
            return Ok(Settings::default());
        }
        let content = storage.read(&self.0, &|_| LARGEST)?;
        toml::from_slice(&content).map_err(|error| {
            let before = error.span().and_then(|span| content.get(..span.start));
            let line = before
                .unwrap_or_default()
                .split(|&byte| byte == b'\n')
                .count();
            Message::error(error.message()).about(format_args!("{}, line {line}", shown(&self.0)))
        })
    }

    /// Makes one change to the file as it now stands, so that a second window's are not undone.
    pub(crate) fn change(
        &self,
        storage: &dyn Storage,
        change: &dyn Fn(&mut Settings),
    ) -> Result<()> {
        let mut settings = self.read(storage)?;
        change(&mut settings);
        let text = toml::to_string(&settings).about(shown(&self.0))?;
        storage.make_folder(folder_of(&self.0))?;
        storage.write(&self.0, text.as_bytes())
    }
}
