//! Each kind of bus gets its own optimised copy of every opcode, which the public vectors never
//! see, and a compiler has got one of those copies wrong. So each copy that ships is reached
//! through the machine, and checked against a bus that the optimiser cannot look into. It takes a
//! release build to test the copies of one.

use zx81_z80::{Bus, Cpu};

use super::super::Machine;
use super::bus::{Exact, Pins, Wires};
use super::code_map::Code;
use crate::{Hardware, Ram, Rom};

const START: u16 = 0x5000;

struct Opaque<'w, 'a>(Pins<'w, 'a, Exact>);

impl Bus for Opaque<'_, '_> {
    #[inline(never)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.0.fetch(address, refresh)
    }

    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        self.0.read(address)
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        self.0.write(address, value);
    }

    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        self.0.input(port)
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8) {
        self.0.output(port, value);
    }

    fn internal(&mut self, address: u16, tstates: u8) {
        self.0.internal(address, tstates);
    }

    fn acknowledge(&mut self, address: u16, refresh: u16) -> u8 {
        self.0.acknowledge(address, refresh)
    }
}

fn scrambled(number: usize) -> u16 {
    ((number as u32 + 1).wrapping_mul(0x9E37_79B9) >> 13) as u16
}

fn scrambled_cpu(case: usize) -> Cpu {
    let mut cpu = Cpu::default();
    let [af, bc, de, hl, others @ ..]: [u16; 8] =
        std::array::from_fn(|place| scrambled(case * 8 + place));
    [cpu.a, cpu.f] = af.to_le_bytes();
    [cpu.ix, cpu.iy, cpu.sp, cpu.memptr] = others;
    cpu.set_bc(bc);
    cpu.set_de(de);
    cpu.set_hl(hl);
    cpu.pc = START;
    cpu
}

/// The choice of a copy follows from these two.
fn assert_every_opcode_agrees(takes_shortcuts: bool, has_nmis: bool) {
    let hardware = Hardware {
        ram: Ram::K48,
        ..Hardware::default()
    };
    let mut machine = Machine::new(Rom::built_in(), hardware);
    machine.set_shortcuts(takes_shortcuts);
    *machine.memory.bytes_mut() = std::array::from_fn(|address| scrambled(address) as u8);
    let mut reference = machine.clone();
    let prefixes: [&[u8]; 7] = [
        &[],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB, 5],
        &[0xFD, 0xCB, 250],
    ];
    let instructions = prefixes
        .into_iter()
        .flat_map(|prefix| (0..=u8::MAX).map(move |opcode| [prefix, &[opcode]].concat()));
    for (case, instruction) in instructions.flat_map(|bytes| vec![bytes; 4]).enumerate() {
        for machine in [&mut machine, &mut reference] {
            machine.cpu = scrambled_cpu(case);
            machine.write(START, &instruction);
            machine.board.ula.enable_nmi(machine.now, has_nmis);
            machine.board.ula.take_nmi(u64::MAX - 1);
        }
        machine.advance(Code::Ram, machine.now + 1);
        let (memory, board) = (&mut reference.memory, &mut reference.board);
        let mut wires = Wires::new(memory, board, &reference.code_map, Code::Ram);
        let mut opaque = Opaque(Pins::new(reference.now, &mut wires));
        reference.cpu.step(&mut opaque);
        reference.now = opaque.0.now;
        assert_eq!(
            (&machine.cpu, machine.now),
            (&reference.cpu, reference.now),
            "{instruction:02X?}"
        );
        assert!(machine.bytes() == reference.bytes(), "{instruction:02X?}");
    }
}

#[test]
fn every_copy_of_every_opcode_does_the_same() {
    assert_every_opcode_agrees(false, true);
    assert_every_opcode_agrees(true, true);
    assert_every_opcode_agrees(true, false);
}
