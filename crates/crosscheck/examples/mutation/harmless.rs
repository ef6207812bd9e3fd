//! Why a change that no game catches cannot show at any prompt. The reasons are model-written.
//!
//! Each row of the table has an edition, a range of lines, the texts of which one must hold the new
//! token (`*` for any), and the reason.

use zx81_crosscheck::program_of;

use super::changes::Change;

const TABLE: &str = include_str!("harmless.tsv");

pub(crate) fn reason(change: &Change) -> Option<&'static str> {
    TABLE.lines().find_map(|row| {
        let [edition, lines, texts, reason] = row.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
        let applies = ["both", program_of(change.edition).name].contains(&edition)
            && (first.parse().ok()?..=last.parse().ok()?).contains(&change.line_number)
            && texts
                .split('|')
                .any(|text| text == "*" || change.is_within(text));
        applies.then_some(reason)
    })
}
