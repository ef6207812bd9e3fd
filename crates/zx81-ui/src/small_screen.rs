//! A phone, or a window as small. The menus fold into one, and the panels share one area, which has
//! all the room that the picture leaves.

use egui::{Align, Button, Layout, Panel, Popup, PopupCloseBehavior, ScrollArea, Ui, Vec2, vec2};

use crate::app::App;
use crate::commands::{self, Menu};
use crate::panels::keyboard;
use crate::touch::joystick;
use crate::{menus, theme};

/// In points: a screen that is narrower or lower is small.
const LEAST_LARGE: Vec2 = vec2(640.0, 440.0);
/// The panel takes this much even if the picture must shrink for it.
const LEAST_PANEL: Vec2 = vec2(380.0, 250.0);
const WIDEST_MENU: f32 = 400.0;
const PICTURE_MARGIN: Vec2 = vec2(8.0, 8.0);

#[derive(Default)]
pub(crate) struct SmallScreen {
    /// The menu that the folded one shows.
    menu: Option<Menu>,
}

pub(crate) fn is_small(size: Vec2) -> bool {
    size.x < LEAST_LARGE.x || size.y < LEAST_LARGE.y
}

/// The panels' area: under the picture, or beside it on a phone that lies on its side.
pub(crate) fn panel_area(room: Vec2, picture: Vec2) -> Panel {
    let size = (room - picture - PICTURE_MARGIN)
        .max(LEAST_PANEL)
        .min(room * 0.7);
    if room.x >= LEAST_LARGE.x {
        Panel::right("beside the picture").exact_size(size.x)
    } else {
        Panel::bottom("under the picture").exact_size(size.y)
    }
}

pub(crate) fn show_bar(app: &mut App, ui: &mut Ui) {
    let frame = theme::panel_frame(8, 4);
    Panel::top("folded menus").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let button = ui.button("Menu");
            Popup::menu(&button)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| show_menus(app, ui));
            if ui.button("Open").accessible_name("Open button").clicked() {
                commands::file::OPEN.perform(app);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if app.touch.is_in_use {
                    show_switch(app, ui, &joystick::PANEL);
                }
                show_switch(app, ui, &keyboard::PANEL);
            });
        });
    });
}

fn show_switch(app: &mut App, ui: &mut Ui, panel: &'static crate::panels::Panel) {
    let button = ui.add(Button::new(panel.title).selected(app.is_showing(panel)));
    let name = format!("{} button", panel.title);
    if button.accessible_name(name).clicked() {
        app.toggle_panel(panel);
    }
}

fn show_menus(app: &mut App, ui: &mut Ui) {
    let room = ui.content_rect().size() - vec2(32.0, 64.0);
    ui.set_width(room.x.clamp(1.0, WIDEST_MENU));
    let shown = app.small_screen.menu.get_or_insert(Menu::File);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 12.0;
        for menu in Menu::in_use() {
            ui.selectable_value(shown, menu, menu.title());
        }
    });
    ui.separator();
    let (shown, height) = (*shown, (room.y - ui.min_rect().height()).max(1.0));
    let area = ScrollArea::vertical().id_salt(shown.title());
    area.max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| menus::show_menu(app, ui, shown));
}
