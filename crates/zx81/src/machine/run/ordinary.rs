//! The shortcut through ordinary code: many steps, with two checks after each.

use zx81_z80::{Cpu, Phase};

use super::super::Machine;
use super::super::board::Board;
use super::super::memory::{Memory, SPACE_START};
use super::bus::{Care, Margin, Pins, Quiet};
use super::code_map::Code;
use super::margin::MarginHandler;

/// How far to go.
struct Stretch<'a> {
    codes: &'a [Code; 0x1_0000],
    code: Code,
    deadline: u64,
    margin_handler: Option<MarginHandler>,
}

impl Machine {
    /// Steps for as long as nothing can happen but the NMIs of a margin. Returns the address of the
    /// last instruction.
    #[inline(always)]
    pub(super) fn run_ordinary_code(&mut self, code: Code, deadline: u64) -> u16 {
        let stretch = Stretch {
            codes: self.code_map.codes(),
            code,
            deadline,
            margin_handler: self
                .margin_handler
                .filter(|_| !self.overlay.awaits_a_return()),
        };
        let run = match self.board.ula.may_raise_nmi() {
            true => run_with::<Margin>,
            false => run_with::<Quiet>,
        };
        let (now, last_instruction) = run(
            &mut self.cpu,
            &mut self.memory,
            &mut self.board,
            self.now,
            &stretch,
        );
        self.now = now;
        last_instruction
    }
}

/// The parts come apart so that the compiler knows that a write to memory cannot change the CPU.
#[inline(never)]
fn run_with<C: Care>(
    cpu: &mut Cpu,
    memory: &mut Memory,
    board: &mut Board,
    now: u64,
    stretch: &Stretch,
) -> (u64, u16) {
    let mut pins = Pins::<C>::new(now, memory, board);
    pins.code_start = if stretch.code == Code::Rom {
        0
    } else {
        SPACE_START
    };
    pins.look_ahead(stretch.deadline);
    if cpu.iff1 || cpu.phase != Phase::Ready {
        pins.limit = 0;
    }
    loop {
        let address = cpu.pc;
        cpu.step(&mut pins);
        if stretch.codes[usize::from(cpu.pc)] != stretch.code {
            return (pins.now, address);
        }
        if pins.now >= pins.limit {
            let handler = stretch
                .margin_handler
                .filter(|_| C::HAS_WAIT && pins.limit != 0);
            if !handler.is_some_and(|handler| handler.stand_in(cpu, &mut pins, stretch.deadline)) {
                return (pins.now, address);
            }
            pins.look_ahead(stretch.deadline);
        }
    }
}
