//! What `VAL` makes of one character. It reads a letter as a variable, so a mistyped row picks up
//! whatever the listing last left under that name.

use std::collections::BTreeMap;

use super::dice::Dice;
use super::status::Trouble;
use super::text::{self, PI, RND};

#[derive(Clone, Debug)]
pub(super) struct Leftovers(BTreeMap<char, f64>);

impl Leftovers {
    /// As the set-up's loops leave them.
    pub(super) fn after_set_up() -> Self {
        Self([('A', 0.0), ('E', 4.0), ('P', 3.0), ('Y', 17.0)].into())
    }

    pub(super) fn leave(&mut self, name: char, value: impl Into<f64>) {
        self.0.insert(name, value.into());
    }

    pub(super) fn value_of(&self, code: u8, dice: &mut Dice) -> Result<f64, Trouble> {
        match text::character(code) {
            Some('0'..='9') => Ok((code - text::ZERO).into()),
            Some('.') => Ok(0.0),
            Some(name @ 'A'..='Z') => self.0.get(&name).copied().ok_or(Trouble::UnknownVariable),
            None if code == RND => Ok(dice.fraction()),
            None if code == PI => Ok(std::f64::consts::PI),
            _ => Err(Trouble::NotANumber),
        }
    }
}
