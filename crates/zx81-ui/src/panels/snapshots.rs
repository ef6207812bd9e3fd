//! The snapshots in the save folder, each with its picture.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Button, Color32, ColorImage, Image, ScrollArea, TextureHandle, TextureOptions, Ui};
use zx81::Picture;
use zx81_session::{Result, SNAPSHOT_EXTENSION, Session, shown};

use super::{Panel, Side};
use crate::app::App;
use crate::commands::file::TAKE_SNAPSHOT;

pub(crate) const PANEL: Panel = Panel {
    title: "Snapshots",
    side: Side::Right,
    size: 410.0,
    show,
    is_live: false,
};

const THUMBNAIL: egui::Vec2 = egui::vec2(176.0, 144.0);

/// The thumbnails, by each file's name and when it was written.
#[derive(Default)]
pub(crate) struct Snapshots(HashMap<(PathBuf, u128), Result<TextureHandle>>);

/// A snapshot's picture, at half its size.
pub(crate) fn thumbnail(
    context: &egui::Context,
    session: &Session,
    path: &Path,
) -> Result<TextureHandle> {
    let picture = session.picture_in(path)?;
    let mut pixels = Vec::new();
    for y in (0..picture.height()).step_by(2) {
        let (upper, lower) = (picture.rgb_row(y), picture.rgb_row(y + 1));
        pixels.extend((0..Picture::WIDTH).step_by(2).map(|x| {
            let dots = [upper[x], upper[x + 1], lower[x], lower[x + 1]];
            let mean =
                |shift: u32| (dots.iter().map(|dot| dot >> shift & 0xFF).sum::<u32>() / 4) as u8;
            Color32::from_rgb(mean(16), mean(8), mean(0))
        }));
    }
    let image = ColorImage::new([Picture::WIDTH / 2, picture.height() / 2], pixels);
    Ok(context.load_texture("thumbnail", image, TextureOptions::NEAREST))
}

/// Latest first.
fn in_save_folder(session: &Session) -> Vec<(PathBuf, u128)> {
    let storage = session.storage();
    let mut found: Vec<_> = storage
        .paths_in(session.save_folder())
        .into_iter()
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == SNAPSHOT_EXTENSION)
        })
        .filter_map(|path| storage.entry(&path).map(|entry| (path, entry.modified)))
        .collect();
    found.sort_by_key(|(_, modified)| std::cmp::Reverse(*modified));
    found
}

fn show(app: &mut App, ui: &mut Ui) {
    if ui.button("New snapshot").clicked() {
        TAKE_SNAPSHOT.perform(app);
    }
    let found = in_save_folder(&app.session);
    if found.is_empty() {
        ui.weak("A snapshot keeps the whole machine as it stands, to go back to on another day.");
    }
    let columns = ((ui.available_width() - 8.0) / (THUMBNAIL.x + 8.0)).max(1.0) as usize;
    let rows: Vec<_> = found.chunks(columns).collect();
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        THUMBNAIL.y + 24.0,
        rows.len(),
        |ui, places| {
            for row in &rows[places] {
                ui.horizontal_top(|ui| {
                    for file in *row {
                        ui.vertical(|ui| show_snapshot(app, ui, file));
                    }
                });
            }
        },
    );
}

fn show_snapshot(app: &mut App, ui: &mut Ui, file: &(PathBuf, u128)) {
    let path = &file.0;
    let name = shown(Path::new(path.file_stem().unwrap_or_default()));
    let make = || thumbnail(&app.context, &app.session, path);
    ui.set_width(THUMBNAIL.x);
    ui.spacing_mut().button_padding = egui::Vec2::ZERO;
    let button = match app.snapshots.0.entry(file.clone()).or_insert_with(make) {
        Ok(texture) => Button::new(Image::new(&*texture)),
        Err(_) => Button::new("It cannot be read"),
    };
    let button = ui
        .add(button.min_size(THUMBNAIL))
        .accessible_name(format!("Go back to {name}"));
    if button.on_hover_text("Go back to this").clicked() {
        app.open(path, None);
    }
    ui.add(egui::Label::new(egui::RichText::new(name).small()).truncate());
}
