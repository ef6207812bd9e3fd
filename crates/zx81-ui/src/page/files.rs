//! Every file that the browser keeps, to open, download or delete.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Label, Layout, ScrollArea, Ui};
use zx81_session::{Storage, folder_of, shown};

use super::CHOOSE_FILES;
use crate::app::App;
use crate::dialogs::looks_like_a_program;
use crate::panels::{Panel, Side};
use crate::theme;

pub(super) const PANEL: Panel = Panel {
    title: "Your files",
    side: Side::Right,
    size: 400.0,
    show,
    is_live: true,
};

/// A folder's own files come before those of the folders in it.
fn files_under(storage: &dyn Storage, folder: &Path) -> Vec<PathBuf> {
    let paths = storage.paths_in(folder).into_iter();
    let (mut files, folders): (Vec<_>, Vec<_>) = paths.partition(|path| storage.is_file(path));
    for folder in folders {
        files.extend(files_under(storage, &folder));
    }
    files
}

fn show(app: &mut App, ui: &mut Ui) {
    let files = files_under(&**app.session.storage(), Path::new("/"));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.weak("These are kept in this browser alone, until its data for the site is cleared. Download any that matter.");
        if ui.button(CHOOSE_FILES.label).clicked() {
            CHOOSE_FILES.perform(app);
        }
        if files.is_empty() {
            ui.label("There are none yet. What you SAVE or open comes here, and so do snapshots.");
        }
        for group in files.chunk_by(|one, next| one.parent() == next.parent()) {
            theme::section(ui, shown(folder_of(&group[0])).trim_start_matches('/'));
            for path in group {
                ui.horizontal(|ui| {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        show_file(app, ui, path);
                    });
                });
            }
        }
    });
}

fn show_file(app: &mut App, ui: &mut Ui, path: &Path) {
    let name = shown(path.file_name().map_or(path, Path::new));
    let mut is_pressed = |button: Button, action: &str| {
        let button = ui.add(button);
        button.accessible_name(format!("{action} {name}")).clicked()
    };
    if app.page.doomed.as_deref() == Some(path) {
        if is_pressed(Button::new("Keep"), "Keep") {
            app.page.doomed = None;
        }
        if is_pressed(theme::main_button("Delete for good"), "Delete for good") {
            app.page.doomed = None;
            let removed = app.session.storage().remove(path);
            app.attempt(removed);
        }
    } else {
        if is_pressed(Button::new("Delete"), "Delete") {
            app.page.doomed = Some(path.into());
        }
        if is_pressed(Button::new("Download"), "Download") {
            app.download(path);
        }
        if looks_like_a_program(path) && is_pressed(Button::new("Open"), "Open") {
            app.open(path, None);
        }
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(&name).truncate());
    });
}
