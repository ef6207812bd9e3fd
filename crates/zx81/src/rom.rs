//! ROM images, and what is known about where they do things.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use zx81_basic::Memory;

const SMALL: usize = 8192;
const LARGE: usize = 16_384;

/// Our firmware describes itself: a signature, an address for each hook in order, and the address
/// of a list of the entry points that it offers. A 1 after that says that its upper half holds
/// nothing but code, and so can lie over RAM.
const DESCRIPTOR: u16 = 0x3FC0;
const SIGNATURE: &[u8] = b"ZX81FW01";
const NO_HOOK: u16 = 0;
const END_OF_LIST: u16 = 0xFFFF;

/// A moment in a ROM's work that the driver waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    WaitsForKey,
    KeyTaken,
    Reports,
    /// PPC holds the number of the line that is about to run.
    LineBegins,
    /// RAND is about to read FRAMES into BC.
    ReadsFrames,
    /// RAND is about to copy BC to SEED.
    StoresSeed,
    /// DE points at the name; bit 7 of D is set where there is none.
    LoadBegins,
    LoadResumes,
    /// HL points at the name.
    SaveBegins,
    SaveResumes,
    /// BC holds the address that USR is about to call.
    UsrEnters,
    ReadsInkey,
    Pauses,
}

const HOOKS: [Hook; 13] = [
    Hook::WaitsForKey,
    Hook::KeyTaken,
    Hook::Reports,
    Hook::LineBegins,
    Hook::ReadsFrames,
    Hook::StoresSeed,
    Hook::LoadBegins,
    Hook::LoadResumes,
    Hook::SaveBegins,
    Hook::SaveResumes,
    Hook::UsrEnters,
    Hook::ReadsInkey,
    Hook::Pauses,
];

/// Sinclair's three editions, by the start of their SHA-256. The addresses were found by watching
/// the program counter while they ran. USR needs no hook, since every address is theirs to offer.
const SINCLAIR: [(u64, [u16; HOOKS.len()]); 3] = [
    (0xDAE1_906D_2EF0_1ACB, sinclair_hooks(0x0F9E, 0x0F32)),
    (0xEADC_BFF4_479C_D880, sinclair_hooks(0x0FA1, 0x0F35)),
    (0x14AD_84F4_243E_FCD4, sinclair_hooks(0x0FA1, 0x0F35)),
];

const fn sinclair_hooks(reads_inkey: u16, pauses: u16) -> [u16; HOOKS.len()] {
    [
        0x04C1,
        0x04D3,
        0x06B5,
        0x0699,
        0x0E73,
        0x0E77,
        0x0347,
        0x0207,
        0x02FC,
        0x0207,
        NO_HOOK,
        reads_inkey,
        pauses,
    ]
}

/// A file that is not the size of a ROM.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it has {0} bytes, and a ZX81 ROM has {SMALL} or {LARGE}; check that it is the right file")]
pub struct RomSizeError(usize);

/// A file that cannot be an add-on's ROM.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum AddOnRomError {
    #[error("it has {0} bytes, and an add-on's ROM has 1K to 8K; check that it is the right file")]
    Size(usize),
    #[error("it belongs at 8-16K, which the 16K ROM fills; use an 8K ROM with it")]
    NoRoom,
}

/// A ROM. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Rom {
    image: Arc<[u8]>,
    /// What a board has at 8192. It is empty where there is none.
    add_on: Arc<[u8]>,
    hooks: Option<[u16; HOOKS.len()]>,
}

impl Rom {
    /// The built-in firmware.
    pub fn built_in() -> Self {
        Self::identified(zx81_firmware::IMAGE)
    }

    /// Any ROM of 8 or 16 KiB.
    pub fn from_bytes(image: &[u8]) -> Result<Self, RomSizeError> {
        match image.len() {
            SMALL | LARGE => Ok(Self::identified(image)),
            other => Err(RomSizeError(other)),
        }
    }

    /// The same, with a board's ROM at 8192, such as dk'tronics' character sets.
    pub fn with_add_on(self, image: &[u8]) -> Result<Self, AddOnRomError> {
        if !(1..=SMALL).contains(&image.len()) || !image.len().is_multiple_of(1024) {
            return Err(AddOnRomError::Size(image.len()));
        }
        if !self.allows_low_ram() {
            return Err(AddOnRomError::NoRoom);
        }
        Ok(Self {
            add_on: image.into(),
            ..self
        })
    }

    fn identified(image: &[u8]) -> Self {
        let mut rom = Self {
            image: image.into(),
            add_on: Arc::new([]),
            hooks: None,
        };
        rom.hooks = if rom.is_own_firmware() {
            Some(std::array::from_fn(|place| rom.described(place)))
        } else {
            let digest = rom.digest();
            SINCLAIR
                .iter()
                .find(|(start, _)| digest.starts_with(&start.to_be_bytes()))
                .map(|edition| edition.1)
        };
        rom
    }

    /// Whether this is some version of the project's own firmware.
    pub fn is_own_firmware(&self) -> bool {
        self.image
            .get(DESCRIPTOR.into()..)
            .is_some_and(|end| end.starts_with(SIGNATURE))
    }

    /// Whether it is ours or one of Sinclair's. Any other loads in real time, from the signal,
    /// and gives no events for lines and no fixed seed.
    pub fn is_known(&self) -> bool {
        self.hooks.is_some()
    }

    /// Whether it leaves 8-16K free for RAM.
    pub fn leaves_low_memory_free(&self) -> bool {
        self.image.len() == SMALL
    }

    /// Whether it works with RAM at 8-16K: it leaves that free, or lies over it as ours does.
    pub fn allows_low_ram(&self) -> bool {
        self.leaves_low_memory_free() || self.can_lie_over_ram()
    }

    pub(crate) fn can_lie_over_ram(&self) -> bool {
        self.is_own_firmware() && self.described(HOOKS.len() + 1) == 1
    }

    pub(crate) fn add_on(&self) -> &[u8] {
        &self.add_on
    }

    pub(crate) fn image(&self) -> &[u8] {
        &self.image
    }

    pub(crate) fn digest(&self) -> [u8; 32] {
        Sha256::digest(&self.image).into()
    }

    pub(crate) fn hooks(&self) -> impl Iterator<Item = (Hook, u16)> {
        HOOKS
            .into_iter()
            .zip(self.hooks.into_iter().flatten())
            .filter(|&(_, address)| address != NO_HOOK)
    }

    pub(crate) fn address_of(&self, hook: Hook) -> Option<u16> {
        Some(self.hooks?[hook as usize])
    }

    /// Whether a program may jump to an address in the ROM.
    pub fn offers(&self, address: u16) -> bool {
        let list = (self.described(HOOKS.len())..DESCRIPTOR).step_by(2);
        let mut offered = list
            .map(|place| self.word(place))
            .take_while(|&entry| entry != END_OF_LIST);
        !self.is_own_firmware() || offered.any(|entry| entry == address)
    }

    fn described(&self, place: usize) -> u16 {
        self.word(DESCRIPTOR + (SIGNATURE.len() + 2 * place) as u16)
    }

    fn word(&self, address: u16) -> u16 {
        Memory::new(&self.image, 0).word(address)
    }
}
