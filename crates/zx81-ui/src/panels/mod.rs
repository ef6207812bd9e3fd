//! Panels beside and below the picture. Those on one side are its tabs.

pub(crate) mod help;
pub(crate) mod keyboard;
pub(crate) mod paper;
pub(crate) mod settings;
pub(crate) mod snapshots;
pub(crate) mod tape;

use egui::{Align, Button, Layout, Ui, Vec2};

use crate::app::App;
use crate::{small_screen, theme};

/// A side panel takes this much even if the picture must shrink for it.
const LEAST_WIDTH: f32 = 300.0;
const LEAST_HEIGHT: f32 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Right,
    Bottom,
}

pub(crate) struct Panel {
    /// No two have the same.
    pub(crate) title: &'static str,
    pub(crate) side: Side,
    /// Its first width or height, in points.
    pub(crate) size: f32,
    pub(crate) show: fn(&mut App, &mut Ui),
    /// Whether it shows what changes as the machine runs, and so is laid out ten times a second.
    pub(crate) is_live: bool,
}

#[derive(Default)]
pub(crate) struct Panels {
    /// In the order of their tabs.
    open: Vec<&'static Panel>,
    /// The same, with the latest to be shown last.
    stack: Vec<&'static Panel>,
    /// On a small screen they are all tabs of one area, whatever their sides.
    pub(crate) share_one_area: bool,
}

impl Panels {
    fn front(&self, side: Side) -> Option<&'static Panel> {
        let mut stack = self.stack.iter().copied();
        stack.rfind(|panel| self.is_on(panel, side))
    }

    fn is_on(&self, panel: &Panel, side: Side) -> bool {
        self.share_one_area || panel.side == side
    }
}

impl App {
    pub(crate) fn is_showing(&self, panel: &Panel) -> bool {
        let front = self.panels.front(panel.side);
        !self.is_picture_alone && front.is_some_and(|front| front.title == panel.title)
    }

    pub(crate) fn show_panel(&mut self, panel: &'static Panel) {
        let Panels { open, stack, .. } = &mut self.panels;
        if open.iter().all(|open| open.title != panel.title) {
            open.push(panel);
        }
        stack.retain(|open| open.title != panel.title);
        stack.push(panel);
        self.is_picture_alone = false;
        self.redraw();
    }

    pub(crate) fn close_panel(&mut self, panel: &Panel) {
        self.panels.open.retain(|open| open.title != panel.title);
        self.panels.stack.retain(|open| open.title != panel.title);
        self.redraw();
    }

    pub(crate) fn toggle_panel(&mut self, panel: &'static Panel) {
        if self.is_showing(panel) {
            self.close_panel(panel);
        } else {
            self.show_panel(panel);
        }
    }

    pub(crate) fn has_live_panel(&self) -> bool {
        let is_live = |panel: &&Panel| panel.is_live && self.is_showing(panel);
        self.panels.open.iter().any(is_live)
    }
}

/// `picture` is the room that the picture needs to keep its scale, which a panel leaves if it can.
pub(crate) fn show(app: &mut App, ui: &mut Ui, picture: Vec2) {
    let is_one_area = app.panels.share_one_area;
    let sides: &[Side] = match is_one_area {
        true => &[Side::Bottom],
        false => &[Side::Bottom, Side::Right],
    };
    for &side in sides {
        let Some(panel) = app.panels.front(side) else {
            continue;
        };
        let room = ui.available_size();
        let spare = room - picture;
        let holder = if is_one_area {
            small_screen::panel_area(room, picture)
        } else if side == Side::Right {
            egui::Panel::right(panel.title)
                .default_size(panel.size.min(spare.x.max(LEAST_WIDTH)))
                .size_range(LEAST_WIDTH / 2.0..=room.x * 0.8)
        } else if panel.title == keyboard::PANEL.title {
            let height =
                (spare.y - app.notices.height).clamp(LEAST_HEIGHT, panel.size.max(room.y / 3.0));
            egui::Panel::bottom(panel.title).exact_size(height)
        } else {
            egui::Panel::bottom((panel.title, "below"))
                .default_size(panel.size.min(spare.y.max(LEAST_HEIGHT)))
                .size_range(LEAST_HEIGHT / 2.0..=(room.y * 0.8).max(LEAST_HEIGHT))
        };
        let holder = holder
            .resizable(!is_one_area)
            .frame(theme::panel_frame(12, 6));
        holder.show(ui, |ui| {
            // Content that is too large is cut off, so that it cannot push the picture away.
            let area = ui.available_rect_before_wrap();
            let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(area));
            ui.advance_cursor_after_rect(area);
            show_tabs(app, &mut inside, panel);
            (panel.show)(app, &mut inside);
        });
    }
}

/// The keyboard explains itself, and needs all its height.
fn show_tabs(app: &mut App, ui: &mut Ui, front: &'static Panel) {
    let mut tabs = app.panels.open.clone();
    tabs.retain(|panel| app.panels.is_on(panel, front.side));
    if tabs.len() == 1 && front.title == keyboard::PANEL.title {
        return;
    }
    ui.horizontal_top(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let close = ui.add(Button::new("×").frame_when_inactive(false));
            if close
                .accessible_name(format!("Close {}", front.title))
                .clicked()
            {
                app.close_panel(front);
            }
            if tabs.len() == 1 {
                ui.vertical(|ui| ui.heading(front.title));
                return;
            }
            ui.with_layout(
                Layout::left_to_right(Align::Min).with_main_wrap(true),
                |ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    for &panel in &tabs {
                        let tab = Button::new(panel.title)
                            .frame_when_inactive(panel.title == front.title);
                        if ui
                            .add(tab)
                            .accessible_name(format!("{} tab", panel.title))
                            .clicked()
                        {
                            app.show_panel(panel);
                        }
                    }
                },
            );
        });
    });
    ui.separator();
}
