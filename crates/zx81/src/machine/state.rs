//! The machine's chunks in a snapshot.

use zx81_z80::{Cpu, Phase};

use super::Machine;
use super::board::Board;
use super::memory::{Bytes, Memory};
use super::ula::LINE;
use crate::stream::{Field, LATEST_TIME, Stream, Transferred, fields, require, stored_as_choice};

/// Memory as its changes since power-on.
struct Changes<'a> {
    memory: &'a mut Memory,
    power_on: &'a Bytes,
}

impl Field for Changes<'_> {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        self.memory.transfer_changes(self.power_on, stream)
    }
}

impl Machine {
    /// A machine that is read into must have just been switched on.
    pub(crate) fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        self.board.catch_up_devices(self.now);
        let Self {
            cpu,
            now,
            memory,
            board,
            overlay,
            ran_from_ram,
            stray_entry,
            rom,
            code_map: _,
            margin_handler: _,
            takes_shortcuts: _,
            last_step: _,
        } = self;
        let Board {
            hardware,
            ula,
            pixels,
            audio,
            keys,
            deck,
            recorder: _,
            devices,
            usage,
        } = board;
        let switched_on = Memory::new(*hardware, rom);
        let power_on = switched_on.bytes();
        stream.chunk(b"TIME", now)?;
        stream.chunk(b"CPU ", cpu)?;
        stream.chunk(b"MEM ", &mut Changes { memory, power_on })?;
        stream.chunk(b"OVER", overlay)?;
        stream.chunk(b"ULA ", ula)?;
        stream.chunk(b"PIXL", pixels)?;
        stream.chunk(b"SND ", audio)?;
        stream.chunk(b"KEYS", keys)?;
        stream.chunk(b"DECK", deck)?;
        stream.chunk(b"USED", usage)?;
        stream.chunk(b"RAN ", ran_from_ram)?;
        stream.chunk(b"STRY", stray_entry)?;
        for device in devices {
            stream.chunk(device.tag(), device.verbs())?;
        }
        self.require_one_time()
    }

    /// Refuses parts that could not all be so at once.
    pub(crate) fn require_one_time(&mut self) -> Transferred {
        let (now, ula) = (self.now, &self.board.ula);
        require(now < LATEST_TIME)?;
        require(now < ula.next_edge && ula.next_edge <= now + 2 * LINE)?;
        let television = &ula.television;
        let is_recent = |time: u64| time <= now + 4 && now <= time + 2 * LINE;
        require(is_recent(television.line_start))?;
        require(television.pulse.is_none_or(|pulse| {
            pulse.start <= pulse.followed_to
                && television.line_start <= pulse.followed_to
                && is_recent(pulse.followed_to)
        }))?;
        let mut devices = self.board.devices.iter_mut();
        require(devices.all(|device| device.verbs().could_be_at(now)))
    }
}

stored_as_choice!(Phase {
    Ready,
    Halted,
    AfterIxPrefix,
    AfterIyPrefix
});

impl Field for Cpu {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let (mut bc, mut de, mut hl, mut r) = (self.bc(), self.de(), self.hl(), self.r());
        fields!(stream;
            self.a, self.f, bc, de, hl, self.i, r,
            self.ix, self.iy, self.sp, self.pc, self.memptr,
            self.af_alternate, self.bc_alternate, self.de_alternate, self.hl_alternate,
            self.iff1, self.iff2, self.interrupt_mode,
            self.last.q, self.last.enabled_interrupts, self.last.copied_iff2, self.phase,
        );
        self.set_bc(bc);
        self.set_de(de);
        self.set_hl(hl);
        self.set_r(r);
        Ok(())
    }
}
