//! What kind of code is at each address, worked out once from the memory map and the ROM.

use zx81_z80::Decoded;

use super::super::RESET;
use super::super::expansion::zxpand;
use super::super::memory::Memory;
use super::super::memory_map::{A15, LOW_MEMORY, PAGE_SIZE, Page, RAM_START};
use crate::Rom;
use crate::rom::Hook;

/// An instruction's last byte is at most this far from its first.
const REACH: u16 = 3;
const JP_IX: [u8; 2] = [0xDD, 0xE9];

/// Only `Rom`, `Ram` and `OtherRam` are run many steps at a time, and such a run ends where the kind changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Code {
    Rom,
    /// ROM so near its end that an instruction may reach beyond.
    EdgeOfRom,
    /// An address in the ROM that the driver waits for.
    Hook,
    /// The hook at which our firmware goes on to a program's code.
    Usr,
    /// Where the firmware may go on to a program's display routine at 8-16K.
    JumpToIx,
    ZxpandCall,
    /// A program's own code, in main RAM.
    Ram,
    /// The same at 8-16K, which includes an add-on's ROM, or at 32-48K.
    OtherRam,
    /// Either, where an instruction may reach into an echo or the display.
    EdgeOfRam,
    /// The RAM at 8-16K while the overlay gives it. It is never in the map.
    UnderFirmware,
    Display,
}

impl Code {
    #[inline(always)]
    pub(super) fn is_in_ram(self) -> bool {
        matches!(
            self,
            Self::Ram | Self::OtherRam | Self::EdgeOfRam | Self::UnderFirmware
        )
    }
}

pub(in crate::machine) struct CodeMap {
    codes: Box<[Code; 0x1_0000]>,
    /// The instructions of `Code::Rom`.
    decoded: Box<[Decoded; 0x1_0000]>,
    /// Whether our firmware's upper half lies over something else.
    pub(super) has_overlay: bool,
    pub(super) rom_end: u16,
}

impl CodeMap {
    pub(in crate::machine) fn of(memory: &Memory, rom: &Rom) -> Self {
        let map = &memory.map;
        let is_rom_alone = map.page(LOW_MEMORY.start) == Page::Rom;
        let has_overlay = !is_rom_alone && rom.can_lie_over_ram();
        let rom_end = if is_rom_alone || has_overlay {
            RAM_START
        } else {
            LOW_MEMORY.start
        };
        let mut codes = Box::new([Code::Rom; _]);
        for ((start, page), codes) in map.pages().zip(codes.chunks_mut(PAGE_SIZE.into())) {
            let next = start.wrapping_add(PAGE_SIZE);
            let ram = if (RAM_START..A15).contains(&start) {
                Code::Ram
            } else {
                Code::OtherRam
            };
            let (code, edge) = match page {
                _ if map.is_display(start) => (Code::Display, Code::Display),
                _ if next < rom_end => (Code::Rom, Code::Rom),
                _ if next == rom_end => (Code::Rom, Code::EdgeOfRom),
                Page::Echo(_) => (Code::EdgeOfRam, Code::EdgeOfRam),
                _ if map.is_display(next) || map.home(next) != next => (ram, Code::EdgeOfRam),
                _ => (ram, ram),
            };
            codes.fill(code);
            codes[usize::from(PAGE_SIZE - REACH)..].fill(edge);
        }
        if has_overlay {
            for (code, bytes) in codes.iter_mut().zip(rom.image().windows(JP_IX.len())) {
                if bytes == JP_IX {
                    *code = Code::JumpToIx;
                }
            }
        }
        for address in zxpand::CALLS {
            codes[usize::from(address)] = Code::ZxpandCall;
        }
        for (hook, address) in rom.hooks().filter(|&(_, address)| address < rom_end) {
            codes[usize::from(address)] = match hook {
                Hook::UsrEnters => Code::Usr,
                _ => Code::Hook,
            };
        }
        codes[usize::from(RESET)] = Code::Hook;
        let mut decoded = vec![Decoded::UNKNOWN; codes.len()];
        let rom_code = memory.store.array_windows().zip(&codes[..rom_end.into()]);
        let mut next = Decoded::UNKNOWN;
        for (address, (&bytes, &code)) in rom_code.enumerate().rev() {
            let this = if code == Code::Rom {
                Decoded::of(bytes)
            } else {
                Decoded::UNKNOWN
            };
            (decoded[address], next) = (this.before(next), this);
        }
        Self {
            codes,
            decoded: decoded.try_into().expect("there is one for each address"),
            has_overlay,
            rom_end,
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, address: u16) -> Code {
        self.codes[usize::from(address)]
    }

    /// What is known ahead of a kind of code.
    #[inline(always)]
    pub(super) fn decoded(&self, code: Code) -> &[Decoded; 0x1_0000] {
        static NOTHING: [Decoded; 0x1_0000] = [Decoded::UNKNOWN; _];
        if code == Code::Rom {
            &self.decoded
        } else {
            &NOTHING
        }
    }

    #[inline(always)]
    pub(super) fn codes(&self) -> &[Code; 0x1_0000] {
        &self.codes
    }
}
