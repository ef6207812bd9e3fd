//! The live panel, from top to bottom. What is clicked keeps its place from one answer to the next.

use battleships::type_in::{Edition, Game};
use crosscheck::Follower;
use egui::{RichText, ScrollArea, Ui};

use super::verdict::{self, card};
use super::{COMPARE, TRUE_PACE, WATCH, answers, board, keeps_true_pace};
use crate::app::App;
use crate::panels::{Panel, Side};
use crate::theme::{self, ACCENT};

pub(super) const PANEL: Panel = Panel {
    title: "Battleships in Rust",
    side: Side::Right,
    size: 470.0,
    show,
    is_live: false,
};

const MOST_FAULTS_SHOWN: usize = 3;

fn show(app: &mut App, ui: &mut Ui) {
    let Some(follower) = app.session.follower().cloned() else {
        return;
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        // A phone has room for the question and one board, so once play begins the rest goes below.
        let is_small = app.panels.share_one_area;
        let has_begun = follower.game().is_some_and(|game| game.ships_placed() > 0);
        if follower.edition() == Edition::Published && !(is_small && has_begun) {
            show_warning(app, ui);
        }
        if !is_small {
            verdict::show(app, ui, &follower);
        }
        answers::show(app, ui, &follower);
        show_game(app, ui, &follower);
        if is_small {
            verdict::show(app, ui, &follower);
        }
        ui.separator();
        show_options(app, ui);
    });
}

fn show_warning(app: &mut App, ui: &mut Ui) {
    card(ui, verdict::AMBER, |ui| {
        ui.label(
            RichText::new("Battleships, as published. It is broken, on a real ZX81 too.")
                .color(ACCENT),
        );
        ui.horizontal_wrapped(|ui| {
            if ui
                .add(theme::main_button("Play the repaired edition"))
                .clicked()
            {
                app.open_edition(Edition::Repaired);
            }
            ui.label(RichText::new("or play on, and see each fault strike.").small());
        });
    });
}

fn show_game(app: &mut App, ui: &mut Ui, follower: &Follower) {
    // Until the machine has chosen its seed, any new repaired game has the right empty boards.
    let blank = Game::new(Edition::Repaired, 1);
    let game = follower.game().unwrap_or(&blank);
    let question = answers::question_for_user(app, follower);
    let reach = answers::columns_in_reach(app, follower);
    if let Some(square) = board::show_both(ui, game, question, reach) {
        answers::give_square(app, follower, square);
    }
    if !game.strikes().is_empty() {
        theme::section(ui, "Faults that have just struck");
    }
    for strike in game.strikes().iter().take(MOST_FAULTS_SHOWN) {
        ui.horizontal_top(|ui| {
            ui.label(
                RichText::new(format!("Line {:<4}", strike.line))
                    .monospace()
                    .color(ACCENT),
            );
            ui.add(egui::Label::new(strike.fault.symptom()).wrap());
        });
    }
}

fn show_options(app: &mut App, ui: &mut Ui) {
    let pace = if keeps_true_pace(app) {
        "The ZX81 keeps its true pace, with long silences while it thinks."
    } else {
        "The ZX81 is hurried through the listing's long silences."
    };
    ui.label(RichText::new(pace).small().weak());
    ui.horizontal_wrapped(|ui| {
        if ui
            .checkbox(&mut keeps_true_pace(app), TRUE_PACE.label)
            .clicked()
        {
            TRUE_PACE.perform(app);
        }
        for command in [WATCH, COMPARE] {
            if ui.button(command.label).clicked() {
                command.perform(app);
            }
        }
    });
}
