//! Opcodes with no prefix, or with DD or FD.

use super::Prefix;
use crate::operands::{Index, POINTER, Pointer};
use crate::{Bus, Cpu, Phase};

impl Cpu {
    #[inline(always)]
    pub(crate) fn main_operation<const OPCODE: u8>(
        &mut self,
        bus: &mut impl Bus,
        pointer: impl Pointer,
        q: u8,
    ) -> Option<Prefix> {
        let (middle, low) = (OPCODE >> 3 & 7, OPCODE & 7);
        match OPCODE {
            0xDD => return Some(Prefix::Index(Index::Ix)),
            0xFD => return Some(Prefix::Index(Index::Iy)),
            0xED => return Some(Prefix::Extended),
            0xCB => self.execute_bits(bus, pointer),
            0x76 => {
                self.phase = Phase::Halted;
                bus.needs_attention();
            }
            _ => match const { OPCODE >> 6 } {
                0 => self.first_quarter::<OPCODE>(bus, pointer, q),
                1 => self.load(bus, middle, low, pointer),
                2 => {
                    let value = self.operand(bus, low, pointer);
                    self.accumulate(middle, value);
                }
                _ => self.last_quarter::<OPCODE>(bus, pointer),
            },
        }
        None
    }

    /// 00 to 3F: relative jumps, immediate and indirect loads, counting, and work on A.
    #[inline(always)]
    fn first_quarter<const OPCODE: u8>(
        &mut self,
        bus: &mut impl Bus,
        pointer: impl Pointer,
        q: u8,
    ) {
        let (middle, pair) = (OPCODE >> 3 & 7, OPCODE >> 4 & 3);
        match OPCODE {
            0x00 => {}
            0x08 => {
                let main = self.af();
                self.set_af(self.af_alternate);
                self.af_alternate = main;
            }
            0x10 => {
                self.extend_fetch(bus, 1);
                self.set_b(self.b().wrapping_sub(1));
                self.jump_relative(bus, self.b() != 0);
            }
            0x18 => self.jump_relative(bus, true),
            0x20 | 0x28 | 0x30 | 0x38 => self.jump_relative(bus, self.condition(middle & 3)),
            0x01 | 0x11 | 0x21 | 0x31 => {
                let value = self.next_word(bus);
                self.set_pair(pair, pointer, value);
            }
            0x09 | 0x19 | 0x29 | 0x39 => {
                self.extend_fetch(bus, 7);
                let sum = self.pair_sum(pointer.get(self), self.pair(pair, pointer));
                pointer.set(self, sum);
            }
            0x02 | 0x12 => self.store_a(bus, self.pair(pair, pointer)),
            0x0A | 0x1A => self.load_a(bus, self.pair(pair, pointer)),
            0x22 => self.store_pair(bus, POINTER, pointer),
            0x2A => self.load_pair(bus, POINTER, pointer),
            0x32 => {
                let address = self.next_word(bus);
                self.store_a(bus, address);
            }
            0x3A => {
                let address = self.next_word(bus);
                self.load_a(bus, address);
            }
            0x07 | 0x0F | 0x17 | 0x1F => self.rotate_a(middle),
            0x27 => self.adjust_decimal(),
            0x2F => self.complement(),
            0x37 | 0x3F => self.change_carry(q, OPCODE == 0x3F),
            _ => match const { OPCODE & 7 } {
                3 => {
                    self.extend_fetch(bus, 2);
                    let step = if OPCODE & 8 == 0 { 1 } else { -1 };
                    self.set_pair(
                        pair,
                        pointer,
                        self.pair(pair, pointer).wrapping_add_signed(step),
                    );
                }
                4 | 5 => self.count(bus, middle, pointer, OPCODE & 1 == 0),
                _ => self.load_immediate(bus, middle, pointer),
            },
        }
    }

    /// C0 to FF: jumps, the stack, ports, exchanges and immediate arithmetic.
    #[inline(always)]
    fn last_quarter<const OPCODE: u8>(&mut self, bus: &mut impl Bus, pointer: impl Pointer) {
        let (middle, pair) = (OPCODE >> 3 & 7, OPCODE >> 4 & 3);
        match OPCODE {
            0xC1 | 0xD1 | 0xE1 => {
                let value = self.pop(bus);
                self.set_pair(pair, pointer, value);
            }
            0xF1 => {
                let value = self.pop(bus);
                self.set_af(value);
            }
            0xC5 | 0xD5 | 0xE5 | 0xF5 => {
                self.extend_fetch(bus, 1);
                self.push(
                    bus,
                    if OPCODE == 0xF5 {
                        self.af()
                    } else {
                        self.pair(pair, pointer)
                    },
                );
            }
            0xC3 => self.jump(bus, true),
            0xC9 => self.return_to_caller(bus),
            0xCD => self.call(bus, true),
            0xE9 => self.pc = pointer.get(self),
            0xD3 => {
                let port = self.next_byte(bus);
                bus.output(u16::from_le_bytes([port, self.a]), self.a);
                self.memptr = u16::from_le_bytes([port.wrapping_add(1), self.a]);
            }
            0xDB => {
                let port = u16::from_le_bytes([self.next_byte(bus), self.a]);
                self.a = bus.input(port);
                self.memptr = port.wrapping_add(1);
            }
            0xD9 => self.exchange_sets(),
            0xE3 => self.exchange_with_stack(bus, pointer),
            0xEB => core::mem::swap(&mut self.de, &mut self.hl),
            0xF3 => (self.iff1, self.iff2) = (false, false),
            0xFB => {
                (self.iff1, self.iff2, self.last.enabled_interrupts) = (true, true, true);
                bus.needs_attention();
            }
            0xF9 => {
                self.extend_fetch(bus, 2);
                self.sp = pointer.get(self);
            }
            _ => match const { OPCODE & 7 } {
                0 => {
                    self.extend_fetch(bus, 1);
                    if self.condition(middle) {
                        self.return_to_caller(bus);
                    }
                }
                2 => self.jump(bus, self.condition(middle)),
                4 => self.call(bus, self.condition(middle)),
                6 => {
                    let value = self.next_byte(bus);
                    self.accumulate(middle, value);
                }
                _ => self.restart(bus, u16::from(middle) * 8),
            },
        }
    }
}
