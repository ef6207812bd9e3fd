//! Tests the cross-check itself: changes a seeded sample of the listings' numbers and operators,
//! one at a time, and fails unless the default seeds catch each change or it changes nothing.
//!
//! `cargo run --release -p zx81-crosscheck --example mutation [all | SEED [SIZE]]`

mod changes;
mod harmless;

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;

use battleships::type_in::Edition;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;
use zx81::Rom;
use zx81_basic::{Image, listing};
use zx81_crosscheck::{Checker, Coverage, Series, Summary, program_of};

use self::changes::{Change, for_each_token};

const EDITIONS: [Edition; 2] = [Edition::Published, Edition::Repaired];

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// How the default games go on a listing as it stands.
struct Baseline {
    /// The quickest first.
    games: Vec<(u16, Summary)>,
    coverage: Coverage,
}

fn main() -> Outcome<ExitCode> {
    let tokens: Vec<_> = EDITIONS.into_iter().flat_map(for_each_token).collect();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |place: usize, default| {
        arguments
            .get(place)
            .map_or(Ok(default), |word| word.parse())
    };
    let changes = match arguments == ["all"] {
        true => tokens.concat(),
        false => sample(&tokens, number(0, 1)?, number(1, 300)? as usize),
    };

    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for edition in EDITIONS {
        let baseline = Baseline::of(edition)?;
        let verdict_on = |change: &Change| {
            let (verdict, detail) = judge(change, &baseline)?;
            let name = program_of(edition).name;
            println!("{verdict}\t{name}\t{}\t{detail}", change.changed_line());
            Ok(verdict)
        };
        let its_changes = changes.iter().filter(|change| change.edition == edition);
        let verdicts: Outcome<Vec<_>> = its_changes.par_bridge().map(verdict_on).collect();
        for verdict in verdicts? {
            *counts.entry(verdict).or_default() += 1;
        }
    }
    println!(
        "{} changes, of {} tokens: {counts:?}",
        changes.len(),
        tokens.len()
    );
    Ok(ExitCode::from(u8::from(counts.contains_key("missed"))))
}

/// One change each to so many tokens.
fn sample(tokens: &[Vec<Change>], seed: u64, size: usize) -> Vec<Change> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let one_each = tokens.iter().filter_map(|changes| changes.choose(&mut rng));
    let mut sample: Vec<Change> = one_each.cloned().collect();
    sample.shuffle(&mut rng);
    sample.truncate(size);
    sample
}

fn checker(edition: Edition, program: Option<Image>) -> Outcome<Checker> {
    let mut checker = Checker::new(edition, Rom::built_in(), program)?;
    checker.switch_picture_off();
    Ok(checker)
}

/// On the caller's thread, since the changes are what is spread over the cores.
fn play(checker: &Checker, seed: u16) -> Summary {
    let mut series = Series::new(checker.clone(), seed..=seed);
    series.advance(u64::MAX);
    series.summary().clone()
}

impl Baseline {
    fn of(edition: Edition) -> Outcome<Self> {
        let checker = checker(edition, None)?;
        let seeds = Checker::DEFAULT_SEEDS.into_par_iter();
        let mut games: Vec<_> = seeds.map(|seed| (seed, play(&checker, seed))).collect();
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

fn judge(change: &Change, baseline: &Baseline) -> Outcome<(&'static str, String)> {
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
        if let Some(record) = play(&checker, seed).first_difference {
            return Ok((
                "caught",
                format!("seed {seed}: {}", record.last_stop.mismatches[0]),
            ));
        }
    }
    Ok(match harmless::reason(change) {
        Some(reason) => ("harmless", reason.into()),
        None => ("missed", String::new()),
    })
}
