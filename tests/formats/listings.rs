//! Listings as people and other tools write them.

use sha2::{Digest, Sha256};
use zx81_basic::listing::{self, Listing, Notation, Options};
use zx81_basic::{Image, lines};
use zx81_programs::BATTLESHIPS;

use crate::support::bench::{Bench, program, with_code};
use crate::support::from_hex;

fn read(text: &str) -> Listing {
    listing::read(text.as_bytes(), &Options::default())
        .unwrap_or_else(|rejected| panic!("{rejected}"))
}

fn errors(text: &str) -> String {
    listing::read(text.as_bytes(), &Options::default())
        .unwrap_err()
        .to_string()
}

fn prints(text: &str) -> String {
    Bench::after(zx81_firmware::IMAGE, text).rows().remove(0)
}

#[test]
fn the_published_listing_is_what_typing_it_into_a_zx81_gives() {
    let digest = from_hex("69f1d94d690ce563d3bab9e3ba9b98d3c37c89661d60a80e74615ad829235404");
    assert_eq!(Sha256::digest(program(BATTLESHIPS.listing))[..], digest);
}

#[test]
fn each_built_in_tape_is_in_step_with_its_listing() {
    for built_in in zx81_programs::ALL {
        let image = Image::from_program(&program(built_in.listing), None).unwrap();
        assert!(
            image.bytes() == built_in.tape,
            "run: zx81 build programs/{0}.bas -o programs/{0}.p",
            built_in.name
        );
    }
}

#[test]
fn the_way_that_a_listing_was_saved_makes_no_difference() {
    let clean = "10 PRINT \"A B\";1-2\n20 GOSUB 10\n30 RAND\n";
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{clean}")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<_>>()
    };
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{clean}\x1A"),
        clean.to_lowercase().replace("a b", "A B"),
        clean.replace(' ', "\u{A0}").replace('-', "–"),
        clean
            .replace("\"A B\"", "“A B”")
            .replace("GOSUB", "GO SUB")
            .replace("RAND", "RANDOMIZE"),
        "  30\tRAND\n\n# a comment\n20 GOSUB \\\n10\n10 PRINT \"A B\" ; 1 - 2".into(),
    ];
    let others = [
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
        b"10 PRINT \x93A B\x94;1\x962\n20 GOSUB 10\n30 RAND".into(),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain(others) {
        assert_eq!(
            listing::read(&file, &Options::default()).unwrap().program,
            program(clean),
            "{}",
            file.escape_ascii()
        );
    }
}

#[test]
fn a_title_or_fence_is_skipped_with_a_warning() {
    let fenced = read("My game\n```basic\n10 CLS\n```\n");
    assert_eq!(fenced.program, program("10 CLS"));
    assert_eq!(fenced.warnings[0].line(), 1);
}

#[test]
fn labels_stand_for_line_numbers() {
    assert_eq!(
        program("@top:\nCLS\nGOTO @top"),
        program("10 CLS\n12 GOTO 10")
    );
}

#[test]
fn each_notation_is_told_by_its_content() {
    let percent = program("10 PRINT \"%A%1\\##\\: #\\\"\"");
    assert_eq!(percent[6..12], [0xA6, 0x9D, 0x08, 0x05, 0x0C, 0xC0]);
    assert_eq!(program("10 PRINT \"a\\1\\!:\\: \\\\`\""), percent);
    assert_eq!(program("10 PRINT \"[A][1]▒▌£\"\"\""), percent);
}

#[test]
fn an_ambiguous_listing_is_read_as_percent_with_a_warning_unless_the_user_says() {
    let text = "10 PRINT \"a\"";
    assert_eq!(
        (read(text).program[6], read(text).warnings.len()),
        (0x26, 1)
    );
    let mut options = Options::default();
    options.notation = Some(Notation::Zmakebas);
    let told = listing::read(text.as_bytes(), &options).unwrap();
    assert_eq!((told.program[6], told.warnings.len()), (0xA6, 0));
}

