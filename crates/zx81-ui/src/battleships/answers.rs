//! The game's question, and the buttons and squares that type an answer on the ZX81.

use battleships::type_in::{Edition, Game, Prompt, Ship, Square, Status, codes};
use crosscheck::{FUNCTION_KEYS, Follower, Standing};
use egui::{Align, Button, Color32, Layout, RichText, Stroke, Ui, vec2};
use zx81_session::Session;

use crate::app::App;
use crate::theme::{self, ALARM, CALM, DIM};

const BUTTON: Color32 = Color32::from_rgb(0x2B, 0x47, 0x6E);
/// Enough for a finger.
const BUTTON_HEIGHT: f32 = 38.0;
/// The question, and two rows of advice.
const WORDS_HEIGHT: f32 = 56.0;
const COLUMNS: i32 = 10;

#[derive(Clone, Copy)]
enum Action {
    Type(&'static str),
    PlaceShips,
    ToggleFunctionKeys,
    TakeOver,
    NewGame,
}

/// A button, and whether it is the truthful answer or is switched on.
struct Choice(&'static str, Action, bool);

pub(super) fn question_for_user(app: &App, follower: &Follower) -> Option<Prompt> {
    let question = follower.open_question(app.session.driver());
    question.filter(|_| app.session.scripted_player().is_none())
}

fn uses_function_keys(app: &App, follower: &Follower) -> bool {
    app.battleships.fires_with_function_keys && follower.edition() == Edition::Published
}

/// How many of the computer's columns a click can fire at.
pub(super) fn columns_in_reach(app: &App, follower: &Follower) -> i32 {
    if uses_function_keys(app, follower) {
        FUNCTION_KEYS.len() as i32
    } else {
        COLUMNS
    }
}

pub(super) fn give_square(app: &mut App, follower: &Follower, square: Square) {
    let Some(mut answer) = square.name().as_deref().and_then(codes) else {
        return;
    };
    if uses_function_keys(app, follower)
        && question_for_user(app, follower) == Some(Prompt::Shot)
        && let Some(&key) = FUNCTION_KEYS.get(square.column as usize)
    {
        answer[0] = key;
    }
    enter(app, answer);
}

fn enter(app: &mut App, answer: Vec<u8>) {
    app.session.driver_mut().enter_line(answer);
    app.redraw();
}

pub(super) fn show(app: &mut App, ui: &mut Ui, follower: &Follower) {
    let is_following = matches!(follower.standing(), Standing::Agrees | Standing::Thinking);
    let game = follower.game().filter(|_| is_following);
    let room = vec2(ui.available_width(), WORDS_HEIGHT);
    ui.allocate_ui_with_layout(room, Layout::top_down(Align::Min), |ui| {
        ui.set_min_height(WORDS_HEIGHT);
        ui.spacing_mut().item_spacing.y = 2.0;
        if let Some(game) = game {
            ui.add_space(2.0);
            ui.label(RichText::new(game.question()).size(16.0));
            let (advice, colour) = advice(app, follower, game);
            ui.label(RichText::new(advice).size(13.0).color(colour));
        }
    });
    let choices = match (game, follower.standing()) {
        (_, Standing::Starting) => Vec::new(),
        (Some(game), _) => choices(app, follower, game),
        (None, _) => vec![Choice("New game", Action::NewGame, false)],
    };
    let Some(action) = show_buttons(ui, &choices) else {
        return;
    };
    let question = question_for_user(app, follower);
    match action {
        Action::Type(text) if question.is_some() => enter(app, codes(text).unwrap_or_default()),
        Action::PlaceShips if question.is_some() => app.session.place_remaining_ships(),
        Action::Type(_) | Action::PlaceShips => {}
        Action::ToggleFunctionKeys => app.battleships.fires_with_function_keys ^= true,
        Action::TakeOver => app.session.dismiss_scripted_player(),
        Action::NewGame if app.session.runs_changed_battleships() => {
            app.switch_on(Session::restart);
        }
        Action::NewGame => {
            app.open_edition(follower.edition());
        }
    }
    app.redraw();
}

/// The player's ship under the computer's shot.
fn struck(game: &Game) -> Option<Ship> {
    let aim = game.gunner().aim.filter(|aim| aim.is_on_board())?;
    game.player_fleet()[aim]
}

fn advice(app: &App, follower: &Follower, game: &Game) -> (String, Color32) {
    if let Some(objection) = game.objection() {
        return (format!("Refused: {objection}."), ALARM);
    }
    let Status::Asks(prompt) = game.status() else {
        let blame = game.strikes().first();
        let words = blame.map(|strike| {
            format!(
                "Line {} is at fault. {}",
                strike.line,
                strike.fault.symptom()
            )
        });
        return (words.unwrap_or_default(), ALARM);
    };
    if let Some(player) = app.session.scripted_player() {
        return (
            format!(
                "A scripted player who {} is answering.",
                player.style().habit()
            ),
            CALM,
        );
    }
    let is_published = follower.edition() == Edition::Published;
    let words = match (prompt, struck(game)) {
        (Prompt::Direction | Prompt::Again, _) => {
            "Each button types its answer on the ZX81.".into()
        }
        (Prompt::FirstSquare, _) => "Choose a square of your own sea.".into(),
        (Prompt::Shot, _) if uses_function_keys(app, follower) => {
            "The listing takes these two keys for columns A and B.".into()
        }
        (Prompt::Shot, _) if is_published => {
            "A shot with an ordinary letter will crash the listing. Try one.".into()
        }
        (Prompt::Shot, _) => "Choose a square of the computer's sea.".into(),
        _ if is_published => "This listing never stores your ships, so only you know.".into(),
        (_, Some(ship)) => format!("Your {} is there.", ship.name()),
        (_, None) => "You have no ship there.".into(),
    };
    (words, DIM)
}

fn choices(app: &App, follower: &Follower, game: &Game) -> Vec<Choice> {
    let Status::Asks(prompt) = game.status() else {
        return vec![Choice("New game", Action::NewGame, false)];
    };
    let is_published = follower.edition() == Edition::Published;
    let (ship, plain) = (struck(game), |label, text| {
        Choice(label, Action::Type(text), false)
    });
    match prompt {
        _ if app.session.scripted_player().is_some() => {
            vec![Choice("Take over", Action::TakeOver, false)]
        }
        Prompt::Direction => vec![
            plain("Down (1)", "1"),
            plain("Across (2)", "2"),
            Choice("Place for me", Action::PlaceShips, false),
        ],
        Prompt::Shot if is_published => vec![Choice(
            "Fire with the INKEY$ and PI keys instead",
            Action::ToggleFunctionKeys,
            app.battleships.fires_with_function_keys,
        )],
        Prompt::FirstSquare | Prompt::Shot => Vec::new(),
        Prompt::HitOrMiss => vec![
            Choice("Hit (H)", Action::Type("H"), ship.is_some()),
            Choice(
                "Miss (M)",
                Action::Type("M"),
                ship.is_none() && !is_published,
            ),
        ],
        Prompt::ShipKind => vec![
            Choice(
                "Battleship (B)",
                Action::Type("B"),
                ship == Some(Ship::Battleship),
            ),
            Choice(
                "Cruiser (C)",
                Action::Type("C"),
                ship == Some(Ship::Cruiser),
            ),
            Choice(
                "Destroyer (D)",
                Action::Type("D"),
                ship == Some(Ship::Destroyer),
            ),
        ],
        Prompt::Again => vec![plain("Play again (Y)", "Y"), plain("Stop (N)", "N")],
    }
}

/// They share a row, which keeps its height when there are none.
fn show_buttons(ui: &mut Ui, choices: &[Choice]) -> Option<Action> {
    let (count, gap) = (choices.len().max(1) as f32, ui.spacing().item_spacing.x);
    let size = vec2(
        ((ui.available_width() + gap) / count - gap).floor(),
        BUTTON_HEIGHT,
    );
    let mut chosen = None;
    ui.horizontal(|ui| {
        ui.set_min_height(BUTTON_HEIGHT);
        for &Choice(label, action, is_lit) in choices {
            let outline = Stroke::new(1.5, if is_lit { theme::ACCENT } else { BUTTON });
            if ui
                .add_sized(size, Button::new(label).fill(BUTTON).stroke(outline))
                .clicked()
            {
                chosen = Some(action);
            }
        }
    });
    chosen
}
