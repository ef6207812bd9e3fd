//! The shortcut through ordinary code: many steps, with two checks after each.

use super::super::Machine;
use super::bus::{Margin, Pins, Quiet, Wires};
use super::code_map::Code;

/// An unoptimised build uses stack for each instruction of a chain.
const LONGEST_CHAIN: u64 = 768;

impl Machine {
    /// Steps for as long as nothing can happen but the NMIs of a margin. Returns the address of the
    /// last instruction. The CPU must be ready.
    #[inline(never)]
    pub(super) fn run_ordinary_code(&mut self, code: Code, deadline: u64) -> u16 {
        let has_nmis = self.board.ula.may_raise_nmi();
        // In these cases the plain path looks at where the handler returns to.
        let is_followed = code == Code::OtherRam || self.overlay.awaits_a_return();
        let handler = self.margin_handler.filter(|_| !is_followed);
        let (cpu, mut now) = (&mut self.cpu, self.now);
        let mut wires = Wires::new(&mut self.memory, &mut self.board, &self.code_map, code);
        loop {
            wires.look_ahead(now, deadline.min(now + LONGEST_CHAIN));
            if cpu.iff1 {
                wires.limit = 0;
            }
            now = match has_nmis {
                true => cpu.run(Pins::<Margin>::new(now, &mut wires)).now,
                false => cpu.run(Pins::<Quiet>::new(now, &mut wires)).now,
            };
            let has_written = wires.make_late_writes();
            if wires.limit == 0 || now >= deadline || !wires.is_same_code(cpu.pc) {
                break;
            }
            if has_nmis && !(has_written && now < wires.board.ula.next_nmi()) {
                match handler.and_then(|handler| handler.stand_in(cpu, &mut wires, now, deadline)) {
                    Some(end) => now = end,
                    None => break,
                }
            }
        }
        self.now = now;
        wires.last_instruction
    }
}
