//! The snapshot file: a header, the driver's and the machine's fields, and a checksum.

use sha2::{Digest, Sha256};

use crate::stream::{Stream, Transferred, fields, require};
use crate::{Driver, Hardware, LowMemory, Machine, Ram, Rom};

const MAGIC: &[u8] = b"ZX81SNAP";
const VERSION: u16 = 1;
const DIGEST_LENGTH: usize = 32;

/// Why a snapshot cannot be restored. Each message follows the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum SnapshotError {
    #[error("the snapshot is damaged or cut short; use another copy")]
    Damaged,
    #[error(
        "the snapshot has format version {0}, and this program reads up to {VERSION}; update it"
    )]
    NewerVersion(u16),
    #[error(
        "the snapshot was taken with a different ROM, whose SHA-256 begins {0:08x}; give that one with --rom"
    )]
    OtherRom(u32),
    #[error(
        "the snapshot was taken with the built-in firmware, not this ROM; leave out --rom and ZX81_ROM"
    )]
    OwnFirmware,
}

/// Whether a file is meant to be a snapshot.
pub fn is_snapshot(file: &[u8]) -> bool {
    file.starts_with(MAGIC)
}

/// What must be known before the machine can be built.
#[derive(Default)]
struct Header {
    rom_digest: [u8; DIGEST_LENGTH],
    /// Our firmware changes between releases, so it travels in the file. No other ROM does.
    own_firmware: Option<Vec<u8>>,
    hardware: Hardware,
}

impl Header {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let hardware = &mut self.hardware;
        stream.bytes(&mut self.rom_digest)?;
        fields!(stream; self.own_firmware, hardware.sixty_hertz, hardware.wrx, hardware.m1not, hardware.printer);
        stream.choice(&mut hardware.ram, &Ram::ALL)?;
        stream.choice(
            &mut hardware.low_memory,
            &[
                LowMemory::Rom,
                LowMemory::Ram,
                LowMemory::Characters,
                LowMemory::Characters128,
            ],
        )
    }

    fn rom(&self, offered: &Rom) -> Result<Rom, SnapshotError> {
        let [a, b, c, d, ..] = self.rom_digest;
        match &self.own_firmware {
            Some(image) if offered.is_own_firmware() => {
                Rom::from_bytes(image).map_err(|_| SnapshotError::Damaged)
            }
            Some(_) => Err(SnapshotError::OwnFirmware),
            None if offered.digest() == self.rom_digest => Ok(offered.clone()),
            None => Err(SnapshotError::OtherRom(u32::from_be_bytes([a, b, c, d]))),
        }
    }
}

impl Driver {
    /// A file from which [`Driver::restore`] makes a driver that continues exactly as this one.
    pub fn snapshot(&self) -> Vec<u8> {
        let rom = self.machine().rom();
        let mut header = Header {
            rom_digest: rom.digest(),
            own_firmware: rom.is_own_firmware().then(|| rom.image().to_vec()),
            hardware: self.machine().hardware(),
        };
        let mut file = [MAGIC, &VERSION.to_le_bytes()].concat();
        let mut stream = Stream::Writing(&mut file);
        let written = header
            .transfer(&mut stream)
            .and_then(|()| self.clone().transfer(&mut stream));
        debug_assert_eq!(
            written,
            Ok(()),
            "a live machine passes the checks made of a stored one"
        );
        let checksum = Sha256::digest(&file);
        file.extend(checksum);
        file
    }

    /// Reads a snapshot. `rom` must be the one that it was taken with, or any version of the
    /// built-in firmware if it was taken with that.
    pub fn restore(file: &[u8], rom: &Rom) -> Result<Self, SnapshotError> {
        let after_magic = file.strip_prefix(MAGIC).ok_or(SnapshotError::Damaged)?;
        let (version, rest) = after_magic
            .split_first_chunk()
            .ok_or(SnapshotError::Damaged)?;
        let version = u16::from_le_bytes(*version);
        if version > VERSION {
            return Err(SnapshotError::NewerVersion(version));
        }
        let (body, checksum) = rest
            .split_last_chunk::<DIGEST_LENGTH>()
            .ok_or(SnapshotError::Damaged)?;
        require(Sha256::digest(&file[..file.len() - DIGEST_LENGTH])[..] == checksum[..])?;

        let mut stream = Stream::Reading(body);
        let mut header = Header::default();
        header.transfer(&mut stream)?;
        let mut driver = Self::new(Machine::new(header.rom(rom)?, header.hardware));
        driver.transfer(&mut stream)?;
        require(matches!(stream, Stream::Reading([])))?;
        Ok(driver)
    }
}
