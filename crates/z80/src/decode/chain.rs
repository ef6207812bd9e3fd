//! Many instructions in a row.
//!
//! Each opcode has a small function that ends by calling the next opcode's, which an optimiser
//! turns into a jump. So the host predicts each successor apart, and the bus, PC and R stay in its
//! registers. One loop round one `match` is slower, both to run and to compile.

use super::Prefix;
use crate::operands::Hl;
use crate::{Bus, Cpu, Phase};

/// A bus on which the CPU can [run](Cpu::run). It is quickest as a value of two words.
pub trait ChainBus: Bus + Sized {
    /// Whether to go on to `pc`, after the instruction at `address`. It must be false once
    /// [`Bus::needs_attention`] has been called. An unoptimised build uses stack for each
    /// instruction, so it should be false within a few hundred.
    fn goes_on(&mut self, address: u16, pc: u16) -> bool;
}

/// The CPU, the bus, the address of the instruction whose opcode has been fetched, and R's counter.
type Link<B> = fn(&mut Cpu, B, u16, u32) -> B;

macro_rules! links {
    ($function:ident $($opcode:literal)*) => { [$($function::<B, $opcode> as Link<B>),*] };
}

struct Tables<B>(B);

impl<B: ChainBus> Tables<B> {
    const MAIN: [Link<B>; 256] = with_every_opcode!(links link);
    const BITS: [Link<B>; 256] = with_every_opcode!(links bits_link);
}

impl Cpu {
    /// Takes at least one [step](Cpu::step), and more for as long as the bus goes on. A CPU that is
    /// not [`Phase::Ready`] takes none.
    #[inline(always)]
    pub fn run<B: ChainBus>(&mut self, bus: B) -> B {
        if self.phase != Phase::Ready {
            return bus;
        }
        next_link(self, bus)
    }
}

#[inline(always)]
fn next_link<B: ChainBus>(cpu: &mut Cpu, bus: B) -> B {
    follow(const { &Tables::<B>::MAIN }, cpu, bus, cpu.pc)
}

/// Fetches the opcode at PC, and leaves PC and R for its link to count.
#[inline(always)]
fn follow<B: Bus>(links: &[Link<B>; 256], cpu: &mut Cpu, mut bus: B, instruction: u16) -> B {
    let opcode = bus.fetch(cpu.pc, u16::from_le_bytes([cpu.r(), cpu.i]));
    links[usize::from(opcode)](cpu, bus, instruction, cpu.r_counter)
}

fn link<B: ChainBus, const OPCODE: u8>(
    cpu: &mut Cpu,
    mut bus: B,
    address: u16,
    r_counter: u32,
) -> B {
    (cpu.pc, cpu.r_counter) = (address.wrapping_add(1), r_counter);
    cpu.refresh();
    let q = core::mem::take(&mut cpu.last).q;
    if const { OPCODE == 0xCB } {
        return follow(const { &Tables::<B>::BITS }, cpu, bus, address);
    }
    if let Some(prefix) = cpu.main_operation::<OPCODE>(&mut bus, Hl, q) {
        bus = finish_prefixed(cpu, bus, prefix);
    }
    go_on(cpu, bus, address)
}

fn bits_link<B: ChainBus, const OPCODE: u8>(
    cpu: &mut Cpu,
    mut bus: B,
    address: u16,
    r_counter: u32,
) -> B {
    (cpu.pc, cpu.r_counter) = (address.wrapping_add(2), r_counter);
    cpu.refresh();
    cpu.bit_operation::<OPCODE>(&mut bus);
    go_on(cpu, bus, address)
}

#[inline(always)]
fn go_on<B: ChainBus>(cpu: &mut Cpu, mut bus: B, address: u16) -> B {
    if bus.goes_on(address, cpu.pc) {
        return next_link(cpu, bus);
    }
    bus
}

/// It holds whole tables of opcodes, and so returns before the chain goes on.
#[inline(never)]
fn finish_prefixed<B: Bus>(cpu: &mut Cpu, mut bus: B, prefix: Prefix) -> B {
    cpu.follow_prefix(&mut bus, prefix);
    bus
}
