//! A ZX81-compatible firmware, written from a behavioural specification.
//!
//! The image is ordinary Z80 code for the lowest 16 KiB of a ZX81's address space. Its source is
//! in this crate's `asm` folder, and its README maps that source.
//!
//! ```
//! // The font is where programs expect it: eight bytes to a character, starting with the space.
//! let space = &zx81_firmware::IMAGE[0x1E00..0x1E08];
//! assert_eq!(space, [0; 8]);
//! ```
#![no_std]

/// The assembled firmware.
pub static IMAGE: &[u8; 16_384] = include_bytes!("../firmware.rom");

/// The addresses that machine code may call, in order, each with a name. They serve Sinclair's
/// ROM too.
pub static ENTRY_POINTS: &[(u16, &str)] = &[
    (0x0000, "reset"),
    (0x0008, "raise_report"),
    (0x0010, "print_character"),
    (0x0018, "this_character"),
    (0x0020, "next_character"),
    (0x0028, "calculator"),
    (0x0030, "grow_work_space"),
    (0x0038, "end_of_picture_line"),
    (0x004C, "read_after_hl"),
    (0x004D, "read_at_hl"),
    (0x0066, "margin_line"),
    (0x0207, "restore_display"),
    (0x0220, "start_a_frame"),
    (0x0229, "make_frames"),
    (0x0241, "note_keys"),
    (0x0281, "draw_picture"),
    (0x028F, "next_frame"),
    (0x0292, "begin_margin"),
    (0x029B, "begin_margin_of_c"),
    (0x029E, "begin_margin_of_a"),
    (0x02A1, "begin_counted_margin"),
    (0x02A4, "resume_program"),
    (0x02A6, "resume_with_bc_af"),
    (0x02B5, "draw_rows"),
    (0x02BB, "scan_keyboard"),
    (0x02E7, "suspend_display"),
    (0x031E, "send_byte"),
    (0x0676, "statement_ended"),
    (0x06B5, "show_report"),
    (0x07BD, "decode_key"),
    (0x07E1, "print_decimal_place"),
    (0x07EB, "print_digit"),
    (0x0869, "copy_screen"),
    (0x08E2, "empty_printer_buffer"),
    (0x08F5, "print_at"),
    (0x0975, "find_spelling"),
    (0x099E, "open_space"),
    (0x09D8, "find_line"),
    (0x09F2, "measure_item"),
    (0x0A2A, "cls"),
    (0x0A2C, "clear_rows"),
    (0x0A5D, "close_between"),
    (0x0A60, "close_space"),
    (0x0B6B, "print_string"),
    (0x0BB2, "plot_or_unplot"),
    (0x0BF5, "pop_two_bytes"),
    (0x0C0E, "scroll"),
    (0x0D92, "evaluate_number"),
    (0x0EA7, "pop_whole"),
    (0x0EC5, "need_room"),
    (0x0EC8, "need_room_above_hl"),
    (0x0F23, "fast_mode"),
    (0x0F2B, "slow_mode"),
    (0x0F32, "pause_for_number"),
    (0x0F35, "pause"),
    (0x0F46, "test_break"),
    (0x0F4B, "forget_key"),
    (0x0F55, "evaluate"),
    (0x111C, "find_variable"),
    (0x1305, "multiply_sizes"),
    (0x13F8, "pop_five"),
    (0x14BC, "empty_number_stack"),
    (0x151D, "push_byte"),
    (0x1520, "push_word"),
    (0x158A, "pop_rounded"),
    (0x15CD, "pop_rounded_byte"),
    (0x15DB, "print_number"),
    (0x19F6, "copy_number"),
    (0x1BD5, "str_function"),
    (0x1C37, "modulus"),
];
