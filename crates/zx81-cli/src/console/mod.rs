//! Running with no window: headless for scripts, or in the terminal for people.

pub(crate) mod debugging;
mod json;
pub(crate) mod messages;
pub(crate) mod screen;

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use zx81::{Driver, Event, Keys, Notice, Start};
use zx81_basic::listing::{self, Diagnostic};
use zx81_basic::{Report, lines};
use zx81_programs::BATTLESHIPS_REPAIRED;
use zx81_session::spelled::answer_codes;
use zx81_session::{Outcome, Session};

const DEFAULT_SECONDS: u64 = 3600;
const BASIC_ERROR: u8 = 3;
/// Longer than any answer that fits a ZX81, with every character spelled as a code.
const LONGEST_LINE: u64 = 1 << 19;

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

/// The next line of standard input, in any encoding, without its end.
pub(crate) fn read_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    if io::stdin()
        .lock()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)? as u64
        == LONGEST_LINE
    {
        bail!("standard input: a line is over {LONGEST_LINE} bytes long; shorten it");
    }
    Ok((!line.is_empty()).then(|| {
        String::from_utf8_lossy(&line)
            .trim_end_matches(['\r', '\n'])
            .into()
    }))
}

/// Writes a prompt, and reads the reply.
pub(crate) fn ask(prompt: &str) -> Result<Option<String>> {
    let mut out = io::stdout();
    write!(out, "{prompt}").and_then(|()| out.flush())?;
    let reply = read_line()?;
    if reply.is_none() || !io::IsTerminal::is_terminal(&io::stdin()) {
        writeln!(out)?;
    }
    Ok(reply)
}

pub(crate) fn run(mut session: Session, style: Style, asked: debugging::Asked) -> Result<ExitCode> {
    session.limit_seconds(DEFAULT_SECONDS);
    let mut console = Console {
        session,
        style,
        asked,
        lines_read: 0,
    };
    let ended = console.run_to_end();
    console.session.finish()?;
    ended?;
    asked.sum_up(&console.session);
    let driver = console.session.driver();
    if style == Style::LastScreen {
        let (mut out, colour) = (io::stdout().lock(), screen::has_colour());
        for row in driver.machine().memory().screen() {
            writeln!(out, "{}", screen::row_text(row, colour))?;
        }
    }
    let has_crashed = console.session.debugger().crash().is_some();
    let has_failed =
        style != Style::Terminal && (has_crashed || driver.report().is_some_and(Report::is_error));
    Ok(if has_failed {
        ExitCode::from(BASIC_ERROR)
    } else {
        ExitCode::SUCCESS
    })
}

struct Console {
    session: Session,
    style: Style,
    asked: debugging::Asked,
    lines_read: usize,
}

impl Console {
    fn run_to_end(&mut self) -> Result<()> {
        let mut goes_on = !self.takes_commands() || self.enter_command()?;
        while goes_on {
            let stop = self.session.run_until(u64::MAX)?;
            debugging::report_messages(&mut self.session);
            goes_on = match stop {
                Some(Outcome::Event(Event::Input(_))) => {
                    self.show().and_then(|()| self.answer())?
                }
                Some(Outcome::Event(Event::Stopped(report))) => {
                    self.show().and_then(|()| self.follow_report(report))?
                }
                Some(Outcome::Event(Event::Line(number))) if self.asked.traces_lines => {
                    self.trace(number).map(|()| true)?
                }
                Some(Outcome::Event(Event::Notice(Notice::LineTooLong))) => {
                    bail!(
                        "standard input, line {}: it was not entered",
                        self.lines_read
                    )
                }
                Some(Outcome::Event(Event::Wants(_))) => self.give_up_loading(),
                Some(Outcome::TimeIsUp) => self.show().map(|()| self.say_time_is_up())?,
                Some(Outcome::Break) if self.asked.is_trace(&self.session) => self
                    .print_trace(&debugging::trace_line(&self.session))
                    .map(|()| true)?,
                Some(Outcome::Break) => {
                    debugging::tell_stop(&self.session);
                    self.show().map(|()| false)?
                }
                _ if self.asked.is_over(&self.session) => self.show().map(|()| false)?,
                Some(Outcome::Event(_)) | None => true,
            };
        }
        Ok(())
    }

    /// With no program, the terminal is a place to type BASIC.
    fn takes_commands(&self) -> bool {
        self.style == Style::Terminal && self.session.source().is_none()
    }

    fn show(&self) -> Result<()> {
        let mut out = io::stdout().lock();
        match self.style {
            Style::Json => {
                let mut object = json::of_stop(self.session.driver());
                debugging::add_to_json(&self.session, &mut object);
                writeln!(out, "{object}")?;
            }
            Style::Terminal => {
                let rows = self.session.driver().machine().memory().screen();
                writeln!(
                    out,
                    "{}",
                    screen::framed(&rows, screen::has_colour()).join("\n")
                )?;
            }
            Style::LastScreen => {}
        }
        Ok(out.flush()?)
    }

    fn trace(&self, number: u16) -> Result<()> {
        let line = lines(self.session.driver().machine().memory().program())
            .find(|line| line.number == number);
        let text = line.map_or(format!("{number:>4}"), |line| {
            listing::line_for_reading(&line)
        });
        self.print_trace(&text)
    }

    fn print_trace(&self, text: &str) -> Result<()> {
        match self.style {
            Style::Json => tell(text),
            _ => writeln!(io::stdout(), "{text}")?,
        }
        Ok(())
    }

    /// Reads lines until one can be typed on a ZX81. A script gets no second chance.
    fn read_codes(
        &mut self,
        prompt: &str,
        codes: impl Fn(&Driver, &str) -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<Option<Vec<u8>>> {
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
                Ok(codes) => return Ok(Some(codes)),
                Err(error) if self.style == Style::Terminal => tell(error.message()),
                Err(error) => {
                    return Err(anyhow!(
                        "standard input, line {}: {}",
                        self.lines_read,
                        error.message()
                    ));
                }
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
        let Some(codes) = self.read_codes("INPUT> ", answer_codes)? else {
            return Ok(self.session.has_keys_to_come());
        };
        self.session.driver_mut().enter_line(codes);
        Ok(true)
    }

    /// A terminal has no BREAK key, so a LOAD that found nothing would listen for ever.
    fn give_up_loading(&mut self) -> bool {
        if self.style == Style::Terminal && !self.session.has_found_tape() {
            self.session.driver_mut().press(Keys::SPACE);
        }
        true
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
        while let Some(codes) =
            self.read_codes("BASIC> ", |_, text| listing::read_typed_line(text))?
        {
            let runs = codes.first().is_some_and(|&code| {
                zx81_basic::characters::keyword(code).is_some_and(|word| word != "NEW")
            });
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
        if self.takes_commands() {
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
