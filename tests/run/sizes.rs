//! A program of any size either runs, or is explained.

use std::process::Output;

use crate::support::{assert_refused, folder_with, run_in, stderr, succeeded};

/// A command's result on `a.bas`, a program of exactly `size` bytes that prints HELLO.
fn with_size(size: usize, heading: &str, words: &str) -> Output {
    let listing = format!(
        "{heading}\n1 REM {}\n9 PRINT \"HELLO\"\n",
        "A".repeat(size - 19)
    );
    run_in(folder_with(&[("a.bas", listing.as_bytes())]), words, "")
}

const HEADINGS: [&str; 2] = ["", "#!autostart 1"];
const RUN: &str = "run a.bas --headless --seconds 5";

#[test]
fn every_size_that_some_ram_can_run_gets_that_ram() {
    for size in [
        15_400, 15_420, 15_440, 15_450, 15_466, 16_259, 31_800, 31_850,
    ] {
        for heading in HEADINGS {
            let screen = succeeded(&with_size(size, heading, RUN));
            assert!(screen.starts_with("HELLO"), "{size} {heading}");
        }
    }
}

#[test]
fn a_size_that_none_can_run_is_explained_with_a_remedy_that_works() {
    for heading in HEADINGS {
        for (size, words) in [
            (
                15_467,
                &["a.bas", "shorten it by 1 byte", "REM of 786 characters"][..],
            ),
            (16_258, &["shorten it by 792 byte", "32768"]),
            (31_851, &["shorten it by 1 byte", "49152"]),
            (47_000, &["variables"]),
        ] {
            assert_refused(&with_size(size, heading, RUN), words);
        }
    }
    let padding = format!("2 REM {}", "X".repeat(786));
    assert!(succeeded(&with_size(15_467, &padding, RUN)).starts_with("HELLO"));
}

#[test]
fn build_and_info_explain_it_too() {
    let built = with_size(16_000, "", "build a.bas -o a.p");
    assert!(built.status.success() && stderr(&built).starts_with("warning: a.p"));
    assert!(stderr(&built).contains("cannot run a program of 16000 bytes"));
    assert!(succeeded(&with_size(16_000, "", "info a.bas")).contains("cannot run a program"));
    assert!(
        succeeded(&with_size(15_440, "", "info a.bas")).contains("16K to load, and 32K to run")
    );
}

#[test]
fn ram_that_only_just_holds_a_program_is_refused_with_the_size_to_give() {
    let stock = format!("{RUN} --ram 16");
    assert!(succeeded(&with_size(15_401, "", &stock)).starts_with("HELLO"));
    assert_refused(
        &with_size(15_402, "", &stock),
        &["too little room", "--ram 32"],
    );
}

#[test]
fn a_screen_above_32k_is_refused_with_m1not() {
    assert_refused(
        &with_size(17_000, "", &format!("{RUN} --m1not")),
        &["M1NOT"],
    );
}
