//! Raw machine code as a program: `1 REM` with the code in it, and `2 RAND USR 16514`.

use std::path::Path;

use zx81_basic::characters::{NEWLINE, keyword};
use zx81_basic::system::{D_FILE, PROGRAM};
use zx81_basic::{Image, Line, lines, listing};

use crate::{About, Message, Opened, Program, Reading, Result, Storage, shown};

/// The address of the first byte after the first line's REM.
pub const CODE_START: u16 = 16_514;
/// A line's number and length, and the REM.
const BEFORE_CODE: u16 = CODE_START - PROGRAM;

/// Reads a file of raw machine code, as a tape with that one program on it.
pub fn open_code(storage: &dyn Storage, path: &Path) -> Result<Program> {
    let code = storage.read(path, &|_| 1 << 20)?;
    let image = wrap_code(&code).about(shown(path))?;
    let as_tape =
        Reading::default().open_bytes(&path.with_extension("p"), image.bytes().to_vec())?;
    let Opened::Program(mut program) = as_tape else {
        return Err(Message::error("it cannot be made into a tape").about(shown(path)));
    };
    program.path = path.to_owned();
    if is_tape(&code) {
        program.warnings.push(Message::warning(format_args!(
            "{} looks like a whole .p tape, not raw code; if it is, open it as a program",
            shown(path)
        )));
    }
    Ok(program)
}

/// A program that starts by itself, and calls this code at [`CODE_START`].
pub fn wrap_code(code: &[u8]) -> Result<Image> {
    if code.is_empty() {
        return Err(Message::error("it is empty; assemble the program again"));
    }
    if is_source(code) {
        return Err(Message::error(
            "it is text, not machine code; assemble it for address 16514, and give the binary file",
        ));
    }
    let frame = format!("1 REM\n2 RAND USR {CODE_START}");
    let mut program = listing::read(frame.as_bytes(), &listing::Options::default())
        .map_err(Message::error)?
        .program;
    let start = usize::from(BEFORE_CODE);
    program.splice(start..start, code.iter().copied());
    // Too long a line is cut here, and refused as too big a program below.
    let length = (code.len() + 2) as u16;
    program[2..4].copy_from_slice(&length.to_le_bytes());
    // It starts by itself, since the editor cannot list every such REM.
    Image::from_program(&program, Some(2)).map_err(Message::error)
}

fn is_tape(code: &[u8]) -> bool {
    Image::parse(code).is_ok_and(|tape| {
        let memory = tape.memory();
        memory.byte(memory.word(D_FILE)) == NEWLINE && lines(memory.program()).count() > 0
    })
}

/// No real code does without every byte that text lacks, such as RET's and JP's.
fn is_source(code: &[u8]) -> bool {
    let is_plain = |letter: char| !letter.is_control() || letter.is_ascii_whitespace();
    str::from_utf8(code)
        .is_ok_and(|text| text.contains('\n') && text.len() > 4 && text.chars().all(is_plain))
}

/// The address and bytes of what follows the REM of a line, if it is a REM.
pub(super) fn inside_rem<'a>(line: &Line<'a>) -> Option<(u16, &'a [u8])> {
    let (&first, rest) = line.body.split_first()?;
    let address = (PROGRAM + BEFORE_CODE).wrapping_add(line.offset as u16);
    (keyword(first) == Some("REM"))
        .then(|| (address, rest.strip_suffix(&[NEWLINE]).unwrap_or(rest)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn puts_any_bytes_at_16514() {
        let code: Vec<u8> = (0..=255).collect();
        let image = wrap_code(&code).unwrap();
        let lines: Vec<Line> = lines(image.memory().program()).collect();
        assert_eq!(inside_rem(&lines[0]), Some((16514, &code[..])));
        assert_eq!(image.memory().between(16514, 16514 + 256), code);
        assert_eq!(
            listing::line_for_reading(&lines[1]).trim(),
            "2 RAND USR 16514"
        );
    }

    #[test]
    fn refuses_what_is_no_code() {
        for (file, expected) in [
            (&b""[..], "empty"),
            (b" org 16514\n ret\n", "assemble it"),
            (&[0xC9; 70_000], "shorten it"),
        ] {
            assert!(wrap_code(file).unwrap_err().to_string().contains(expected));
        }
    }
}
