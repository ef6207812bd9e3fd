//! The bytes behind the memory map.
//!
//! Echoes are stored, so that a read is a plain index. A 16K pack's one echo is written at once.
//! The many echoes of 1K and 2K are left stale while the CPU runs, and are refreshed when it stops.
//!
//! In front of the address space lies the ROM as the CPU runs it, which data reads do not always
//! see: our firmware's upper half may have RAM beneath it, and ZXpand adds calls of its own.

use super::expansion::{QS_SOUND_DATA, zxpand};
use super::memory_map::{
    A15, LOW_MEMORY, MemoryMap, PAGE_SIZE, Page, QS_CHARACTERS, RAM_START, TOP_MEMORY,
};
use crate::stream::{Field, Stream, Transferred, require};
use crate::{Hardware, LowMemory, Rom};

pub(crate) const FONT: u16 = 0x1E00;
const FONT_SIZE: usize = 0x200;
/// Where the address space starts in [`Store`], after the ROM's code.
pub(super) const SPACE_START: usize = 0x4000;
const SPACE_SIZE: usize = 0x1_0000;
const RET: u8 = 0xC9;

/// It has bytes to spare at its end, so that no read of a few at once needs its index checked.
pub(super) type Store = [u8; SPACE_START + SPACE_SIZE + 8];
pub(crate) type Bytes = [u8; SPACE_SIZE];

#[derive(Clone)]
pub(crate) struct Memory {
    pub(super) store: Store,
    pub(crate) map: MemoryMap,
    /// Which bytes of the shadow have been written. It is empty until the first has.
    written_shadow: Vec<bool>,
    /// How far into the shadow the last such byte is.
    written_extent: u16,
}

/// The part of main RAM in which a write is just two stores.
#[derive(Clone, Copy)]
pub(super) struct PlainRam {
    start: u16,
    size: u16,
    /// What takes an address to its echo, or zero.
    echo: u16,
}

impl PlainRam {
    #[inline(always)]
    fn holds(&self, address: u16, length: usize) -> bool {
        usize::from(address.wrapping_sub(self.start)) + length <= usize::from(self.size)
    }

    /// Whether a push can be made there.
    #[inline(always)]
    pub(super) fn has_room_below(&self, sp: u16) -> bool {
        self.holds(sp.wrapping_sub(2), 2)
    }

    /// Writes bytes if they all fall in it, and returns whether they do.
    #[inline(always)]
    pub(super) fn write<const N: usize>(
        &self,
        store: &mut Store,
        address: u16,
        bytes: [u8; N],
    ) -> bool {
        let holds_them = self.holds(address, N);
        if holds_them {
            store[SPACE_START + usize::from(address)..][..N].copy_from_slice(&bytes);
            store[SPACE_START + usize::from(address | self.echo)..][..N].copy_from_slice(&bytes);
        }
        holds_them
    }
}

impl Memory {
    /// Memory at power-on.
    pub(crate) fn new(hardware: Hardware, rom: &Rom) -> Box<Self> {
        let map = MemoryMap::of(hardware, rom);
        let mut store: Store = [0; _];
        let (code, space) = store.split_at_mut(SPACE_START);
        for (half, image) in code
            .chunks_mut(0x2000)
            .zip(rom.image().chunks(0x2000).cycle())
        {
            half.copy_from_slice(image);
        }
        if hardware.zxpand {
            code[usize::from(zxpand::VERSION_ADDRESS)] = zxpand::VERSION;
        }
        for ((address, page), bytes) in map.pages().zip(space.chunks_mut(PAGE_SIZE.into())) {
            let (home, offset) = (map.home(address), usize::from(address % 0x2000));
            let source = match page {
                Page::Rom => &code[usize::from(address % 0x4000)..],
                Page::AddOnRom => &rom.add_on()[offset..],
                _ if LOW_MEMORY.contains(&home) && hardware.low_memory == LowMemory::Adaptive => {
                    &code[offset..]
                }
                _ if QS_CHARACTERS.contains(&home) && hardware.qs_characters => {
                    &code[FONT.into()..][..FONT_SIZE].repeat(2)
                }
                _ => continue,
            };
            bytes.copy_from_slice(&source[..PAGE_SIZE.into()]);
        }
        for address in zxpand::CALLS.into_iter().filter(|_| hardware.zxpand) {
            code[usize::from(address)] = RET;
        }
        Box::new(Self {
            store,
            map,
            written_shadow: Vec::new(),
            written_extent: 0,
        })
    }

    /// The address space. Between runs of the CPU, every echo in it is fresh.
    #[inline(always)]
    pub(crate) fn bytes(&self) -> &Bytes {
        self.store[SPACE_START..]
            .first_chunk()
            .expect("the store holds it")
    }

    /// The same, for a snapshot to fill.
    pub(crate) fn bytes_mut(&mut self) -> &mut Bytes {
        self.store[SPACE_START..]
            .first_chunk_mut()
            .expect("the store holds it")
    }

