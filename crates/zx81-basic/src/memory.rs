use crate::characters::{NEWLINE, SPACE};
use crate::system::{D_FILE, E_LINE, ERR_NR, PPC, PROGRAM, VARS};
use crate::{Report, Variable};

const SCREEN_ROWS: usize = 24;
const SCREEN_COLUMNS: usize = 32;
/// The interrupt ends a row that has no NEWLINE after so many bytes.
const LONGEST_ROW: usize = 34;
/// PPC holds this during a direct command.
const DIRECT_COMMAND: u16 = 0xFFFE;

/// BASIC's view of a machine's memory, or of a saved image of it. Pointers that make no sense
/// give empty areas.
#[derive(Clone, Copy, Debug)]
pub struct Memory<'a> {
    bytes: &'a [u8],
    start: u16,
}

impl<'a> Memory<'a> {
    /// A view of `bytes`, the first of which is at the address `start`.
    pub fn new(bytes: &'a [u8], start: u16) -> Self {
        Self { bytes, start }
    }

    /// The byte at an address, or 0 outside the view.
    pub fn byte(self, address: u16) -> u8 {
        let place = address.checked_sub(self.start);
        place
            .and_then(|place| self.bytes.get(usize::from(place)))
            .copied()
            .unwrap_or(0)
    }

    /// The little-endian word at an address.
    pub fn word(self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    /// The bytes from one address up to another, as far as the view holds them.
    pub fn between(self, from: u16, to: u16) -> &'a [u8] {
        let place = |address: u16| usize::from(address.saturating_sub(self.start));
        self.bytes
            .get(place(from)..place(to).min(self.bytes.len()))
            .unwrap_or_default()
    }

    /// The program area.
    pub fn program(self) -> &'a [u8] {
        self.between(PROGRAM, self.word(D_FILE))
    }

    /// The 24 rows of the display file, less trailing spaces.
    pub fn screen(self) -> Vec<&'a [u8]> {
        // Machine code may keep its display file anywhere, so VARS need not mark the end.
        let (start, end) = (self.word(D_FILE).wrapping_add(1), self.word(VARS));
        let rows = self.between(
            start,
            if end > start {
                end
            } else {
                start.saturating_add(792)
            },
        );
        let rows = rows
            .split(|&code| code == NEWLINE)
            .chain(std::iter::repeat(&[][..]));
        let trimmed =
            |row: &'a [u8]| &row[..row.iter().rposition(|&code| code != 0).map_or(0, |n| n + 1)];
        rows.take(SCREEN_ROWS).map(trimmed).collect()
    }

    /// The 24 rows that the ROM's display makes of the display file, less trailing spaces. They
    /// differ from [`screen`](Self::screen) only where a program has built the file itself: the
    /// CPU runs it, so a row ends in time with no NEWLINE, and a byte that is no character is an
    /// instruction.
    pub fn shown_screen(self) -> Vec<Vec<u8>> {
        let start = self.word(D_FILE).wrapping_add(1);
        let mut bytes = self.between(start, u16::MAX).iter();
        let mut rows = vec![Vec::new(); SCREEN_ROWS];
        'frame: for row in &mut rows {
            for &code in bytes.by_ref().take(LONGEST_ROW) {
                match code {
                    NEWLINE => break,
                    // Moves between registers, which draw nothing.
                    0x40..=0x7F => row.push(SPACE),
                    // Jumps, calls and the like: what follows is not known to be drawn.
                    0xC0.. => break 'frame,
                    _ => row.push(code),
                }
            }
        }
        for row in &mut rows {
            row.truncate(SCREEN_COLUMNS);
            while row.pop_if(|code| *code == SPACE).is_some() {}
        }
        rows
    }

    /// The variables, in the order of their creation.
    pub fn variables(self) -> Vec<Variable> {
        crate::variables::parse(self.between(self.word(VARS), self.word(E_LINE)))
    }

    /// The line that is running or last ran, or 0 for a direct command.
    pub fn line(self) -> u16 {
        Some(self.word(PPC))
            .filter(|&line| line < DIRECT_COMMAND)
            .unwrap_or(0)
    }

    /// The report that the system variables describe.
    pub fn report(self) -> Report {
        let code = char::from_digit(self.byte(ERR_NR).wrapping_add(1).into(), 36).unwrap_or('?');
        Report {
            code: code.to_ascii_uppercase(),
            line: self.line(),
        }
    }
}
