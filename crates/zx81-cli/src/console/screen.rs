//! The ZX81's screen as text for a terminal.

use std::io::IsTerminal;

use zx81_basic::characters::to_char;

const COLUMNS: usize = 32;

/// Whether standard output should get colours and inverse video.
pub(crate) fn has_colour() -> bool {
    std::io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        // A Windows console takes the codes only when asked to, and an old one never.
        && anstyle_query::windows::enable_ansi_colors().unwrap_or(true)
}

/// One character for each code. Without colour, an inverse letter is lower case.
pub(crate) fn row_text(codes: &[u8], colour: bool) -> String {
    let cell = |&code: &u8| match to_char(code) {
        Some((character, true)) if colour => format!("\x1B[7m{character}\x1B[0m"),
        Some((character, true)) => character.to_ascii_lowercase().into(),
        Some((character, false)) => character.into(),
        None => char::REPLACEMENT_CHARACTER.into(),
    };
    codes.iter().map(cell).collect()
}

/// The rows in a frame, each line of which is the same width.
pub(crate) fn framed(rows: &[impl AsRef<[u8]>], colour: bool) -> Vec<String> {
    let rule = "─".repeat(COLUMNS);
    let line = |row: &[u8]| {
        let shown = &row[..row.len().min(COLUMNS)];
        format!(
            "│{}{}│",
            row_text(shown, colour),
            " ".repeat(COLUMNS - shown.len())
        )
    };
    let inside = rows.iter().map(|row| line(row.as_ref()));
    [format!("┌{rule}┐")]
        .into_iter()
        .chain(inside)
        .chain([format!("└{rule}┘")])
        .collect()
}
