//! Tests the cross-check itself: changes a seeded sample of the listings' numbers and operators,
//! one at a time, and fails unless the default seeds catch each change or it changes nothing.
//!
//! `cargo run --release -p zx81-crosscheck --example mutation [SEED [SIZE]]`

mod changes;

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;

use battleships::type_in::Edition;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use zx81::Rom;
use zx81_basic::{Image, listing};
use zx81_crosscheck::{Checker, Coverage, Summary, program_of};

use self::changes::{Change, one_for_each_token};

/// The changes that run and yet change nothing: an edition, the changed line, and why.
const HARMLESS: &str = include_str!("harmless.tsv");

/// How the default games go on a listing as it stands.
struct Baseline {
    /// The quickest first.
    games: Vec<(u16, Summary)>,
    coverage: Coverage,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let argument = |place: usize, default: u64| {
        std::env::args()
            .nth(place)
            .map_or(Ok(default), |word| word.parse())
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(argument(1, 1)?);
    let editions = [Edition::Published, Edition::Repaired];
    let mut sample: Vec<Change> = editions
        .iter()
        .flat_map(|&edition| one_for_each_token(edition, &mut rng))
        .collect();
    let tokens = sample.len();
    sample.shuffle(&mut rng);
    sample.truncate(argument(2, 300)? as usize);

    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for edition in editions {
        let baseline = Baseline::of(edition)?;
        for change in sample.iter().filter(|change| change.edition == edition) {
            let (verdict, detail) = judge(change, &baseline)?;
            println!(
                "{verdict}\t{}\t{}\t{detail}",
                program_of(edition).name,
                change.changed_line()
            );
            *counts.entry(verdict).or_default() += 1;
        }
    }
    println!("{} of {tokens} tokens: {counts:?}", sample.len());
    Ok(ExitCode::from(u8::from(counts.contains_key("missed"))))
}

fn checker(edition: Edition, program: Option<Image>) -> Result<Checker, Box<dyn Error>> {
    let mut checker = Checker::new(edition, Rom::built_in(), program)?;
    checker.switch_picture_off();
    Ok(checker)
}

impl Baseline {
    fn of(edition: Edition) -> Result<Self, Box<dyn Error>> {
        let checker = checker(edition, None)?;
        let play = |seed: u16| (seed, checker.play_scripted(seed..=seed, || ()));
        let mut games: Vec<_> = Checker::DEFAULT_SEEDS.map(play).collect();
        games.sort_by_key(|(_, game)| game.effort.tstates);
        let all = games
            .iter()
            .map(|(_, game)| game.clone())
            .fold(Summary::default(), Summary::merged);
        if all.differences > 0 {
            return Err("the unchanged listing differs from the port".into());
        }
        let coverage = checker.coverage(&all);
        eprintln!("{}", coverage.in_words());
        Ok(Self { games, coverage })
    }
}

fn judge(change: &Change, baseline: &Baseline) -> Result<(&'static str, String), Box<dyn Error>> {
    let mut dead = baseline.coverage.dead.iter();
    if let Some((_, reason)) = dead.find(|(lines, _)| lines.contains(&change.line_number)) {
        return Ok(("dead line", (*reason).into()));
    }
    if change.jumps_to_the_same_line() {
        return Ok(("same jump", String::new()));
    }
    let listing = listing::read(change.listing().as_bytes(), &Default::default())?;
    let image = Image::from_program(&listing.program, None)?;
    let checker = checker(change.edition, Some(image))?;
    // A game that never runs the line goes as it did.
    let games = baseline
        .games
        .iter()
        .filter(|(_, game)| game.lines.contains(&change.line_number));
    for &(seed, _) in games {
        if let Some(record) = checker.play_scripted(seed..=seed, || ()).first_difference {
            return Ok((
                "caught",
                format!("seed {seed}: {}", record.last_stop.mismatches[0]),
            ));
        }
    }
    let key = format!(
        "{}\t{}\t",
        program_of(change.edition).name,
        change.changed_line()
    );
    Ok(
        match HARMLESS.lines().find_map(|entry| entry.strip_prefix(&key)) {
            Some(reason) => ("harmless", reason.into()),
            None => ("missed", String::new()),
        },
    )
}
