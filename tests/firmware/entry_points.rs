//! The contracts of the ROM addresses that machine code calls. The display driver's are tested by
//! the high-resolution examples.

use zx81::{CLOCK_RATE, Event, Hardware, Keys, Notice};
use zx81_basic::system::{CDFLAG, COORDS, D_FILE, DF_CC, S_POSN, STKBOT, STKEND};

use crate::support::bench::{Bench, image, on_both_roms, with_code};

const RESULTS: u16 = 0x7000;
const CARRY: u16 = 0x01;
const ZERO: u16 = 0x40;

/// The registers and the machine just after some machine code.
struct After {
    af: u16,
    bc: u16,
    de: u16,
    hl: u16,
    bench: Bench,
}

impl After {
    fn a(&self) -> u16 {
        self.af >> 8
    }

    fn word(&self, address: u16) -> u16 {
        self.bench.machine().memory().word(address)
    }
}

/// The code is at 4082h, and starts with DE = 5555h and HL = 6666h. Line 3 follows it in memory.
fn calling_with(rom: &[u8], keys: Keys, hex: &str, more_lines: &str) -> After {
    let keep_and_wait = "220670 ED530470 ED430270 F5 E1 220070 18FE";
    let listing = with_code(
        &format!("115555 216666 {hex} {keep_and_wait}"),
        &format!("2 LET Z=USR 16514\n{more_lines}"),
    );
    let mut bench = Bench::new(rom, Hardware::default()).launching(&image(&listing));
    bench.wait_for(|event| *event == Event::Started);
    bench.0.hold(keys);
    let events = bench.run_for(2 * CLOCK_RATE);
    assert!(
        !events.iter().any(|event| matches!(event, Event::Notice(_))),
        "{events:?}"
    );
    let [af, bc, de, hl] =
        [0, 2, 4, 6].map(|offset| bench.machine().memory().word(RESULTS + offset));
    After {
        af,
        bc,
        de,
        hl,
        bench,
    }
}

fn calling(rom: &[u8], hex: &str) -> After {
    calling_with(rom, Keys::default(), hex, "")
}

