//! `<=`, `>=`, `<>` and `**` are each one key on a ZX81. Typed as two, they would look right and be
//! a syntax error, so the second replaces the first with the pair.

use zx81::{Activity, Driver, Keys};
use zx81_basic::characters::{CURSOR, NEWLINE, QUOTE, keyword_code};
use zx81_basic::system::{E_LINE, STKBOT};

const PAIRS: [&str; 4] = ["<=", ">=", "<>", "**"];

#[derive(Default)]
pub(super) struct Pairs {
    last: Keys,
    /// Whether the cursor will be in a string or a REM, once all that is queued has been typed.
    is_in_text: bool,
}

impl Pairs {
    /// What to press for the next key.
    pub(super) fn presses_for(&mut self, keys: Keys, driver: &Driver) -> Vec<Keys> {
        if driver.is_at_rest() {
            self.is_in_text = cursor_is_in_text(driver);
        }
        if keys == Keys::NEWLINE {
            self.is_in_text = false;
        } else if Some(keys) == Keys::named("\"") {
            self.is_in_text ^= true;
        }
        let before = self.last;
        self.last = keys;
        let is_typed = |pair: &&str| {
            Keys::named(&pair[..1]) == Some(before) && Keys::named(&pair[1..]) == Some(keys)
        };
        let is_in_editor = match driver.activity() {
            Activity::Editing | Activity::Stopped => true,
            Activity::Input => driver.wants_a_number(),
            _ => false,
        };
        match PAIRS.into_iter().find(is_typed) {
            Some(pair) if is_in_editor && !self.is_in_text => {
                self.last = Keys::default();
                ["RUBOUT", pair]
                    .into_iter()
                    .filter_map(Keys::named)
                    .collect()
            }
            _ => vec![keys],
        }
    }
}

fn cursor_is_in_text(driver: &Driver) -> bool {
    let memory = driver.machine().memory();
    let line = memory.between(memory.word(E_LINE), memory.word(STKBOT));
    let mut is_in_string = false;
    for &code in line
        .iter()
        .take_while(|&&code| code != CURSOR && code != NEWLINE)
    {
        if Some(code) == keyword_code("REM") && !is_in_string {
            return true;
        }
        is_in_string ^= code == QUOTE;
    }
    is_in_string
}
