//! A ZX81 on the bench: it loads, types, waits and looks as a user would.

use zx81::{CLOCK_RATE, Driver, Event, FRAME, Hardware, Keys, Machine, Ram, Rom, Start};
use zx81_basic::characters::to_text;
use zx81_basic::{Image, listing};
use zx81_tape::Recording;

/// Longer than a full 16K takes to load.
const PATIENCE: u64 = 900 * CLOCK_RATE;

/// Makes each function two tests: one on our firmware, and one that needs Sinclair's ROM.
macro_rules! on_both_roms {
    ($(fn $name:ident($rom:ident) $body:block)*) => {$(
        mod $name {
            use super::*;

            fn check($rom: &[u8]) $body

            #[test]
            fn built_in() {
                check(zx81_firmware::IMAGE);
            }

            #[test]
            #[ignore = "needs ZX81_SINCLAIR_ROM"]
            fn sinclair() {
                check(&std::fs::read(crate::support::sinclair_rom()).unwrap());
            }
        }
    )*};
}
pub(crate) use on_both_roms;

pub(crate) fn program(text: &str) -> Vec<u8> {
    match listing::read(text.as_bytes(), &listing::Options::default()) {
        Ok(listing) => listing.program,
        Err(rejected) => panic!("{rejected}"),
    }
}

pub(crate) fn image(text: &str) -> Image {
    Image::from_program(&program(text), None).unwrap()
}

/// A listing whose first line holds machine code, at 16514.
pub(crate) fn with_code(hex: &str, lines: &str) -> String {
    let escapes: String = super::from_hex(hex)
        .iter()
        .map(|byte| format!("\\{{{byte}}}"))
        .collect();
    format!("1 REM {escapes}\n{lines}")
}

pub(crate) fn fitted_with(change: impl FnOnce(&mut Hardware)) -> Hardware {
    let mut hardware = Hardware::default();
    change(&mut hardware);
    hardware
}

pub(crate) fn with_ram(ram: Ram) -> Hardware {
    fitted_with(|hardware| hardware.ram = ram)
}

#[derive(Clone)]
pub(crate) struct Bench(pub(crate) Driver);

impl Bench {
    pub(crate) fn new(rom: &[u8], hardware: Hardware) -> Self {
        Self(Driver::new(Machine::new(
            Rom::from_bytes(rom).unwrap(),
            hardware,
        )))
    }

    /// A 16K machine at its cursor.
    pub(crate) fn booted(rom: &[u8]) -> Self {
        let mut bench = Self::new(rom, Hardware::default());
        bench.settle();
        bench
    }

    /// A 16K machine that has run a listing to its first INPUT or report.
    pub(crate) fn after(rom: &[u8], text: &str) -> Self {
        let mut bench = Self::new(rom, Hardware::default()).launching(&image(text));
        bench.next_stop();
        bench
    }

    pub(crate) fn launching(mut self, image: &Image) -> Self {
        self.0
            .launch(vec![Recording::named("TEST", image)], 0, Start::Auto)
            .unwrap();
        self
    }

    pub(crate) fn machine(&self) -> &Machine {
        self.0.machine()
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, is_wanted: impl Fn(&Event) -> bool) -> Event {
        let deadline = self.machine().now() + PATIENCE;
        let found = std::iter::from_fn(|| self.0.run_until(deadline)).find(is_wanted);
        found.unwrap_or_else(|| panic!("it never happened:\n{}", self.screen()))
    }

    #[track_caller]
    pub(crate) fn next_stop(&mut self) -> Event {
        self.wait_for(|event| matches!(event, Event::Input(_) | Event::Stopped(_)))
    }

    pub(crate) fn run_for(&mut self, tstates: u64) -> Vec<Event> {
        let deadline = self.machine().now() + tstates;
        std::iter::from_fn(|| self.0.run_until(deadline)).collect()
    }

    /// Runs until everything has been typed, and the editor waits for more.
    #[track_caller]
    pub(crate) fn settle(&mut self) -> String {
        for _ in 0..PATIENCE / FRAME {
            self.run_for(FRAME);
            if self.0.is_at_rest() {
                return self.screen();
            }
        }
        panic!("it never came to rest:\n{}", self.screen())
    }

    /// Enters a line, a command or an answer, and returns the screen that follows.
    #[track_caller]
    pub(crate) fn enter(&mut self, text: &str) -> String {
        self.0.enter_line(listing::read_expression(text).unwrap());
        self.settle()
    }

    /// Presses keys by their legends, and returns the screen that follows.
    #[track_caller]
    pub(crate) fn press(&mut self, names: &str) -> String {
        for name in names.split(' ') {
            self.0.press(Keys::named(name).expect(name));
        }
        self.settle()
    }

    pub(crate) fn rows(&self) -> Vec<String> {
        self.machine()
            .memory()
            .screen()
            .into_iter()
            .map(to_text)
            .collect()
    }

    /// The rows that are not empty.
    pub(crate) fn screen(&self) -> String {
        self.rows()
            .into_iter()
            .filter(|row| !row.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }
}
