//! `zx81 compare`.

mod report;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use battleships::type_in::{Edition, Game, Prompt, Status};
use crosscheck::{Checker, Player, Stop, Summary};
use indicatif::{ProgressBar, ProgressStyle};
use zx81_basic::characters::QUOTE;
use zx81_basic::listing;

use zx81_session::{Storage, shown};

use crate::disk::Disk;
use crate::options::{ReadingArgs, RomOption};

const LARGEST_ANSWER_FILE: usize = 1 << 20;
/// With its quotes and the cursor, it fills one row.
const LONGEST_ANSWER: usize = 29;
const DEFAULT_SEEDS: RangeInclusive<u16> = 1..=48;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum EditionName {
    /// As published
    #[default]
    Battleships,
    /// The edition that can be played
    BattleshipsRepaired,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  zx81 compare                                     48 games of the published edition
  zx81 compare battleships-repaired --seeds 1-240
  zx81 compare --seeds 7 --show                    one game, side by side
  zx81 compare --seeds 7 --answers mine.txt        your own answers, one to a line
  zx81 compare --program changed.bas               does a change alter the game?")]
pub(crate) struct Args {
    /// The edition that the native side plays
    #[arg(value_enum, default_value_t)]
    edition: EditionName,
    /// What RAND gives, one game for each: A-B, or one seed [default: 1-48, or 1 with --answers or --show]
    #[arg(long, value_name = "A-B", value_parser = seeds)]
    seeds: Option<RangeInclusive<u16>>,
    /// Run this listing or tape on the emulated side
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// Take the answers from this file, or from standard input for -, in place of scripted players
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Print both screens at every stop
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rom: RomOption,
}

fn seeds(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give seeds from 1 to 65535, lowest first, such as 1-48 or 7"),
    }
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let rom = args.rom.read()?;
    let open = |path: &Path| {
        Ok::<_, anyhow::Error>(ReadingArgs::default().open_program(path)?.chosen()?.1)
    };
    let checker = Checker::new(
        args.edition(),
        rom,
        args.program.as_deref().map(open).transpose()?,
    )?;
    let summary = if args.show || args.answers.is_some() {
        play_one_by_one(&checker, args)?
    } else {
        let seeds = args.seeds.clone().unwrap_or(DEFAULT_SEEDS);
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} to go")?;
        let progress = ProgressBar::new(seeds.len() as u64).with_style(style);
        let summary = checker.play_scripted(seeds, || progress.inc(1));
        progress.finish_and_clear();
        summary
    };
    let replay = summary
        .first_difference
        .as_ref()
        .map(|record| args.replay_command(record.seed));
    let text = if args.json {
        report::json(&summary, replay).to_string()
    } else {
        report::text(&summary, replay)
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(if summary.differences == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn play_one_by_one(checker: &Checker, args: &Args) -> Result<Summary> {
    let lines = args.answers.as_deref().map(read_lines).transpose()?;
    let source = args
        .answers
        .as_deref()
        .filter(|&path| path != Path::new("-"))
        .map_or("standard input".into(), shown);
    let mut summary = Summary::default();
    for seed in args.seeds.clone().unwrap_or(1..=1) {
        let mut player = Player::new(args.edition(), seed);
        let mut shown_to = 0;
        let mut show = |stop: &Stop| {
            if args.show && stop.number > std::mem::replace(&mut shown_to, stop.number) {
                writeln!(io::stdout(), "{}", report::side_by_side(seed, stop))?;
            }
            Ok::<_, anyhow::Error>(())
        };
        let mut failure = None;
        let record = checker.play(seed, |game, stop| {
            let answer = show(stop).and_then(|()| match &lines {
                None => Ok(player.answer(game)),
                Some(lines) => {
                    let codes = lines
                        .get(stop.number - 1)
                        .map(|line| args.answer_codes(game, line));
                    codes
                        .transpose()
                        .with_context(|| format!("{source}, line {}", stop.number))
                }
            });
            answer.map_err(|error| failure = Some(error)).ok()?
        });
        failure.map_or(Ok(()), Err)?;
        if let Some(refusal) = record.refusal {
            bail!("{source}, line {}: {refusal}", record.last_stop.number);
        }
        if record.last_stop.mismatches.is_empty() {
            show(&record.last_stop)?;
        }
        summary = summary.merged(record.into());
    }
    Ok(summary)
}

fn read_lines(path: &Path) -> Result<Vec<String>> {
    if path == Path::new("-") {
        return std::iter::from_fn(|| crate::console::read_line().transpose()).collect();
    }
    let content = Disk.read(path, &|_| LARGEST_ANSWER_FILE)?;
    let text = String::from_utf8_lossy(&content);
    Ok(text
        .trim_start_matches('\u{FEFF}')
        .lines()
        .map(String::from)
        .collect())
}

impl Args {
    fn edition(&self) -> Edition {
        match self.edition {
            EditionName::Battleships => Edition::Published,
            EditionName::BattleshipsRepaired => Edition::Repaired,
        }
    }

    fn answer_codes(&self, game: &Game, line: &str) -> Result<Vec<u8>> {
        let is_number = self.edition() == Edition::Published
            && game.status() == Status::Asks(Prompt::Direction);
        let codes = if is_number {
            listing::read_expression(line)
        } else {
            listing::read_string(line)
        };
        let codes = codes.map_err(|error| anyhow!("{}", error.message()))?;
        // The editor, which the native game lacks, would show either of these on the screen.
        ensure!(
            !codes.contains(&QUOTE),
            "a lone quote is a syntax error on a ZX81; double it or leave it out"
        );
        ensure!(
            codes.len() <= LONGEST_ANSWER,
            "an answer may have {LONGEST_ANSWER} characters; shorten it"
        );
        Ok(codes)
    }

    fn replay_command(&self, seed: u16) -> String {
        let edition = match self.edition {
            EditionName::Battleships => zx81_programs::BATTLESHIPS.name,
            EditionName::BattleshipsRepaired => zx81_programs::BATTLESHIPS_REPAIRED.name,
        };
        let mut command = format!("zx81 compare {edition} --seeds {seed}-{seed}");
        for (option, path) in [
            ("program", &self.program),
            ("answers", &self.answers),
            ("rom", &self.rom.rom),
        ] {
            if let Some(path) = path.as_deref().filter(|path| !path.as_os_str().is_empty()) {
                command += &format!(" --{option} {}", quoted_for_a_shell(&shown(path)));
            }
        }
        command + " --show"
    }
}

fn quoted_for_a_shell(word: &str) -> String {
    if word
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-+".contains(c))
    {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
