//! The `.col` and `.chr` files that lie beside a tape.

use std::path::Path;

use zx81::{Machine, Sidecar};

use super::Session;
use crate::{About, Message, Remedy, Result, folder_of, shown};

const EXTENSIONS: [&str; 2] = ["col", "chr"];
const LARGEST_FILE: usize = 1 << 20;

impl Session {
    /// A file that cannot be used is told of, and the game runs without it.
    pub(super) fn apply_files_beside(&mut self, tape: &Path, machine: &mut Machine) {
        let has_name = |path: &Path, extension: &str| {
            let stems = path.file_stem().zip(tape.file_stem());
            stems.is_some_and(|(stem, wanted)| stem.eq_ignore_ascii_case(wanted))
                && path
                    .extension()
                    .is_some_and(|found| found.eq_ignore_ascii_case(extension))
        };
        let paths = self.storage.paths_in(folder_of(tape));
        for extension in EXTENSIONS {
            if let Some(path) = paths.iter().filter(|path| has_name(path, extension)).min() {
                let message = self.apply_file(path, machine).unwrap_or_else(|error| {
                    Message::warning(error).about("the game runs without a file beside it")
                });
                self.tell(message);
            }
        }
    }

    fn apply_file(&self, path: &Path, machine: &mut Machine) -> Result<Message> {
        let file = self.storage.read(path, &|_| LARGEST_FILE)?;
        let sidecar = Sidecar::parse(&file).about(shown(path))?;
        let feature = sidecar.needs();
        if !machine.hardware().has(feature) {
            let text = format!("{} needs {feature}, which this machine lacks", shown(path));
            return Ok(Message::warning(text).with(Remedy::Fit(feature)));
        }
        sidecar.apply(machine);
        Ok(Message::note(format_args!("using {}", shown(path))))
    }
}
