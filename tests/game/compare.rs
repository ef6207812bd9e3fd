use std::collections::HashSet;

use crosscheck::Style;
use serde_json::Value;
use zx81_programs::{BATTLESHIPS, BATTLESHIPS_REPAIRED, BuiltIn};

use crate::support::{
    assert_refused, folder_with, json_lines, run_in, sinclair_rom, stdout, succeeded,
};

fn summary(words: &str) -> Value {
    json_lines(&succeeded(&run_in(
        ".",
        &format!("compare --json {words}"),
        "",
    )))
    .remove(0)
}

/// The exit status and the output, with one piece of the listing changed on the emulated side.
fn changed(edition: &BuiltIn, from: &str, to: &str, seeds: &str) -> (i32, String) {
    assert_eq!(edition.listing.matches(from).count(), 1, "{from}");
    let folder = folder_with(&[("changed.bas", edition.listing.replace(from, to).as_bytes())]);
    let output = run_in(
        &folder,
        &format!(
            "compare {} --program changed.bas --seeds {seeds}",
            edition.name
        ),
        "",
    );
    (output.status.code().unwrap(), stdout(&output))
}

#[test]
fn every_kind_of_player_finds_no_difference() {
    let published = summary("--seeds 1-8");
    for outcome in ["B/740", "3/1065", "9/4072", "hangs at 1500"] {
        assert!(published["outcomes"][outcome].is_number(), "{published}");
    }
    for summary in [published, summary("battleships-repaired --seeds 1-8")] {
        assert_eq!(
            (&summary["games"], &summary["differences"]),
            (&8.into(), &0.into())
        );
        assert!(
            summary["stops"].as_u64() > Some(300)
                && summary["wins"]["player"] != 0
                && summary["wins"]["computer"] != 0
        );
    }
}

#[test]
#[ignore = "needs ZX81_SINCLAIR_ROM"]
fn sinclairs_rom_gives_no_difference_either() {
    for edition in zx81_programs::ALL {
        assert_eq!(
            summary(&format!(
                "{} --seeds 1-48 --rom {}",
                edition.name,
                sinclair_rom().display()
            ))["differences"],
            0
        );
    }
}

#[test]
fn any_24_seeds_in_a_row_use_every_kind_of_player() {
    for first in 1..=u16::MAX - 23 {
        assert_eq!(
            (first..=first + 23)
                .map(|seed| Style::of_seed(seed) as u8)
                .collect::<HashSet<_>>()
                .len(),
            Style::ALL.len()
        );
    }
}

#[test]
fn a_change_of_one_token_is_a_difference() {
    for (edition, from, to, seeds, subject) in [
        (
            &BATTLESHIPS,
            "5400 LET AB=6",
            "5400 LET AB=5",
            "1-2",
            "the computer's fleet",
        ),
        (
            &BATTLESHIPS,
            "1985 LET Y=Y+2",
            "1985 LET Y=Y+1",
            "1",
            "the computer's column",
        ),
        (&BATTLESHIPS, "YA=Y+61", "YA=Y+62", "1", "screen row 14"),
        (&BATTLESHIPS, "IF HITS=16", "IF HITS=15", "2", "the state"),
        (&BATTLESHIPS, "IF HATS=16", "IF HATS=17", "3", "the state"),
        (
            &BATTLESHIPS_REPAIRED,
            "1890 LET X=X-1",
            "1890 LET X=X-2",
            "3",
            "the computer's row",
        ),
        (
            &BATTLESHIPS_REPAIRED,
            "LET S(N,W)=1",
            "LET S(N,W)=2",
            "3",
            "the player's shots",
        ),
    ] {
        let (status, report) = changed(edition, from, to, seeds);
        assert!(status == 1 && report.contains(subject), "{to}: {report}");
        assert!(
            report.contains("│ ") && report.contains("--program changed.bas --show"),
            "{report}"
        );
    }
}

#[test]
fn a_change_to_a_line_that_never_runs_is_none() {
    assert_eq!(
        changed(&BATTLESHIPS, "1890 LET X=X-1", "1890 LET X=X-2", "1-4").0,
        0
    );
}

#[test]
fn a_users_own_answers_are_replayed_side_by_side() {
    let answers = "1\nA0\n".repeat(6) + "m\na1\n";
    let folder = folder_with(&[("mine", answers.as_bytes()), ("sum", b"1+1")]);
    let shown = succeeded(&run_in(
        &folder,
        "compare --seeds 1 --answers mine --show",
        "",
    ));
    assert_eq!(shown.matches("emulated:").count(), 15);
    assert!(
        shown.contains("native: B/740") && shown.ends_with("1 game, 15 stops, no difference.\n"),
        "{shown}"
    );
    assert_refused(
        &run_in(&folder, "compare --answers sum", ""),
        &["sum, line 1", "plain number"],
    );
}
