//! Every shortcut leaves the machine as the plain path does.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81::{CLOCK_RATE, FRAME, Hardware, Keys, Machine, Ram};

use crate::example;
use crate::support::bench::{Bench, fitted_with, image, on_both_roms, with_ram};

const BUSY: &str = "10 FOR I=1 TO 1E9\n20 PRINT AT 0,0;SQR I;INKEY$\n30 PAUSE 3\n40 NEXT I";

/// Runs three copies in uneven slices: plain, with shortcuts, and with shortcuts but no drawing.
#[track_caller]
fn assert_alike(bench: &Bench, tstates: u64, case: &str) {
    let [mut plain, mut quick, mut blind] = [(); 3].map(|()| bench.clone());
    plain.0.machine_mut().set_shortcuts(false);
    blind.0.machine_mut().set_drawing(false);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(tstates);
    let end = bench.machine().now() + tstates;
    while plain.machine().now() < end {
        let slice = rng.random_range(1..4 * FRAME);
        let [wanted, others @ ..] =
            [&mut plain, &mut quick, &mut blind].map(|bench| bench.run_for(slice));
        let at = format!("{case}, at {}", plain.machine().now());
        assert_eq!(others, [wanted.clone(), wanted], "{at}");
        let visible = |machine: &Machine| (machine.now(), machine.frames(), machine.cpu().clone());
        assert_eq!(
            [&quick, &blind].map(|bench| visible(bench.machine())),
            [(); 2].map(|()| visible(plain.machine())),
            "{at}"
        );
        assert!(blind.machine().bytes() == plain.machine().bytes(), "{at}");
        assert!(quick.0.snapshot() == plain.0.snapshot(), "{at}");
    }
}

on_both_roms! {
    fn in_slow_and_fast(rom) {
        for hardware in [Hardware::default(), with_ram(Ram::K1), fitted_with(|hardware| hardware.sixty_hertz = true)] {
            for mode in ["SLOW", "FAST"] {
                let mut bench = Bench::new(rom, hardware).launching(&image(&format!("5 {mode}\n{BUSY}")));
                bench.0.hold(Keys::SHIFT);
                assert_alike(&bench, 5 * CLOCK_RATE, mode);
            }
        }
    }

    fn in_high_resolution(rom) {
        for name in ["wrx", "pseudo", "wide"] {
            let bench = Bench::new(rom, fitted_with(|hardware| hardware.wrx = true)).launching(&example(name));
            assert_alike(&bench, 4 * CLOCK_RATE, name);
        }
    }

    fn while_loading_and_saving(rom) {
        let mut bench = Bench::new(rom, with_ram(Ram::K1)).launching(&image("10 SAVE \"A\""));
        bench.0.set_real_time(true);
        assert_alike(&bench, 20 * CLOCK_RATE, "tape");
    }

    fn in_random_machine_code(rom) {
        let booted = Bench::booted(rom);
        for seed in 0..150 {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            let mut bench = booted.clone();
            bench.0.machine_mut().write(0x5000, &(0..0x2000).map(|_| rng.random()).collect::<Vec<u8>>());
            bench.0.enter_line(zx81_basic::listing::read_typed_line("RAND USR 20480").unwrap());
            assert_alike(&bench, 24 * FRAME + seed, &format!("seed {seed}"));
        }
    }

    fn with_a_damaged_display_file(rom) {
        let booted = Bench::after(rom, "10 PRINT \"%A%BCD\",,,,\"E\"");
        let display_file = booted.machine().memory().word(zx81_basic::system::D_FILE);
        for seed in 0..60 {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            let mut bench = booted.clone();
            for _ in 0..=seed % 4 {
                let code = if rng.random() { 0x76 } else { rng.random() };
                let place = if rng.random() { 33 * rng.random_range(0..25) } else { rng.random_range(0..793) };
                bench.0.machine_mut().write(display_file + place, &[code]);
            }
            assert_alike(&bench, 8 * FRAME + seed, &format!("seed {seed}"));
        }
    }
}
