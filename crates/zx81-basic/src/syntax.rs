//! The check that a ZX81 makes of a line before it stores it: grammar and types, not values.

use crate::characters::token::*;
use crate::characters::{
    INVERSE, NEWLINE, NUMBER_MARK, QUOTE, SPACE, is_digit, is_letter, keyword,
};
use crate::slips;

/// Brackets, functions and signs inside one another. A 16K machine's stack holds more, and no
/// real program comes near.
pub(crate) const DEEPEST_NESTING: usize = 250;

const FUNCTION_RANK: u8 = 16;
const NEGATION_RANK: u8 = 9;
const COMPARISON_RANK: u8 = 5;
const NOT_RANK: u8 = 4;

/// What is wrong with a line, and at which of its codes.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) place: usize,
    pub(crate) message: String,
}

type Checked<T = ()> = Result<T, Fault>;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Text,
}

/// Checks the text of a line, hidden numbers included, with no line number or NEWLINE.
pub(crate) fn check(codes: &[u8]) -> Checked {
    let mut checker = Checker {
        codes,
        place: 0,
        depth: 0,
    };
    while checker.statement()? {}
    match checker.peek() {
        _ if checker.place == codes.len() => Ok(()),
        COLON => checker.fault("a ZX81 takes one statement to a line; give this one its own"),
        _ => checker.fault("the statement should end here; remove the rest, or add a missing sign"),
    }
}

struct Checker<'a> {
    codes: &'a [u8],
    place: usize,
    depth: usize,
}

