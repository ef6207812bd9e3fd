//! Shortcuts through the picture: a HALT, a line's characters, and a row's middle lines, each at
//! once.

use zx81_z80::{Cpu, Phase};

use super::Machine;
use super::bus::{EXECUTES, is_display_address};
use super::memory::fetched_address;
use super::ula::LINE;

const FETCH: u64 = 4;
const HALT: u8 = 0x76;
/// More characters than a line has room for.
const LONGEST_ROW: usize = 64;

/// Characters that were fetched one after another.
#[derive(Clone, Copy)]
struct Row {
    start: u64,
    address: u16,
    refresh: u16,
    count: usize,
}

/// What has been seen of the latest picture line.
#[derive(Default)]
pub(super) struct Scan {
    /// The time of the interrupt that began it, and the CPU then.
    interrupted: Option<(u64, Cpu)>,
    row: Option<Row>,
}

impl Machine {
    /// How many fetches of 4 T-states can pass up to `time`, or the maskable interrupt.
    #[inline(always)]
    fn fetches_until(&self, time: u64) -> u64 {
        let until_time = time.saturating_sub(self.now).div_ceil(FETCH).max(1);
        match self.cpu.r() & 0x7F {
            _ if !self.cpu.iff1 => until_time,
            0..0x40 => 1,
            r => until_time.min(0x81 - u64::from(r)),
        }
    }

    #[inline(always)]
    pub(super) fn idle_while_halted(&mut self, deadline: u64) {
        let count = self
            .fetches_until(deadline.min(self.board.ula.next_nmi()))
            .min(0xFFFF);
        self.cpu.skip_idle_steps(count as u16);
        self.now += count * FETCH;
    }

    /// Shows the characters up to the next opcode or sync edge, and goes on through a HALT after
    /// them. Returns whether it took any step.
    #[inline(always)]
    pub(super) fn show_row(&mut self, deadline: u64, scan: &mut Scan) -> bool {
        let Self { cpu, board, .. } = &*self;
        if cpu.phase != Phase::Ready
            || !is_display_address(cpu.pc, board.hardware.m1not)
            || board.ula.may_raise_nmi()
        {
            return false;
        }
        let fetches = self.fetches_until(deadline).min(0xFFFF);
        let before_edge = (board.ula.next_edge - self.now - 1) / FETCH;
        let left_in_quarter = 0x4000 - usize::from(cpu.pc & 0x3FFF);
        let most = (fetches.min(before_edge) as usize)
            .min(left_in_quarter)
            .min(LONGEST_ROW);
        let codes = &self.bytes[fetched_address(cpu.pc)..][..most];
        let row = Row {
            start: self.now,
            address: cpu.pc,
            refresh: u16::from_be_bytes([cpu.i, cpu.r()]),
            count: count_characters(codes),
        };
        let halts = codes.get(row.count) == Some(&HALT);
        self.draw_row(row);
        let running = row.count as u16 + u16::from(halts);
        self.cpu.skip_idle_steps(running);
        if halts {
            self.cpu.phase = Phase::Halted;
            self.cpu.skip_idle_steps(fetches as u16 - running);
        }
        self.now += FETCH * if halts { fetches } else { running.into() };
        scan.row = halts.then_some(row);
        running > 0
    }

    #[inline(always)]
    fn draw_row(&mut self, row: Row) {
        if row.count == 0 {
            return;
        }
        self.board.pattern_page = Some((row.refresh >> 8) as u8);
        if self.board.ula.television.draws {
            let mut patterns = [0; LONGEST_ROW];
            let codes = &self.bytes[fetched_address(row.address)..][..row.count];
            self.board
                .look_up_patterns(&self.bytes, row.refresh, codes, &mut patterns);
            self.board
                .ula
                .television
                .draw(row.start + FETCH, &patterns[..row.count]);
        }
    }

    /// Call it just before a maskable interrupt. The handler of a known ROM shows the row at HL
    /// again for as long as C lasts. Once a line has changed nothing but C and the flags, the
    /// next ones will do the same, and the last sets the flags afresh.
    #[inline(always)]
    pub(super) fn repeat_row(&mut self, deadline: u64, scan: &mut Scan) {
        let last_line = scan.interrupted.take().zip(scan.row.take());
        let lines_left = self.cpu.bc() & 0xFF;
        if let Some(((began, mut then), mut row)) = last_line
            && lines_left > 1
            && self.now + LINE * u64::from(lines_left) < deadline
        {
            then.set_bc(then.bc().wrapping_sub(1));
            then.f = self.cpu.f;
            let is_steady =
                then == self.cpu && self.now == began + LINE && row.address == self.cpu.hl();
            if is_steady
                && self.cpu.interrupt_mode == 1
                && self.rom.is_known()
                && !self.board.ula.may_raise_nmi()
            {
                for _ in 1..lines_left {
                    self.cpu.set_bc(self.cpu.bc() - 1);
                    self.board.ula.restart_line(self.now);
                    (self.now, row.start) = (self.now + LINE, row.start + LINE);
                    self.board.ula.catch_up(row.start);
                    self.draw_row(row);
                }
            }
        }
        scan.interrupted = Some((self.now, self.cpu.clone()));
    }
}

/// How many codes come before the first that executes. Looks at eight at a time.
#[inline(always)]
fn count_characters(codes: &[u8]) -> usize {
    let any_executes = u64::from_ne_bytes([EXECUTES; 8]);
    let whole = codes
        .as_chunks()
        .0
        .iter()
        .take_while(|&&eight| u64::from_ne_bytes(eight) & any_executes == 0);
    let count = whole.count() * 8;
    count
        + codes[count..]
            .iter()
            .take_while(|&&code| code & EXECUTES == 0)
            .count()
}
