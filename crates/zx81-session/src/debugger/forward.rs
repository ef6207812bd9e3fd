//! Running under watch, as far as a breakpoint or the end of a step.

use zx81::{Activity, Driver, Event, Machine};
use zx81_z80::{Flow, Phase};

use super::disassembly::instruction_at;
use super::footing::resumes_at;
use super::{Debugger, Stop, Trigger};

/// A routine that reads data from after its call returns up to this far beyond it.
const LONGEST_INLINE_DATA: u16 = 255;

/// Where a run is to end, if no breakpoint comes first.
#[derive(Clone, Debug)]
pub(crate) enum Goal {
    /// At the next instruction that is shown, with this to say.
    Instruction(Stop),
    /// At or a little after this address, with the stack no deeper than this.
    After {
        address: u16,
        reach: u16,
        sp: u16,
    },
    /// After a return from the highest that the stack has been.
    Return {
        sp: u16,
    },
    Address(u16),
    Line,
}

impl Goal {
    /// Past the next instruction, and all that it calls or repeats.
    pub(crate) fn over(machine: &Machine) -> Self {
        let cpu = machine.cpu();
        let instruction = instruction_at(machine, cpu.pc);
        let reach = match instruction.flow() {
            Flow::Call if cpu.phase == Phase::Ready => LONGEST_INLINE_DATA,
            Flow::Repeat if cpu.phase == Phase::Ready => 0,
            _ => return Self::Instruction(Stop::default()),
        };
        let (address, sp) = (instruction.end(), cpu.sp);
        Self::After { address, reach, sp }
    }
}

/// Whether the stack at `sp` is no deeper than at `mark`, even where it wraps.
fn is_no_deeper(sp: u16, mark: u16) -> bool {
    sp.wrapping_sub(mark) as i16 >= 0
}

impl Debugger {
    pub(super) fn watches_instructions(&self) -> bool {
        self.breakpoints
            .iter()
            .any(|breakpoint| !breakpoint.trigger().is_basic())
    }

    /// Whether the machine must go an instruction at a time. Otherwise it runs at its full speed.
    pub(crate) fn needs_steps(&self) -> bool {
        self.watches_instructions() || !matches!(self.goal, None | Some(Goal::Line))
    }

    fn needs_lines(&self) -> bool {
        let mut triggers = self
            .breakpoints
            .iter()
            .map(|breakpoint| breakpoint.trigger());
        self.profile.is_some() || self.goal.is_some() || triggers.any(Trigger::is_basic)
    }

    /// In place of [`Driver::run_until`]. It returns none early where it has arrived at a stop.
    pub(crate) fn run_until(&mut self, driver: &mut Driver, time: u64) -> Option<Event> {
        if self.needs_lines() {
            driver.set_line_tracing(true);
        }
        self.is_lost &= driver.activity() == Activity::Running;
        let from = driver.machine().now();
        let mut event;
        if self.arrival.is_none() && !self.needs_steps() {
            event = driver.run_until(time);
        } else {
            event = driver.run_until(from);
            while event.is_none() && self.arrival.is_none() && driver.machine().now() < time {
                event = driver.step();
                self.see_step(driver);
            }
        }
        if let Some(profile) = &mut self.profile {
            profile.count(from, driver.machine().now(), event.as_ref());
        }
        if let Some(event) = &event {
            self.see_event(driver, event);
        }
        event
    }

    fn see_step(&mut self, driver: &Driver) {
        let machine = driver.machine();
        self.footing.follow(machine);
        self.has_entered_display &= self.footing.is_in_display();
        let has_hit =
            matches!(&self.goal, Some(Goal::Instruction(stop)) if stop.breakpoint.is_some());
        if !has_hit && let Some(hit) = self.hit_by_step(driver, &self.footing) {
            if hit.began_at == self.footing.now {
                return self.arrive(hit.into());
            }
            self.goal = Some(Goal::Instruction(hit.into()));
        }
        let hides_display = self.hides_display();
        let is_shown = self.footing.is_shown(machine, hides_display);
        let cpu = machine.cpu();
        match self.goal {
            Some(Goal::Instruction(ref stop)) if is_shown => self.arrive(stop.clone()),
            Some(Goal::After { address, reach, sp }) => {
                let is_back = cpu.pc.wrapping_sub(address) <= reach && is_no_deeper(cpu.sp, sp);
                if is_back && cpu.phase == Phase::Ready {
                    self.arrive(Stop::default());
                }
            }
            Some(Goal::Return { sp }) if !(hides_display && self.footing.was_in_display) => {
                self.goal = Some(after_step_towards_return(machine, sp));
                if is_shown && matches!(self.goal, Some(Goal::Instruction(_))) {
                    self.arrive(Stop::default());
                }
            }
            Some(Goal::Address(address)) if cpu.pc == address && cpu.phase == Phase::Ready => {
                self.arrive(Stop::default());
            }
            _ => {}
        }
    }

    fn see_event(&mut self, driver: &Driver, event: &Event) {
        let mut memory = std::mem::take(&mut self.lines);
        let hit = self.hit_by_event(driver, event, &mut memory);
        self.lines = memory;
        match (hit, event, &self.goal) {
            (Some(hit), ..) => self.arrive(hit.into()),
            (None, Event::Line(_), Some(Goal::Line)) => self.arrive(Stop::default()),
            // The routine has ended in a report, so it will never return.
            (None, Event::Stopped(_), Some(Goal::After { .. } | Goal::Return { .. })) => {
                self.goal = None
            }
            _ => {}
        }
    }

    pub(crate) fn arrive(&mut self, stop: Stop) {
        self.goal = None;
        self.arrival.get_or_insert(stop);
    }

    /// Stops where the machine is, or else as soon as the display gives it back.
    pub(crate) fn come_to_rest(&mut self) {
        if self.hides_display() && self.footing.is_in_display() {
            self.goal = Some(Goal::Instruction(Stop::default()));
        } else {
            self.arrive(Stop::default());
        }
    }

    /// Whether it has followed every instruction up to the present.
    pub(crate) fn has_footing(&self, machine: &Machine) -> bool {
        self.footing.now == machine.now()
    }
}

fn after_step_towards_return(machine: &Machine, highest: u16) -> Goal {
    let sp = resumes_at(machine).map_or(machine.cpu().sp, |(_, sp)| sp);
    if sp == highest || !is_no_deeper(sp, highest) {
        Goal::Return { sp: highest }
    } else if instruction_at(machine, machine.last_step().address).flow() == Flow::Return {
        Goal::Instruction(Stop::default())
    } else {
        Goal::Return { sp }
    }
}
