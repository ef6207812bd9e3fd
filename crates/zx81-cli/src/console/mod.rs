//! Running with no window: headless for scripts, or in the terminal for people.

pub(crate) mod debugging;
mod input;
mod json;
pub(crate) mod messages;
mod printing;
pub(crate) mod screen;
mod typed;
mod wrapping;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use zx81::{Activity, CLOCK_RATE, Driver, Event, Keys, Notice, Start};
use zx81_basic::Report;
use zx81_basic::listing::{self, Diagnostic};
use zx81_programs::BATTLESHIPS_REPAIRED;
use zx81_session::spelled::answer_codes;
use zx81_session::{Message, Outcome, Remedy, Session, Severity, shown};

pub(crate) use self::input::{ask, read_line};
use self::typed::Typed;
pub(crate) use self::wrapping::wrapped;
use crate::interrupt;

const DEFAULT_SECONDS: u64 = 3600;
const BASIC_ERROR: u8 = 3;
/// How long the machine runs between looks for a signal.
const SLICE: u64 = 5 * CLOCK_RATE;
/// A program that fails to SAVE in a loop would otherwise say so for an hour of its time.
const MOST_FAILURES: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Json,
    LastScreen,
    Terminal,
}

/// Writes a message to standard error, if that is still open.
pub(crate) fn tell(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

pub(crate) fn run(mut session: Session, style: Style, asked: debugging::Asked) -> Result<ExitCode> {
    let _until_written = interrupt::defer_for_run();
    session.limit_seconds(DEFAULT_SECONDS);
    // With no program, the terminal is a place to type BASIC, and each command has its own time.
    let takes_commands = style == Style::Terminal && session.source().is_none();
    let limit = takes_commands.then(|| session.take_time_limit()).flatten();
    let mut console = Console {
        session,
        style,
        asked,
        typed: limit.map(Typed::new),
        lines_read: 0,
        failures: 0,
    };
    let ended = console.run_to_end();
    if let Some(typed) = &console.typed
        && (ended.is_err() || interrupt::is_pending())
    {
        typed.rescue(&console.session);
    }
    let written = console.session.finish();
    console.report_messages();
    if ended.is_ok() {
        asked.sum_up(&console.session);
    }
    for error in [ended, console.show_last_screen()]
        .iter()
        .filter_map(|done| done.as_ref().err())
    {
        // The reader of a pipe, such as `head`, has all that it wants.
        if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) {
            messages::report_failure(error);
            console.failures += 1;
        }
    }
    if let Err(error) = written {
        console.report(&error);
    }
    Ok(console.status())
}

struct Console {
    session: Session,
    style: Style,
    asked: debugging::Asked,
    /// Only where the terminal takes commands.
    typed: Option<Typed>,
    lines_read: usize,
    /// How many things were not done.
    failures: usize,
}

impl Console {
    fn run_to_end(&mut self) -> Result<()> {
        let mut goes_on = self.typed.is_none() || self.enter_command()?;
        while goes_on {
            // A command's time counts from when it has been typed.
            let was_typing = self.session.driver().lines_waiting() > 0;
            if was_typing {
                self.allow_time();
            }
            let deadline = self.typed.as_ref().map_or(u64::MAX, Typed::deadline);
            let outcome = self.session.run_until(deadline.min(self.now() + SLICE))?;
            let failures_before = self.failures;
            self.report_messages();
            if self.failures >= MOST_FAILURES && self.typed.is_none() {
                bail!("the run was ended after {MOST_FAILURES} failures");
            }
            goes_on = match outcome {
                Some(Outcome::Event(Event::Saved(_))) if self.failures == failures_before => {
                    self.typed.iter_mut().for_each(Typed::mark_saved);
                    true
                }
                Some(Outcome::Event(event)) => self.follow(&event)?,
                Some(Outcome::TimeIsUp) => self.show().map(|()| self.say_time_is_up())?,
                Some(Outcome::Break) => self.follow_break()?,
                None if self.now() >= deadline && !was_typing => self.break_in("The time is up")?,
                None => true,
            };
            // BREAK would be typed into the command, so a signal waits until that runs.
            let is_busy = matches!(
                self.session.driver().activity(),
                Activity::Running | Activity::Loading | Activity::Saving
            );
            if self.typed.is_some() && !is_busy {
                continue;
            }
            if goes_on && self.typed.is_some() && interrupt::take_control_c() {
                goes_on = self.break_in("Ctrl+C was pressed")?;
            }
            if goes_on && (interrupt::is_pending() || self.asked.is_over(&self.session)) {
                return self.show();
            }
        }
        Ok(())
    }

    fn follow(&mut self, event: &Event) -> Result<bool> {
        if let (Some(typed), Event::Input(_) | Event::Stopped(_)) = (&mut self.typed, event) {
            typed.end_break(&mut self.session);
        }
        match *event {
            Event::Input(_) => self.show().and_then(|()| self.answer()),
            Event::Stopped(report) => self.show().and_then(|()| self.follow_report(report)),
            Event::Line(number) if self.asked.traces_lines => self.trace(number).map(|()| true),
            Event::Wants(_) if !self.session.has_found_tape() => self.give_up_loading(),
            Event::Notice(Notice::LineTooLong) if self.lines_read == 0 => {
                bail!("the program leaves no room to type RUN; give more RAM with --ram")
            }
            Event::Notice(Notice::LineTooLong) => {
                bail!(
                    "standard input, line {}: it was not entered",
                    self.lines_read
                )
            }
            _ => Ok(true),
        }
    }

