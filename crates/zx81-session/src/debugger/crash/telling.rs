//! The session's side of a crash: when to look for one, and what to say.

use zx81::{CLOCK_RATE, Event, Notice};

use super::{Crash, TIME_TO_REPLAY, audit, ending_of, explain};
use crate::{Message, Remedy, Session};

const TIME_TO_AUDIT: u64 = CLOCK_RATE;

impl Session {
    /// Whether the user is the program's author, who wants its faults found and no other ROM.
    pub(crate) fn is_being_written(&self) -> bool {
        self.options().symbols.is_some() || self.options().code.is_some()
    }

    /// Tells the user of a notice, or of the crash behind it if a replay finds one.
    pub(crate) fn tell_notice(&mut self, notice: Notice, message: Message) {
        // A runaway often comes to grief more than once.
        if self.debugger.is_lost && ending_of(notice).is_some() {
            return;
        }
        let Some(crash) = explain(notice, &self.past(), &self.debugger.symbols) else {
            return self.tell(message);
        };
        self.tell_crash(crash);
        if let Some(remedy) = message.remedy
            && (!self.is_being_written() || matches!(remedy, Remedy::Fit(_)))
        {
            let text = "if it works on a real ZX81, it needs something that this one lacks";
            self.tell(Message::note(text).with(remedy));
        }
    }

    /// A bad return into the ROM may end in a mere report, or in a loop. So the start of a program
    /// that is being written is looked through once.
    pub(crate) fn audit_start(&mut self, event: Option<&Event>) {
        let (driver, debugger) = (self.driver(), &self.debugger);
        let is_due = driver.elapsed() >= TIME_TO_AUDIT || matches!(event, Some(Event::Stopped(_)));
        if debugger.is_audited || !self.is_being_written() || driver.is_launching() || !is_due {
            return;
        }
        let start = driver.machine().now() - driver.elapsed();
        self.debugger.is_audited = true;
        self.keep_any_change();
        let past = self.past();
        if self.debugger.crash.is_none()
            && past.begins() < start + TIME_TO_REPLAY
            && let Some(crash) = audit(&past, start, &self.debugger.symbols)
        {
            self.tell_crash(crash);
        }
    }

    /// Such time is not worth a rewind's room, and the crash must be kept until the user is back.
    pub(crate) fn idles_after_a_crash(&self) -> bool {
        self.debugger.crash.is_some() && (self.debugger.is_lost || self.driver().is_at_rest())
    }

    fn tell_crash(&mut self, crash: Crash) {
        self.tell(Message::warning(&crash).with(Remedy::GoBack));
        self.debugger.give_up_step();
        (self.debugger.crash, self.debugger.is_lost) = (Some(crash), true);
    }
}
