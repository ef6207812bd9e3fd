//! The shortcut through ordinary code: chains of instructions, which cannot reach the ULA.
//!
//! So the ULA is told of the time only at the end. WAIT is added afterwards too. An instruction
//! that meets it must end after the NMI is due, and so is the last of its chain.

use zx81_z80::{Cpu, Decoded, PlainMemory, Run};

use super::super::Machine;
use super::super::memory::{PlainRam, SPACE_START, Store};
use super::super::ula::{HSYNC_LENGTH, LINE, NMI_SETUP};
use super::code_map::Code;

/// Memory, as one kind of ordinary code may use it.
struct OrdinaryMemory<'a> {
    store: &'a mut Store,
    decoded: &'a [Decoded; 0x1_0000],
    codes: &'a [Code; 0x1_0000],
    code: Code,
    /// The latest instruction that was not known ahead, which is any in RAM.
    last_admitted: u16,
    /// Up to here, no stored byte is a stale echo.
    fresh_end: usize,
    plain_ram: PlainRam,
}

impl OrdinaryMemory<'_> {
    #[inline(always)]
    fn is_same_code(&self, address: u16) -> bool {
        self.codes[usize::from(address)] == self.code
    }
}

impl PlainMemory for OrdinaryMemory<'_> {
    #[inline(always)]
    fn decoded(&self, address: u16) -> Decoded {
        self.decoded[usize::from(address)]
    }

    #[inline(always)]
    fn admit(&mut self, address: u16) -> Option<[u8; 4]> {
        if !self.is_same_code(address) {
            return None;
        }
        self.last_admitted = address;
        self.store[SPACE_START + usize::from(address)..]
            .first_chunk()
            .copied()
    }

    #[inline(always)]
    fn read<const N: usize>(&self, address: u16) -> Option<[u8; N]> {
        let bytes = self.store[SPACE_START + usize::from(address)..].first_chunk();
        bytes
            .copied()
            .filter(|_| usize::from(address) + N <= self.fresh_end)
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, address: u16, bytes: [u8; N]) -> bool {
        self.plain_ram.write(self.store, address, bytes)
    }
}

impl Machine {
    /// Steps for as long as nothing can happen but the NMIs of a margin, and at least once.
    /// Returns the address of the last instruction, if that is in RAM. The CPU must be ready.
    #[inline(never)]
    pub(super) fn run_ordinary_code(&mut self, code: Code, deadline: u64) -> u16 {
        if !self.cpu.iff1
            && let Some(hsync) = self.board.ula.next_wait_after(self.now)
            && let Some(last_instruction) = self.run_chains(code, hsync, deadline)
        {
            return last_instruction;
        }
        let address = self.cpu.pc;
        self.step_exactly();
        address
    }

    /// Returns none where it stopped before an instruction that needs the exact bus.
    #[inline(always)]
    fn run_chains(&mut self, code: Code, mut hsync: u64, deadline: u64) -> Option<u16> {
        // In these cases the plain path looks at where the handler returns to.
        let is_followed = code == Code::OtherRam || self.overlay.awaits_a_return();
        let handler = self.margin_handler.filter(|_| !is_followed);
        let mut memory = OrdinaryMemory {
            decoded: self.code_map.decoded(code),
            codes: self.code_map.codes(),
            code,
            last_admitted: self.cpu.pc,
            fresh_end: self.memory.fresh_end(),
            plain_ram: self.memory.plain_ram(),
            store: &mut self.memory.store,
        };
        let (cpu, mut now) = (&mut self.cpu, self.now);
        let mut last_return = None;
        let is_stuck = loop {
            let limit = deadline.min(hsync + NMI_SETUP).max(now + 1);
            let allowed = (limit - now).min(Cpu::LONGEST_RUN.into()) as u16;
            let run = cpu.run(&mut memory, allowed);
            now += u64::from(run.tstates);
            now += wait_of(run, now, hsync);
            if !memory.is_same_code(cpu.pc) || now >= deadline {
                break run.tstates == 0;
            }
            if run.tstates < allowed {
                break true;
            }
            if now < hsync + NMI_SETUP {
                continue;
            }
            let Some(handler) = handler else { break false };
            let end = handler.end(now, hsync);
            let push = |address, bytes| memory.write(address, bytes);
            if end >= deadline.min(hsync + LINE) || !handler.stand_in(cpu, push) {
                break false;
            }
            (now, last_return, hsync) = (end, Some(end), hsync + LINE);
        };
        self.now = now;
        if let Some(time) = last_return {
            self.board.ula.pass_answered_nmis(time);
        }
        (!is_stuck).then_some(memory.last_admitted)
    }
}

/// How long the last instruction of a run that ended at `end` is held by the WAIT from `hsync`.
#[inline(always)]
fn wait_of(run: Run, end: u64, hsync: u64) -> u64 {
    // Shifted, bit n is a sample that WAIT would hold for n + 1 T-states. The highest came first.
    let shift = (hsync + HSYNC_LENGTH + 31).saturating_sub(end).min(63);
    let samples = (u64::from(run.wait_samples) << shift >> 32) as u16;
    u64::from(u16::BITS - samples.leading_zeros())
}
