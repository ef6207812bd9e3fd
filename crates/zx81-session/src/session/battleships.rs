//! The native Battleships beside the emulated one, whenever either edition is in the machine.

use battleships::type_in::{Edition, Prompt, Square, Status, codes};
use crosscheck::{
    Follower, Player, Standing, edition_of, is_unchanged, program_of, seed_of_rematch,
};
use zx81::{Activity, CLOCK_RATE, Driver, Event};

use super::{Session, Source};

/// Long enough to see what a scripted player's last answer did.
const BETWEEN_SCRIPTED_ANSWERS: u64 = CLOCK_RATE * 2 / 3;

/// It is part of the run, so it goes back with a rewind.
#[derive(Clone, Default)]
pub(super) struct Battleships {
    follower: Option<Follower>,
    is_changed: bool,
    script: Option<Script>,
}

#[derive(Clone)]
struct Script {
    player: Player,
    seed: u16,
    /// The machine's time for the next answer.
    due: u64,
}

impl Battleships {
    /// A built-in edition is known before it has loaded.
    pub(super) fn of(source: Option<&Source>) -> Self {
        let built_in = source.and_then(|source| source.built_in);
        let mut editions = [Edition::Published, Edition::Repaired].into_iter();
        let edition = editions.find(|&edition| built_in == Some(program_of(edition)));
        Self {
            follower: edition.map(Follower::new),
            ..Self::default()
        }
    }

    /// Sees every return of the driver's `run_until`.
    pub(super) fn observe(&mut self, driver: &Driver, event: Option<&Event>) {
        if matches!(
            event,
            Some(Event::Started | Event::Input(_) | Event::Stopped(_))
        ) {
            self.recognise(driver.machine().memory().program());
        }
        if let Some(follower) = &mut self.follower {
            follower.observe(driver, event);
        }
    }

    fn recognise(&mut self, program: &[u8]) {
        let followed = self.follower.as_ref().map(Follower::edition);
        // A scripted game is checked against its own edition, whatever the machine runs.
        let edition = if self.script.is_some() {
            followed
        } else {
            edition_of(program)
        };
        if edition != followed {
            self.follower = edition.map(Follower::new);
        }
        self.is_changed = edition.is_some_and(|edition| !is_unchanged(edition, program));
    }
}

impl Session {
    /// Has the scripted player, if there is one, answer a question that has stood for a moment.
    pub(super) fn let_scripted_player_answer(&mut self) {
        let Battleships {
            follower: Some(follower),
            script: Some(script),
            ..
        } = &mut self.run.battleships
        else {
            return;
        };
        let now = self.run.driver.machine().now();
        let question = follower.open_question(&self.run.driver);
        let (Some(prompt), Some(game), Standing::Agrees) =
            (question, follower.game(), follower.standing())
        else {
            script.due = now + BETWEEN_SCRIPTED_ANSWERS;
            return;
        };
        if now < script.due {
            return;
        }
        if prompt == Prompt::Again {
            script.seed = seed_of_rematch(script.seed);
        }
        if let (Some(answer), seed) = (script.player.answer(game), script.seed) {
            self.driver_mut().set_seed(seed);
            self.driver_mut().enter_line(answer);
        }
    }

    /// The native game, if the machine holds either edition or a listing much like one.
    pub fn follower(&self) -> Option<&Follower> {
        self.run.battleships.follower.as_ref()
    }

    /// Whether that listing is not quite the built-in one.
    pub fn runs_changed_battleships(&self) -> bool {
        self.run.battleships.is_changed
    }

    /// Whether the listing is thinking, and the user has not asked for a ZX81's true pace.
    pub fn hurries_battleships(&self) -> bool {
        let standing = self.follower().map(Follower::standing);
        matches!(standing, Some(Standing::Starting | Standing::Thinking))
            && self.driver().activity() == Activity::Running
            && self.choices().true_pace != Some(true)
    }

    /// Has a seed's scripted player play the program that has just been opened.
    pub fn script_battleships(&mut self, edition: Edition, seed: u16) {
        self.driver_mut().set_seed(seed);
        let player = Player::new(edition, seed);
        self.run.battleships.follower = Some(Follower::new(edition));
        self.run.battleships.script = Some(Script {
            player,
            seed,
            due: 0,
        });
    }

    /// The player who is answering in the user's place.
    pub fn scripted_player(&self) -> Option<&Player> {
        self.run
            .battleships
            .script
            .as_ref()
            .map(|script| &script.player)
    }

    /// Leaves the rest of a scripted game to the user.
    pub fn dismiss_scripted_player(&mut self) {
        self.run.battleships.script = None;
    }

    /// Types places for the ships that the player has yet to place.
    pub fn place_remaining_ships(&mut self) {
        let Some(mut game) = self.follower().and_then(Follower::game).cloned() else {
            return;
        };
        while game.status() == Status::Asks(Prompt::Direction) {
            let draw = self.next_random();
            let square = Square::all()
                .nth(usize::from(draw / 2) % 100)
                .and_then(Square::name);
            let answers = [(draw % 2 + 1).to_string(), square.unwrap_or_default()];
            let answers = answers.map(|answer| codes(&answer).unwrap_or_default());
            let mut trial = game.clone();
            if answers.iter().all(|answer| trial.answer(answer).is_ok())
                && trial.objection().is_none()
            {
                game = trial;
                for answer in answers {
                    self.driver_mut().enter_line(answer);
                }
            }
        }
    }
}
