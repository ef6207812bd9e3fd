//! The addresses of the system variables, under the names that the ZX81's manual gives them.

macro_rules! system_variables {
    ($($name:ident = $address:literal, $size:literal, $meaning:literal;)*) => {
        $(#[doc = $meaning] pub const $name: u16 = $address;)*

        /// The name, address and size in bytes of each.
        pub const ALL: &[(&str, u16, u8)] = &[$((stringify!($name), $address, $size)),*];
    };
}

system_variables! {
    ERR_NR = 0x4000, 1, "The report code, less one.";
    FLAGS = 0x4001, 1, "The interpreter's state.";
    ERR_SP = 0x4002, 2, "The base of the machine stack.";
    RAMTOP = 0x4004, 2, "The first address that BASIC may not use.";
    MODE = 0x4006, 1, "How the editor reads the next key.";
    PPC = 0x4007, 2, "The number of the running line.";
    VERSN = 0x4009, 1, "The first byte that is saved.";
    E_PPC = 0x400A, 2, "The editor's current line.";
    D_FILE = 0x400C, 2, "The start of the display file.";
    DF_CC = 0x400E, 2, "The print position in the display file.";
    VARS = 0x4010, 2, "The start of the variables.";
    DEST = 0x4012, 2, "The variable being assigned.";
    E_LINE = 0x4014, 2, "The line being typed; the first byte that is not saved.";
    CH_ADD = 0x4016, 2, "The next character to interpret.";
    X_PTR = 0x4018, 2, "The place of a syntax fault.";
    STKBOT = 0x401A, 2, "The bottom of the number stack.";
    STKEND = 0x401C, 2, "The top of the number stack.";
    MEM = 0x401F, 2, "The calculator's memories.";
    DF_SZ = 0x4022, 1, "The rows of the lower screen.";
    S_TOP = 0x4023, 2, "The top line of the automatic listing.";
    LAST_K = 0x4025, 2, "The latest keyboard scan.";
    DEBOUNCE = 0x4027, 1, "Zero once a new key may be accepted.";
    MARGIN = 0x4028, 1, "The blank lines above the picture.";
    NXTLIN = 0x4029, 2, "The address of the next line to run.";
    OLDPPC = 0x402B, 2, "The line that CONT goes to.";
    FLAGX = 0x402D, 1, "Bit 5: an INPUT is waiting. Bit 6: for a number.";
    T_ADDR = 0x4030, 2, "Scratch.";
    SEED = 0x4032, 2, "The state of RND.";
    FRAMES = 0x4034, 2, "Counts down once for each displayed frame.";
    COORDS = 0x4036, 2, "The point last plotted.";
    PR_CC = 0x4038, 1, "The position in the printer buffer.";
    S_POSN = 0x4039, 2, "33 less the print column, and 24 less the print row.";
    CDFLAG = 0x403B, 1, "Bit 7: the picture is on while computing. Bit 6: SLOW was asked for.";
}

/// The first byte of the program.
pub const PROGRAM: u16 = 0x407D;

/// The bit of CDFLAG that says that the picture is on while computing.
pub const DISPLAY_RUNNING: u8 = 0x80;
/// The bit of FLAGX that says that an INPUT is waiting.
pub const IN_INPUT: u8 = 0x20;
/// The bit of FLAGX that says that it wants a number.
pub const INPUT_IS_NUMBER: u8 = 0x40;
