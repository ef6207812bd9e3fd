//! Choosing a built-in program, a file, or one of the programs on a tape.

use std::path::{Path, PathBuf};

use super::{headed, row, row_at, rows, under_heading};
use crate::disk::Disk;
use crate::window::drawing::colour::{DIM, SELECTED, TEXT};
use crate::window::drawing::{Canvas, Pen, Rect};
use crate::window::input::HostKey;
use zx81_session::{Opened, Reading, SNAPSHOT_EXTENSION, Storage, shown};

const EXTENSIONS: [&str; 11] = [
    "p",
    "81",
    "p81",
    "t81",
    "tzx",
    "wav",
    "zip",
    "bas",
    "b81",
    "txt",
    SNAPSHOT_EXTENSION,
];
const PAGE: isize = 15;
/// The folder's name and the filter.
const ROWS_ABOVE_LIST: usize = 2;

/// A file or built-in name, and the number of the program to take from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) path: PathBuf,
    pub(crate) program: Option<usize>,
}

#[derive(Clone)]
enum Target {
    Folder(PathBuf),
    Program(Choice),
}

pub(crate) struct Picker {
    /// A folder, or a tape with several programs.
    place: PathBuf,
    entries: Vec<(String, Target)>,
    filter: String,
    selected: usize,
}

fn whole(path: PathBuf) -> Target {
    Target::Program(Choice {
        path,
        program: None,
    })
}

impl Picker {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let entry = |path: PathBuf| {
            let name = shown(Path::new(path.file_name()?));
            let extension = path
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            match path.is_dir() {
                _ if name.starts_with('.') => None,
                true => Some((name + "/", Target::Folder(path))),
                false => EXTENSIONS
                    .contains(&&*extension)
                    .then(|| (name, whole(path))),
            }
        };
        let mut found: Vec<_> = Disk
            .paths_in(&folder)
            .into_iter()
            .filter_map(entry)
            .collect();
        found.sort_by_cached_key(|(name, target)| {
            (matches!(target, Target::Program(_)), name.to_lowercase())
        });
        let built_in = zx81_programs::ALL.iter().map(|program| {
            (
                format!("{} (built in)", program.name),
                whole(program.name.into()),
            )
        });
        let entries = built_in.chain(way_up(&folder)).chain(found).collect();
        Self {
            place: folder,
            entries,
            filter: String::new(),
            selected: 0,
        }
    }

    /// None unless the file holds several programs.
    fn in_tape(path: &Path) -> Option<Self> {
        let Ok(Opened::Program(tape)) = Reading::default().open(&Disk, path) else {
            return None;
        };
        let entry = |(number, recording): (usize, &zx81_tape::Recording)| {
            let choice = Choice {
                path: path.into(),
                program: Some(number),
            };
            (
                format!("{number} \"{}\"", recording.title()),
                Target::Program(choice),
            )
        };
        let entries = (1..)
            .zip(&tape.recordings)
            .map(entry)
            .chain(way_up(path))
            .collect();
        (tape.recordings.len() > 1).then(|| Self {
            place: path.into(),
            entries,
            filter: String::new(),
            selected: 0,
        })
    }

    fn matching(&self) -> impl Iterator<Item = &(String, Target)> {
        self.entries
            .iter()
            .filter(|(name, _)| name.to_lowercase().contains(&self.filter))
    }

    pub(crate) fn type_character(&mut self, character: char) {
        self.filter.extend(character.to_lowercase());
        self.selected = 0;
    }

    pub(crate) fn move_by(&mut self, rows: isize) {
        let last = self.matching().count().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(rows).min(last);
    }

    pub(crate) fn key(&mut self, key: HostKey) -> Option<Choice> {
        match key {
            HostKey::Up => self.move_by(-1),
            HostKey::Down => self.move_by(1),
            HostKey::PageUp => self.move_by(-PAGE),
            HostKey::PageDown => self.move_by(PAGE),
            HostKey::Home => self.move_by(isize::MIN),
            HostKey::End => self.move_by(isize::MAX),
            HostKey::Backspace if self.filter.pop().is_some() => self.selected = 0,
            HostKey::Left => *self = Self::in_folder(self.place.parent()?),
            HostKey::Enter | HostKey::Right => return self.choose(),
            _ => {}
        }
        None
    }

    pub(crate) fn click(&mut self, area: Rect, scale: i32, place: (i32, i32)) -> Option<Choice> {
        let list = list_area(area, scale);
        let clicked = self.first_shown(rows(list, scale)) + row_at(list, scale, place)?;
        self.selected = Some(clicked).filter(|&clicked| clicked < self.matching().count())?;
        self.choose()
    }

    fn choose(&mut self) -> Option<Choice> {
        let (_, target) = self.matching().nth(self.selected)?.clone();
        *self = match target {
            Target::Folder(folder) => Self::in_folder(&folder),
            Target::Program(choice) => match choice
                .program
                .is_none()
                .then(|| Self::in_tape(&choice.path))
                .flatten()
            {
                Some(programs) => programs,
                None => return Some(choice),
            },
        };
        None
    }

    fn first_shown(&self, rows: usize) -> usize {
        let last_start = self.matching().count().saturating_sub(rows);
        self.selected.saturating_sub(rows / 2).min(last_start)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, scale: i32) {
        let body = headed(
            canvas,
            area,
            scale,
            "Open: Enter or a click chooses, Esc closes",
        );
        let place: Vec<char> = shown(&self.place).chars().collect();
        let place_end: String = place[place.len().saturating_sub(super::columns(body, scale))..]
            .iter()
            .collect();
        let filter = if self.filter.is_empty() {
            "Type to search.".into()
        } else if self.matching().next().is_none() {
            format!("No name has \"{}\".", self.filter)
        } else {
            format!("Names with \"{}\":", self.filter)
        };
        canvas.lines(body, Pen { scale, colour: DIM }, [place_end, filter]);
        let list = list_area(area, scale);
        let first = self.first_shown(rows(list, scale));
        canvas.fill(row(list, scale, self.selected - first), SELECTED);
        canvas.lines(
            list,
            Pen {
                scale,
                colour: TEXT,
            },
            self.matching().skip(first).map(|(name, _)| name),
        );
    }
}

fn way_up(place: &Path) -> Option<(String, Target)> {
    Some(("../".into(), Target::Folder(place.parent()?.into())))
}

fn list_area(area: Rect, scale: i32) -> Rect {
    let body = under_heading(area, scale);
    body.split_top(row(body, scale, ROWS_ABOVE_LIST).y - body.y + 2 * scale)
        .1
}
