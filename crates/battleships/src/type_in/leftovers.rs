//! What the listing leaves in its working variables. The port has no need of them, but a player
//! can see them: `VAL` reads a letter as a variable, so a mistyped row picks one up.

use std::collections::BTreeMap;

use super::dice::Dice;
use super::number;
use super::status::Trouble;
use super::text::{self, PI, RND};

/// The value of one of the listing's working variables.
#[derive(Clone, Debug, PartialEq)]
pub enum Leftover {
    /// A number.
    Number(f64),
    /// A string, in character codes.
    Text(Vec<u8>),
}

#[derive(Clone, Debug)]
pub(super) struct Leftovers(BTreeMap<&'static str, Leftover>);

impl Leftovers {
    /// As the set-up's loops leave them.
    pub(super) fn after_set_up() -> Self {
        let numbers = [
            ("A", 10),
            ("N", 11),
            ("W", 11),
            ("Y", 17),
            ("LX", 0),
            ("XX", 0),
        ];
        Self(
            numbers
                .map(|(name, value)| (name, Leftover::Number(value.into())))
                .into(),
        )
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (&'static str, &Leftover)> {
        self.0.iter().map(|(&name, value)| (name, value))
    }

    pub(super) fn leave(&mut self, name: &'static str, value: impl Into<f64>) {
        self.0.insert(name, Leftover::Number(value.into()));
    }

    pub(super) fn leave_text(&mut self, name: &'static str, codes: &[u8]) {
        self.0.insert(name, Leftover::Text(codes.to_vec()));
    }

    /// What `VAL` makes of one character.
    pub(super) fn value_of(&self, code: u8, dice: &mut Dice) -> Result<f64, Trouble> {
        match text::character(code) {
            Some('0'..='9') => Ok((code - text::ZERO).into()),
            Some('.') => Ok(0.0),
            Some(name @ 'A'..='Z') => match self.0.get(name.to_string().as_str()) {
                Some(&Leftover::Number(value)) => Ok(value),
                _ => Err(Trouble::UnknownVariable),
            },
            None if code == RND => Ok(dice.fraction()),
            None if code == PI => Ok(number::rounded(std::f64::consts::PI)),
            _ => Err(Trouble::NotANumber),
        }
    }
}
