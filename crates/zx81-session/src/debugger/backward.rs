//! Finding the moment to go back to. Each search gives a time, and what happened then.

use zx81::{AccessKind, CLOCK_RATE, Event, Machine};

use super::breakpoint::with_echoes;
use super::lookout::LineMemory;
use super::replay::{Pace, Past, Sight};
use super::{Debugger, Stop, Trigger};
use crate::{Message, Result};

/// A time to go back to, and why the machine stands there.
pub(crate) type Found = Result<(u64, Stop)>;

impl Past<'_> {
    fn lacks(&self, what: &str) -> Message {
        let seconds = (self.now - self.begins()) as f64 / CLOCK_RATE as f64;
        Message::note(format!("{what} in the {seconds:.1} seconds that are kept"))
    }
}

impl Debugger {
    pub(crate) fn find_instruction(&self, past: &Past) -> Found {
        let found = past.find_last(Pace::Instructions, |replay, sight| {
            let is_shown = replay
                .footing
                .is_shown(replay.driver.machine(), self.hides_display());
            (matches!(sight, Sight::Step) && is_shown && replay.now() < past.now)
                .then(|| replay.now())
        });
        // No step leads to the oldest state.
        let time = found.or(Some(past.begins()).filter(|&time| time < past.now));
        Ok((
            time.ok_or(Message::note("nothing earlier is kept"))?,
            Stop::default(),
        ))
    }

    pub(crate) fn find_line(&self, past: &Past) -> Found {
        let found = past.find_last(Pace::Events, |replay, sight| {
            (matches!(sight, Sight::Event(Event::Line(_))) && replay.now() < past.now)
                .then(|| replay.now())
        });
        Ok((
            found.ok_or_else(|| past.lacks("no earlier line ran"))?,
            Stop::default(),
        ))
    }

    pub(crate) fn find_breakpoint(&self, past: &Past) -> Found {
        if self.breakpoints.is_empty() {
            return Err(Message::note(
                "there is no breakpoint to go back to; set one first",
            ));
        }
        let pace = if self.watches_instructions() {
            Pace::Instructions
        } else {
            Pace::Events
        };
        let mut triggers = self
            .breakpoints
            .iter()
            .map(|breakpoint| breakpoint.trigger());
        let compares_lines = triggers.any(|trigger| matches!(trigger, Trigger::Change(_)));
        let found = past.search(|mut replay, end| {
            // A change shows only between two lines, which may lie in different stretches.
            let end = if compares_lines { past.now } else { end };
            let (mut memory, mut found) = (LineMemory::default(), None);
            while let Some(sight) = replay.next(end, pace) {
                let hit = match &sight {
                    Sight::Step => self.hit_by_step(&replay.driver, &replay.footing),
                    Sight::Event(event) => self.hit_by_event(&replay.driver, event, &mut memory),
                    Sight::Change => None,
                };
                found = hit.filter(|hit| hit.began_at < past.now).or(found);
            }
            found
        });
        let hit = found.ok_or_else(|| past.lacks("no breakpoint was met"))?;
        Ok((hit.began_at, hit.into()))
    }

    /// Who last wrote a byte: an instruction, LOAD, or the user.
    pub(crate) fn find_write(&self, past: &Past, address: u16, machine: &Machine) -> Found {
        let echoes = with_echoes(address..=address, machine);
        let place = self.symbols.describe(address);
        let found = past.search(|mut replay, end| {
            let mut found = None;
            let mut value = replay.driver.machine().memory().byte(address);
            let mut was_launching = replay.driver.is_launching();
            while let Some(sight) = replay.next(end, Pace::Instructions) {
                let machine = replay.driver.machine();
                let old_value = value;
                value = machine.memory().byte(address);
                let step = machine.last_step();
                let write = step.accesses.iter().chain(&step.interrupt_accesses).rfind(|access| {
                    access.kind == AccessKind::Write && echoes.iter().any(|echo| echo.contains(&access.address))
                });
                if let (Sight::Step, Some(&write)) = (&sight, write) {
                    found = Some(Ok((replay.footing.before, self.describe_access(machine, write))));
                } else if value != old_value {
                    let text = format!(
                        "{place} became ${value:02X} here by no instruction: by LOAD, typing or an edit"
                    );
                    found = Some(Ok((replay.now(), text)));
                }
                if was_launching && !replay.driver.is_launching() {
                    found = Some(Err(format!("nothing has written {place} since the program started")));
                }
                was_launching = replay.driver.is_launching();
            }
            found
        });
        let found = found.ok_or_else(|| past.lacks(&format!("nothing wrote {place}")))?;
        let (time, text) = found.map_err(Message::note)?;
        Ok((time, Stop::because(text)))
    }
}
