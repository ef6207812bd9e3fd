//! Quicksilva's character board. A real one has a hand switch. This one goes on at a write to its
//! RAM, and off for good at a write to the RAM round it, which shows a program that only wants 32K.

use super::super::memory_map::{QS_CHARACTERS, UPPER_MEMORY};
use super::{Verbs, Wiring};
use crate::stream::stored;
use crate::{Feature, Hardware};

#[derive(Clone, Debug)]
pub(crate) struct QsCharacters {
    lies_in_other_ram: bool,
    is_off_for_good: bool,
}

stored!(QsCharacters { is_off_for_good } except { lies_in_other_ram });

impl QsCharacters {
    pub(super) fn new(hardware: Hardware) -> Self {
        Self {
            lies_in_other_ram: hardware.has(Feature::UpperRam),
            is_off_for_good: false,
        }
    }
}

impl Verbs for QsCharacters {
    fn write_memory(&mut self, address: u16, _value: u8, wiring: &mut Wiring) {
        if QS_CHARACTERS.contains(&address) {
            wiring.pixels.uses_qs_characters = !self.is_off_for_good;
        } else if UPPER_MEMORY.contains(&address) && self.lies_in_other_ram {
            self.is_off_for_good = true;
            wiring.pixels.uses_qs_characters = false;
        }
    }
}
