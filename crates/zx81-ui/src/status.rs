//! The status line: what the machine is doing, and what the user can do about it.

use std::path::Path;

use egui::{Align, Color32, Label, Layout, Panel, RichText, Sense, Ui, vec2};
use zx81::Activity;
use zx81_basic::system::{CDFLAG, DISPLAY_RUNNING};
use zx81_programs::BATTLESHIPS_REPAIRED;
use zx81_session::settings::KeyMode;
use zx81_session::{Motion, SPEEDS, Session};

use crate::app::App;
use crate::theme::{self, ACCENT, ALARM, CALM, GOOD};

/// Two rows of text, so that the picture does not move with the words.
const HEIGHT: f32 = 38.0;
const STATE_WIDTH: f32 = 84.0;
/// Below this width, the words get all the room.
const ROOM_FOR_BADGES: f32 = 560.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Status {
    /// In a word.
    pub(crate) state: String,
    colour: Color32,
    pub(crate) words: String,
    /// What differs from the usual.
    badges: Vec<String>,
}

impl App {
    pub(crate) fn status(&self) -> Status {
        let (state, colour, mut words) = describe(&self.session);
        if self.entry.is_open() && self.session.driver().activity() == Activity::Editing {
            words = "Spell out a line or a command, and press Enter. Up recalls the last, and Esc closes the box.".into();
        }
        Status {
            state,
            colour,
            words,
            badges: badges(self),
        }
    }
}

fn describe(session: &Session) -> (String, Color32, String) {
    let driver = session.driver();
    let (state, colour, words) = match (session.motion(), driver.report()) {
        _ if session.is_rewinding() => (
            "Rewinding",
            ACCENT,
            format!("{} s more are kept.", session.seconds_to_rewind()),
        ),
        (Motion::PausedBeforeLine(line), _) => (
            "Paused",
            ACCENT,
            format!("Before line {line}. F10 runs it, and F8 goes on."),
        ),
        _ if session.is_paused() => ("Paused", ACCENT, crate::debugger::paused_words(session)),
        _ if driver.lines_waiting() > 1 && !driver.is_launching() => (
            "Entering",
            CALM,
            format!(
                "{} lines to go. Esc leaves them out.",
                driver.lines_waiting()
            ),
        ),
        (_, Some(report)) if report.is_error() => {
            ("Stopped", ALARM, format!("{}.", session.explain(report)))
        }
        (_, Some(report)) => (
            "Finished",
            CALM,
            format!(
                "{}. R and then Enter runs the program.",
                session.explain(report)
            ),
        ),
        _ => activity(session),
    };
    (state.into(), colour, words)
}

fn activity(session: &Session) -> (&'static str, Color32, String) {
    let driver = session.driver();
    let (state, colour, words) = match (driver.activity(), driver.machine().tape_progress()) {
        (Activity::Loading, Some(progress)) => {
            let words = format!(
                "{:.0}% of the tape has played. Hold Tab to hurry.",
                progress * 100.0
            );
            return ("Loading", GOOD, words);
        }
        (Activity::Loading, None) => (
            "Loading",
            ACCENT,
            "LOAD is listening to a silent tape. Esc gives up.",
        ),
        (Activity::Saving, _) => ("Saving", GOOD, "The tape is recording. Hold Tab to hurry."),
        (Activity::Starting, _) => ("Starting", GOOD, ""),
        _ if driver.is_launching() => ("Loading", GOOD, ""),
        (Activity::Running, _) => return ("Running", GOOD, running(session)),
        _ if session.marks_a_mistake() => (
            "Mistake",
            ALARM,
            "The inverse S marks it. A keyword is one key, so PRINT is just P. Mend it with Backspace, or press F2 and spell the line out.",
        ),
        (Activity::Input, _) => return ("Your turn", ACCENT, question(session)),
        _ => ("Ready", CALM, cursor_hint(session)),
    };
    (state, colour, words.into())
}

