//! The links: one for each opcode after each prefix, and one for each common pair.

use core::hint::cold_path;
use core::ops::ControlFlow::{self, Break, Continue};

use super::attempt::Attempt;
use super::decoded::{BITS, Decoded, EXTENDED, FOLLOWERS, IX, IY, LEADERS, MAIN, PAIRS, TABLES};
use super::{Clock, PlainMemory};
use crate::decode::with_every_opcode;
use crate::operands::{Hl, Index};
use crate::{Bus, Cpu};

const EX_SP_HL: u8 = 0xE3;
const LD_R_A: u8 = 0x4F;
const LD_A_R: u8 = 0x5F;

/// The clock, and the last instruction's samples of WAIT.
type End = (Clock, u32);
/// It takes PC and the operands too. Until the chain stops, the CPU's own PC and R are stale.
type Link<M> = fn(&mut Cpu, &mut M, u16, Clock, u16) -> End;

macro_rules! links {
    ($table:ident $($opcode:literal)*) => { [$(link::<M, $table, $opcode> as Link<M>),*] };
}

macro_rules! pairs {
    ($first:literal $($place:literal)*) => {
        [$(pair::<
            M,
            { LEADERS[($first + $place) / FOLLOWERS.len()] },
            { FOLLOWERS[$place % FOLLOWERS.len()] },
        > as Link<M>),*]
    };
}

struct Links<M>(M);

impl<M: PlainMemory> Links<M> {
    const ALL: [[Link<M>; 256]; TABLES] = {
        let mut tables = [[decode as Link<M>; 256]; TABLES];
        tables[MAIN as usize] = with_every_opcode!(links MAIN);
        tables[BITS as usize] = with_every_opcode!(links BITS);
        tables[EXTENDED as usize] = with_every_opcode!(links EXTENDED);
        tables[IX as usize] = with_every_opcode!(links IX);
        tables[IY as usize] = with_every_opcode!(links IY);
        tables[PAIRS as usize] = with_every_opcode!(pairs 0);
        tables[PAIRS as usize + 1] = with_every_opcode!(pairs 256);
        tables
    };
}

#[inline(always)]
pub(super) fn follow<M: PlainMemory>(cpu: &mut Cpu, memory: &mut M, pc: u16, clock: Clock) -> End {
    jump_to(memory.decoded(pc), cpu, memory, pc, clock)
}

#[inline(always)]
fn jump_to<M: PlainMemory>(
    to: Decoded,
    cpu: &mut Cpu,
    memory: &mut M,
    pc: u16,
    clock: Clock,
) -> End {
    let links = const { Links::<M>::ALL.as_flattened() };
    links[usize::from(to.link) % links.len()](cpu, memory, pc, clock, to.operands)
}

#[inline(always)]
fn stop(cpu: &mut Cpu, pc: u16, clock: Clock, wait_samples: u32) -> End {
    cold_path();
    cpu.pc = pc;
    (clock, wait_samples)
}

fn decode<M: PlainMemory>(cpu: &mut Cpu, memory: &mut M, pc: u16, clock: Clock, _: u16) -> End {
    match memory.admit(pc) {
        Some(bytes) => jump_to(Decoded::of(bytes), cpu, memory, pc, clock),
        None => stop(cpu, pc, clock, 0),
    }
}

/// Inlined in a pair, it would copy every register.
#[inline(never)]
fn link<M: PlainMemory, const TABLE: u8, const OPCODE: u8>(
    cpu: &mut Cpu,
    memory: &mut M,
    pc: u16,
    clock: Clock,
    operands: u16,
) -> End {
    match attempt::<M, TABLE, OPCODE>(cpu, memory, pc, clock, operands) {
        Continue((pc, clock)) => follow(cpu, memory, pc, clock),
        Break(end) => end,
    }
}

fn pair<M: PlainMemory, const LEADER: u8, const FOLLOWER: u8>(
    cpu: &mut Cpu,
    memory: &mut M,
    pc: u16,
    clock: Clock,
    operands: u16,
) -> End {
    if const { LEADER == EX_SP_HL && FOLLOWER == EX_SP_HL }
        && let Some(clock) = exchange_twice(cpu, memory, clock)
    {
        return follow(cpu, memory, pc.wrapping_add(2), clock);
    }
    match attempt::<M, MAIN, LEADER>(cpu, memory, pc, clock, 0) {
        Continue((pc, clock)) => link::<M, MAIN, FOLLOWER>(cpu, memory, pc, clock, operands),
        Break(end) => end,
    }
}

/// EX (SP),HL twice is the usual way to waste time, and leaves HL and the stack as they were.
#[inline(always)]
fn exchange_twice(cpu: &mut Cpu, memory: &mut impl PlainMemory, clock: Clock) -> Option<Clock> {
    let clock = Some(clock.after(2 * 19, 2)).filter(|clock| clock.has_time_left())?;
    let top: [u8; 2] = memory.read(cpu.sp)?;
    memory.write(cpu.sp, top).then(|| {
        (cpu.memptr, cpu.last) = (cpu.hl(), Default::default());
        clock
    })
}

/// Runs one instruction if it can, and goes on with the new PC and clock if there is time.
#[inline(always)]
fn attempt<M: PlainMemory, const TABLE: u8, const OPCODE: u8>(
    cpu: &mut Cpu,
    memory: &mut M,
    pc: u16,
    clock: Clock,
    operands: u16,
) -> ControlFlow<End, (u16, Clock)> {
    if const { is_another_prefix(TABLE, OPCODE) } {
        return Break(stop(cpu, pc, clock, 0));
    }
    let uses_r = const { TABLE == EXTENDED && matches!(OPCODE, LD_R_A | LD_A_R) };
    let (mut after, mut bus) = (Cpu::default(), Attempt::new(memory, operands));
    after.copy_working_registers(cpu);
    after.pc = pc;
    if uses_r {
        after.set_r(cpu.r());
        after.count_fetches(clock.fetches());
    }
    after.known_step::<TABLE, OPCODE>(&mut bus);
    if !bus.commit() {
        return Break(stop(cpu, pc, clock, 0));
    }
    cpu.copy_working_registers(&after);
    let mut clock = clock.after(bus.tstates, bus.fetches);
    if uses_r {
        cpu.set_r(after.r());
        clock = clock.without_fetches();
    }
    if !clock.has_time_left() {
        return Break(stop(cpu, after.pc, clock, bus.wait_samples));
    }
    Continue((after.pc, clock))
}

const fn is_another_prefix(table: u8, opcode: u8) -> bool {
    match table {
        MAIN => matches!(opcode, 0xCB | 0xDD | 0xED | 0xFD),
        IX | IY => matches!(opcode, 0xDD | 0xED | 0xFD),
        _ => false,
    }
}

impl Cpu {
    #[inline(always)]
    fn known_step<const TABLE: u8, const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        let q = core::mem::take(&mut self.last).q;
        self.fetch_opcode(bus);
        if const { TABLE == MAIN } {
            self.main_operation::<OPCODE>(bus, Hl, q);
            return;
        }
        self.fetch_opcode(bus);
        if const { TABLE == BITS } {
            self.bit_operation::<OPCODE>(bus);
        } else if const { TABLE == EXTENDED } {
            self.extended_operation::<OPCODE>(bus);
        } else {
            self.main_operation::<OPCODE>(bus, if TABLE == IX { Index::Ix } else { Index::Iy }, 0);
        }
    }
}
