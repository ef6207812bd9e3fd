//! From opcodes to operations.
//!
//! Each table is decoded by an opcode's bit fields, with the opcode as a constant parameter. The
//! compiler folds the fields away, and leaves a short straight-line function for each opcode.

/// The array of `Cpu::$method::<OPCODE, ..>` for every opcode.
macro_rules! operations {
    ($method:ident) => {
        operations!($method,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
            32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60
            61 62 63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89
            90 91 92 93 94 95 96 97 98 99 100 101 102 103 104 105 106 107 108 109 110 111 112 113
            114 115 116 117 118 119 120 121 122 123 124 125 126 127 128 129 130 131 132 133 134
            135 136 137 138 139 140 141 142 143 144 145 146 147 148 149 150 151 152 153 154 155
            156 157 158 159 160 161 162 163 164 165 166 167 168 169 170 171 172 173 174 175 176
            177 178 179 180 181 182 183 184 185 186 187 188 189 190 191 192 193 194 195 196 197
            198 199 200 201 202 203 204 205 206 207 208 209 210 211 212 213 214 215 216 217 218
            219 220 221 222 223 224 225 226 227 228 229 230 231 232 233 234 235 236 237 238 239
            240 241 242 243 244 245 246 247 248 249 250 251 252 253 254 255)
    };
    ($method:ident, $($opcode:literal)*) => {
        const { &[$(Cpu::$method::<$opcode>,)*] }
    };
}

mod bits;
mod extended;
mod main_table;

use crate::operands::{Hl, Index, Pointer};
use crate::{Bus, Cpu, LastInstruction, Phase};

/// It takes PC and returns it, which keeps PC in a register of the host from step to step.
type MainOperation<B, P> = fn(&mut Cpu, &mut B, P, u16) -> u16;
type Operation<B> = fn(&mut Cpu, &mut B);

impl Cpu {
    /// Executes one instruction, one pass of a repeating one, or one idle fetch while halted.
    /// That is at most 25 T-states, before any stretching by the bus.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) {
        self.pc = match self.phase {
            Phase::Ready => self.fetch_and_execute(bus, Hl),
            _ => self.resume(bus),
        };
    }

    /// Each of these returns the new PC.
    #[cold]
    fn resume(&mut self, bus: &mut impl Bus) -> u16 {
        self.last = LastInstruction::default();
        let index = match self.phase {
            Phase::AfterIxPrefix => Index::Ix,
            Phase::AfterIyPrefix => Index::Iy,
            _ => {
                bus.fetch_while_halted(self.pc, self.refresh());
                return self.pc;
            }
        };
        self.phase = Phase::Ready;
        self.fetch_and_execute(bus, index)
    }

    #[inline(always)]
    fn fetch_and_execute(&mut self, bus: &mut impl Bus, pointer: impl Pointer) -> u16 {
        let address = self.pc;
        let opcode = bus.fetch(address, self.refresh());
        self.execute(bus, opcode, pointer, address.wrapping_add(1))
    }

    #[inline(always)]
    pub(crate) fn execute<B: Bus, P: Pointer>(
        &mut self,
        bus: &mut B,
        opcode: u8,
        pointer: P,
        pc: u16,
    ) -> u16 {
        let table: &[MainOperation<B, P>; 256] = operations!(main_operation);
        table[usize::from(opcode)](self, bus, pointer, pc)
    }

    /// A second prefix in a row ends the step.
    #[inline(always)]
    fn follow_prefix<P: Pointer>(&mut self, bus: &mut impl Bus, index: Index, _earlier: P) {
        match index {
            Index::Ix if P::IS_INDEX => self.phase = Phase::AfterIxPrefix,
            Index::Iy if P::IS_INDEX => self.phase = Phase::AfterIyPrefix,
            _ => self.pc = self.fetch_and_execute(bus, index),
        }
    }
}
