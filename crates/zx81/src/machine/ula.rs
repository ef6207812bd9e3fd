//! The ULA's timing: the line counter, the two syncs, the row counter, NMI and WAIT.
//!
//! It does not tick. It knows when its next edge is due, and catches up when it is asked.

use super::television::Television;

pub(crate) const LINE: u64 = 207;
const HSYNC_START: u64 = 16;
pub(super) const HSYNC_LENGTH: u64 = 16;
/// From the start of an interrupt response to the restart of the line counter.
const RESTART_DELAY: u64 = 4;
/// An NMI is taken after an instruction if its edge came this long before the instruction's end.
const NMI_SETUP: u64 = 2;
const NEVER: u64 = u64::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ula {
    /// When HSYNC next starts or ends.
    pub(super) next_edge: u64,
    pub(super) in_hsync: bool,
    pub(super) in_vsync: bool,
    pub(super) nmi_enabled: bool,
    /// From when a waiting NMI can be taken.
    pub(super) nmi_due: u64,
    /// Which of a character's eight lines is being drawn.
    pub(super) row: u8,
    pub(super) television: Television,
}

impl Ula {
    pub(super) fn new() -> Self {
        Self {
            next_edge: HSYNC_START,
            in_hsync: false,
            in_vsync: false,
            nmi_enabled: false,
            nmi_due: NEVER,
            row: 0,
            television: Television::new(),
        }
    }

    #[inline(always)]
    pub(super) fn catch_up(&mut self, now: u64) {
        if self.next_edge > now {
            return;
        }
        // Most often, one whole pulse has gone by.
        let start = self.next_edge;
        if !self.in_hsync && (HSYNC_LENGTH..LINE).contains(&(now - start)) {
            self.start_hsync(start);
            self.end_hsync(start + HSYNC_LENGTH);
            self.next_edge += LINE;
        } else {
            self.pass_edges(now);
        }
    }

    fn pass_edges(&mut self, now: u64) {
        if self.in_vsync && !self.nmi_enabled {
            // Whole lines under VSYNC change nothing.
            self.next_edge += (now - self.next_edge) / LINE * LINE;
        }
        while self.next_edge <= now {
            let edge = self.next_edge;
            if self.in_hsync {
                self.end_hsync(edge);
                self.next_edge += LINE - HSYNC_LENGTH;
            } else {
                self.start_hsync(edge);
                self.next_edge += HSYNC_LENGTH;
            }
        }
    }

    #[inline(always)]
    fn start_hsync(&mut self, time: u64) {
        self.in_hsync = true;
        if !self.in_vsync {
            self.row = (self.row + 1) % 8;
            self.television.sync_starts(time);
        }
        if self.nmi_enabled {
            self.raise_nmi(time);
        }
    }

    #[inline(always)]
    fn end_hsync(&mut self, time: u64) {
        self.in_hsync = false;
        if !self.in_vsync {
            self.television.sync_ends(time);
        }
    }

    fn raise_nmi(&mut self, time: u64) {
        self.nmi_due = self.nmi_due.min(time + NMI_SETUP);
    }

    /// Whether the CPU takes an NMI at the end of an instruction.
    #[inline(always)]
    pub(super) fn take_nmi(&mut self, now: u64) -> bool {
        let is_due = self.nmi_due <= now;
        if is_due {
            self.nmi_due = NEVER;
        }
        is_due
    }

    /// Whether an NMI or WAIT can arise, short of a write to a port.
    #[inline(always)]
    pub(super) fn may_raise_nmi(&self) -> bool {
        self.nmi_enabled || self.nmi_due != NEVER
    }

    /// When the present or the next spell of WAIT starts. Needs `catch_up` first.
    #[inline(always)]
    pub(super) fn next_wait(&self) -> u64 {
        match (self.nmi_enabled, self.in_hsync) {
            (false, _) => NEVER - 2 * HSYNC_LENGTH,
            (true, false) => self.next_edge,
            (true, true) => self.next_edge - HSYNC_LENGTH,
        }
    }

    /// From when the CPU would take an NMI. Needs `catch_up` first.
    #[inline(always)]
    pub(super) fn next_nmi(&self) -> u64 {
        let next_hsync = self.next_edge
            + if self.in_hsync {
                LINE - HSYNC_LENGTH
            } else {
                0
            };
        self.nmi_due.min(if self.nmi_enabled {
            next_hsync + NMI_SETUP
        } else {
            NEVER
        })
    }

    /// How long WAIT holds a cycle that samples it at `time`. It lasts as long as the NMI does,
    /// which is what lines the CPU up with the picture.
    #[inline]
    pub(super) fn wait(&mut self, time: u64) -> u64 {
        self.catch_up(time);
        if self.nmi_enabled & self.in_hsync {
            self.next_edge - time
        } else {
            0
        }
    }

    /// An interrupt response restarts the line counter, which cuts short any HSYNC.
    #[inline(always)]
    pub(super) fn restart_line(&mut self, response_start: u64) {
        let restart = response_start + RESTART_DELAY;
        self.catch_up(restart - 1);
        if self.in_hsync {
            self.end_hsync(restart);
        }
        self.next_edge = restart + HSYNC_START;
    }

    pub(super) fn set_vsync(&mut self, time: u64, on: bool) {
        self.catch_up(time);
        if on != self.in_vsync && !self.in_hsync {
            if on {
                self.television.sync_starts(time)
            } else {
                self.television.sync_ends(time)
            }
        }
        self.in_vsync = on;
        if on {
            self.row = 0;
        }
    }

    pub(super) fn enable_nmi(&mut self, time: u64, on: bool) {
        self.catch_up(time);
        if on && !self.nmi_enabled && self.in_hsync {
            self.raise_nmi(time);
        }
        self.nmi_enabled = on;
    }
}
