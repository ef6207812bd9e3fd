//! The two families of notation, and telling them apart.

use super::source::Row;

/// How a listing spells inverse video, greys, the pound sign and the quote image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `%A` is an inverse A and lower case is capitals, as in zxtext2p, EightyOne and bastop.
    Percent,
    /// Lower case is inverse inside strings and REM, as in zmakebas.
    Zmakebas,
}

/// The family for which the rows hold more evidence, if they hold any.
pub(super) fn detect<'a>(rows: impl Iterator<Item = &'a Row>) -> Option<Notation> {
    let (mut percent, mut zmakebas) = (0_usize, 0_usize);
    for row in rows {
        let mut place = 0;
        while place < row.symbols.len() {
            let (evidence, length) = evidence_at(row, place);
            percent += usize::from(evidence == Some(Notation::Percent));
            zmakebas += usize::from(evidence == Some(Notation::Zmakebas));
            place += length;
        }
    }
    (percent + zmakebas > 0).then_some(if zmakebas > percent {
        Notation::Zmakebas
    } else {
        Notation::Percent
    })
}

/// The family that alone can read what stands at `place`, and the length of that.
fn evidence_at(row: &Row, place: usize) -> (Option<Notation>, usize) {
    let [first, second, third] = [0, 1, 2].map(|offset| row.at(place + offset).unwrap_or(' '));
    match (first, second, third) {
        ('%' | '#', ..) => (Some(Notation::Percent), 1),
        ('`', ..) => (Some(Notation::Zmakebas), 1),
        ('\\', ' ' | '\'' | '.' | ':', ' ' | '\'' | '.' | ':') => (None, 3),
        ('\\', '#' | ',' | '~' | '@' | ';' | '!', _) if second == third => {
            (Some(Notation::Percent), 3)
        }
        ('\\', 'A'..='F', _) if third.is_ascii_hexdigit() => (Some(Notation::Percent), 3),
        ('\\', ..) if second.is_ascii_hexdigit() && third.is_ascii_hexdigit() => (None, 3),
        ('\\', '"' | '{', _) => (None, 2),
        ('\\', ..) => (Some(Notation::Zmakebas), 2),
        _ => (None, 1),
    }
}
