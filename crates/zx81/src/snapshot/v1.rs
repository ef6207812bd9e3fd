//! Version 1, which is only read. Its structs are the format, and are frozen: when a live type
//! changes, only the code that fills it from them does.

use std::collections::VecDeque;

use zx81_z80::Phase;

use super::{DIGEST_LENGTH, SnapshotError, main_rom};
use crate::driver::{self, Stage, Waiting};
use crate::machine::{self, Deck};
use crate::stream::{Field, LATEST_TIME, Rows, Stream, Transferred, require, stored};
use crate::{Activity, Driver, Hardware, Keys, LowMemory, Machine, Ram, Rom, Start};

const ROW_BYTES: usize = 44;
const RASTER_LINES: usize = 400;

/// Declares a struct that is stored as its fields, in order.
macro_rules! frozen {
    ($($name:ident { $($field:ident: $kind:ty),+ $(,)? })+) => {$(
        #[derive(Default)]
        struct $name { $($field: $kind),+ }
        stored!($name { $($field),+ });
    )+};
}

frozen! {
    Header {
        rom_digest: [u8; DIGEST_LENGTH], own_firmware: Option<Vec<u8>>,
        sixty_hertz: bool, wrx: bool, m1not: bool, printer: bool, ram: u8, low_memory: u8,
    }
    Cpu {
        a: u8, f: u8, bc: u16, de: u16, hl: u16, i: u8, r: u8,
        ix: u16, iy: u16, sp: u16, pc: u16, memptr: u16, alternates: [u16; 4],
        iff1: bool, iff2: bool, interrupt_mode: u8,
        q: u8, enabled_interrupts: bool, copied_iff2: bool, phase: u8,
    }
    Board {
        ran_from_ram: bool, keys: u64,
        next_edge: u64, in_hsync: bool, in_vsync: bool, nmi_enabled: bool, nmi_due: u64, row: u8,
    }
    Beam { line_start: u64, line: usize, pulse: Option<(u64, u64)>, is_locked: bool, frames: u64 }
    PictureHeader { is_steady: bool, height: usize }
    Printer { control: u8, latched: u8, dot: u16, dot_start: u64, row: [u8; 32] }
    Stroke { keys: u64, line: Option<Vec<u8>> }
    Press { keys: u64, since: u64, for_editor: bool, is_seen: bool }
    Typist {
        queue: Vec<Stroke>, unseen: Vec<(u64, u64)>, press: Option<Press>,
        rests_until: u64, last_poll: Option<u64>, sustained: u64, held: u64,
    }
    Progress {
        editor_waits: bool, has_news: bool, is_pausing: bool,
        seed: Option<u16>, frames_at_start: Option<u16>, started_at: u64,
        real_time: bool, retries_load: bool, tape_position: usize,
        activity: u8, stage: u8, start: u8, report: Option<(u8, u16)>, tape: Vec<Vec<u8>>,
    }
}

fn next<T: Field + Default>(stream: &mut Stream) -> Result<T, SnapshotError> {
    let mut value = T::default();
    value.transfer(stream)?;
    Ok(value)
}

fn one_of<T: Copy>(choices: &[T], place: u8) -> Result<T, SnapshotError> {
    choices
        .get(usize::from(place))
        .copied()
        .ok_or(SnapshotError::Damaged)
}

fn rows(stream: &mut Stream, count: usize) -> Result<Rows<ROW_BYTES>, SnapshotError> {
    let mut rows = vec![[0; ROW_BYTES]; count];
    stream.bytes(rows.as_flattened_mut())?;
    Ok(Rows(rows))
}

pub(super) fn read(stream: &mut Stream, offered: &Rom) -> Result<Driver, SnapshotError> {
    use LowMemory::{Characters, Characters128};
    let header: Header = next(stream)?;
    let low_memories = [LowMemory::Rom, LowMemory::Ram, Characters, Characters128];
    let hardware = Hardware {
        ram: one_of(
            &[Ram::K1, Ram::K2, Ram::K16, Ram::K32, Ram::K48],
            header.ram,
        )?,
        low_memory: one_of(&low_memories, header.low_memory)?,
        sixty_hertz: header.sixty_hertz,
        wrx: header.wrx,
        m1not: header.m1not,
        printer: header.printer,
        ..Hardware::default()
    };
    let rom = main_rom(header.rom_digest, header.own_firmware.as_deref(), offered)?;
    let mut driver = Driver::new(Machine::new(rom, hardware));
    read_machine(stream, &mut driver.machine)?;
    driver.typist = next::<Typist>(stream)?.into();
    next::<Progress>(stream)?.fill(&mut driver)?;
    driver.take_up_again()?;
    Ok(driver)
}