    /// A data read, at any time.
    #[inline(always)]
    pub(crate) fn read(&self, address: u16) -> u8 {
        self.bytes()[usize::from(self.map.home(address))]
    }

    /// Up to `most` of the bytes that opcode fetches from a display address would get.
    #[inline(always)]
    pub(super) fn display_codes(&self, address: u16, most: usize) -> &[u8] {
        let home = self.map.fetched(address);
        let block = if address >= TOP_MEMORY {
            self.map.main_size
        } else {
            PAGE_SIZE
        };
        let left_in_block = block - (home & (block - 1));
        &self.bytes()[home.into()..][..most.min(left_in_block.into())]
    }

    pub(super) fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    /// Whether 8-16K still holds at an address what it did at power-on, which is no program.
    pub(super) fn is_untouched(&self, address: u16) -> bool {
        let found = &self.bytes()[address.into()..][..4];
        let echo = &self.bytes()[usize::from(address % 0x2000)..][..4];
        self.map.page(address) != Page::AddOnRom && (found == echo || found == [0; 4])
    }

    /// Below this, no stored byte is a stale echo.
    #[inline(always)]
    pub(super) fn fresh_end(&self) -> usize {
        match self.map.is_small() {
            true => usize::from(RAM_START + self.map.main_size),
            false => SPACE_SIZE,
        }
    }

    #[inline(always)]
    pub(super) fn plain_ram(&self) -> PlainRam {
        let has_one_echo = !self.map.is_small() && self.map.page(TOP_MEMORY) != Page::Ram;
        let size = self.map.main_size.min(QS_SOUND_DATA - RAM_START);
        PlainRam {
            start: RAM_START + self.written_extent,
            size: size.saturating_sub(self.written_extent),
            echo: if has_one_echo { A15 } else { 0 },
        }
    }

    pub(super) fn write(&mut self, address: u16, value: u8) {
        let home = self.map.home(address);
        let (twin, place_in_shadow) = (home ^ A15, usize::from(home % 0x4000));
        match self.map.page(home) {
            Page::Rom | Page::AddOnRom => return,
            Page::Shadow => {
                self.written_shadow.resize(0x4000, false);
                self.written_shadow[place_in_shadow] = true;
                self.written_extent = self.written_extent.max(place_in_shadow as u16 + 1);
            }
            Page::Ram | Page::Echo(_) => {}
        }
        let has_echo = match self.map.page(twin) {
            Page::Echo(_) => home < RAM_START || home < A15 && !self.map.is_small(),
            Page::Shadow => self.written_shadow.get(place_in_shadow) != Some(&true),
            _ => false,
        };
        self.bytes_mut()[usize::from(home)] = value;
        if has_echo {
            self.bytes_mut()[usize::from(twin)] = value;
        }
    }

    /// Brings the echoes of a small RAM up to date. The first of them shows what has changed.
    #[inline(always)]
    pub(crate) fn refresh_echoes(&mut self) {
        if self.map.is_small() {
            self.copy_changes_to_echoes();
        }
    }

    fn copy_changes_to_echoes(&mut self) {
        const BLOCK: usize = 32;
        let blocks_in_ram = usize::from(self.map.main_size) / BLOCK;
        let top_is_echo = self.map.page(TOP_MEMORY) != Page::Ram;
        let (blocks, _) = self.bytes_mut().as_chunks_mut::<BLOCK>();
        let [_, main, _, top] = blocks.as_chunks_mut::<{ 0x4000 / BLOCK }>().0 else {
            return;
        };
        for place in 0..blocks_in_ram {
            let block = main[place];
            if block != main[place + blocks_in_ram] {
                for echo in (place..main.len()).step_by(blocks_in_ram) {
                    main[echo] = block;
                    if top_is_echo {
                        top[echo] = block;
                    }
                }
            }
        }
    }

    /// Stores what differs from `power_on`, so that no byte of a ROM goes into a snapshot: a bit
    /// for each address, and then the bytes whose bits are set.
    pub(crate) fn transfer_changes(
        &mut self,
        power_on: &Bytes,
        stream: &mut Stream,
    ) -> Transferred {
        let Self {
            store,
            map: _,
            written_shadow,
            written_extent,
        } = self;
        let bytes = &mut store[SPACE_START..][..SPACE_SIZE];
        let mut changed = [0_u8; SPACE_SIZE / 8];
        for (address, (byte, first)) in bytes.iter().zip(power_on).enumerate() {
            changed[address / 8] |= u8::from(byte != first) << (address % 8);
        }
        stream.bytes(&mut changed)?;
        for (address, byte) in bytes.iter_mut().enumerate() {
            if changed[address / 8] >> (address % 8) & 1 == 1 {
                byte.transfer(stream)?;
            }
        }
        written_shadow.transfer(stream)?;
        require([0, 0x4000].contains(&written_shadow.len()))?;
        let last_written = written_shadow.iter().rposition(|&is_written| is_written);
        *written_extent = last_written.map_or(0, |place| place as u16 + 1);
        Ok(())
    }
}
