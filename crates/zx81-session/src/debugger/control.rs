//! The session's side of the debugger: moving the machine, forwards and back.

use zx81::Event;

use super::backward::Found;
use super::footing::Footing;
use super::lookout::LineMemory;
use super::replay::{Pace, Sight};
use super::{Debugger, Goal, Past, Stop};
use crate::{Message, Result, Session};

/// A way to move the machine. One that goes forward only sets out: the session must then be run.
/// One that goes back has arrived when it returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Stop at the program's next instruction, which may be this one.
    Pause,
    /// One instruction.
    Into,
    /// One instruction, with all that it calls or repeats.
    Over,
    /// Until the routine returns.
    Out,
    /// Until the instruction at this address.
    To(u16),
    /// To the start of the next line of BASIC.
    Line,
    /// Back one instruction.
    Back,
    /// Back to the start of a line of BASIC.
    BackLine,
    /// Back to where a breakpoint was last met.
    BackToBreakpoint,
    /// Back to the instruction that last wrote the byte at this address.
    BackToWrite(u16),
    /// To the instruction at which the latest crash began.
    ToCrash,
    /// Forward again, to where going back began.
    ToPresent,
}

impl Session {
    /// The debugger.
    pub fn debugger(&self) -> &Debugger {
        &self.debugger
    }

    /// The debugger, to set up.
    pub fn debugger_mut(&mut self) -> &mut Debugger {
        &mut self.debugger
    }

    /// Moves the machine. An error says why there is nowhere to go, and leaves it where it was.
    pub fn debug(&mut self, movement: Move) -> Result<()> {
        let machine = self.driver().machine();
        let goal = match movement {
            Move::Into => Goal::Instruction(Stop::default()),
            Move::Over => Goal::over(machine),
            Move::Out => Goal::Return {
                sp: machine.cpu().sp,
            },
            Move::To(address) => Goal::Address(address),
            Move::Line => Goal::Line,
            Move::Pause => {
                self.resume();
                self.find_footing();
                self.debugger.come_to_rest();
                return Ok(());
            }
            _ => return self.go_back(movement),
        };
        self.resume();
        self.debugger.goal = Some(goal);
        Ok(())
    }

    fn go_back(&mut self, movement: Move) -> Result<()> {
        self.settle_past();
        let (time, stop) = self.find(movement)?;
        self.travel_to(time);
        self.debugger.forget_place();
        self.find_footing();
        self.debugger.lines = self
            .debugger
            .line_memory(self.driver(), line_beginning(&self.past()));
        self.halt(stop);
        self.refresh_picture();
        Ok(())
    }

    fn find(&self, movement: Move) -> Found {
        let (debugger, past) = (&self.debugger, &self.past());
        match movement {
            Move::BackLine => debugger.find_line(past),
            Move::BackToBreakpoint => debugger.find_breakpoint(past),
            Move::BackToWrite(address) => {
                debugger.find_write(past, address, self.driver().machine())
            }
            Move::ToCrash => match &debugger.crash {
                Some(crash) if (past.begins()..=self.present()).contains(&crash.began_at) => {
                    Ok((crash.began_at, Stop::because(crash.cause.clone())))
                }
                Some(_) => Err(Message::note(
                    "the crash is no longer kept; run the program again, and go back sooner",
                )),
                None => Err(Message::note("nothing has crashed")),
            },
            Move::ToPresent => Ok((self.present(), Stop::default())),
            _ => debugger.find_instruction(past),
        }
    }

    /// Learns whether the processor is in the display, after it has run unwatched.
    pub(crate) fn find_footing(&mut self) {
        if !self.debugger.has_footing(self.driver().machine()) {
            self.keep_any_change();
            let past = self.past();
            self.debugger.footing = past.replay_from(past.now).footing;
            if let Some((_, own_tstates)) = &mut self.debugger.last_stop {
                *own_tstates = None;
            }
        }
    }

    /// Pauses at any stop that has been reached, and returns whether there was one.
    pub(crate) fn halt_on_arrival(&mut self) -> bool {
        let Some(stop) = self.debugger.arrival.take() else {
            return false;
        };
        self.halt(stop);
        true
    }

    fn halt(&mut self, mut stop: Stop) {
        self.pause();
        let now = self.driver().machine().now();
        let is_followed = self.debugger.has_footing(self.driver().machine());
        let debugger = &mut self.debugger;
        let own_now = is_followed.then_some(debugger.footing.own_tstates);
        if let Some((then, own_then)) = debugger.last_stop.replace((now, own_now)) {
            stop.tstates = Some(now as i64 - then as i64);
            stop.own_tstates = own_now.zip(own_then).map(|(now, then)| now - then);
        }
        stop.line = debugger
            .lines
            .line
            .filter(|&(_, time)| time == now)
            .map(|(line, _)| line);
        stop.is_in_display = is_followed && debugger.footing.is_in_display();
        debugger.has_entered_display = stop.is_in_display;
        debugger.stop = Some(stop);
    }
}

impl Debugger {
    /// The machine is no longer where the debugger left it.
    fn forget_place(&mut self) {
        (self.goal, self.arrival, self.stop) = (None, None, None);
        (self.footing, self.lines) = (Footing::default(), LineMemory::default());
        (self.has_entered_display, self.is_lost) = (false, false);
    }

    /// The machine is another, or has been rewound.
    pub(crate) fn forget_past(&mut self) {
        self.forget_place();
        (self.last_stop, self.crash, self.is_audited) = (None, None, false);
    }

    pub(crate) fn give_up_step(&mut self) {
        self.goal = None;
    }

    pub(crate) fn leave_stop(&mut self) {
        self.stop = None;
    }
}

/// The line that begins at just this instant, if one does.
fn line_beginning(past: &Past) -> Option<u16> {
    const LONGER_THAN_A_STEP: u64 = 256;
    let mut replay = past.replay_from(past.now.saturating_sub(LONGER_THAN_A_STEP));
    let mut line = None;
    while let Some(sight) = replay.next(past.now, Pace::Events) {
        if let (Sight::Event(Event::Line(number)), true) = (sight, replay.now() == past.now) {
            line = Some(number);
        }
    }
    line
}
