//! The opcode tables, by an opcode's bit fields: two for the quarter, three for the row and three
//! for the column.

use super::Instruction;
use super::Operand::{self, Byte, Fixed, Indexed, Memory, Port, Target, Word};

const REGISTERS: [&str; 8] = ["B", "C", "D", "E", "H", "L", "(HL)", "A"];
const AT_HL: usize = 6;
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const DIGITS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];
const ARITHMETIC: [&str; 8] = ["ADD", "ADC", "SUB", "SBC", "AND", "XOR", "OR", "CP"];
const SHIFTS: [&str; 8] = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];
const ON_A_OR_CARRY: [&str; 8] = ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"];
const BLOCKS: [[&str; 4]; 4] = [
    ["LDI", "CPI", "INI", "OUTI"],
    ["LDD", "CPD", "IND", "OUTD"],
    ["LDIR", "CPIR", "INIR", "OTIR"],
    ["LDDR", "CPDR", "INDR", "OTDR"],
];
const A: Operand = Fixed("A");

/// What stands for HL, H and L after a prefix.
type IndexNames = [&'static str; 3];
const IX: IndexNames = ["IX", "IXH", "IXL"];
const IY: IndexNames = ["IY", "IYH", "IYL"];

type Form = (&'static str, [Option<Operand>; 3]);

fn form<const N: usize>(mnemonic: &'static str, operands: [Operand; N]) -> Form {
    (
        mnemonic,
        core::array::from_fn(|place| operands.get(place).copied()),
    )
}

fn fields(opcode: u8) -> (u8, usize, usize) {
    (opcode >> 6, (opcode >> 3 & 7).into(), (opcode & 7).into())
}

pub(super) fn decode(address: u16, bytes: [u8; 4]) -> Instruction {
    let mut decoder = Decoder {
        address,
        bytes,
        length: 0,
        index: None,
        uses_index: false,
    };
    let (mnemonic, operands) = match decoder.byte() {
        0xDD => decoder.indexed(IX),
        0xFD => decoder.indexed(IY),
        0xED => decoder.extended(),
        opcode => decoder.main(opcode),
    };
    Instruction {
        address,
        bytes,
        length: decoder.length,
        mnemonic,
        operands,
    }
}

struct Decoder {
    address: u16,
    bytes: [u8; 4],
    length: u8,
    index: Option<IndexNames>,
    uses_index: bool,
}

impl Decoder {
    fn byte(&mut self) -> u8 {
        self.length += 1;
        self.bytes[usize::from(self.length - 1)]
    }

    fn word(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    fn relative(&mut self) -> Operand {
        let distance = self.byte() as i8;
        let end = self.address.wrapping_add(self.length.into());
        Target(end.wrapping_add_signed(distance.into()))
    }

    fn take_index(&mut self) -> Option<IndexNames> {
        self.uses_index = true;
        self.index
    }

    fn hl(&mut self) -> Operand {
        Fixed(self.take_index().map_or("HL", |[whole, ..]| whole))
    }

    fn register(&mut self, number: usize) -> Operand {
        if !(4..=AT_HL).contains(&number) {
            return Fixed(REGISTERS[number]);
        }
        match (self.take_index(), number) {
            (None, _) => Fixed(REGISTERS[number]),
            (Some([whole, ..]), AT_HL) => Indexed(whole, self.byte() as i8),
            (Some(names), half) => Fixed(names[half - 3]),
        }
    }

    /// The pair that a row names. The last is SP, but AF for PUSH and POP.
    fn pair(&mut self, row: usize, last: &'static str) -> Operand {
        match row / 2 {
            0 => Fixed("BC"),
            1 => Fixed("DE"),
            2 => self.hl(),
            _ => Fixed(last),
        }
    }

    fn indexed(&mut self, names: IndexNames) -> Form {
        self.index = Some(names);
        let opcode = self.byte();
        if !matches!(opcode, 0xDD | 0xED | 0xFD) {
            let form = self.main(opcode);
            if self.uses_index {
                return form;
            }
        }
        self.length = 1;
        form("DB", [Byte(self.bytes[0])])
    }

    fn main(&mut self, opcode: u8) -> Form {
        match fields(opcode) {
            (0, row, column) => self.first_quarter(row, column),
            (1, AT_HL, AT_HL) => form("HALT", []),
            // Beside (IX+d), H and L are themselves.
            (1, AT_HL, from) => form("LD", [self.register(AT_HL), Fixed(REGISTERS[from])]),
            (1, to, AT_HL) => form("LD", [Fixed(REGISTERS[to]), self.register(AT_HL)]),
            (1, to, from) => form("LD", [self.register(to), self.register(from)]),
            (2, row, column) => arithmetic(row, self.register(column)),
            (_, row, column) => self.last_quarter(row, column),
        }
    }

    fn first_quarter(&mut self, row: usize, column: usize) -> Form {
        let is_odd = row % 2 == 1;
        match (column, row) {
            (0, 0) => form("NOP", []),
            (0, 1) => form("EX", [Fixed("AF"), Fixed("AF'")]),
            (0, 2) => form("DJNZ", [self.relative()]),
            (0, 3) => form("JR", [self.relative()]),
            (0, _) => form("JR", [Fixed(CONDITIONS[row - 4]), self.relative()]),
            (1, _) if is_odd => form("ADD", [self.hl(), self.pair(row, "SP")]),
            (1, _) => form("LD", [self.pair(row, "SP"), Word(self.word())]),
            (2, 0 | 1) => load_or_store(is_odd, A, Fixed("(BC)")),
            (2, 2 | 3) => load_or_store(is_odd, A, Fixed("(DE)")),
            (2, 4 | 5) => load_or_store(is_odd, self.hl(), Memory(self.word())),
            (2, _) => load_or_store(is_odd, A, Memory(self.word())),
            (3, _) if is_odd => form("DEC", [self.pair(row, "SP")]),
            (3, _) => form("INC", [self.pair(row, "SP")]),
            (4, _) => form("INC", [self.register(row)]),
            (5, _) => form("DEC", [self.register(row)]),
            (6, _) => form("LD", [self.register(row), Byte(self.byte())]),
            _ => form(ON_A_OR_CARRY[row], []),
        }
    }

    fn last_quarter(&mut self, row: usize, column: usize) -> Form {
        let condition = Fixed(CONDITIONS[row]);
        match (column, row) {
            (0, _) => form("RET", [condition]),
            (1, 1) => form("RET", []),
            (1, 3) => form("EXX", []),
            (1, 5) => match self.take_index() {
                None => form("JP", [Fixed("(HL)")]),
                Some(IX) => form("JP", [Fixed("(IX)")]),
                Some(_) => form("JP", [Fixed("(IY)")]),
            },
            (1, 7) => form("LD", [Fixed("SP"), self.hl()]),
            (1, _) => form("POP", [self.pair(row, "AF")]),
            (2, _) => form("JP", [condition, Target(self.word())]),
            (3, 0) => form("JP", [Target(self.word())]),
            (3, 1) => self.bits(),
            (3, 2) => form("OUT", [Port(self.byte()), A]),
            (3, 3) => form("IN", [A, Port(self.byte())]),
            (3, 4) => form("EX", [Fixed("(SP)"), self.hl()]),
            (3, 5) => form("EX", [Fixed("DE"), Fixed("HL")]),
            (3, 6) => form("DI", []),
            (3, _) => form("EI", []),
            (4, _) => form("CALL", [condition, Target(self.word())]),
            (5, 1) => form("CALL", [Target(self.word())]),
            (5, _) => form("PUSH", [self.pair(row, "AF")]),
            (6, _) => arithmetic(row, Byte(self.byte())),
            _ => form("RST", [Byte(row as u8 * 8)]),
        }
    }

    /// After CB. With an index, the distance comes before the opcode, and the opcode's column
    /// names a register that gets a copy of the result.
    fn bits(&mut self) -> Form {
        let indexed = self.index.is_some().then(|| self.register(AT_HL));
        let (quarter, row, column) = fields(self.byte());
        let register = Fixed(REGISTERS[column]);
        let subject = Some(indexed.unwrap_or(register));
        let copy = (indexed.is_some() && column != AT_HL).then_some(register);
        let bit = Some(Fixed(DIGITS[row]));
        match quarter {
            0 => (SHIFTS[row], [subject, copy, None]),
            1 => ("BIT", [bit, subject, None]),
            2 => ("RES", [bit, subject, copy]),
            _ => ("SET", [bit, subject, copy]),
        }
    }

    fn extended(&mut self) -> Form {
        let opcode = self.byte();
        let (quarter, row, column) = fields(opcode);
        let (is_odd, port) = (row % 2 == 1, Fixed("(C)"));
        match (quarter, column, row) {
            (1, 0, AT_HL) => form("IN", [Fixed("F"), port]),
            (1, 0, _) => form("IN", [self.register(row), port]),
            (1, 1, AT_HL) => form("OUT", [port, Fixed("0")]),
            (1, 1, _) => form("OUT", [port, self.register(row)]),
            (1, 2, _) if is_odd => form("ADC", [self.hl(), self.pair(row, "SP")]),
            (1, 2, _) => form("SBC", [self.hl(), self.pair(row, "SP")]),
            (1, 3, _) => load_or_store(is_odd, self.pair(row, "SP"), Memory(self.word())),
            (1, 4, _) => form("NEG", []),
            (1, 5, 1) => form("RETI", []),
            (1, 5, _) => form("RETN", []),
            (1, 6, _) => form("IM", [Fixed(DIGITS[(row % 4).saturating_sub(1)])]),
            (1, 7, 0 | 2) => load_or_store(row == 2, A, Fixed("I")),
            (1, 7, 1 | 3) => load_or_store(row == 3, A, Fixed("R")),
            (1, 7, 4) => form("RRD", []),
            (1, 7, 5) => form("RLD", []),
            (2, 0..4, 4..) => form(BLOCKS[row - 4][column], []),
            _ => form("DB", [Byte(0xED), Byte(opcode)]),
        }
    }
}

fn load_or_store(loads: bool, register: Operand, store: Operand) -> Form {
    if loads {
        form("LD", [register, store])
    } else {
        form("LD", [store, register])
    }
}

fn arithmetic(row: usize, operand: Operand) -> Form {
    match ARITHMETIC[row] {
        mnemonic @ ("ADD" | "ADC" | "SBC") => form(mnemonic, [A, operand]),
        mnemonic => form(mnemonic, [operand]),
    }
}
