//! Version 2: a tagged chunk for each part. The first two say what machine to build, and each part
//! of that names its own fields.

use sha2::{Digest, Sha256};

use super::{DIGEST_LENGTH, SnapshotError, main_rom, start_of};
use crate::stream::{Stream, Transferred, stored};
use crate::{Driver, Hardware, Machine, Rom};

#[derive(Default)]
struct Roms {
    digest: [u8; DIGEST_LENGTH],
    own_firmware: Option<Vec<u8>>,
    add_on_digest: Option<[u8; DIGEST_LENGTH]>,
}

stored!(Roms {
    digest,
    own_firmware,
    add_on_digest
});

fn add_on_digest(rom: &Rom) -> Option<[u8; DIGEST_LENGTH]> {
    (!rom.add_on().is_empty()).then(|| Sha256::digest(rom.add_on()).into())
}

pub(super) fn write(mut driver: Driver, stream: &mut Stream) -> Transferred {
    let rom = driver.machine().rom();
    let mut roms = Roms {
        digest: rom.digest(),
        own_firmware: rom.is_own_firmware().then(|| rom.image().to_vec()),
        add_on_digest: add_on_digest(rom),
    };
    stream.chunk(b"ROMS", &mut roms)?;
    stream.chunk(b"HARD", &mut driver.machine().hardware())?;
    driver.transfer(stream)
}

pub(super) fn read(stream: &mut Stream, offered: &Rom) -> Result<Driver, SnapshotError> {
    let (mut roms, mut hardware) = (Roms::default(), Hardware::default());
    stream.chunk(b"ROMS", &mut roms)?;
    stream.chunk(b"HARD", &mut hardware)?;
    let mut rom = main_rom(roms.digest, roms.own_firmware.as_deref(), offered)?;
    if let Some(digest) = roms.add_on_digest {
        if add_on_digest(offered) != Some(digest) {
            return Err(SnapshotError::OtherAddOnRom(start_of(digest)));
        }
        rom = rom
            .with_add_on(offered.add_on())
            .map_err(|_| SnapshotError::Damaged)?;
    }
    let mut driver = Driver::new(Machine::new(rom, hardware));
    driver.transfer(stream)?;
    Ok(driver)
}