impl Checker<'_> {
    fn peek(&mut self) -> u8 {
        while self.codes.get(self.place) == Some(&SPACE) {
            self.place += 1;
        }
        self.codes.get(self.place).copied().unwrap_or(NEWLINE)
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> bool {
        let found = wanted(self.peek());
        self.place += usize::from(found);
        found
    }

    fn take(&mut self, code: u8) -> bool {
        self.take_if(|found| found == code)
    }

    fn expect(&mut self, code: u8, name: &str) -> Checked {
        if self.take(code) {
            Ok(())
        } else {
            self.fault(&format!("expected {name} here"))
        }
    }

    fn fault<T>(&self, message: &str) -> Checked<T> {
        Err(Fault {
            place: self.place,
            message: slips::at(self.codes, self.place).unwrap_or(message).into(),
        })
    }

    /// Returns whether another statement may follow, as one does after THEN.
    fn statement(&mut self) -> Checked<bool> {
        let command = self.peek();
        if command == NEWLINE {
            return Ok(false);
        }
        if !self.take_if(|code| code >= FIRST_COMMAND) {
            return Err(Fault {
                place: self.place,
                message: slips::why_no_command(&self.codes[self.place..]).into(),
            });
        }
        match keyword(command).unwrap_or_default() {
            "REM" => self.place = self.codes.len(),
            "IF" => {
                self.typed(Type::Number)?;
                self.expect(THEN, "THEN")?;
                return Ok(true);
            }
            "PRINT" | "LPRINT" => self.print_items()?,
            "LET" => {
                let target = self.variable()?;
                self.expect(EQUALS, "=")?;
                self.typed(target)?;
            }
            "INPUT" => drop(self.variable()?),
            "FOR" => self.for_clauses()?,
            "NEXT" => self.letter()?,
            "DIM" => {
                self.letter()?;
                self.take(DOLLAR);
                self.expect(OPEN, "( after the array's one-letter name")?;
                self.subscripts()?;
            }
            "GOTO" | "GOSUB" | "PAUSE" => self.typed(Type::Number)?,
            "RUN" | "LIST" | "LLIST" | "RAND" if self.peek() != NEWLINE => {
                self.typed(Type::Number)?
            }
            "POKE" | "PLOT" | "UNPLOT" => self.two_numbers()?,
            "LOAD" | "SAVE" => {
                self.typed(Type::Text)?;
                // A ZX81 lets anything follow the name.
                self.place = self.codes.len();
            }
            _ => {}
        }
        Ok(false)
    }

    fn for_clauses(&mut self) -> Checked {
        self.letter()?;
        self.expect(EQUALS, "= after the loop's one-letter name")?;
        self.typed(Type::Number)?;
        self.expect(TO, "TO")?;
        self.typed(Type::Number)?;
        if self.take(STEP) {
            self.typed(Type::Number)
        } else {
            Ok(())
        }
    }

    fn print_items(&mut self) -> Checked {
        loop {
            if self.take(AT) {
                self.two_numbers()?;
            } else if self.take(TAB) {
                self.typed(Type::Number)?;
            } else if !matches!(self.peek(), NEWLINE | SEMICOLON | COMMA) {
                self.expression(0)?;
            }
            if !self.take(SEMICOLON) && !self.take(COMMA) {
                return Ok(());
            }
        }
    }

    fn letter(&mut self) -> Checked {
        if self.take_if(is_letter) {
            Ok(())
        } else {
            self.fault("expected a variable's name here")
        }
    }

    fn two_numbers(&mut self) -> Checked {
        self.typed(Type::Number)?;
        self.expect(COMMA, "a comma and a second number")?;
        self.typed(Type::Number)
    }

    fn typed(&mut self, wanted: Type) -> Checked {
        self.operand_of(0, wanted)
    }

    fn operand_of(&mut self, rank: u8, wanted: Type) -> Checked {
        self.peek();
        let start = self.place;
        if self.expression(rank)? == wanted {
            return Ok(());
        }
        self.place = start;
        self.fault(match wanted {
            Type::Number => "expected a number here, not a string",
            Type::Text => "expected a string here, not a number",
        })
    }

    /// An expression whose operators all bind tighter than `floor`.
    fn expression(&mut self, floor: u8) -> Checked<Type> {
        if self.depth > DEEPEST_NESTING {
            return self.fault(&format!(
                "nested over {DEEPEST_NESTING} deep; split the expression"
            ));
        }
        self.depth += 1;
        let mut left = self.operand()?;
        while let Some(rank) = binary_rank(self.peek()).filter(|&rank| rank > floor) {
            let operator = self.peek();
            if left == Type::Text && !matches!(operator, PLUS | AND) && rank != COMPARISON_RANK {
                return self.fault("this operator takes numbers, not a string");
            }
            self.place += 1;
            self.operand_of(rank, if operator == AND { Type::Number } else { left })?;
            if rank == COMPARISON_RANK {
                left = Type::Number;
            }
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Checked<Type> {
        let first = self.peek();
        if is_letter(first) {
            return self.variable();
        }
        if let Some((rank, argument, result)) = prefix_operator(first) {
            self.place += 1;
            return self.operand_of(rank, argument).map(|()| result);
        }
        let found = match first {
            POINT | ZERO..=0x25 => self.literal()?,
            QUOTE => self.string()?,
            OPEN => {
                self.place += 1;
                let inner = self.expression(0)?;
                self.expect(CLOSE, ")")?;
                inner
            }
            RND | PI | INKEY => {
                self.place += 1;
                if first == INKEY {
                    Type::Text
                } else {
                    Type::Number
                }
            }
            _ => return self.fault("expected a number, a string or a variable here"),
        };
        if found == Type::Text {
            self.slices()?;
        }
        Ok(found)
    }

    fn literal(&mut self) -> Checked<Type> {
        let end = self.place + crate::Number::from_literal(&self.codes[self.place..]).0;
        if self.codes.get(end) != Some(&NUMBER_MARK) || self.codes.len() < end + 6 {
            return self.fault("this number lacks its five hidden bytes");
        }
        self.place = end + 6;
        Ok(Type::Number)
    }

    fn string(&mut self) -> Checked<Type> {
        let Some(length) = self.codes[self.place + 1..]
            .iter()
            .position(|&code| code == QUOTE)
        else {
            let ends_inverted = self.codes[self.place..].contains(&(QUOTE | INVERSE));
            return self.fault(match ends_inverted {
                true => "this string never ends, since % makes its quote inverse; a ZX81 has no percent sign",
                false => "this string never ends; add its closing quote",
            });
        };
        self.place += length + 2;
        Ok(Type::Text)
    }

    fn variable(&mut self) -> Checked<Type> {
        self.letter()?;
        if self.take(DOLLAR) {
            if self.take(OPEN) {
                self.slice(true)?;
            }
            self.slices()?;
            return Ok(Type::Text);
        }
        if self.take(OPEN) {
            self.subscripts()?;
        } else {
            while self.take_if(|code| is_letter(code) || is_digit(code)) {}
            if matches!(self.peek(), DOLLAR | OPEN) {
                return self.fault(
                    "a string or array has a one-letter name, and the ZX81 has no such function",
                );
            }
        }
        Ok(Type::Number)
    }

    fn subscripts(&mut self) -> Checked {
        self.typed(Type::Number)?;
        while self.take(COMMA) {
            self.typed(Type::Number)?;
        }
        self.expect(CLOSE, ")")
    }

    fn slices(&mut self) -> Checked {
        while self.take(OPEN) {
            self.slice(false)?;
        }
        Ok(())
    }

    /// The inside of a slice. That of a variable may begin with an array's subscripts.
    fn slice(&mut self, takes_subscripts: bool) -> Checked {
        while !matches!(self.peek(), CLOSE | TO) {
            self.typed(Type::Number)?;
            if !(takes_subscripts && self.take(COMMA)) {
                break;
            }
        }
        if self.take(TO) && self.peek() != CLOSE {
            self.typed(Type::Number)?;
        }
        self.expect(CLOSE, ")")
    }
}

fn binary_rank(code: u8) -> Option<u8> {
    match code {
        POWER => Some(10),
        TIMES | DIVIDE => Some(8),
        PLUS | MINUS => Some(6),
        GREATER | LESS | EQUALS | AT_MOST..=UNEQUAL => Some(COMPARISON_RANK),
        AND => Some(3),
        OR => Some(2),
        _ => None,
    }
}

/// The rank of a function or sign, the type that it takes, and the type that it gives.
fn prefix_operator(code: u8) -> Option<(u8, Type, Type)> {
    match code {
        CODE..=LEN => Some((FUNCTION_RANK, Type::Text, Type::Number)),
        SIN..=USR => Some((FUNCTION_RANK, Type::Number, Type::Number)),
        STR | CHR => Some((FUNCTION_RANK, Type::Number, Type::Text)),
        MINUS => Some((NEGATION_RANK, Type::Number, Type::Number)),
        NOT => Some((NOT_RANK, Type::Number, Type::Number)),
        _ => None,
    }
}
