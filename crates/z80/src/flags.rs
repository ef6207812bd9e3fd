//! The bits of F, and the flags that depend on a result alone.

pub(crate) const CARRY: u8 = 0x01;
pub(crate) const SUBTRACT: u8 = 0x02;
/// Parity or overflow, as the instruction has it.
pub(crate) const PARITY: u8 = 0x04;
pub(crate) const BIT_3: u8 = 0x08;
pub(crate) const HALF: u8 = 0x10;
pub(crate) const BIT_5: u8 = 0x20;
pub(crate) const ZERO: u8 = 0x40;
pub(crate) const SIGN: u8 = 0x80;
pub(crate) const UNDOCUMENTED: u8 = BIT_3 | BIT_5;

#[inline(always)]
pub(crate) const fn flag_if(condition: bool, flag: u8) -> u8 {
    condition as u8 * flag
}

/// Sign, zero and the undocumented flags.
#[inline(always)]
pub(crate) const fn of_result(value: u8) -> u8 {
    value & (SIGN | UNDOCUMENTED) | flag_if(value == 0, ZERO)
}

/// The same, with parity.
#[inline(always)]
pub(crate) fn of_logic(value: u8) -> u8 {
    static TABLE: [u8; 256] = {
        let mut table = [0; 256];
        let mut value = 0;
        while value < 256 {
            table[value] = of_result(value as u8) | flag_if(value.count_ones() % 2 == 0, PARITY);
            value += 1;
        }
        table
    };
    TABLE[usize::from(value)]
}
