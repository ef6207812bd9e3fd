//! Display files that a program has built for itself.

use zx81_basic::Memory;
use zx81_basic::characters::{NEWLINE, to_text};
use zx81_basic::system::D_FILE;

const A: u8 = 0x26;

fn shown(rows: &[&[u8]]) -> Vec<String> {
    let [low, high] = (D_FILE + 2).to_le_bytes();
    let bytes = [&[low, high, NEWLINE], &rows.concat()[..]].concat();
    let rows = Memory::new(&bytes, D_FILE).shown_screen();
    assert_eq!(rows.len(), 24);
    rows[..3].iter().map(|row| to_text(row)).collect()
}

#[test]
fn a_row_with_no_newline_ends_in_time() {
    assert_eq!(
        shown(&[&[A; 34], &[A + 1, NEWLINE]]),
        ["A".repeat(32), "B".into(), "".into()]
    );
}

#[test]
fn instructions_are_not_drawn() {
    let (move_register, jump) = (0x40, 0xE9);
    let rows: [&[u8]; 3] = [
        &[A, move_register, A, NEWLINE],
        &[A, jump, A, NEWLINE],
        &[A],
    ];
    assert_eq!(shown(&rows), ["A A", "A", ""]);
}
