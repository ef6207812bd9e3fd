//! Chroma 81's colour port. Its RAM is in the memory map, and the switches that it throws are the
//! television's border and the source of colours. The serial port is not modelled.

use super::super::pixels::ColourMode;
use super::{Verbs, Wiring};
use crate::stream::{Field, Stream, Transferred};

pub(in crate::machine) const PORT: u16 = 0x7FEF;
pub(in crate::machine) const COLOUR_ON: u8 = 0x20;
const BY_PLACE: u8 = 0x10;
const BORDER: u8 = 0x0F;

#[derive(Clone, Debug)]
pub(crate) struct Chroma;

impl Verbs for Chroma {
    /// A 0 in the bit that turns colour on says that it can be.
    fn read_port(&mut self, port: u16, _wiring: &mut Wiring) -> Option<u8> {
        (port == PORT).then_some(!COLOUR_ON)
    }

    fn write_port(&mut self, port: u16, value: u8, wiring: &mut Wiring) {
        if port != PORT {
            return;
        }
        let (mode, border) = match (value & COLOUR_ON, value & BY_PLACE) {
            (0, _) => (ColourMode::Off, None),
            (_, 0) => (ColourMode::ByShape, Some(value & BORDER)),
            _ => (ColourMode::ByPlace, Some(value & BORDER)),
        };
        wiring.pixels.colour_mode = mode;
        wiring.ula.catch_up(wiring.time);
        wiring.ula.television.set_border(wiring.time, border);
    }
}

impl Field for Chroma {
    fn transfer(&mut self, _stream: &mut Stream) -> Transferred {
        Ok(())
    }
}
