//! The ZX81's character codes, as far as the game needs them.

/// The characters from [`FIRST_PLAIN`] on.
const PLAIN: &str = "\"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FIRST_PLAIN: u8 = 11;

pub(super) const SPACE: u8 = 0;
pub(super) const GREY: u8 = 8;
pub(super) const ZERO: u8 = 28;
pub(super) const LETTER_A: u8 = 38;
pub(super) const RND: u8 = 64;
pub(super) const PI: u8 = 66;
pub(super) const INVERSE: u8 = 128;
pub(super) const STOP: u8 = 227;

/// The codes of some text, unless it has a character that a ZX81 lacks.
pub fn codes(text: &str) -> Option<Vec<u8>> {
    text.chars().map(code).collect()
}

pub(super) fn code(character: char) -> Option<u8> {
    let place = PLAIN.chars().position(|plain| plain == character);
    place
        .map(|place| FIRST_PLAIN + place as u8)
        .or((character == ' ').then_some(SPACE))
}

pub(super) fn character(code: u8) -> Option<char> {
    PLAIN.chars().nth(code.checked_sub(FIRST_PLAIN)?.into())
}

/// The answer, if it is one plain character.
pub(super) fn lone_character(answer: &[u8]) -> Option<char> {
    match answer {
        &[code] => character(code),
        _ => None,
    }
}
