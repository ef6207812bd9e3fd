//! What `compare` prints.

use crosscheck::{GameRecord, Mismatch, Stop, Summary};
use serde_json::{Value, json};
use zx81_basic::characters::to_text;

use crate::console::screen::{framed, has_colour};

const MOST_MISMATCHES_SHOWN: usize = 12;

pub(super) fn side_by_side(seed: u16, stop: &Stop) -> String {
    let answer = stop
        .answer
        .as_deref()
        .map(|answer| format!(", after the answer \"{}\"", to_text(answer)));
    let (emulated, native) = (&stop.emulated, &stop.native);
    let mut lines = vec![
        format!(
            "Seed {seed}, stop {}{}",
            stop.number,
            answer.unwrap_or_default()
        ),
        format!(" emulated: {:<26} native: {}", emulated.state, native.state),
    ];
    let [left, right] = [emulated, native].map(|side| framed(&side.screen, has_colour()));
    for (place, (left, right)) in left.iter().zip(right).enumerate() {
        let differs = place
            .checked_sub(1)
            .is_some_and(|row| emulated.screen.get(row) != native.screen.get(row));
        lines.push(format!(
            "{left} {} {right}",
            if differs { '≠' } else { ' ' }
        ));
    }
    let line = |found: &Mismatch| {
        format!(
            "{}: emulated {}, native {}",
            found.subject, found.emulated, found.native
        )
    };
    lines.extend(stop.mismatches.iter().take(MOST_MISMATCHES_SHOWN).map(line));
    lines.join("\n") + "\n"
}

pub(super) fn text(summary: &Summary, replay: Option<String>) -> String {
    let mut lines = Vec::new();
    if let Some((record, replay)) = summary.first_difference.as_ref().zip(replay) {
        lines.push(format!(
            "The first difference: {}",
            side_by_side(record.seed, &record.last_stop)
        ));
        lines.push(format!("To replay that game:\n  {replay}\n"));
    }
    if !summary.outcomes.is_empty() {
        lines.push(format!("{:<15}{:>6}  Cause", "Outcome", "Games"));
        let mut outcomes: Vec<_> = summary.outcomes.iter().collect();
        outcomes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        lines.extend(
            outcomes
                .iter()
                .map(|(outcome, count)| format!("{outcome:<15}{count:>6}  {}", cause(outcome))),
        );
        let [player, computer] = summary.wins;
        lines.push(format!(
            "\nRounds won: {player} by the player, {computer} by the computer."
        ));
    }
    let counted =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let verdict = match summary.differences {
        0 => "no difference".into(),
        count => counted(count, "difference"),
    };
    lines.push(format!(
        "{}, {}, {verdict}.",
        counted(summary.games, "game"),
        counted(summary.stops, "stop")
    ));
    lines.join("\n")
}

fn cause(outcome: &str) -> &'static str {
    match outcome {
        "9/4072" => "played to the end",
        "B/740" => "a shot with an ordinary letter",
        "3/740" => "a shot off the board",
        "3/1065" => "the computer walked off the board",
        "3/715" | "3/6760" => "an empty square",
        "3/717" | "3/6762" => "a square of one character",
        "2/717" | "2/6762" => "a letter for a row",
        "C/717" | "C/6762" => "a symbol for a row",
        "2/6710" => "a letter for a direction",
        "D/6710" => "STOP for a direction",
        _ if outcome.starts_with("hangs") => "only lone squares were left to hunt",
        _ => "the answers ran out",
    }
}

pub(super) fn json(summary: &Summary, replay: Option<String>) -> Value {
    let mismatch = |found: &Mismatch| json!({"subject": found.subject, "emulated": found.emulated, "native": found.native});
    let difference = |record: &GameRecord| {
        json!({
            "seed": record.seed,
            "stop": record.last_stop.number,
            "mismatches": record.last_stop.mismatches.iter().map(mismatch).collect::<Vec<_>>(),
            "replay": replay,
        })
    };
    json!({
        "games": summary.games,
        "stops": summary.stops,
        "differences": summary.differences,
        "outcomes": summary.outcomes,
        "wins": {"player": summary.wins[0], "computer": summary.wins[1]},
        "first_difference": summary.first_difference.as_ref().map(difference),
    })
}
