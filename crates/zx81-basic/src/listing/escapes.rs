//! One character of a string or REM, in any of its spellings.

use super::Notation;
use super::source::Row;
use crate::characters::{
    GRAPHIC_ESCAPES, INVERSE, POUND, QUOTE, QUOTE_IMAGE, from_char, keyword_code,
};
use crate::image::LONGEST_PROGRAM;

/// What follows the backslash for the three greys and their inverses in zmakebas.
const ZMAKEBAS_GREYS: [(&str, u8); 6] = [
    ("!:", 0x08),
    ("!.", 0x09),
    ("!'", 0x0A),
    ("|:", 0x88),
    ("|.", 0x89),
    ("|'", 0x8A),
];

/// How to read the spellings that depend on the tool that wrote them.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) notation: Notation,
    /// `[5]` is code 5 to bastop, which has `%` for inverse, and an inverse 5 to p2txt.
    pub(super) brackets_hold_codes: bool,
}

/// The codes that a spelling gives and its length in symbols, or what is wrong with it.
pub(super) type Spelled = Result<(Vec<u8>, usize), String>;

pub(super) fn character_at(row: &Row, place: usize, dialect: Dialect) -> Spelled {
    let is_zmakebas = dialect.notation == Notation::Zmakebas;
    // An editor may have trimmed the space that ends a spelling at the end of a line.
    let [first, second, third] = [0, 1, 2].map(|offset| row.at(place + offset).unwrap_or(' '));
    let (code, length) = match first {
        '\\' if second == '{' => return braced_code(row, place),
        '\\' => backslashed(second, third, is_zmakebas).ok_or_else(|| {
            format!("\\{second} begins no escape of this notation; write any code as \\{{65}}")
        })?,
        '[' => return bracketed(row, place, dialect),
        '%' => (plain(second)? ^ INVERSE, 2),
        '`' => (QUOTE_IMAGE, 1),
        'a'..='z' if is_zmakebas => (plain(first)? | INVERSE, 1),
        _ => (plain(first)?, 1),
    };
    Ok((vec![code], length))
}

fn plain(character: char) -> Result<u8, String> {
    if character == '#' {
        return Ok(POUND);
    }
    let remedy = match character {
        '^' | '↑' => "a power is written **",
        'π' => "write PI",
        'Ø' | 'ø' | '∅' => "a slashed zero is written 0",
        '&' => "if this is from a web page, write < for &lt;, > for &gt; and \" for &quot;",
        '\u{80}'..='\u{FF}' | '@' => {
            "remove it, or write a code as \\{65}. A listing in the ZxToken notation is not read; \
             make a tape of it with EightyOne"
        }
        '!' => "write <> for !=, and otherwise remove it",
        _ => "remove it, or write a code as \\{65}",
    };
    from_char(character).ok_or_else(|| match character {
        '\'' => format!("the ZX81 has no apostrophe; {remedy}"),
        _ => format!("the ZX81 has no character {character:?}; {remedy}"),
    })
}

fn graphic(spelling: &str) -> Option<u8> {
    let place = GRAPHIC_ESCAPES
        .as_flattened()
        .iter()
        .position(|&known| known == spelling)?;
    Some((place % 11 + place / 11 * usize::from(INVERSE)) as u8)
}

fn backslashed(first: char, second: char, is_zmakebas: bool) -> Option<(u8, usize)> {
    let pair = String::from_iter([first, second]);
    let is_inverse_sign = is_zmakebas && matches!(first, ',' | ';' | '@');
    let grey = ZMAKEBAS_GREYS
        .iter()
        .find(|(spelling, _)| *spelling == pair);
    if let Some(code) = graphic(&pair)
        .filter(|_| !is_inverse_sign)
        .or(grey.map(|grey| grey.1))
    {
        return Some((code, 3));
    }
    match first {
        '\\' => Some((POUND, 2)),
        '"' => Some((
            if is_zmakebas {
                QUOTE | INVERSE
            } else {
                QUOTE_IMAGE
            },
            2,
        )),
        '@' if is_zmakebas => Some((POUND | INVERSE, 2)),
        _ if is_zmakebas => Some((from_char(first)? | INVERSE, 2)),
        _ => Some(((first.to_digit(16)? * 16 + second.to_digit(16)?) as u8, 3)),
    }
}

/// `\{65}` or `\{0x41}`.
fn braced_code(row: &Row, place: usize) -> Spelled {
    let number = row
        .run(place + 2, |c| c.is_ascii_alphanumeric())
        .to_ascii_lowercase();
    let code = match number.strip_prefix("0x") {
        Some(digits) => u8::from_str_radix(digits, 16),
        None => number.parse(),
    };
    match (code, row.at(place + 2 + number.len())) {
        (Ok(code), Some('}')) => Ok((vec![code], number.len() + 3)),
        _ => Err("expected a code from \\{0} to \\{255} here".into()),
    }
}

/// The square brackets of p2txt, bastop and EightyOne.
fn bracketed(row: &Row, place: usize, dialect: Dialect) -> Spelled {
    let inside = row.run(place + 1, |c| c != ']').to_ascii_uppercase();
    let count = inside.chars().count();
    if row.at(place + 1 + count).is_none() {
        return Err("the ZX81 has no [; use round brackets".into());
    }
    let numbers = |list: &str, radix: u32| -> Option<Vec<u8>> {
        list.split(',')
            .map(|number| u8::from_str_radix(number.trim(), radix).ok())
            .collect()
    };
    let codes = match (inside.chars().next(), inside.split_once([':', '='])) {
        (Some('#'), _) => Some(Vec::new()),
        (Some(digit), _)
            if digit.is_ascii_digit() && (count > 1 || dialect.brackets_hold_codes) =>
        {
            numbers(&inside, 10)
        }
        (Some(only), _) if count == 1 => from_char(only).map(|code| vec![code ^ INVERSE]),
        (_, Some(("DEC", list))) => numbers(list, 10),
        (_, Some(("BIN", list))) => numbers(list, 2),
        (_, Some(("HEX", digits))) => hex_bytes(digits),
        (_, Some(("!BLOCK", size))) => size
            .trim()
            .parse()
            .ok()
            .filter(|&size| size <= LONGEST_PROGRAM)
            .map(|size| vec![0; size]),
        _ => keyword_code(inside.trim())
            .or(graphic(&inside).map(|code| code ^ INVERSE))
            .map(|code| vec![code]),
    };
    let name: String = inside.chars().take(20).collect();
    codes.map(|codes| (codes, count + 2)).ok_or_else(|| {
        format!("[{name}] is not supported; write the bytes as codes, such as \\{{65}}")
    })
}

/// Pairs of hexadecimal digits, with any spaces or commas between them.
pub(super) fn hex_bytes(text: &str) -> Option<Vec<u8>> {
    let digits = text
        .chars()
        .filter(|c| !matches!(c, ' ' | ','))
        .map(|c| c.to_digit(16));
    let digits: Vec<u32> = digits.collect::<Option<_>>()?;
    let (pairs, rest) = digits.as_chunks();
    rest.is_empty().then(|| {
        pairs
            .iter()
            .map(|[high, low]| (high * 16 + low) as u8)
            .collect()
    })
}
