//! The menu bar, made from the table of commands.

use std::path::Path;

use egui::{Align, Button, Layout, MenuBar, Panel, RichText, Shape, Stroke, Ui, vec2};
use zx81_session::shown;

use crate::app::App;
use crate::commands::{self, Command, Menu};
use crate::theme;

/// The commands that a newcomer needs first, which also have buttons where there is room.
const BUTTONS: [(&str, &Command); 4] = [
    ("Open", &commands::file::OPEN),
    ("Type BASIC", &commands::edit::TYPE_BASIC),
    ("Keyboard", &commands::view::KEYBOARD),
    ("Pause", &commands::machine::PAUSE),
];
const ROOM_FOR_BUTTONS: f32 = 350.0;
const TICK_ROOM: f32 = 26.0;

pub(crate) fn show_bar(app: &mut App, ui: &mut Ui) {
    let frame = theme::panel_frame(10, 4);
    Panel::top("menus").frame(frame).show(ui, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding = vec2(8.0, 3.0);
            ui.spacing_mut().item_spacing.x = 2.0;
            let badge = RichText::new("ZX81 ").monospace().size(17.0).italics();
            ui.add(egui::Label::new(badge.color(theme::RED)).selectable(false));
            for menu in Menu::in_use() {
                ui.menu_button(menu.title(), |ui| show_menu(app, ui, menu));
            }
            if ui.available_width() > ROOM_FOR_BUTTONS {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    show_buttons(app, ui)
                });
            }
        });
    });
}

fn show_buttons(app: &mut App, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 6.0;
    for (label, command) in BUTTONS.into_iter().rev() {
        let fill = if command.is_checked(app) {
            theme::SELECTED
        } else {
            theme::RAISED
        };
        let button = ui.add(Button::new(label).fill(fill));
        let button = button.accessible_name(format!("{label} button"));
        if button.on_hover_text(command.shortcut_text()).clicked() {
            command.perform(app);
        }
    }
}

pub(crate) fn show_menu(app: &mut App, ui: &mut Ui, menu: Menu) {
    ui.set_min_width(270.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding = vec2(TICK_ROOM, 3.0);
    let mut is_first = true;
    for group in commands::GROUPS {
        let in_menu: Vec<&Command> = group
            .iter()
            .filter(|command| command.menu == menu && command.is_offered(app))
            .collect();
        if !in_menu.is_empty() && !is_first {
            ui.separator();
        }
        is_first &= in_menu.is_empty();
        for command in in_menu {
            show_item(app, ui, command);
            if command.label == commands::file::OPEN.label {
                show_recent(app, ui);
            }
        }
    }
}

fn show_item(app: &mut App, ui: &mut Ui, command: &Command) {
    let button = Button::new(command.label).shortcut_text(command.shortcut_text());
    let item = ui.add_enabled(command.is_enabled(app), button);
    if command.is_checked(app) {
        let corner = item.rect.left_center() + vec2(TICK_ROOM / 2.0 - 1.0, 4.0);
        let tick = vec![corner + vec2(-4.0, -4.0), corner, corner + vec2(6.0, -8.0)];
        ui.painter()
            .add(Shape::line(tick, Stroke::new(1.6, theme::GOOD)));
    }
    if item.accessible_name(command.label).clicked() {
        command.perform(app);
        ui.close();
    }
}

fn show_recent(app: &mut App, ui: &mut Ui) {
    let recent = app.session.settings().recent.clone();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        let menu = ui.menu_button("Open recent", |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for path in recent.iter().map(Path::new) {
                let name = shown(path.file_name().map_or(path, Path::new));
                if ui.button(name).on_hover_text(shown(path)).clicked() {
                    app.open(path, None);
                    ui.close();
                }
            }
        });
        menu.response.accessible_name("Open recent");
    });
}
