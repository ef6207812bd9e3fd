//! Many instructions in a row, for as long as they need nothing but plain memory.
//!
//! Each opcode has a small function, its link, that ends by calling the next instruction's, which
//! an optimiser turns into a jump. So the host predicts each successor apart, and PC and the time
//! stay in its registers. One loop round one `match` is slower, both to run and to compile.
//!
//! A link tries its instruction on a copy of the CPU. If that needed anything more, such as a port,
//! the copy is dropped and the chain stops, to leave the instruction to [`Cpu::step`].

mod attempt;
mod decoded;
mod links;

pub use self::decoded::Decoded;
use crate::{Cpu, Phase};

/// Memory in which a cycle does nothing but move its byte. `N` is 1 or 2.
pub trait PlainMemory {
    /// The instruction at an address if it cannot change, or else [`Decoded::UNKNOWN`].
    fn decoded(&self, address: u16) -> Decoded;

    /// The bytes at an address whose instruction is unknown, or none to stop before it.
    fn admit(&mut self, address: u16) -> Option<[u8; 4]>;

    /// The data at an address, or none if it is not plain.
    fn read<const N: usize>(&self, address: u16) -> Option<[u8; N]>;

    /// Writes all the bytes or, if that is not plain, none. Returns whether it did.
    fn write<const N: usize>(&mut self, address: u16, bytes: [u8; N]) -> bool;
}

/// How a [`Cpu::run`] went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// How long it took. Less than was allowed means that it stopped before an instruction.
    pub tstates: u16,
    /// If time ran out, bit n tells whether the last instruction sampled WAIT n T-states before
    /// its end. No cycle has been stretched.
    pub wait_samples: u32,
}

/// The T-states that are left, negated, in the high half, and the fetches that R lacks in the low.
/// One addition counts both, and its sign tells whether to go on.
#[derive(Clone, Copy)]
struct Clock(i32);

impl Clock {
    #[inline(always)]
    fn after(self, tstates: u8, fetches: u8) -> Self {
        Self(
            self.0
                .wrapping_add(i32::from(tstates) << 16 | i32::from(fetches)),
        )
    }

    #[inline(always)]
    fn fetches(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    fn without_fetches(self) -> Self {
        Self(self.0 & !0xFFFF)
    }

    #[inline(always)]
    fn has_time_left(self) -> bool {
        self.0 < 0
    }
}

impl Cpu {
    /// The longest that a [run](Cpu::run) can be allowed. An unoptimised build uses stack for each
    /// of its instructions.
    pub const LONGEST_RUN: u16 = 768;

    /// Does what [steps](Cpu::step) would, up to the first that ends at or after `tstates`. It
    /// stops sooner before any step that uses a port or memory that is not plain, or that
    /// halts, enables interrupts or has two prefixes. It takes none unless [`Phase::Ready`].
    #[inline(always)]
    pub fn run(&mut self, memory: &mut impl PlainMemory, tstates: u16) -> Run {
        let allowed = tstates.min(Self::LONGEST_RUN);
        let clock = Clock(-i32::from(allowed) << 16);
        let (clock, wait_samples) = match self.phase == Phase::Ready && clock.has_time_left() {
            true => links::follow(self, memory, self.pc, clock),
            false => (clock, 0),
        };
        self.count_fetches(clock.fetches());
        Run {
            tstates: allowed.wrapping_add((clock.0 >> 16) as u16),
            wait_samples,
        }
    }
}
