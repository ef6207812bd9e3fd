//! Sentences that fit an ordinary terminal.

const WIDTH: usize = 79;

/// Breaks each line between words. Every row is to follow `indent` columns, and all but the first
/// of a line get those as spaces. A line with colour is a drawing, and is left whole.
pub(crate) fn wrapped(text: &str, indent: usize) -> String {
    let wrap = |line: &str| {
        if line.contains('\x1B') {
            return line.to_owned();
        }
        let mut rows: Vec<String> = Vec::new();
        for word in line.split(' ') {
            match rows.last_mut() {
                Some(row) if indent + row.chars().count() + word.chars().count() < WIDTH => {
                    *row = format!("{row} {word}");
                }
                _ => rows.push(word.into()),
            }
        }
        rows.join(&format!("\n{:indent$}", ""))
    };
    text.split('\n').map(wrap).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::wrapped;

    #[test]
    fn rows_break_between_words_and_keep_their_own_spaces() {
        let long = "x".repeat(73);
        assert_eq!(
            wrapped(&format!("  a\n\n{long} 12345 6"), 0),
            format!("  a\n\n{long} 12345\n6")
        );
        assert_eq!(
            wrapped(&format!("{long} 12345"), 2),
            format!("{long}\n  12345")
        );
        let drawing = "\x1B[34m.\x1B[0m ".repeat(20);
        assert_eq!(wrapped(&drawing, 0), drawing);
    }
}
