//! The ZX Printer: a stylus that crosses the paper while the motor runs, and an encoder disc.

const FAST_DOT: u64 = 400;
const SLOW_DOT: u64 = 2 * FAST_DOT;
/// A scan lasts this many dots. The stylus meets the paper at 0, and marks it from 1 to 256.
pub(super) const DOTS_IN_A_SCAN: u16 = 384;
const LAST_DOT: u16 = 256;
/// Where the belt comes to rest.
const OFF_THE_PAPER: u16 = 300;

const STYLUS: u8 = 0x80;
const PRESENT: u8 = 0x40;
const MOTOR_STOP: u8 = 0x04;
const SLOW: u8 = 0x02;
const DOT_DUE: u8 = 0x01;

/// One scan of a ZX Printer: 256 dots, the leftmost in bit 7 of the first byte.
pub type PrintedRow = [u8; 32];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Printer {
    /// The byte last written.
    pub(super) control: u8,
    /// The paper and encoder signals, which hold until the next write.
    pub(super) latched: u8,
    pub(super) dot: u16,
    pub(super) dot_start: u64,
    pub(super) row: PrintedRow,
    pub(super) paper: Vec<PrintedRow>,
}

impl Printer {
    pub(super) fn new() -> Self {
        Self {
            control: MOTOR_STOP,
            latched: 0,
            dot: OFF_THE_PAPER,
            dot_start: 0,
            row: [0; 32],
            paper: Vec::new(),
        }
    }

    pub(super) fn read(&mut self, now: u64) -> u8 {
        self.catch_up(now);
        !(STYLUS | PRESENT | DOT_DUE) | self.latched | self.control & STYLUS
    }

    pub(super) fn write(&mut self, now: u64, value: u8) {
        self.catch_up(now);
        if self.control & MOTOR_STOP != 0 {
            self.dot_start = now;
        }
        (self.control, self.latched) = (value, 0);
        if value & MOTOR_STOP != 0 {
            if (1..=LAST_DOT).contains(&self.dot) {
                self.feed();
            }
            self.dot = OFF_THE_PAPER;
        }
    }

    pub(super) fn catch_up(&mut self, now: u64) {
        let dot_time = if self.control & SLOW == 0 {
            FAST_DOT
        } else {
            SLOW_DOT
        };
        while self.control & MOTOR_STOP == 0 && self.dot_start + dot_time <= now {
            self.dot_start += dot_time;
            if let Some(x) = self.dot.checked_sub(1).filter(|&x| x < LAST_DOT) {
                self.row[usize::from(x / 8)] |= (self.control & STYLUS) >> (x % 8);
            }
            if self.dot == LAST_DOT {
                self.feed();
            }
            self.dot = (self.dot + 1) % DOTS_IN_A_SCAN;
            self.latched = if self.dot == 0 {
                STYLUS
            } else {
                self.latched | DOT_DUE
            };
        }
    }

    fn feed(&mut self) {
        self.paper.push(std::mem::take(&mut self.row));
    }
}
