//! Opcodes after CB: shifts, and the testing, setting and clearing of bits.

use crate::operands::{Hl, MEMORY, Pointer};
use crate::{Bus, Cpu};

impl Cpu {
    #[inline(always)]
    pub(super) fn execute_bits<P: Pointer>(&mut self, bus: &mut impl Bus, pointer: P) {
        if !P::IS_INDEX {
            let opcode = self.fetch_opcode(bus);
            return dispatch!(opcode, self.bit_operation(bus));
        }
        // After an index prefix the opcode comes last, and is read like an operand.
        let address = self.displaced(bus, pointer);
        let opcode = self.next_byte(bus);
        self.extend_operand(bus, 2);
        if let Some(result) = self.bit_operation_in_memory(bus, opcode, address)
            && opcode & 7 != MEMORY
        {
            self.set_register(opcode & 7, Hl, result);
        }
    }

    #[inline(always)]
    pub(crate) fn bit_operation<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        if const { OPCODE & 7 == MEMORY } {
            self.bit_operation_in_memory(bus, OPCODE, self.hl());
        } else {
            let value = self.register(OPCODE & 7, Hl);
            if let Some(result) = self.bit_result(OPCODE, value, value) {
                self.set_register(OPCODE & 7, Hl, result);
            }
        }
    }

    #[inline(always)]
    fn bit_operation_in_memory(
        &mut self,
        bus: &mut impl Bus,
        opcode: u8,
        address: u16,
    ) -> Option<u8> {
        let value = bus.read(address);
        bus.internal(address, 1);
        let result = self.bit_result(opcode, value, (self.memptr >> 8) as u8)?;
        bus.write(address, result);
        Some(result)
    }

    /// The value to store, or none for BIT.
    #[inline(always)]
    fn bit_result(&mut self, opcode: u8, value: u8, leaked: u8) -> Option<u8> {
        let middle = opcode >> 3 & 7;
        match opcode >> 6 {
            0 => Some(self.shifted(middle, value)),
            1 => {
                self.test_bit(middle, value, leaked);
                None
            }
            2 => Some(value & !(1 << middle)),
            _ => Some(value | 1 << middle),
        }
    }
}
