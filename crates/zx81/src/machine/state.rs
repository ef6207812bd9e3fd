//! The machine's part of a snapshot. The order of the fields is the file's format.

use zx81_z80::{Cpu, Phase};

use super::Machine;
use super::board::Deck;
use super::printer::{DOTS_IN_A_SCAN, Printer};
use super::television::{MOST_LINES, Pulse, Television};
use super::ula::{LINE, Ula};
use crate::Picture;
use crate::picture::ROW_BYTES;
use crate::stream::{Field, Stream, Transferred, fields, require};

/// Far beyond any run, and far from overflow.
const LATEST_TIME: u64 = 1 << 60;

impl Machine {
    pub(crate) fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let board = &mut self.board;
        fields!(stream; self.now, self.cpu, self.ran_from_ram, board.keys, board.ula);
        stream.bytes(&mut self.bytes[..])?;

        let mut deck = board
            .deck
            .as_ref()
            .map(|deck| (deck.start, deck.player.bytes().to_vec()));
        fields!(stream; deck);
        require(self.now < LATEST_TIME && deck.as_ref().is_none_or(|deck| deck.0 < LATEST_TIME))?;
        board.deck = deck.map(|(start, bytes)| Deck::new(&bytes, start));
        if let Some(printer) = &mut board.printer {
            printer.catch_up(self.now);
            fields!(stream; *printer);
            require(printer.dot_start <= self.now)?;
        }

        let Ula {
            next_edge,
            television,
            ..
        } = &board.ula;
        let is_recent = |time: u64| time <= self.now + 4 && self.now <= time + 2 * LINE;
        require(self.now < *next_edge && *next_edge <= self.now + 2 * LINE)?;
        require(is_recent(television.line_start))?;
        require(television.pulse.is_none_or(|pulse| {
            pulse.start <= pulse.followed_to
                && television.line_start <= pulse.followed_to
                && is_recent(pulse.followed_to)
        }))
    }
}

impl Field for Cpu {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let (mut bc, mut de, mut hl, mut r) = (self.bc(), self.de(), self.hl(), self.r());
        fields!(stream;
            self.a, self.f, bc, de, hl, self.i, r,
            self.ix, self.iy, self.sp, self.pc, self.memptr,
            self.af_alternate, self.bc_alternate, self.de_alternate, self.hl_alternate,
            self.iff1, self.iff2, self.interrupt_mode,
            self.last.q, self.last.enabled_interrupts, self.last.copied_iff2,
        );
        self.set_bc(bc);
        self.set_de(de);
        self.set_hl(hl);
        self.set_r(r);
        stream.choice(
            &mut self.phase,
            &[
                Phase::Ready,
                Phase::Halted,
                Phase::AfterIxPrefix,
                Phase::AfterIyPrefix,
            ],
        )
    }
}

impl Field for Ula {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        fields!(stream; self.next_edge, self.in_hsync, self.in_vsync, self.nmi_enabled, self.nmi_due, self.row, self.television);
        require(self.row < 8)
    }
}

impl Field for Television {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let mut pulse = self.pulse.map(|pulse| (pulse.start, pulse.followed_to));
        fields!(stream; self.line_start, self.line, pulse, self.is_locked, self.frames);
        self.pulse = pulse.map(|(start, followed_to)| Pulse { start, followed_to });
        require(
            self.line < MOST_LINES && self.frames < LATEST_TIME && self.line_start < LATEST_TIME,
        )?;
        stream.bytes(self.raster.as_flattened_mut())?;

        let mut height = self.picture.rows.len();
        fields!(stream; self.picture.is_steady, height);
        require((1..=Picture::GREATEST_HEIGHT).contains(&height))?;
        self.picture.rows.resize(height, [0; ROW_BYTES]);
        stream.bytes(self.picture.rows.as_flattened_mut())
    }
}

impl Field for Printer {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        fields!(stream; self.control, self.latched, self.dot, self.dot_start);
        require(self.dot < DOTS_IN_A_SCAN)?;
        stream.bytes(&mut self.row)
    }
}
