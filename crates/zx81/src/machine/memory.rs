//! The address space. Every echo is stored, so that a read is a plain index; writes pay instead.

use crate::{Hardware, LowMemory, Ram};

pub(crate) const RAM_START: u16 = 0x4000;
pub(crate) const LOW_MEMORY: u16 = 0x2000;
/// With this address line high, an opcode fetch is taken for the display.
pub(crate) const A15: u16 = 0x8000;
const A14: u16 = 0x4000;

pub(crate) type Bytes = [u8; 0x10000];

/// Where a write lands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    ram: Ram,
    has_low_ram: bool,
    /// The size of the RAM at 4000 that has one echo at most; zero for 1K and 2K.
    pack_size: u16,
    /// What takes an address in that RAM to its echo.
    pack_echo: u16,
}

impl Layout {
    pub(crate) fn of(hardware: Hardware) -> Self {
        Self {
            ram: hardware.ram,
            has_low_ram: hardware.low_memory != LowMemory::Rom,
            pack_size: if hardware.ram >= Ram::K16 { 0x4000 } else { 0 },
            pack_echo: if hardware.ram == Ram::K48 { 0 } else { A15 },
        }
    }

    /// The address space at power-on.
    pub(crate) fn with_rom(self, rom: &[u8]) -> Box<Bytes> {
        let mut bytes = Box::new([0; 0x10000]);
        for (start, block) in (0..=u16::MAX).step_by(0x2000).zip(bytes.chunks_mut(0x2000)) {
            if !self.is_ram(start) {
                block.copy_from_slice(&rom[usize::from(start) % rom.len()..][..0x2000]);
            }
        }
        bytes
    }

    pub(crate) fn is_ram(self, address: u16) -> bool {
        address & A14 != 0
            || address & A15 != 0 && self.ram >= Ram::K32
            || address & LOW_MEMORY != 0 && self.has_low_ram
    }

    #[inline(always)]
    pub(crate) fn write(&self, bytes: &mut Bytes, address: u16, value: u8) {
        if address.wrapping_sub(RAM_START) < self.pack_size {
            bytes[usize::from(address)] = value;
            bytes[usize::from(address | self.pack_echo)] = value;
        } else {
            self.write_every_echo(bytes, address, value);
        }
    }

    #[cold]
    fn write_every_echo(&self, bytes: &mut Bytes, address: u16, value: u8) {
        if !self.is_ram(address) {
            return;
        }
        let upper_half_is_apart = self.ram
            >= if address & A14 == 0 {
                Ram::K32
            } else {
                Ram::K48
            };
        let size = if address & A14 == 0 {
            0x4000
        } else {
            self.ram.kib().min(16) * 1024
        };
        for offset in (usize::from(address) % size..0x4000).step_by(size) {
            let echo = usize::from(address & (A15 | A14)) + offset;
            bytes[echo] = value;
            if !upper_half_is_apart {
                bytes[echo ^ usize::from(A15)] = value;
            }
        }
    }
}

/// Where an opcode fetch reads: the top 16K always gives the RAM at 4000, for the display's sake.
#[inline(always)]
pub(crate) fn fetched_address(address: u16) -> usize {
    usize::from(if address >= A15 | A14 {
        address & !A15
    } else {
        address
    })
}
