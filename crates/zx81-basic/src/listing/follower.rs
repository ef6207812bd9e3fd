//! Telling code from strings and remarks, in text that may stop anywhere.

/// The part of a line that its text so far ends in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Within {
    Code,
    String,
    Remark,
}

/// Follows a statement one character at a time, so that it can be cut anywhere.
pub(super) struct Follower {
    pub(super) within: Within,
    /// The last characters of code, less spaces. A statement starts as if after THEN.
    recent: [u8; 7],
    is_escaped: bool,
}

impl Follower {
    pub(super) fn new(within: Within) -> Self {
        Self {
            within,
            recent: *b"   THEN",
            is_escaped: false,
        }
    }

    pub(super) fn follow(&mut self, character: char) {
        let was_escaped = self.is_escaped;
        self.is_escaped = !was_escaped && matches!(character, '\\' | '%' | '[');
        if self.within == Within::Code && character != ' ' {
            self.recent.rotate_left(1);
            self.recent[6] = u8::try_from(character.to_ascii_uppercase()).unwrap_or(0);
        }
        self.within = match self.within {
            Within::Code if &self.recent == b"THENREM" => Within::Remark,
            Within::Code if character == '"' && !was_escaped => Within::String,
            Within::String if character == '"' && !was_escaped => Within::Code,
            unchanged => unchanged,
        };
    }

    pub(super) fn awaits_a_command(&self) -> bool {
        self.within == Within::Code && self.recent.ends_with(b"THEN")
    }
}
