//! The ways to change one number or one operator of a listing.

use std::ops::Range;

use battleships::type_in::Edition;
use zx81_crosscheck::program_of;

/// Each operator and what it may become. `<>` must be tried before `<`.
const OPERATORS: [(&str, &[&str]); 11] = [
    ("<>", &["=", "<", ">"]),
    ("<", &["<=", ">"]),
    (">", &[">=", "<"]),
    ("=", &["<>", "<", ">"]),
    ("+", &["-"]),
    // A ZX81 has no plus sign to put before a number.
    (" -", &[" "]),
    ("-", &["+"]),
    ("*", &["/"]),
    ("/", &["*"]),
    (" AND ", &[" OR "]),
    (" OR ", &[" AND "]),
];

/// A listing with one token changed.
#[derive(Clone)]
pub(crate) struct Change {
    pub(crate) edition: Edition,
    pub(crate) line_number: u16,
    line: &'static str,
    place: Range<usize>,
    replacement: String,
}

impl Change {
    pub(crate) fn changed_line(&self) -> String {
        let mut line = self.line.to_owned();
        line.replace_range(self.place.clone(), &self.replacement);
        line
    }

    /// Whether the new token is part of some text in the changed line.
    pub(crate) fn is_within(&self, text: &str) -> bool {
        let (start, end) = (self.place.start, self.place.start + self.replacement.len());
        let line = self.changed_line();
        line.match_indices(text)
            .any(|(from, _)| from <= start && end <= from + text.len())
    }

    pub(crate) fn listing(&self) -> String {
        let changed = self.changed_line();
        let lines = program_of(self.edition).listing.lines();
        let lines: Vec<&str> = lines
            .map(|line| if line == self.line { &changed } else { line })
            .collect();
        lines.join("\n")
    }

    /// Whether it changes a jump to a number that leads to the same line, as a missing one does.
    pub(crate) fn jumps_to_the_same_line(&self) -> bool {
        let before = &self.line[..self.place.start];
        let landing = |target: &str| {
            let target: u16 = target.parse().ok()?;
            program_of(self.edition)
                .listing
                .lines()
                .map(number_of)
                .find(|&line| line >= target)
        };
        (before.ends_with("GOTO ") || before.ends_with("GOSUB "))
            && landing(&self.line[self.place.clone()]) == landing(&self.replacement)
    }
}

fn number_of(line: &str) -> u16 {
    line.split(' ')
        .next()
        .and_then(|number| number.parse().ok())
        .unwrap_or(0)
}

/// The changes to each number and operator of an edition. A number goes up or down by one.
pub(crate) fn for_each_token(edition: Edition) -> Vec<Vec<Change>> {
    let mut changes = Vec::new();
    for line in program_of(edition).listing.lines() {
        for (place, replacements) in tokens(line) {
            let change = |replacement| Change {
                edition,
                line_number: number_of(line),
                line,
                place: place.clone(),
                replacement,
            };
            changes.push(replacements.into_iter().map(change).collect());
        }
    }
    changes
}

/// The place of each number and operator in a line, and what it may become.
fn tokens(line: &str) -> Vec<(Range<usize>, Vec<String>)> {
    let assignment = ["LET ", "FOR "].iter().find_map(|word| {
        let start = line.find(word)?;
        Some(start + line[start..].find('=')?)
    });
    let mut found = Vec::new();
    let mut place = line.find(' ').unwrap_or(line.len());
    while place < line.len() {
        let rest = &line[place..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let operator = OPERATORS
            .iter()
            .find(|(operator, _)| rest.starts_with(operator));
        if let Some(string) = rest.strip_prefix('"') {
            place += string.find('"').map_or(rest.len(), |length| length + 2);
        } else if let Ok(number) = rest[..digits].parse::<u32>() {
            let neighbours = number.checked_sub(1).into_iter().chain([number + 1]);
            found.push((
                place..place + digits,
                neighbours.map(|n| n.to_string()).collect(),
            ));
            place += digits;
        } else if let Some((operator, choices)) = operator.filter(|_| assignment != Some(place)) {
            found.push((
                place..place + operator.len(),
                choices.iter().map(|&choice| choice.into()).collect(),
            ));
            place += operator.len();
        } else {
            place += 1;
        }
    }
    found
}
