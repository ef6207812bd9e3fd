//! From bytes to text, for every opcode, in Zilog's mnemonics.
//!
//! A DD or FD that changes nothing in the next opcode, and an ED pair with no meaning, come out as
//! `DB`. Undocumented opcodes have their customary names: `SLL`, `IXH`, `IN F,(C)`, `OUT (C),0`
//! and `RLC (IX+$01),B`.

mod tables;

use core::fmt;

/// What an instruction works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operand {
    /// A register, a condition, a bit's number or the like, as it is written.
    Fixed(&'static str),
    /// A byte in the instruction.
    Byte(u8),
    /// A word in the instruction, which may or may not be an address.
    Word(u16),
    /// Where a jump or call goes.
    Target(u16),
    /// The memory at an address.
    Memory(u16),
    /// A port, by its low byte.
    Port(u8),
    /// The memory at a distance from `IX` or `IY`.
    Indexed(&'static str, i8),
}

/// Where an instruction may send the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// To the next instruction.
    Onward,
    /// JP, JR or DJNZ.
    Jump,
    /// CALL or RST.
    Call,
    /// RET, RETI or RETN.
    Return,
    /// To itself, until it is done: HALT, LDIR and their like.
    Repeat,
}

/// One decoded instruction.
///
/// ```
/// let code = [0xFD, 0x36, 0x3B, 0x40];
/// let instruction = zx81_z80::Instruction::decode(0, |address| code[usize::from(address)]);
/// assert_eq!(instruction.to_string(), "LD (IY+$3B),$40");
/// assert_eq!(instruction.end(), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    address: u16,
    bytes: [u8; 4],
    length: u8,
    mnemonic: &'static str,
    operands: [Option<Operand>; 3],
}

impl Instruction {
    /// Decodes the instruction at an address. `read` gives the byte at any address.
    pub fn decode(address: u16, read: impl Fn(u16) -> u8) -> Self {
        tables::decode(
            address,
            [0, 1, 2, 3].map(|offset| read(address.wrapping_add(offset))),
        )
    }

    /// The address of its first byte.
    pub fn address(&self) -> u16 {
        self.address
    }

    /// The address after its last byte.
    pub fn end(&self) -> u16 {
        self.address.wrapping_add(self.length.into())
    }

    /// Its one to four bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }

    /// Its name, such as `LD`.
    pub fn mnemonic(&self) -> &'static str {
        self.mnemonic
    }

    /// Its operands, in the order in which they are written.
    pub fn operands(&self) -> impl Iterator<Item = Operand> + use<> {
        self.operands.into_iter().flatten()
    }

    /// Where it may go, if any condition is met.
    pub fn flow(&self) -> Flow {
        match self.mnemonic {
            "JP" | "JR" | "DJNZ" => Flow::Jump,
            "CALL" | "RST" => Flow::Call,
            "RET" | "RETI" | "RETN" => Flow::Return,
            "HALT" | "LDIR" | "LDDR" | "CPIR" | "CPDR" | "INIR" | "INDR" | "OTIR" | "OTDR" => {
                Flow::Repeat
            }
            _ => Flow::Onward,
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.mnemonic)?;
        for (place, operand) in self.operands().enumerate() {
            let separator = if place == 0 { ' ' } else { ',' };
            write!(formatter, "{separator}{operand}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fixed(text) => formatter.write_str(text),
            Self::Byte(value) => write!(formatter, "${value:02X}"),
            Self::Word(value) | Self::Target(value) => write!(formatter, "${value:04X}"),
            Self::Memory(address) => write!(formatter, "(${address:04X})"),
            Self::Port(port) => write!(formatter, "(${port:02X})"),
            Self::Indexed(register, distance) => {
                let sign = if distance < 0 { '-' } else { '+' };
                write!(
                    formatter,
                    "({register}{sign}${:02X})",
                    distance.unsigned_abs()
                )
            }
        }
    }
}
