//! The session's side of the debugger: setting breakpoints, and changing the machine at a stop.

use std::path::Path;

use zx81_basic::lines;

use super::expression::evaluate;
use super::{Breakpoint, Register, Symbols, Trigger, basic};
use crate::{About, Message, Result, Session, Storage, shown};

/// A large C program's map has a few hundred KiB.
const LARGEST_SYMBOL_FILE: usize = 16 << 20;

impl Symbols {
    /// Reads a symbol file, and gives a warning too if part of it was not understood.
    pub fn open(storage: &dyn Storage, path: &Path) -> Result<(Self, Option<Message>)> {
        let file = storage.read(path, &|_| LARGEST_SYMBOL_FILE)?;
        let symbols = Self::read(&file).about(shown(path))?;
        let warning = symbols.unread_lines().first().map(|first| {
            let (name, count) = (shown(path), symbols.unread_lines().len());
            Message::warning(format_args!(
                "{name}, line {first}: it is not NAME EQU VALUE or NAME = VALUE; such lines were skipped ({count} in all)"
            ))
        });
        Ok((symbols, warning))
    }
}

impl Session {
    /// Takes the names in a symbol file, in place of any others. Breakpoints follow their names.
    pub fn open_symbols(&mut self, path: &Path) -> Result<()> {
        let (symbols, warning) = Symbols::open(&**self.storage(), path)?;
        self.debugger.symbols = symbols;
        warning.into_iter().for_each(|warning| self.tell(warning));
        for breakpoint in std::mem::take(&mut self.debugger.breakpoints) {
            let (symbols, machine) = (&self.debugger.symbols, self.driver().machine());
            match Breakpoint::parse(&breakpoint.to_string(), symbols, machine) {
                Ok(moved) => self.debugger.breakpoints.push(moved),
                Err(error) => self.tell(Message::warning(format_args!(
                    "the breakpoint \"{breakpoint}\" was cleared: {error}"
                ))),
            }
        }
        Ok(())
    }

    /// The value of an address, a number or a register, or of a sum of them.
    pub fn evaluate(&self, text: &str) -> Result<u16> {
        evaluate(text, &self.debugger.symbols, self.driver().machine())
    }

    /// Sets a breakpoint, such as `draw if B=0`, `write score`, `out $FD`, `line 30` or `change X`.
    pub fn add_breakpoint(&mut self, text: &str) -> Result<()> {
        let driver = self.driver();
        let breakpoint = Breakpoint::parse(text, &self.debugger.symbols, driver.machine())?;
        if breakpoint.trigger().is_basic() && !driver.machine().rom().is_known() {
            return Err(Message::error(
                "this ROM does not say when a line begins; use the built-in firmware or Sinclair's",
            ));
        }
        if let Trigger::Line(line) = *breakpoint.trigger() {
            self.check_line(line)?;
        }
        self.debugger.breakpoints.push(breakpoint);
        self.remember_variables();
        Ok(())
    }

    /// Clears every breakpoint with this trigger or, if there is none, sets the one in `text`.
    pub fn toggle_breakpoint(&mut self, text: &str) -> Result<()> {
        let toggled = Breakpoint::parse(text, &self.debugger.symbols, self.driver().machine())?;
        let breakpoints = &mut self.debugger.breakpoints;
        let count = breakpoints.len();
        breakpoints.retain(|breakpoint| breakpoint.trigger() != toggled.trigger());
        if breakpoints.len() < count {
            return Ok(());
        }
        self.add_breakpoint(text)
    }

    /// Refuses a line that is neither in the program nor on its tape.
    pub fn check_line(&self, wanted: u16) -> Result<()> {
        let driver = self.driver();
        let numbers = |program| lines(program).map(|line| line.number).collect::<Vec<_>>();
        let mut known = numbers(driver.machine().memory().program());
        // It may be a line of a program that has yet to be loaded.
        let images: Vec<_> = driver
            .tape()
            .0
            .iter()
            .flat_map(|recording| recording.image())
            .collect();
        known.extend(
            images
                .iter()
                .flat_map(|image| numbers(image.memory().program())),
        );
        match known.into_iter().min_by_key(|line| line.abs_diff(wanted)) {
            Some(nearest) if nearest != wanted => Err(Message::error(format_args!(
                "the program has no line {wanted}; the nearest is {nearest}"
            ))),
            // With no program yet, the user is about to type one.
            _ => Ok(()),
        }
    }

    /// Makes watched variables count as unchanged from here.
    fn remember_variables(&mut self) {
        let driver = self.driver();
        let mut memory = self.debugger.line_memory(driver, None);
        let running = (
            driver.machine().memory().line(),
            driver.machine().now().saturating_sub(1),
        );
        let stopped = self.debugger.stop().and(self.debugger.lines.line);
        memory.line = stopped.or(Some(running).filter(|_| !driver.is_launching()));
        self.debugger.lines = memory;
    }

    /// Gives a register or a flag a value.
    pub fn set_register(&mut self, register: Register, value: u16) -> Result<()> {
        if value > register.highest() {
            let (name, highest) = (register.name, register.highest());
            return Err(Message::error(format_args!("{name} holds 0 to {highest}")));
        }
        register.set(self.driver_mut().machine_mut().cpu_mut(), value);
        Ok(())
    }

    /// Writes bytes to RAM.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) -> Result<()> {
        let mut trial = self.driver().machine().clone();
        trial.write(address, bytes);
        if !trial.bytes()[address.into()..].starts_with(bytes) {
            return Err(Message::error(format_args!(
                "${address:04X} is not all RAM, so nothing was changed"
            )));
        }
        self.driver_mut().machine_mut().write(address, bytes);
        self.refresh_picture();
        Ok(())
    }

    /// Obeys a LET or a DIM while the machine stands before a line, and leaves it standing there.
    pub fn assign(&mut self, statement: &str) -> Result<()> {
        if self.debugger.stop().is_none_or(|stop| stop.line.is_none()) {
            return Err(Message::error(
                "variables can change only between lines; step to the next line first",
            ));
        }
        let variables = basic::variables_after(statement, self.driver())?;
        basic::replace_variables(self.driver_mut().machine_mut(), &variables);
        self.remember_variables();
        Ok(())
    }
}