    fn follow_break(&self) -> Result<bool> {
        if self.asked.is_trace(&self.session) {
            self.print_trace(&debugging::trace_line(&self.session))?;
            return Ok(true);
        }
        debugging::tell_stop(&self.session);
        self.show().map(|()| false)
    }

    fn allow_time(&mut self) {
        let now = self.now();
        if let Some(typed) = &mut self.typed {
            typed.allow_time(now);
        }
    }

    fn now(&self) -> u64 {
        self.session.driver().machine().now()
    }

    fn report_messages(&mut self) {
        for mut message in self.session.take_messages() {
            // Nobody is there to press BREAK, or to bring another tape.
            if message.remedy == Some(Remedy::Break) {
                let folder = shown(self.session.save_folder());
                message = match self.typed {
                    Some(_) => Message::warning(message),
                    None => Message::error(format_args!(
                        "{message}; put its file in {folder:?}, or give --save-dir"
                    )),
                };
            }
            self.report(&message);
            if message.remedy == Some(Remedy::GoBack) {
                debugging::tell_jumps(&self.session);
            }
        }
    }

    fn report(&mut self, message: &Message) {
        // A crash is the program's failure, and has a status of its own.
        let is_crash = message.remedy == Some(Remedy::GoBack);
        self.failures += usize::from(message.severity == Severity::Error && !is_crash);
        messages::report(message);
    }

    fn status(&self) -> ExitCode {
        let has_crashed = self.session.debugger().crash().is_some();
        let has_failed =
            has_crashed || self.session.driver().report().is_some_and(Report::is_error);
        if self.failures > 0 {
            ExitCode::FAILURE
        } else if self.style != Style::Terminal && has_failed {
            ExitCode::from(BASIC_ERROR)
        } else {
            ExitCode::SUCCESS
        }
    }

    /// Reads lines until one can be typed on a ZX81. A script gets no second chance.
    fn read_codes(
        &mut self,
        prompt: &str,
        codes: impl Fn(&Driver, &str) -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<Option<(String, Vec<u8>)>> {
        loop {
            let Some(text) = (if self.style == Style::Terminal {
                ask(prompt)?
            } else {
                read_line()?
            }) else {
                return Ok(None);
            };
            self.lines_read += 1;
            match codes(self.session.driver(), &text) {
                Ok(codes) => return Ok(Some((text, codes))),
                Err(error) if self.style == Style::Terminal => tell(error.message()),
                Err(error) => bail!(
                    "standard input, line {}: {}",
                    self.lines_read,
                    error.message()
                ),
            }
        }
    }

    /// Each returns whether the run goes on.
    fn answer(&mut self) -> Result<bool> {
        if self.session.marks_a_mistake() {
            tell(format_args!(
                "standard input, line {}: warning: the ZX81 finds a syntax error in that answer, and asks again",
                self.lines_read
            ));
        }
        let Some((_, codes)) = self.read_codes("INPUT> ", answer_codes)? else {
            return Ok(self.session.has_keys_to_come() && !interrupt::is_pending());
        };
        self.allow_time();
        self.session.driver_mut().enter_line(codes);
        Ok(true)
    }

    /// A LOAD that found nothing would listen for ever.
    fn give_up_loading(&mut self) -> Result<bool> {
        if self.style == Style::Terminal {
            self.session.driver_mut().press(Keys::SPACE);
        } else if !self.session.has_keys_to_come() {
            return self.show().map(|()| false);
        }
        Ok(true)
    }

    /// Stops a typed command, and keeps the program.
    fn break_in(&mut self, reason: &str) -> Result<bool> {
        if !self
            .typed
            .as_mut()
            .is_some_and(|typed| typed.try_break(&mut self.session))
        {
            bail!("the program does not stop at BREAK, so the run has ended");
        }
        tell(format_args!("{reason}, so this is BREAK. CONT goes on."));
        Ok(true)
    }

    fn say_time_is_up(&self) -> bool {
        if self.style == Style::Terminal {
            tell(
                "The time is up. A program that reads keys by itself needs the window, or --keys.",
            );
        }
        false
    }

    fn enter_command(&mut self) -> Result<bool> {
        while let Some((text, codes)) =
            self.read_codes("BASIC> ", |_, text| listing::read_typed_line(text))?
        {
            let now = self.now();
            let runs = self
                .typed
                .as_mut()
                .is_some_and(|typed| typed.note(&text, &codes, now));
            self.session.driver_mut().enter_line(codes);
            if runs {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn follow_report(&mut self, report: Report) -> Result<bool> {
        if self.style == Style::Terminal || report.is_error() {
            tell(self.session.explain(report));
        }
        if self.typed.is_some() {
            return self.enter_command();
        }
        if self.style == Style::Terminal && self.session.offers_repair() {
            let reply = ask("Press Enter to play the repaired edition, or type Q to quit: ")?;
            if reply.is_some_and(|reply| matches!(reply.trim(), "" | "r" | "R" | "y" | "Y")) {
                self.session
                    .open(Path::new(BATTLESHIPS_REPAIRED.name), None, Start::Auto)?;
                return Ok(true);
            }
        }
        Ok(self.session.has_keys_to_come())
    }
}
