//! Seeded properties. `PROPTEST_CASES` sets the number of cases, for a long run.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use zx81_basic::listing::{self, Options};
use zx81_basic::{Image, lines};
use zx81_programs::BATTLESHIPS_REPAIRED;

use crate::{crowded, read, wrapped};

const TEXT_SPLICES: &str = "\\|\"|%|#|@|@a:|\n|\r|\\\n|\\{|}|[|]|(|)|1E|99999999999|.|`|“|▒|é|\u{FEFF}|\0| |\
    #!bytes 7|#!keep-line\n|[!block=99999]|[!include a]|REM|THEN|TO|$|9000+2\n|";
const CODE_SPLICES: [&[u8]; 11] = [
    &[],
    &[0x76],
    &[0x7E],
    &[0x0B],
    &[0xEA],
    &[0],
    &[0xC0],
    &[0x7E, 0x81, 0, 0, 0, 0],
    &[0x1B, 0x2A],
    &[0x39, 0x34],
    &[0x28, 0x34, 0x38],
];

/// Where to cut, how much, and what to put there.
type Damage = Vec<(Index, usize, Vec<u8>)>;

fn damage(splices: Vec<Vec<u8>>) -> impl Strategy<Value = Damage> {
    let splice = prop_oneof![3 => select(splices), 1 => prop::collection::vec(any::<u8>(), 0..4)];
    prop::collection::vec((any::<Index>(), 0..4_usize, splice), 0..5)
}

fn text_damage() -> impl Strategy<Value = Damage> {
    damage(TEXT_SPLICES.split('|').map(Vec::from).collect())
}

fn code_damage() -> impl Strategy<Value = Damage> {
    damage(CODE_SPLICES.map(Vec::from).into())
}

fn damaged(whole: &[u8], damage: &Damage) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for (place, length, splice) in damage {
        let start = place.index(bytes.len() + 1);
        let end = bytes.len().min(start + length);
        bytes.splice(start..end, splice.iter().copied());
    }
    bytes
}

fn real_lines() -> impl Strategy<Value = String> {
    let all: Vec<&str> = BATTLESHIPS_REPAIRED.listing.lines().collect();
    (0..all.len() - 6).prop_map(move |first| all[first..][..6].join("\n"))
}

/// Several of the names hold a keyword.
const NAMES: [&str; 8] = [
    "A", "I", "X1", "SCORE", "TOTAL", "LENGTH", "STOPPED", "HAND",
];

fn expression() -> impl Strategy<Value = String> {
    let value = prop_oneof![
        select(&NAMES[..]).prop_map(String::from),
        "[1-9][0-9]{0,3}|RND|PI|LEN A\\$|B\\(I\\)",
    ];
    value.prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            ("INT |ABS |PEEK |COS |-", inner.clone()).prop_map(|(sign, value)| sign + &value),
            (inner.clone(), "[-+*/=<>]|<>|<=| AND | OR ", inner.clone())
                .prop_map(|(left, sign, right)| left + &sign + &right),
            inner.prop_map(|value| format!("({value})")),
        ]
    })
}

/// A program that gives each of its names a value.
fn invented_lines() -> impl Strategy<Value = String> {
    let text = "([A-Q0-9 ,.#]|%A|\\\\::|\\\\: |\\\\##|STOP|10 ){0,50}[A-Q]";
    let statement = prop_oneof![
        (select(&NAMES[..]), expression()).prop_map(|(name, value)| format!("LET {name}={value}")),
        (expression(), expression()).prop_map(|(a, b)| format!("FOR I={a} TO {b}")),
        (expression(), text).prop_map(|(a, text)| format!("PRINT TAB {a};\"{text}\"")),
        expression().prop_map(|line| format!("GOTO {line}")),
        text.prop_map(|text| format!("REM {text}")),
    ];
    let line = (prop::option::of(expression()), statement).prop_map(|line| match line {
        (Some(condition), statement) => format!("IF {condition} THEN {statement}"),
        (None, statement) => statement,
    });
    prop::collection::vec(line, 1..8).prop_map(|statements| {
        let inputs = NAMES.map(|name| format!("INPUT {name}"));
        let numbered = (1000..).zip(inputs.iter().chain(&statements));
        numbered
            .map(|(number, text)| format!("{number} {text}\n"))
            .collect()
    })
}

#[track_caller]
fn assert_lists_and_builds_alike(program: &[u8]) {
    let text = listing::write(program);
    assert_eq!(read(&text).program, program, "{text}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_program_area_lists_and_builds_to_itself(text in real_lines(), damage in code_damage()) {
        assert_lists_and_builds_alike(&damaged(&read(text).program, &damage));
    }

    #[test]
    fn any_whole_lines_list_and_build_to_themselves(text in real_lines(), damage in code_damage()) {
        let mut program = Vec::new();
        for line in lines(&read(text).program) {
            let body = damaged(line.body, &damage);
            program.extend(line.number.to_be_bytes());
            program.extend((body.len() as u16).to_le_bytes());
            program.extend(body);
        }
        assert_lists_and_builds_alike(&program);
    }

    #[test]
    fn a_damaged_listing_is_read_or_refused_in_plain_text(
        text in real_lines(),
        width in select(&[32, 1000][..]),
        damage in text_damage(),
    ) {
        let file = damaged(wrapped(&text, width).as_bytes(), &damage);
        let line = String::from_utf8_lossy(&file[..file.len().min(60)]);
        for read_part in [listing::read_typed_line, listing::read_string, listing::read_expression] {
            if let Err(error) = read_part(&line) {
                prop_assert!(!error.message().contains(char::is_control));
            }
        }
        match listing::read(&file, &Options::default()) {
            Ok(listing) => assert_lists_and_builds_alike(&listing.program),
            Err(rejected) => {
                let message = rejected.to_string().replace('\n', "");
                prop_assert!(message.contains("error") && !message.contains(char::is_control));
            }
        }
    }

    #[test]
    fn crowding_changes_nothing(text in invented_lines()) {
        prop_assert_eq!(read(crowded(&text)).program, read(&text).program);
    }

    #[test]
    fn a_wrapped_listing_is_the_same_program_or_is_refused(text in invented_lines(), crowds: bool) {
        let form = wrapped(&if crowds { crowded(&text) } else { text.clone() }, 32);
        if let Ok(listing) = listing::read(form.as_bytes(), &Options::default()) {
            let wanted = listing::write(&read(&text).program);
            prop_assert_eq!(listing::write(&listing.program), wanted, "{}", form);
        }
    }

    #[test]
    fn a_damaged_image_is_refused_or_can_be_described(damage in code_damage()) {
        let whole = Image::from_program(&read("10 LET A=1").program, Some(10)).unwrap();
        let (start, rest) = whole.bytes().split_at(40);
        if let Ok(image) = Image::parse(&[&damaged(start, &damage), rest].concat()) {
            let memory = image.memory();
            prop_assert_eq!((memory.screen().len(), memory.shown_screen().len()), (24, 24));
            prop_assert!(memory.variables().iter().all(|found| !found.to_string().is_empty()));
            prop_assert!(image.ram_needed() > image.bytes().len());
            assert_lists_and_builds_alike(memory.program());
        }
    }
}
