//! Jumps, calls and returns.

use crate::{Bus, Cpu};

impl Cpu {
    #[inline(always)]
    pub(crate) fn go_to(&mut self, target: u16) {
        self.pc = target;
        self.memptr = target;
    }

    #[inline(always)]
    pub(crate) fn jump_relative(&mut self, bus: &mut impl Bus, taken: bool) {
        let displacement = self.next_byte(bus) as i8;
        if taken {
            self.extend_operand(bus, 5);
            self.go_to(self.pc.wrapping_add_signed(displacement.into()));
        }
    }

    #[inline(always)]
    pub(crate) fn jump(&mut self, bus: &mut impl Bus, taken: bool) {
        self.memptr = self.next_word(bus);
        if taken {
            self.pc = self.memptr;
        }
    }

    #[inline(always)]
    pub(crate) fn call(&mut self, bus: &mut impl Bus, taken: bool) {
        let target = self.next_word(bus);
        self.memptr = target;
        if taken {
            self.extend_operand(bus, 1);
            self.push(bus, self.pc);
            self.pc = target;
        }
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, bus: &mut impl Bus, target: u16) {
        self.extend_fetch(bus, 1);
        self.push(bus, self.pc);
        self.go_to(target);
    }

    #[inline(always)]
    pub(crate) fn return_to_caller(&mut self, bus: &mut impl Bus) {
        let target = self.pop(bus);
        self.go_to(target);
    }
}
