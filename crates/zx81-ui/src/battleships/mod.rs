//! The Rust port of Battleships beside the emulated listing: its panel, and its menu.

mod answers;
mod board;
mod many_games;
mod panel;
mod verdict;

use std::path::Path;

use battleships::type_in::{Edition, Prompt};
use crosscheck::{Follower, Standing, program_of};
use zx81_session::{Scope, Session};

pub(crate) use self::many_games::play as play_many_games;
use crate::app::App;
use crate::commands::{Command, Menu};

pub(crate) const PLAYING: &[Command] = &[
    Command::new(Menu::Battleships, "Play the published edition", |app| {
        app.open_edition(Edition::Published);
    }),
    Command::new(Menu::Battleships, "Play the repaired edition", |app| {
        app.open_edition(Edition::Repaired);
    }),
    Command::new(Menu::Battleships, "Rust port beside it", |app| {
        app.toggle_panel(&panel::PANEL)
    })
    .checked(|app| app.is_showing(&panel::PANEL))
    .enabled(|app| app.session.follower().is_some()),
    TRUE_PACE,
];

pub(crate) const COMPARING: &[Command] = &[WATCH, COMPARE];

const TRUE_PACE: Command = Command::new(Menu::Battleships, "True ZX81 pace", |app| {
    let true_pace = Some(!keeps_true_pace(app));
    app.session
        .choose(Scope::Always, |choices| choices.true_pace = true_pace);
})
.checked(keeps_true_pace);

const WATCH: Command = Command::new(Menu::Battleships, "Watch a scripted game", |app| {
    let edition = app
        .session
        .follower()
        .map_or(Edition::Repaired, Follower::edition);
    if app.open_edition(edition) {
        app.battleships.games_watched = app.battleships.games_watched % u16::MAX + 1;
        app.session
            .script_battleships(edition, app.battleships.games_watched);
    }
});

const COMPARE: Command = Command::new(Menu::Battleships, "Compare many games", |app| {
    app.show_panel(&many_games::PANEL);
});

#[derive(Default)]
pub(crate) struct Battleships {
    /// What the panel last had to show.
    seen: Option<Glance>,
    fires_with_function_keys: bool,
    /// Each has the next seed, and so the next kind of player.
    games_watched: u16,
    many_games: many_games::ManyGames,
}

/// Enough of the follower to tell that it has changed.
#[derive(Clone, Copy, PartialEq)]
struct Glance {
    edition: Edition,
    standing: Standing,
    checks: usize,
    question: Option<Prompt>,
}

fn keeps_true_pace(app: &App) -> bool {
    app.session.choices().true_pace == Some(true)
}

impl App {
    fn open_edition(&mut self, edition: Edition) -> bool {
        let has_opened = self.open(Path::new(program_of(edition).name), None);
        if has_opened {
            self.show_panel(&panel::PANEL);
        }
        has_opened
    }
}

/// The panel comes and goes with the listing.
pub(crate) fn follow(app: &mut App) {
    let glance = app.session.follower().map(|follower| Glance {
        edition: follower.edition(),
        standing: follower.standing(),
        checks: follower.stop().number,
        question: follower.open_question(app.session.driver()),
    });
    match (app.battleships.seen, glance) {
        (None, Some(_)) => app.show_panel(&panel::PANEL),
        (Some(_), None) => app.close_panel(&panel::PANEL),
        (seen, _) if seen != glance => app.redraw(),
        _ => {}
    }
    app.battleships.seen = glance;
}

/// What the listing's INPUT wants, for the status line.
pub(crate) fn wanted(session: &Session) -> Option<&'static str> {
    session.follower()?;
    Some(
        match Prompt::on_line(session.driver().machine().memory().line())? {
            Prompt::Direction => "your ship's direction: 1 for down, or 2 for across",
            Prompt::FirstSquare => {
                "your ship's first square: a column letter and a row digit, such as B3"
            }
            Prompt::Shot => "your shot: a column letter and a row digit, such as B3",
            Prompt::HitOrMiss => "the result of the computer's shot: H for a hit, or M for a miss",
            Prompt::ShipKind => "what was hit: B for battleship, C for cruiser, or D for destroyer",
            Prompt::Again => "Y to play again, or N",
        },
    )
}
