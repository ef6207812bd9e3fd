//! The snapshot file: a signature, a version, that version's body, and a checksum.

mod v1;
mod v2;
mod z81;

use sha2::{Digest, Sha256};

pub use self::z81::{Z81Error, Z81Snapshot};
use crate::stream::{Stream, require};
use crate::{Driver, Rom};

const MAGIC: &[u8] = b"ZX81SNAP";
const VERSION: u16 = 2;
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
    #[error("the snapshot was taken with an add-on's ROM at 8-16K, whose SHA-256 begins {0:08x}")]
    OtherAddOnRom(u32),
}

/// Whether a file is meant to be a snapshot.
pub fn is_snapshot(file: &[u8]) -> bool {
    file.starts_with(MAGIC)
}

fn start_of(digest: [u8; DIGEST_LENGTH]) -> u32 {
    let [a, b, c, d, ..] = digest;
    u32::from_be_bytes([a, b, c, d])
}

/// Our firmware changes between releases, so it travels in the file. Of any other ROM there is only
/// the digest, and it must be offered again.
fn main_rom(
    digest: [u8; DIGEST_LENGTH],
    own_firmware: Option<&[u8]>,
    offered: &Rom,
) -> Result<Rom, SnapshotError> {
    let image = match own_firmware {
        Some(image) if offered.is_own_firmware() => image,
        Some(_) => return Err(SnapshotError::OwnFirmware),
        None if offered.digest() == digest => offered.image(),
        None => return Err(SnapshotError::OtherRom(start_of(digest))),
    };
    Rom::from_bytes(image).map_err(|_| SnapshotError::Damaged)
}

impl Driver {
    /// A file from which [`Driver::restore`] makes a driver that continues exactly as this one.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut file = [MAGIC, &VERSION.to_le_bytes()].concat();
        let written = v2::write(self.clone(), &mut Stream::Writing(&mut file));
        debug_assert_eq!(
            written,
            Ok(()),
            "a live machine passes the checks made of a stored one"
        );
        let checksum = Sha256::digest(&file);
        file.extend(checksum);
        file
    }

    /// Reads a snapshot of any version. `rom` must be the one that it was taken with, or any
    /// version of the built-in firmware if it was taken with that.
    pub fn restore(file: &[u8], rom: &Rom) -> Result<Self, SnapshotError> {
        let after_magic = file.strip_prefix(MAGIC).ok_or(SnapshotError::Damaged)?;
        let (version, rest) = after_magic
            .split_first_chunk()
            .ok_or(SnapshotError::Damaged)?;
        let read = match u16::from_le_bytes(*version) {
            0 => return Err(SnapshotError::Damaged),
            1 => v1::read,
            VERSION => v2::read,
            newer => return Err(SnapshotError::NewerVersion(newer)),
        };
        let (body, checksum) = rest
            .split_last_chunk::<DIGEST_LENGTH>()
            .ok_or(SnapshotError::Damaged)?;
        require(Sha256::digest(&file[..file.len() - DIGEST_LENGTH])[..] == checksum[..])?;

        let mut stream = Stream::Reading(body);
        let driver = read(&mut stream, rom)?;
        require(stream.is_at_end())?;
        Ok(driver)
    }
}
