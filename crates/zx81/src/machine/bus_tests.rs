//! Each kind of bus gets its own optimised copy of every opcode, which the public vectors never
//! see. A compiler once got one of those copies wrong, so each is checked against a bus that the
//! optimiser cannot look into.

use zx81_z80::{Bus, Cpu};

use super::board::Board;
use super::bus::{EXACT, MARGIN, Pins, QUIET};
use super::memory::Bytes;
use crate::{Hardware, Ram};

const START: u16 = 0x5000;

struct Opaque<'a>(Pins<'a, EXACT>);

impl Bus for Opaque<'_> {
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

    fn input(&mut self, port: u16) -> u8 {
        self.0.input(port)
    }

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

fn assert_every_opcode_agrees<const CARE: u8>() {
    let hardware = Hardware {
        ram: Ram::K48,
        ..Hardware::default()
    };
    let mut memories = [(); 2]
        .map(|()| Box::<Bytes>::new(std::array::from_fn(|address| scrambled(address) as u8)));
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
        let mut cpu = Cpu::default();
        let [af, bc, de, hl, others @ ..]: [u16; 8] =
            std::array::from_fn(|place| scrambled(case * 8 + place));
        [cpu.a, cpu.f] = af.to_le_bytes();
        [cpu.ix, cpu.iy, cpu.sp, cpu.memptr] = others;
        cpu.set_bc(bc);
        cpu.set_de(de);
        cpu.set_hl(hl);
        cpu.pc = START;
        for bytes in &mut memories {
            bytes[START.into()..][..instruction.len()].copy_from_slice(&instruction);
        }
        let (mut reference, mut boards) = (cpu.clone(), [(); 2].map(|()| Board::new(hardware)));
        let ([bytes, reference_bytes], [board, reference_board]) = (&mut memories, &mut boards);
        let mut pins = Pins::<CARE>::new(0, bytes, board);
        let mut opaque = Opaque(Pins::new(0, reference_bytes, reference_board));
        pins.look_ahead(u64::MAX);
        cpu.step(&mut pins);
        reference.step(&mut opaque);
        assert_eq!(
            (cpu, pins.now),
            (reference, opaque.0.now),
            "{instruction:02X?}"
        );
        assert!(memories[0] == memories[1], "{instruction:02X?}");
    }
}

#[test]
fn every_copy_of_every_opcode_does_the_same() {
    assert_every_opcode_agrees::<EXACT>();
    assert_every_opcode_agrees::<MARGIN>();
    assert_every_opcode_agrees::<QUIET>();
}
