//! How much of the firmware has the same bytes as Sinclair's ROM. The comparison is blind: it
//! prints a share, and never a byte of theirs.

use std::collections::HashSet;
use std::ops::Range;

use zx81_firmware::IMAGE;

use crate::support::sinclair_rom;

const RUN: usize = 12;
/// Programs read these tables, so they must be alike.
const KEY_AND_KEYWORD_TABLES: Range<usize> = 0x007E..0x01FC;
const FONT: Range<usize> = 0x1E00..0x2000;
/// The size of Sinclair's code, which ours exceeds; so the share is, if anything, too high.
const CODE_SIZE: usize = FONT.start - (KEY_AND_KEYWORD_TABLES.end - KEY_AND_KEYWORD_TABLES.start);

#[test]
#[ignore = "needs ZX81_SINCLAIR_ROM"]
fn under_five_percent_stands_in_runs_that_sinclairs_rom_has_too() {
    let theirs = std::fs::read(sinclair_rom()).unwrap();
    let their_runs: HashSet<&[u8]> = theirs.windows(RUN).collect();
    let is_shared = |start: &usize| {
        let run = &IMAGE[*start..*start + RUN];
        their_runs.contains(run) && run.iter().any(|&byte| byte != run[0])
    };
    let shared: HashSet<usize> = (0..IMAGE.len() - RUN)
        .filter(is_shared)
        .flat_map(|start| start..start + RUN)
        .collect();
    let count = shared
        .iter()
        .filter(|place| !KEY_AND_KEYWORD_TABLES.contains(place) && !FONT.contains(place))
        .count();
    println!("{count} bytes of code are in shared runs");
    assert!(count * 20 < CODE_SIZE, "{count} bytes");
}

#[test]
#[ignore = "needs ZX81_SINCLAIR_ROM"]
fn no_letter_or_digit_has_sinclairs_shape() {
    let theirs = std::fs::read(sinclair_rom()).unwrap();
    let is_alike = |code: &usize| IMAGE[FONT][code * 8..][..8] == theirs[FONT][code * 8..][..8];
    assert_eq!((28..64).filter(is_alike).count(), 0);
}
