//! SAVE and LOAD in the machine, and the files that they use.

use zx81_basic::{Image, Memory};
use zx81_tape::{Format, Recording};

use crate::support::bench::{image, on_both_roms, program};
use crate::support::{
    assert_refused, folder_with, names_in, run_in, stderr, stdout, succeeded, zip,
};

#[test]
fn a_typed_program_is_saved_and_found_again_with_its_variables() {
    let folder = folder_with(&[]);
    let saved = run_in(&folder, "run", "10 LET A=7\nRUN\nSAVE \"X\"\n");
    assert!(stderr(&saved).contains("X.p"), "{}", stderr(&saved));
    assert!(succeeded(&run_in(&folder, "run", "LOAD \"X\"\nPRINT A*6\n")).contains("│42 "));
    assert!(succeeded(&run_in(&folder, "list X.p --variables", "")).ends_with("# A = 7\n"));
}

#[test]
fn saved_variables_are_not_lost_to_run_unless_that_is_asked_for() {
    let folder = folder_with(&[]);
    succeeded(&run_in(&folder, "run", "10 PRINT A\nLET A=7\nSAVE \"X\"\n"));
    assert!(succeeded(&run_in(&folder, "run X.p --headless", "")).starts_with("7\n"));
    assert_eq!(
        run_in(&folder, "run X.p --headless --start run", "")
            .status
            .code(),
        Some(3)
    );
    assert_eq!(
        succeeded(&run_in(&folder, "run X.p --headless --start no", "")).trim(),
        "0/0"
    );
}

#[test]
fn no_earlier_file_is_lost_and_load_takes_the_latest() {
    let folder = folder_with(&[("X.p", b"mine")]);
    succeeded(&run_in(
        &folder,
        "run",
        "LET A=1\nSAVE \"X\"\nLET A=2\nSAVE \"X\"\n",
    ));
    assert_eq!(names_in(folder.path()), ["X.2.p", "X.3.p", "X.p"]);
    assert_eq!(std::fs::read(folder.path().join("X.p")).unwrap(), b"mine");
    assert!(succeeded(&run_in(&folder, "run", "LOAD \"X\"\nPRINT A*21\n")).contains("│42 "));
}

#[test]
fn no_name_reaches_outside_the_save_folder() {
    let names = [
        "A/B",
        "<?>",
        "../../X",
        "/ETC",
        ".",
        " ",
        "CON",
        &"N".repeat(127),
    ];
    let listing: String = (1..)
        .zip(names)
        .map(|(number, name)| format!("{number} SAVE \"{name}\"\n"))
        .collect();
    let folder = folder_with(&[("a.bas", listing.as_bytes())]);
    succeeded(&run_in(
        &folder,
        "run a.bas --headless --save-dir saves",
        "",
    ));
    assert_eq!(names_in(folder.path()), ["a.bas", "saves"]);
    let saved = names_in(&folder.path().join("saves"));
    assert_eq!(saved.len(), names.len(), "{saved:?}");
    assert!(saved.iter().all(|name| {
        name.len() < 128
            && name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "_~.".contains(c))
    }));
}

#[test]
fn in_the_terminal_a_load_that_finds_nothing_gives_up_and_keeps_the_program() {
    assert!(
        succeeded(&run_in(
            folder_with(&[]),
            "run",
            "10 PRINT 6*7\nLOAD \"ZZ\"\nRUN\n"
        ))
        .contains("│42 ")
    );
}

#[test]
fn load_finds_a_listing_and_the_program_of_that_name_in_any_container() {
    let recording = |name: &str| Recording::named(name, &image(&format!("1 PRINT \"IS {name}\"")));
    let both = [recording("B"), recording("C")];
    let signal = both[1].signal_bytes();
    let t81 = format!("EO81{:\0<32}{:\0<16}", "C", signal.len());
    for (name, content) in [
        ("c.bas", b"1 PRINT \"IS C\"".to_vec()),
        ("C.tzx", zx81_tape::write(&both, Format::Tzx).unwrap()),
        ("C.t81", [t81.as_bytes(), &signal].concat()),
        ("C.ZIP", zip(&[("C.p81", &signal)])),
    ] {
        let ran = run_in(folder_with(&[(name, &content)]), "run", "LOAD \"C\"\nRUN\n");
        assert!(succeeded(&ran).contains("│IS C "), "{name}");
    }
}

#[test]
fn opening_a_file_that_was_saved_again_names_the_later_one() {
    let folder = folder_with(&[]);
    succeeded(&run_in(&folder, "run", "1 CLS\nSAVE \"A\"\nSAVE \"A\"\n"));
    let warning = stderr(&run_in(&folder, "run A.p --headless", ""));
    assert!(
        warning.starts_with("warning") && warning.contains("open A.2.p"),
        "{warning}"
    );
    assert_eq!(stderr(&run_in(&folder, "run A.2.p --headless", "")), "");
}

#[test]
fn a_headless_load_that_finds_nothing_fails() {
    let folder = folder_with(&[("a.bas", b"10 LOAD \"NOPE\"")]);
    assert_refused(
        &run_in(&folder, "run a.bas --headless", ""),
        &["NOPE", "--save-dir"],
    );
}

#[test]
fn saving_in_a_loop_stops_at_100_files_and_fails() {
    let folder = folder_with(&[("a.bas", b"10 SAVE STR$ RND\n20 RUN")]);
    let ran = run_in(&folder, "run a.bas --headless --save-dir saves", "");
    assert_refused(&ran, &["already saved 100 files", "10 failures"]);
    assert_eq!(names_in(&folder.path().join("saves")).len(), 100);
}

on_both_roms! {
    fn usr_836_loads_the_next_program_and_does_not_start_it(rom) {
        let second = Image::from_program(&program("10 PRINT 2"), Some(10)).unwrap();
        let both = [("ONE", image("10 FAST\n20 RAND USR 836")), ("TWO", second.clone())];
        let both = both.map(|(name, image)| Recording::named(name, &image));
        let tape = zx81_tape::write(&both, Format::Tzx).unwrap();
        let folder = folder_with(&[("two.tzx", &tape), ("zx81.rom", rom)]);
        for pace in ["", " --real-time"] {
            let words = format!("run two.tzx --headless --rom zx81.rom --seconds 90 --dump ram{pace}");
            assert!(!stdout(&run_in(&folder, &words, "")).starts_with('2'));
            let ram = std::fs::read(folder.path().join("ram")).unwrap();
            assert_eq!(Memory::new(&ram, 0).program(), second.memory().program(), "{pace}");
        }
    }
}