fn read_machine(stream: &mut Stream, machine: &mut Machine) -> Transferred {
    machine.now = next(stream)?;
    next::<Cpu>(stream)?.fill(&mut machine.cpu)?;

    let board: Board = next(stream)?;
    (machine.ran_from_ram, machine.board.keys) = (board.ran_from_ram, Keys(board.keys));
    let ula = &mut machine.board.ula;
    (ula.next_edge, ula.in_hsync, ula.in_vsync) = (board.next_edge, board.in_hsync, board.in_vsync);
    (ula.nmi_enabled, ula.nmi_due, ula.row) = (board.nmi_enabled, board.nmi_due, board.row);

    let (beam, set): (Beam, _) = (next(stream)?, &mut ula.television);
    require(board.row < 8 && beam.line < machine::MOST_LINES)?;
    require(beam.frames.max(beam.line_start) < LATEST_TIME)?;
    (set.line_start, set.line) = (beam.line_start, beam.line);
    (set.is_locked, set.frames) = (beam.is_locked, beam.frames);
    set.pulse = beam
        .pulse
        .map(|(start, followed_to)| machine::Pulse { start, followed_to });
    set.raster = rows(stream, RASTER_LINES)?;
    let picture: PictureHeader = next(stream)?;
    require((1..=crate::Picture::GREATEST_HEIGHT).contains(&picture.height))?;
    (set.picture.ink, set.picture.is_steady) = (rows(stream, picture.height)?, picture.is_steady);

    stream.bytes(machine.memory.bytes_mut())?;
    if let Some((start, bytes)) = next::<Option<(u64, Vec<u8>)>>(stream)? {
        require(start < LATEST_TIME)?;
        machine.board.deck = Some(Deck::new(&bytes, start));
    }
    if let Some(printer) = machine.board.printer() {
        let Printer {
            control,
            latched,
            dot,
            dot_start,
            row,
        } = next(stream)?;
        *printer = machine::Printer {
            control,
            latched,
            dot,
            dot_start,
            row,
            paper: Vec::new(),
        };
    }
    machine.require_one_time()
}

impl Cpu {
    fn fill(self, cpu: &mut zx81_z80::Cpu) -> Transferred {
        use Phase::{AfterIxPrefix, AfterIyPrefix, Halted, Ready};
        (cpu.a, cpu.f, cpu.i) = (self.a, self.f, self.i);
        cpu.set_bc(self.bc);
        cpu.set_de(self.de);
        cpu.set_hl(self.hl);
        cpu.set_r(self.r);
        (cpu.ix, cpu.iy, cpu.sp, cpu.pc, cpu.memptr) =
            (self.ix, self.iy, self.sp, self.pc, self.memptr);
        [
            cpu.af_alternate,
            cpu.bc_alternate,
            cpu.de_alternate,
            cpu.hl_alternate,
        ] = self.alternates;
        (cpu.iff1, cpu.iff2, cpu.interrupt_mode) = (self.iff1, self.iff2, self.interrupt_mode);
        (cpu.last.q, cpu.last.copied_iff2) = (self.q, self.copied_iff2);
        cpu.last.enabled_interrupts = self.enabled_interrupts;
        cpu.phase = one_of(&[Ready, Halted, AfterIxPrefix, AfterIyPrefix], self.phase)?;
        Ok(())
    }
}

impl From<Typist> for driver::Typist {
    fn from(old: Typist) -> Self {
        let stroke = |Stroke { keys, line }| driver::Stroke {
            keys: Keys(keys),
            line,
        };
        let unseen = old
            .unseen
            .into_iter()
            .map(|(keys, time)| (Keys(keys), time));
        Self {
            queue: old.queue.into_iter().map(stroke).collect(),
            unseen: VecDeque::from_iter(unseen),
            press: old.press.map(|press| driver::Press {
                keys: Keys(press.keys),
                since: press.since,
                for_editor: press.for_editor,
                is_seen: press.is_seen,
            }),
            rests_until: old.rests_until,
            last_poll: old.last_poll,
            sustained: Keys(old.sustained),
            held: Keys(old.held),
            ran_machine_code: None,
        }
    }
}

impl Progress {
    fn fill(self, driver: &mut Driver) -> Transferred {
        use Activity::{Editing, Input, Loading, Running, Saving, Starting, Stopped};
        let Driver {
            editor,
            launch,
            cassette,
            ..
        } = driver;
        let activities = [Starting, Editing, Running, Input, Stopped, Loading, Saving];
        editor.activity = one_of(&activities, self.activity)?;
        (editor.waits, editor.has_news) = (self.editor_waits, self.has_news);
        editor.is_pausing = self.is_pausing;
        editor.restore_report(self.report)?;

        let stages = [Stage::Over, Stage::Loading, Stage::Loaded, Stage::Commanded];
        launch.stage = one_of(&stages, self.stage)?;
        launch.start = one_of(&[Start::Auto, Start::Run, Start::No], self.start)?;
        (launch.started_at, launch.frames_at_start) = (self.started_at, self.frames_at_start);

        (cassette.position, cassette.is_real_time) = (self.tape_position, self.real_time);
        if self.retries_load {
            cassette.waiting = Waiting::Recording;
        }
        cassette.restore_tape(&self.tape)?;
        driver.seed = self.seed;
        Ok(())
    }
}