on_both_roms! {
    fn the_keyboard_is_scanned_and_decoded(rom) {
        assert_eq!(calling(rom, "CDBB02").hl, 0xFFFF);
        let plus = Keys::named("+").unwrap();
        let scan = calling_with(rom, plus, "CDBB02", "");
        assert_eq!((scan.hl, scan.a(), scan.bc, scan.de & 0xFF), (0xF6BF, 55, 0xFEFE, 0x55));
        let decoded = calling_with(rom, plus, "CDBB02 44 4D CDBD07 4E", "");
        assert_eq!((decoded.af & CARRY, decoded.bc & 0xFF, decoded.hl - decoded.de), (CARRY, 0x15, 0x7D));
        assert_eq!(calling(rom, "01FCFD CDBD07").af & CARRY, 0);
    }

    fn break_is_tested(rom) {
        let after = calling(rom, "CD460F");
        assert_eq!((after.af & CARRY, after.de, after.hl), (CARRY, 0x5555, 0x6666));
    }

    fn characters_strings_digits_and_numbers_are_printed(rom) {
        let after = calling(rom, "3E26 D7");
        assert_eq!((after.bench.screen(), after.a(), after.de, after.hl), ("A".into(), 0x26, 0x5555, 0x6666));
        assert_eq!(calling(rom, "1803 F5C026 118A40 010300 CD6B0B").bench.screen(), " PRINT \"A");
        assert_eq!(calling(rom, "213930 01F0D8 1EFF CDE107 3E0B CDEB07").bench.screen(), "1B");
        assert_eq!(calling(rom, "013930 CD2015 CDDB15").bench.screen(), "12345");
    }

    fn the_screen_is_cleared_addressed_plotted_and_scrolled(rom) {
        let at = calling(rom, "010502 CDF508");
        assert_eq!((at.word(S_POSN), at.hl, at.hl - at.word(D_FILE)), (0x161C, at.word(DF_CC), 72));
        let cleared = calling(rom, "3E26 D7 CD2A0A");
        assert_eq!((cleared.bench.screen(), cleared.hl - cleared.word(D_FILE)), (String::new(), 1));
        let plotted = calling(rom, "3E9B 323040 01012B CDB20B");
        assert_eq!((plotted.bench.screen(), plotted.word(COORDS)), ("\\ '".into(), 0x2B01));
        assert_eq!(calling(rom, "3E26 D7 3E76 D7 3E27 D7 CD0E0C").bench.rows()[0], "B");
        assert_eq!(calling(rom, "3E26 D7 0618 CD2C0A 3E27 D7").bench.screen(), "B");
    }

    fn fast_and_slow_are_switched(rom) {
        let mode = |hex: &str| calling(rom, hex).word(CDFLAG) & 0xC0;
        assert_eq!(["CD230F", "CDE702", "CDE702 CD0702", "CD230F CD2B0F"].map(mode), [0x00, 0x40, 0xC0, 0xC0]);
    }

    fn numbers_are_pushed_and_popped(rom) {
        assert_eq!(calling(rom, "013930 CD2015 CDA70E").bc, 12_345);
        assert_eq!(calling(rom, "3EC8 CD1D15 CDCD15").a(), 200);
        let negative = calling(rom, "3E07 CD1D15 EF 18 34 CD8A15");
        assert_eq!((negative.bc, negative.af & (CARRY | ZERO)), (7, 0));
        let bytes = calling(rom, "3E0A CD1D15 CDF813");
        assert_eq!((bytes.a(), bytes.de, bytes.bc), (0x84, 0x0020, 0));
        let two = calling(rom, "3E03 CD1D15 EF 18 A4 34 CDF50B");
        assert_eq!((two.bc, two.de), (0x0A03, 0x01FF));
        let text = calling(rom, "3E2A CD1D15 CDD51B CDF813 1A");
        assert_eq!((text.bc, text.a()), (2, 0x20));
        let emptied = calling(rom, "3E01 CD1D15 CDBC14");
        assert_eq!(emptied.word(STKEND), emptied.word(STKBOT));
    }

    fn the_calculator_runs_its_codes(rom) {
        for (codes, result) in [
            ("A4 2D 04 A1 03", 99),
            ("A4 A2 01 05 C2 02 E2 A4 04 A4 04", 5),
            ("30 3748 A4 2E 0F", 10),
            ("30 3748 25 24", 10),
            ("A1 00 02 A0 A4", 10),
            ("A3 1C A4 04", 10),
            ("A4 2A 1B", 2),
            ("A4 A1 0F A1 38", 110),
        ] {
            assert_eq!(calling(rom, &format!("EF {codes} 34 CD8A15")).bc, result, "{codes}");
        }
        assert_eq!(calling(rom, "210301 110700 CD0513").hl, 0x0103 * 7);
    }

    fn an_expression_in_a_line_is_found_read_and_evaluated(rom) {
        let to_line_3 = "210300 CDD809 23232323 CD4D00 E7";
        let evaluated = calling_with(rom, Keys::default(), &format!("{to_line_3} CD550F DF F5 CDA70E F1"), "3 PRINT 6*7;1");
        assert_eq!((evaluated.bc, evaluated.a()), (42, 0x19));
        assert_eq!(calling_with(rom, Keys::default(), &format!("{to_line_3} CD1C11"), "3 PRINT Q").af & CARRY, CARRY);
        assert_eq!(calling_with(rom, Keys::default(), "210300 CDD809 CDF209", "3 CLS").bc, 6);
        assert_eq!(calling(rom, "210900 CDD809").af & ZERO, 0);
    }

    fn a_keyword_is_found(rom) {
        let after = calling(rom, "3EF5 CD7509 0A");
        assert_eq!((after.a(), after.af & CARRY, after.de, after.hl), (0x35, CARRY, 0x5555, 0x6666));
    }

    fn space_is_opened_and_closed(rom) {
        let size = |hex: &str| {
            let after = calling_with(rom, Keys::default(), &format!("ED5B0C40 ED530870 {hex}"), "3 CLS");
            i32::from(after.word(D_FILE)) - i32::from(after.word(RESULTS + 8))
        };
        assert_eq!(size("210300 CDD809 010500 CD9E09"), 5);
        assert_eq!(size("210300 CDD809 010600 CD600A"), -6);
        assert_eq!(size("210300 CDD809 CDF209 EB CD5D0A"), -6);
        let room = calling(rom, "010400 F7");
        assert_eq!((room.hl - room.de, room.bc), (3, 4));
    }

    fn reports_are_raised(rom) {
        assert_eq!(calling(rom, "CF 19").bench.screen(), "Q/2");
        assert_eq!(calling(rom, "0100F0 CDC50E").bench.screen(), "4/2");
        assert_eq!(calling_with(rom, Keys::default(), "CF FF", "3 PRINT 7").bench.screen(), "7\n0/3");
        assert_eq!(calling_with(rom, Keys::default(), "ED7B0240 E1 C37606", "3 PRINT 7").bench.screen(), "7\n0/3");
    }

    fn usr_cls_and_print_at_leave_what_real_programs_count_on(rom) {
        let listing = with_code("2A1C40 A7 ED52 44 4D C9", "2 POKE 16429,64\n3 PRINT PEEK 16429;\" \";USR 16514");
        assert_eq!(Bench::after(rom, &listing).rows()[0], "64 0");
        assert_eq!(["CD2A0A", "010000 CDF508", "010502 CDF508"].map(|hex| calling(rom, hex).bc), [0; 3]);
    }

    fn a_pause_ends(rom) {
        assert_eq!(calling(rom, "011400 CD350F 3A3540").a() & 0xFE, 0xFE);
    }
}

#[test]
fn a_jump_to_an_address_that_is_not_offered_is_told() {
    let listing = with_code("CD3412 C9", "2 RAND USR 16514");
    let mut bench =
        Bench::new(zx81_firmware::IMAGE, Hardware::default()).launching(&image(&listing));
    assert!(
        bench
            .run_for(4 * CLOCK_RATE)
            .contains(&Event::Notice(Notice::StrayEntry(0x1234)))
    );
}

#[test]
fn a_restart_is_told_unless_basic_asked_for_it() {
    for (address, is_told) in [(16_514, true), (0, false)] {
        let listing = with_code("C7", &format!("2 RAND USR {address}"));
        let mut bench =
            Bench::new(zx81_firmware::IMAGE, Hardware::default()).launching(&image(&listing));
        assert_eq!(
            bench
                .run_for(6 * CLOCK_RATE)
                .contains(&Event::Notice(Notice::Restarted)),
            is_told
        );
        assert_eq!(bench.screen(), "%K");
    }
}