fn running(session: &Session) -> String {
    let driver = session.driver();
    let is_fast = driver.machine().memory().byte(CDFLAG) & DISPLAY_RUNNING == 0;
    // Machine code need not look for BREAK.
    let way_out = if driver.runs_machine_code() {
        "F5 restarts it"
    } else {
        "Esc stops it"
    };
    if session.hurries_battleships() {
        "Hurrying through one of the listing's silences. The Battleships menu has the true pace."
            .into()
    } else if is_fast && !driver.machine().picture().is_steady() {
        let seconds = session.seconds_running();
        format!(
            "Computing in FAST mode, in which a ZX81 shows no picture ({seconds} s). Hold Tab to hurry."
        )
    } else if driver.program_reads_keys() {
        let [left, down, up, right, fire] = session.choices().joystick.unwrap_or_default().names();
        let fire = match session.choices().joystick {
            Some(_) => format!(", and the space bar is {fire}"),
            None => String::new(),
        };
        format!(
            "The arrow keys press {left}, {down}, {up} and {right}{fire}; Shift+F4 changes them. Hold Tab to hurry; {way_out}."
        )
    } else {
        format!("Hold Tab to hurry; {way_out}.")
    }
}

fn question(session: &Session) -> String {
    let driver = session.driver();
    let wanted = match crate::battleships::wanted(session) {
        Some(wanted) => wanted,
        None if driver.wants_a_number() => "a number",
        None => "some text",
    };
    let line = driver.machine().memory().line();
    format!("Line {line} asks for {wanted}. Type it and press Enter.")
}

fn cursor_hint(session: &Session) -> &'static str {
    match "KFG".chars().find(|&cursor| session.shows_marker(cursor)) {
        Some('K') => {
            "At the K cursor one letter types a whole keyword: P is PRINT, and R is RUN. To spell BASIC out, press F2."
        }
        Some('F') => "At the F cursor a letter types the function that F1 shows under its key.",
        Some(_) => {
            "At the G cursor keys type inverse characters, and graphics with Ctrl. Ctrl+9 ends it."
        }
        None => {
            "Enter ends the line. Ctrl with a key gives its red legend, such as Ctrl+3 for THEN; F1 shows them."
        }
    }
}

fn badges(app: &App) -> Vec<String> {
    let session = &app.session;
    let speed = format!("{}%", session.speed());
    let rom = session.driver().machine().rom();
    let badges = [
        (app.paper.is_printing(), "printing"),
        (session.is_turbo(), "turbo"),
        (session.speed() != SPEEDS[0], &speed),
        (
            session.choices().keyboard == Some(KeyMode::Matrix),
            "raw keys",
        ),
        (session.settings().sound.muted, "muted"),
        (session.is_watching(), "watching"),
        (rom.is_known() && !rom.is_own_firmware(), "Sinclair's ROM"),
    ];
    let shown = badges.into_iter().filter(|(is_shown, _)| *is_shown);
    shown.map(|(_, badge)| badge.into()).collect()
}

pub(crate) fn show(app: &mut App, ui: &mut Ui) {
    let status = app.status();
    Panel::bottom("status")
        .frame(theme::panel_frame(12, 5))
        .show(ui, |ui| {
            let row = vec2(ui.available_width(), HEIGHT);
            ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_height(HEIGHT);
                if app.session.offers_repair()
                    && ui
                        .add(theme::main_button("Play the repaired edition (R)"))
                        .clicked()
                {
                    app.open(Path::new(BATTLESHIPS_REPAIRED.name), None);
                }
                for badge in status.badges.iter().filter(|_| row.x > ROOM_FOR_BADGES) {
                    ui.label(RichText::new(badge).small().color(ACCENT));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    show_words(ui, &status)
                });
            });
        });
}

fn show_words(ui: &mut Ui, status: &Status) {
    let (lamp, _) = ui.allocate_exact_size(vec2(8.0, 8.0), Sense::hover());
    ui.painter()
        .circle_filled(lamp.center(), 4.0, status.colour);
    let state = ui.label(RichText::new(&status.state).color(status.colour));
    ui.add_space((STATE_WIDTH - 16.0 - state.rect.width()).max(0.0));
    ui.add(Label::new(&status.words).wrap());
}
