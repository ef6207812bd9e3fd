//! What a run with no window writes to standard output.

use std::io::{self, Write};

use anyhow::Result;
use zx81_basic::{lines, listing};

use super::{Console, Style, debugging, json, screen, tell};

impl Console {
    pub(super) fn show(&self) -> Result<()> {
        let mut out = io::stdout().lock();
        match self.style {
            Style::Json => {
                let mut object = json::of_stop(self.session.driver());
                debugging::add_to_json(&self.session, &mut object);
                writeln!(out, "{object}")?;
            }
            Style::Terminal => {
                let rows = self.session.driver().machine().memory().shown_screen();
                let framed = screen::framed(&rows, screen::has_colour());
                writeln!(out, "{}", framed.join("\n"))?;
            }
            Style::LastScreen => {}
        }
        Ok(out.flush()?)
    }

    pub(super) fn show_last_screen(&self) -> Result<()> {
        if self.style == Style::LastScreen && !self.session.driver().is_launching() {
            let (mut out, colour) = (io::stdout().lock(), screen::has_colour());
            for row in self.session.driver().machine().memory().shown_screen() {
                writeln!(out, "{}", screen::row_text(&row, colour))?;
            }
        }
        Ok(())
    }

    pub(super) fn trace(&self, number: u16) -> Result<()> {
        let line = lines(self.session.driver().machine().memory().program())
            .find(|line| line.number == number);
        let text = line.map_or(format!("{number:>4}"), |line| {
            listing::line_for_reading(&line)
        });
        self.print_trace(&text)
    }

    pub(super) fn print_trace(&self, text: &str) -> Result<()> {
        match self.style {
            Style::Json => tell(text),
            _ => writeln!(io::stdout(), "{text}")?,
        }
        Ok(())
    }
}
