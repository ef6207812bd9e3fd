//! Reading and writing containers.

use zx81_tape::{Format, Recording, TapeError, read, write};

use crate::containers::{Sound, TZX_HEADER, old_tzx_block, recording, t81, tzx_block, zip};

fn contents(recordings: &[Recording]) -> Vec<(String, Vec<u8>)> {
    recordings
        .iter()
        .map(|recording| (recording.title(), recording.image().unwrap().bytes().into()))
        .collect()
}

#[track_caller]
fn assert_holds(file: &[u8], name: &str, programs: &[&str]) {
    let wanted: Vec<Recording> = programs.iter().map(|name| recording(name)).collect();
    let tape = read(file, name).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(contents(&tape.recordings), contents(&wanted), "{name}");
}

fn p_file(name: &str) -> Vec<u8> {
    write(&[recording(name)], Format::P).unwrap()
}

#[test]
fn a_p_file_ends_at_e_line_and_loads_with_padding() {
    let file = p_file("ONE");
    assert_eq!(
        file.len(),
        usize::from(u16::from_le_bytes([file[11], file[12]])) - 16_393
    );
    for padding in [&[][..], &[0x76], &[0; 256]] {
        for name in ["one.p", "ONE.81", "One.P", "one"] {
            assert_holds(&[&file, padding].concat(), name, &["ONE"]);
        }
    }
}

#[test]
fn a_p81_has_names_of_any_length_and_may_hold_several_programs() {
    let [first, second] = ["TEST", "A RATHER LONG NAME"].map(|name| recording(name).signal_bytes());
    assert_holds(&first, "x.p81", &["TEST"]);
    assert_holds(&first, "misnamed.p", &["TEST"]);
    assert_holds(
        &[first, second].concat(),
        "x.P81",
        &["TEST", "A RATHER LONG NAME"],
    );
}

#[test]
fn a_file_that_is_cut_short_is_told_with_both_lengths() {
    let whole = recording("TEST").signal_bytes();
    let message = read(&whole[..134], "x.p81").unwrap_err().to_string();
    assert!(
        message.contains("130") && message.contains(&(whole.len() - 4).to_string()),
        "{message}"
    );
}

#[test]
fn a_t81_reads_alike_with_and_without_silence_and_tape_names() {
    let (named, bare) = (recording("ONE").signal_bytes(), p_file("TWO"));
    let [one, two] = [
        ("ONE", named.len(), &named[..]),
        ("TWO", bare.len(), &bare[..]),
    ];
    let silence = ("<Silence>", 2000, &[][..]);
    for records in [&[one, two][..], &[silence, one, silence, two, silence]] {
        assert_holds(&t81(records), "x.t81", &["ONE", "TWO"]);
    }
}

#[test]
fn a_tzx_reads_in_both_layouts_among_other_blocks() {
    let [one, two] = ["ONE", "TWO"].map(|name| recording(name).signal_bytes());
    let file = [
        TZX_HEADER,
        b"\x30\x05Hello",
        &tzx_block(&one),
        b"\x20\xE8\x03\x21\x01G",
        &old_tzx_block(&two),
        b"\x22",
    ]
    .concat();
    assert_holds(&file, "x.tzx", &["ONE", "TWO"]);
}

#[test]
fn an_unsupported_tzx_block_is_named() {
    let recorded_sound = b"\x18\x0A\x00\x00\x00\x00\x00\x44\xAC\x00\x01\x00\x00\x00\x00";
    let error = read(&[TZX_HEADER, recorded_sound].concat(), "x.tzx").unwrap_err();
    assert_eq!(
        error,
        TapeError::UnsupportedBlock {
            id: 0x18,
            offset: 10
        }
    );
}

#[test]
fn a_wav_reads_however_it_was_recorded() {
    let clean = Sound::CLEAN;
    for sound in [
        clean,
        Sound {
            rate: 8000,
            ..clean
        },
        Sound {
            rate: 11_025,
            bits: 8,
            ..clean
        },
        Sound {
            rate: 22_050,
            level: -0.6,
            offset: 0.3,
            ..clean
        },
        Sound {
            rate: 48_000,
            channels: 2,
            noise: 0.08,
            ..clean
        },
        Sound {
            rate: 96_000,
            bits: 24,
            level: 0.02,
            offset: -0.5,
            ..clean
        },
        Sound {
            bits: 8,
            level: -0.4,
            offset: -0.2,
            noise: 0.08,
            speed: 1.1,
            ..clean
        },
        Sound {
            speed: 0.88,
            noise: 0.1,
            ..clean
        },
    ] {
        assert_holds(
            &sound.of(&["ONE", "TWO"].map(recording)),
            &format!("{sound:?}"),
            &["ONE", "TWO"],
        );
    }
}

#[test]
fn what_is_written_reads_back() {
    assert_holds(
        &write(&[recording("ONE")], Format::P81).unwrap(),
        "x",
        &["ONE"],
    );
    for format in [Format::Tzx, Format::Wav] {
        assert_holds(
            &write(&["ONE", "TWO"].map(recording), format).unwrap(),
            "x",
            &["ONE", "TWO"],
        );
    }
}

#[test]
fn a_zip_gives_its_tapes_and_passes_over_the_rest() {
    let tzx = write(&[recording("TWO")], Format::Tzx).unwrap();
    let files = [
        ("readme.txt", &b"Enjoy"[..]),
        ("games/One.P", &p_file("ONE")),
        ("games/two.tzx", &tzx),
    ];
    assert_holds(&zip(&files), "x.ZIP", &["ONE", "TWO"]);
}

#[test]
fn other_machines_files_are_named() {
    let zx80 = [
        &[0xFF, 0, 0, 0, 0, 0, 0, 0, 0x30, 0x40, 0x31, 0x40][..],
        &[0; 40],
    ]
    .concat();
    let spectrum = [
        &[0x13, 0, 0, 0][..],
        b"GAME      \x05\0\0\x80\x05\0\x9C\x07\0\xFF\0\x0A\x02\0\xFB\x0D\x03",
    ]
    .concat();
    assert_eq!(read(&zx80, "x.o"), Err(TapeError::OtherMachine("ZX80")));
    assert_eq!(
        read(&spectrum, "x.tap"),
        Err(TapeError::OtherMachine("ZX Spectrum"))
    );
    assert_eq!(read(&[0x70; 1024], "x.col"), Err(TapeError::ColourFile));
}

#[test]
fn random_bytes_are_not_taken_for_a_listing() {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..300 {
        assert_ne!(
            read(&(0..3000).map(|_| rng.random()).collect::<Vec<u8>>(), "x.p"),
            Err(TapeError::Text)
        );
    }
}

#[test]
fn a_csw_reads_in_both_versions() {
    for file in [
        &include_bytes!("../../crates/zx81-tape/tests/data/plain-v1.csw")[..],
        include_bytes!("../../crates/zx81-tape/tests/data/plain-v2.csw"),
    ] {
        let image = read(file, "x.csw").unwrap().recordings[0].image().unwrap();
        assert_eq!(
            zx81_basic::listing::write(image.memory().program()),
            "10 PRINT AT 2,3;CHR$ 5;CHR$ 133;CHR$ 5\n"
        );
    }
}
