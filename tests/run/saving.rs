//! SAVE and LOAD in the machine, and the files that they use.

use std::path::Path;

use crate::support::{folder_with, run_in, stderr, succeeded};

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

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
