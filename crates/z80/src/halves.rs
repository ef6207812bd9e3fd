//! The 8-bit registers that are halves of a pair.

use crate::Cpu;

macro_rules! halves {
    ($($get:ident, $set:ident = $pair:ident >> $shift:literal;)*) => {
        impl Cpu {$(
            #[inline(always)]
            pub(crate) fn $get(&self) -> u8 {
                (self.$pair >> $shift) as u8
            }

            #[inline(always)]
            pub(crate) fn $set(&mut self, value: u8) {
                self.$pair = self.$pair & !(0xFF << $shift) | u16::from(value) << $shift;
            }
        )*}
    };
}

halves! {
    b, set_b = bc >> 8;
    c, set_c = bc >> 0;
    d, set_d = de >> 8;
    e, set_e = de >> 0;
    h, set_h = hl >> 8;
    l, set_l = hl >> 0;
}
