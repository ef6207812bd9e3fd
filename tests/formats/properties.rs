//! Seeded properties. `FUZZ_ROUNDS` multiplies the number of cases, for a long run.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use zx81_basic::listing::{self, Options};
use zx81_basic::{Image, lines};
use zx81_programs::BATTLESHIPS_REPAIRED;
use zx81_tape::{Format, write};

use crate::containers::{Sound, TZX_HEADER, old_tzx_block, recording, t81, zip};
use crate::support::bench::program;

/// Also asserts that `case` returned true for some seeds and false for others.
fn for_each_seed(count: u64, case: impl Fn(&mut Rng) -> bool + Sync) {
    let count = count * std::env::var("FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let run = |&seed: &u64| {
        let case = std::panic::AssertUnwindSafe(|| case(&mut Rng::seed_from_u64(seed)));
        std::panic::catch_unwind(case).unwrap_or_else(|_| panic!("seed {seed}"))
    };
    let trues = (0..count).into_par_iter().filter(run).count() as u64;
    assert!(
        (1..count).contains(&trues),
        "{trues} of {count}: the cases are all of one kind"
    );
}

fn damaged(rng: &mut Rng, whole: &[u8], splices: &[&[u8]]) -> Vec<u8> {
    let mut file = whole.to_vec();
    for _ in 0..rng.random_range(0..5) {
        // Headers are at the start, and a zip's is at the end.
        let reach = if rng.random() {
            file.len()
        } else {
            file.len().min(120)
        };
        let near = rng.random_range(0..=reach);
        let start = if rng.random_ratio(1, 4) {
            file.len() - near
        } else {
            near
        };
        let end = file.len().min(start + rng.random_range(0..4));
        let splice = match rng.random_range(0..5) {
            0 => vec![rng.random(); end - start],
            1 => (start..end).map(|_| rng.random()).collect(),
            _ => splices.choose(rng).unwrap().to_vec(),
        };
        file.splice(start..end, splice);
        if rng.random_ratio(1, 12) {
            file.truncate(end);
        }
    }
    file
}

fn some_lines(rng: &mut Rng) -> String {
    let all: Vec<&str> = BATTLESHIPS_REPAIRED.listing.lines().collect();
    all[rng.random_range(0..all.len() - 6)..][..6].join("\n")
}

#[track_caller]
fn assert_lists_and_builds_alike(bytes: &[u8]) -> String {
    let text = listing::write(bytes);
    assert_eq!(program(&text), bytes, "{text}");
    text
}

#[test]
fn list_then_build_is_the_identity() {
    let splices: [&[u8]; 9] = [
        &[0x76],
        &[0x7E],
        &[0x0B],
        &[0xEA],
        &[0],
        &[0xC0],
        &[0x7E, 0x81, 0, 0, 0, 0],
        &[0x1B, 0x2A],
        &[0x39, 0x34],
    ];
    for_each_seed(4000, |rng| {
        let whole = program(&some_lines(rng));
        let relined = |line: zx81_basic::Line| {
            let body = damaged(rng, line.body, &splices);
            [
                &line.number.to_be_bytes()[..],
                &(body.len() as u16).to_le_bytes(),
                &body,
            ]
            .concat()
        };
        let chained: Vec<u8> = lines(&whole).take(2).flat_map(relined).collect();
        assert_lists_and_builds_alike(&damaged(rng, &whole, &splices));
        assert_lists_and_builds_alike(&chained).contains("#!")
    });
}

#[test]
fn a_damaged_listing_is_read_or_refused() {
    let splices = "\\ \" % # @ @a: \n \r \\\n \\{ } [ ] ( ) 1E 99999999999 . ` “ ▒ é \u{FEFF} \0 #!bytes\u{20}7 #!keep-line\n [!block=99999] REM THEN TO $ 9000+2\n";
    let splices: Vec<&[u8]> = splices.split(' ').map(str::as_bytes).collect();
    for_each_seed(6000, |rng| {
        let text = some_lines(rng);
        let file = damaged(rng, text.as_bytes(), &splices);
        let line = String::from_utf8_lossy(&file[..file.len().min(60)]);
        drop((
            listing::read_typed_line(&line),
            listing::read_string(&line),
            listing::read_expression(&line),
        ));
        match listing::read(&file, &Options::default()) {
            Ok(listing) => !assert_lists_and_builds_alike(&listing.program).is_empty(),
            Err(rejected) => {
                let message = rejected.to_string();
                assert!(
                    message.contains("error")
                        && !message.replace('\n', "").contains(char::is_control),
                    "{message:?}"
                );
                false
            }
        }
    });
}

fn assert_read_or_refused(count: u64, name: &str, whole: &[u8]) {
    let splices: [&[u8]; 6] = [
        &[0],
        &[0xFF],
        &[0xFF; 4],
        &[0; 4],
        &[0x19],
        &[0xFF, 0xFF, 0xFF, 0x7F],
    ];
    for_each_seed(count, |rng| {
        let read = zx81_tape::read(&damaged(rng, whole, &splices), name);
        let images: Vec<Image> = read
            .iter()
            .flat_map(|tape| &tape.recordings)
            .filter_map(|found| found.image().ok())
            .collect();
        assert_eq!(read.is_ok(), !images.is_empty());
        for image in images {
            let memory = image.memory();
            drop((
                image.autostart(),
                image.ram_needed(),
                image.with_collapsed_screen(),
                image.clone().starting_at(10),
                memory.screen(),
            ));
            drop(
                memory
                    .variables()
                    .iter()
                    .map(ToString::to_string)
                    .collect::<String>(),
            );
            assert_lists_and_builds_alike(memory.program());
        }
        read.is_ok()
    });
}

#[test]
fn a_damaged_tape_is_read_or_refused() {
    let two = ["ONE", "TWO"].map(recording);
    let (named, plain) = (two[0].signal_bytes(), write(&two[..1], Format::P).unwrap());
    assert_read_or_refused(2000, "x.p", &plain);
    assert_read_or_refused(2000, "x.p81", &named.repeat(2));
    assert_read_or_refused(
        2000,
        "x.t81",
        &t81(&[("<Silence>", 9, &[]), ("ONE", named.len(), &named)]),
    );
    assert_read_or_refused(2000, "x.tzx", &write(&two, Format::Tzx).unwrap());
    assert_read_or_refused(
        2000,
        "x.tzx",
        &[TZX_HEADER, b"\x30\x01A", &old_tzx_block(&named)].concat(),
    );
    assert_read_or_refused(2000, "x.zip", &zip(&[("a.p", &plain), ("b.p81", &named)]));
    assert_read_or_refused(
        150,
        "x.wav",
        &Sound {
            rate: 11_025,
            bits: 8,
            ..Sound::CLEAN
        }
        .of(&two[..1]),
    );
}
