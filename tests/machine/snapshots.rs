use sha2::{Digest, Sha256};
use zx81::{CLOCK_RATE, Driver, FRAME, Hardware, Rom};

use crate::support::bench::{Bench, image, on_both_roms};
use crate::support::{assert_refused, folder_with, json_lines, repository, run_in, succeeded};

const COUNTS: &str = "10 FOR I=1 TO 30\n20 PRINT AT 0,0;I;\" \";RND\n30 NEXT I";

fn version_1() -> Vec<u8> {
    std::fs::read(repository("tests/data/version-1.zx81snap")).unwrap()
}

on_both_roms! {
    fn a_restored_or_cloned_machine_goes_on_bit_for_bit(rom) {
        let mut first = Bench::new(rom, Hardware::default()).launching(&image(COUNTS));
        first.0.set_real_time(true);
        let mut loads_cut = 0;
        // The odd step lands anywhere in a frame: at power-on, in the load, in the run and after.
        while first.machine().now() < 55 * CLOCK_RATE {
            loads_cut += u32::from(first.machine().tape_progress().is_some());
            let restored = Driver::restore(&first.0.snapshot(), &Rom::from_bytes(rom).unwrap()).unwrap();
            let mut copies = [Bench(restored), first.clone()];
            let events = first.run_for(50 * FRAME + 12_345);
            for copy in &mut copies {
                assert_eq!(copy.run_for(50 * FRAME + 12_345), events);
                assert!(copy.0.snapshot() == first.0.snapshot(), "at {}", first.machine().now());
                assert_eq!(copy.machine().picture(), first.machine().picture());
            }
        }
        assert!(loads_cut > 10 && first.screen().ends_with("0/30"), "{}", first.screen());
    }
}

#[test]
fn a_version_1_file_opens_and_goes_on() {
    let folder = folder_with(&[("old.zx81snap", &version_1())]);
    let stops = json_lines(&succeeded(&run_in(
        &folder,
        "run old.zx81snap --headless --json",
        "5\n",
    )));
    let end = stops.last().unwrap();
    assert_eq!(
        (&end["report"], &end["screen"][0], &end["screen"][1]),
        (&"0/60".into(), &"KEPT".into(), &"105".into())
    );
}

#[test]
fn a_damaged_or_newer_file_is_refused() {
    let (mut flipped, mut newer) = (version_1(), version_1());
    flipped[5000] ^= 1;
    newer[8] = 2;
    let folder = folder_with(&[
        ("flipped", &flipped),
        ("newer", &newer),
        ("short", &version_1()[..9000]),
    ]);
    for (name, cause) in [
        ("flipped", "damaged"),
        ("short", "damaged"),
        ("newer", "version 2"),
    ] {
        assert_refused(
            &run_in(&folder, &format!("run {name} --headless"), ""),
            &[name, cause],
        );
    }
}

#[test]
fn another_rom_is_refused() {
    let folder = folder_with(&[("one", &[0x76; 8192]), ("two", &[0; 8192])]);
    succeeded(&run_in(
        &folder,
        "run --rom one --headless --seconds 1 --snapshot snap",
        "",
    ));
    succeeded(&run_in(
        &folder,
        "run snap --rom one --headless --seconds 1",
        "",
    ));
    for command in ["run snap --headless", "run snap --headless --rom two"] {
        assert_refused(&run_in(&folder, command, ""), &["snap", "ROM", "--rom"]);
    }
}

#[test]
fn no_file_with_a_good_checksum_makes_the_machine_panic() {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut bench = Bench::new(zx81_firmware::IMAGE, Hardware::default()).launching(&image(COUNTS));
    bench.0.set_real_time(true);
    bench.run_for(5 * CLOCK_RATE);
    let whole = bench.0.snapshot();
    let body = &whole[..whole.len() - 32];
    // The small fields lie among the large blocks, so they are found by what changes with time.
    bench.run_for(12_345);
    let later = bench.0.snapshot();
    let live: Vec<usize> = (0..body.len().min(later.len()))
        .filter(|&place| body[place] != later[place])
        .collect();
    let mut opened = 0;
    for _ in 0..1500 {
        let mut file = body.to_vec();
        let place = live[rng.random_range(0..live.len())] + rng.random_range(0..40) - 20;
        file[place.min(body.len() - 1)] = rng.random();
        file.extend(Sha256::digest(&file));
        if let Ok(driver) = Driver::restore(&file, &Rom::built_in()) {
            Bench(driver).run_for(FRAME);
            opened += 1;
        }
    }
    assert!((100..1500).contains(&opened), "{opened}");
}