#[test]
fn every_bad_line_is_reported_with_its_place_and_text() {
    let report = errors("10 PRINT (\n20 CLS\n30 LET A$=1\n40 PRINT VAL$ \"1\"");
    for part in [
        "1:11: error",
        "10 PRINT (",
        "3:",
        "30 LET A$=1",
        "4:",
        "VAL$",
    ] {
        assert!(report.contains(part), "{part} in {report}");
    }
    assert!(!report.contains("CLS"));
}

#[test]
fn an_unsupported_directive_is_named() {
    assert!(errors("#ASM\n10 CLS").contains("#ASM"));
}

#[test]
fn limits_are_refused_by_name() {
    assert!(errors(&format!("10 PRINT {}1", "(".repeat(300))).contains("250"));
    assert!(errors(&"\n".repeat(4 << 20)).contains("3 MiB"));
    assert!(
        errors(
            &(1..999)
                .map(|number| format!("{number} REM {}\n", "X".repeat(99)))
                .collect::<String>()
        )
        .contains("48")
    );
}

#[test]
fn each_literal_gets_one_hidden_number() {
    assert_eq!(
        program("10 PRINT 2+3"),
        from_hex("000A1100 F5 1E7E8200000000 15 1F7E8240000000 76")
    );
    assert_eq!(prints("10 PRINT 1+.3"), "1.3");
    assert_eq!(
        program("10 LET X2=1")
            .iter()
            .filter(|&&byte| byte == 0x7E)
            .count(),
        1
    );
    assert_eq!(program("10 LET TOTAL=1")[5..10], from_hex("39 34 39 26 31"));
}

#[test]
fn raw_bytes_are_kept_as_they_are() {
    assert_eq!(prints(&with_code("01 41 00 C9", "2 PRINT USR 16514")), "65");
    let every_code: String = (0..=u8::MAX).map(|code| format!("{code:02X}")).collect();
    let built = program(&with_code(&every_code, ""));
    assert_eq!(built[5..261], from_hex(&every_code));
    assert_eq!(program(&listing::write(&built)), built);
}

#[test]
fn a_doubled_quote_is_the_quote_image() {
    assert_eq!(program("10 PRINT \"A\"\"B\"")[7], 0xC0);
    assert_eq!(prints("10 PRINT \"A\"\"B\""), "A\"B");
}

#[test]
fn a_keyword_in_a_string_differs_from_its_letters_both_ways() {
    let text = "10 PRINT LEN \"CHR$ 8\";LEN \"\\{214}8\"";
    assert_eq!(prints(text), "62");
    assert_eq!(program(&listing::write(&program(text))), program(text));
}

#[test]
fn line_0_is_taken_and_the_later_of_two_namesakes_wins_with_a_warning() {
    let listing = read("0 REM X\n10 CLS\n10 STOP");
    assert_eq!(
        lines(&listing.program)
            .map(|line| line.number)
            .collect::<Vec<_>>(),
        [0, 10]
    );
    assert!(listing.program.ends_with(&program("10 STOP")));
    let warning = listing.warnings.last().unwrap().to_string();
    assert!(
        warning.starts_with("3:") && warning.contains('2'),
        "{warning}"
    );
}

#[test]
fn programs_that_cannot_be_typed_list_and_build_to_the_same_bytes() {
    for hex in [
        "",
        "000A0900 F5 1C7E8748000000 76",
        "3FFF0200 FB76 000A0200 E376 000A0200 FB76",
        "000A0200 FB76 0014FF7F 0102",
        "000A0300 F51076",
    ] {
        let text = listing::write(&from_hex(hex));
        assert_eq!(program(&text), from_hex(hex), "{text}");
    }
}

#[test]
fn a_spoilt_line_at_either_end_is_an_error_and_not_skipped() {
    for text in [
        "1O PRINT 1\n20 CLS",
        "10 CLS\n4O GOTO 10",
        "[code]10 CLS\n20 CLS",
        "> 10 CLS",
        "10 PRINT A\n;\" POINTS\"",
    ] {
        assert!(errors(text).contains("looks like"), "{text}");
    }
    for text in [
        "3D MAZE\n10 CLS",
        "Listing 2 for the ZX81\n10 CLS\n=== END ===",
        "10 CLS\nType RUN, or GOTO 10.",
    ] {
        assert_eq!(read(text).program, program("10 CLS"), "{text}");
    }
}
