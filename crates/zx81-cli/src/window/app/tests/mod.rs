//! The window as a user works it, with no display.

mod control;
mod entering;
mod inspecting;
mod keys;

use std::path::PathBuf;

use clap::Parser;
use tempfile::TempDir;
use zx81::Activity;
use zx81_basic::characters::to_text;

use super::App;
use crate::session::Session;
use crate::window::input::{HostKey, Input, Side};

const SHIFT: HostKey = HostKey::Shift(Side::Left);
const CONTROL: HostKey = HostKey::Control(Side::Left);

#[derive(Parser)]
struct Arguments {
    program: Option<PathBuf>,
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    window: crate::window::Options,
    #[command(flatten)]
    session: crate::session::Options,
}

struct User {
    app: App,
    folder: TempDir,
}

impl User {
    /// With a listing in `game.bas`, unless it is empty.
    fn running(listing: &str, options: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("game.bas");
        std::fs::write(&file, listing).unwrap();
        let mut words = vec![
            "zx81",
            "--rom=",
            "--save-dir",
            folder.path().to_str().unwrap(),
        ];
        words.extend(file.to_str().filter(|_| !listing.is_empty()));
        let arguments = Arguments::parse_from(words.iter().chain(options));
        let session = Session::open(arguments.session, arguments.program.as_deref()).unwrap();
        let mut user = Self {
            app: App::new(session, &arguments.window),
            folder,
        };
        user.app.resize((704, 684));
        user.wait_for(|app| {
            let driver = &app.session.driver;
            !driver.is_launching() && driver.activity() != Activity::Starting
        });
        user
    }

    fn at_the_cursor() -> Self {
        Self::running("", &[])
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.run_frame(&|| false));
    }

    #[track_caller]
    fn wait_for(&mut self, is_done: impl Fn(&App) -> bool) {
        for _ in 0..60_000 {
            self.wait(1);
            if is_done(&self.app) {
                return;
            }
        }
        panic!(
            "it never happened: {:?}\n{}",
            self.app.status().0,
            self.screen()
        );
    }

    #[track_caller]
    fn settle(&mut self) {
        self.wait_for(|app| app.session.driver.is_at_rest());
    }

    fn down(&mut self, key: HostKey) {
        self.app.handle(Input::KeyDown(key));
    }

    fn up(&mut self, key: HostKey) {
        self.app.handle(Input::KeyUp(key));
    }

    fn tap(&mut self, key: HostKey) {
        self.down(key);
        self.up(key);
    }

    fn tap_with(&mut self, modifier: HostKey, key: HostKey) {
        self.down(modifier);
        self.tap(key);
        self.up(modifier);
    }

    fn function(&mut self, number: u8) {
        self.tap(HostKey::Function(number));
    }

    /// All at once, between two frames.
    fn write(&mut self, text: &str) {
        for character in text.chars() {
            let key = if character == '\n' {
                HostKey::Enter
            } else {
                HostKey::Character(character.to_ascii_uppercase())
            };
            self.down(key);
            if character != '\n' {
                self.app.handle(Input::Text(character));
            }
            self.up(key);
        }
    }

    fn paste(&mut self, text: &str) {
        self.app.handle(Input::Pasted(text.into()));
    }

    fn screen(&self) -> String {
        let rows = self.app.session.driver.machine().memory().screen();
        rows.into_iter()
            .filter(|row| !row.is_empty())
            .map(to_text)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn status(&self) -> String {
        self.app.status().0
    }
}
