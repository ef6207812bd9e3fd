//! What only a page in a browser has: a store of files with a way in and a way out, links, and
//! full screen.

mod files;

use std::path::{Path, PathBuf};

use zx81_session::{Message, Session, read_rom, shown};

use crate::app::App;
use crate::commands::{Command, Menu};
use crate::dialogs::{Dialog, Purpose, adopt_rom, looks_like_a_program};
use crate::{Interface, Request, theme};

const CHOOSE_FILES: Command = Command::new(Menu::File, "Open from this device…", |app| {
    app.requests.push(Request::ChooseFiles);
})
.offered(|app| app.is_page);

pub(crate) const FILES: &[Command] = &[
    CHOOSE_FILES,
    Command::new(Menu::File, "Your files", |app| {
        app.toggle_panel(&files::PANEL)
    })
    .checked(|app| app.is_showing(&files::PANEL))
    .offered(|app| app.is_page),
    Command::new(Menu::File, "Copy a link to this program", |app| {
        app.requests.push(Request::CopyLink);
    })
    .offered(|app| app.is_page),
];

pub(crate) const VIEW: &[Command] = &[Command::new(Menu::View, "Full screen", |app| {
    app.requests.push(Request::FullScreen);
})
.offered(|app| app.is_page)];

#[derive(Default)]
pub(crate) struct Page {
    /// The file whose Delete has been pressed once.
    doomed: Option<PathBuf>,
}

/// A page's file browser can show only what the page already has.
pub(crate) fn offer_device(app: &mut App, ui: &mut egui::Ui) {
    if app.is_page && ui.add(theme::main_button(CHOOSE_FILES.label)).clicked() {
        CHOOSE_FILES.perform(app);
    }
}

impl App {
    /// A page's files are out of the user's reach until they are downloaded.
    pub(crate) fn download(&mut self, path: &Path) {
        if !self.is_page {
            return;
        }
        let content = self.session.storage().read(path, &|_| usize::MAX);
        if let Some(content) = self.attempt(content) {
            let name = shown(path.file_name().map_or(path, Path::new));
            self.requests.push(Request::Download { name, content });
        }
    }

    /// Returns whether it was one of Sinclair's.
    fn take_rom(&mut self, path: &Path, restarts: bool) -> bool {
        let adopted = adopt_rom(self, path, restarts);
        adopted.map_err(|error| self.tell(error)).is_ok()
    }
}

fn is_sinclairs_rom(session: &Session, path: &Path) -> bool {
    read_rom(&**session.storage(), Some(path))
        .is_ok_and(|rom| rom.is_known() && !rom.is_own_firmware())
}

impl Interface {
    /// Opens the first program among files that the user has brought, and returns whether it could.
    /// The others may be its later parts, or its colours. Sinclair's ROM is taken as that.
    pub fn open_files(&mut self, paths: &[PathBuf]) -> bool {
        let app = &mut self.app;
        let program = paths.iter().find(|path| looks_like_a_program(path));
        let Some(path) = program.or(paths.first()) else {
            return false;
        };
        let purpose = match app.dialog.take() {
            Some(Dialog::Browser(browser)) => browser.purpose,
            _ => Purpose::Program,
        };
        match purpose {
            Purpose::Rom { restarts } => app.take_rom(path, restarts),
            _ if is_sinclairs_rom(&app.session, path) => app.take_rom(path, false),
            Purpose::Program => app.open(path, None),
        }
    }

    /// Shows a message of the host's.
    pub fn tell(&mut self, message: Message) {
        self.app.tell(message);
    }

    /// Whether a phone should bring up its own keyboard. That would hide a list of files.
    pub fn wants_text(&self) -> bool {
        self.context.text_edit_focused() && !matches!(self.app.dialog, Some(Dialog::Browser(_)))
    }

    /// The status line, for a screen reader.
    pub fn status_text(&self) -> String {
        let status = self.app.status();
        format!("{}. {}", status.state, status.words)
    }

    /// Every text in the window with the pixel at its centre, for a script that works it.
    pub fn controls(&mut self) -> Vec<(String, [f32; 2])> {
        self.context.enable_accesskit();
        self.lay_out();
        self.context.disable_accesskit();
        let scale = self.pixels_per_point();
        let nodes = self.labels.take().into_iter().flat_map(|tree| tree.nodes);
        let described = nodes.filter_map(|(_, node)| {
            let (text, area) = (node.label().or(node.value())?, node.bounds()?);
            let centre = [area.x0 + area.x1, area.y0 + area.y1].map(|sum| sum as f32 / 2.0 * scale);
            Some((text.to_owned(), centre))
        });
        described.collect()
    }
}
