//! Seeded trials of worn recordings. Each is right, warned of, refused, or silently wrong.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use zx81_basic::Image;
use zx81_tape::signal::{CLOCK_RATE, Decoder};
use zx81_tape::{DoubtKind, Recording, Tape, read};

use crate::deck::{LEAD, Motion, RATE, Sound};
use crate::files::image;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Wear {
    Dropouts,
    Sags,
    Echo,
    Wow,
    Noise,
    Clicks,
    Filters,
    EightKilohertz,
}

const WEARS: [Wear; 8] = {
    use Wear::*;
    [
        Dropouts,
        Sags,
        Echo,
        Wow,
        Noise,
        Clicks,
        Filters,
        EightKilohertz,
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Right,
    RightButWarned,
    /// Every wrong byte lies in a doubt.
    Warned,
    /// There is a warning, and a wrong byte outside it.
    Misplaced,
    Refused,
    SilentlyWrong,
}

/// BASIC, some machine code in a REM, and variables: about 300 bytes.
fn program(rng: &mut Rng) -> Recording {
    let code: String = (0..rng.random_range(1..40))
        .map(|_| format!("\\{{{}}}", rng.random::<u8>()))
        .collect();
    let mut text = format!("1 REM {code}\n");
    for line in 1..rng.random_range(3..9) {
        let number = rng.random_range(0..2000);
        let statement = [
            format!("LET A=A*{number}+RND"),
            format!("IF INKEY$=\"Y\" THEN GOTO {number}"),
            format!("PRINT \"SCORE {number}\";A"),
            format!("FOR I=A TO {number}"),
        ];
        text += &format!("{line}0 {}\n", statement.choose(rng).unwrap());
    }
    let mut bytes = image(&text)
        .with_collapsed_screen()
        .unwrap()
        .bytes()
        .to_vec();
    bytes.pop();
    for letter in 0..rng.random_range(0..5) {
        bytes.push(0x66 + letter);
        bytes.extend(rng.random::<[u8; 5]>());
    }
    bytes.push(0x80);
    let end = (0x4009 + bytes.len() as u16).to_le_bytes();
    for pointer in [11, 17, 19] {
        bytes[pointer..pointer + 2].copy_from_slice(&end);
    }
    let name = ["A", "GAME", "MY PROGRAM"].choose(rng).unwrap();
    Recording::named(name, &Image::parse(&bytes).unwrap())
}

fn worn(rng: &mut Rng, recording: &Recording, wears: &[Wear]) -> Sound {
    let has = |wear| wears.contains(&wear);
    let mut motion = Motion::STEADY;
    if has(Wear::Wow) {
        motion.speed = rng.random_range(0.85..1.12);
        motion.wow = (rng.random_range(0.005..0.06), rng.random_range(0.5..12.0));
    }
    let mut sound = motion
        .play(&recording.signal_bytes())
        .high_pass(rng.random_range(100.0..1500.0));
    let signal = LEAD..sound.seconds() - 0.3;
    if has(Wear::Filters) {
        let treble = rng.random_range(1200.0..5000.0);
        sound = sound
            .low_pass(treble)
            .low_pass(treble)
            .high_pass(rng.random_range(200.0..4000.0));
    }
    for _ in 0..rng.random_range(1..=4) {
        if has(Wear::Dropouts) {
            let (start, seconds) = (
                rng.random_range(signal.clone()),
                0.001 * 30f32.powf(rng.random()),
            );
            sound = match rng.random_range(0..4) {
                0 => sound.mute(start, seconds),
                _ => sound.dip(start, seconds, rng.random_range(10.0..60.0)),
            };
        }
        if has(Wear::Sags) {
            sound = sound.dip(
                rng.random_range(signal.clone()),
                rng.random_range(0.03..1.0),
                rng.random_range(3.0..24.0),
            );
        }
        if has(Wear::Clicks) {
            let (start, seconds) = (
                rng.random_range(signal.clone()),
                0.0002 * 25f32.powf(rng.random()),
            );
            sound = sound.crackle(rng.random(), start, seconds, rng.random_range(-14.0..0.0));
        }
    }
    if has(Wear::Echo) {
        sound = sound.echo(
            0.0003 * 100f32.powf(rng.random()),
            rng.random_range(0.1..0.5),
        );
    }
    let hiss = if has(Wear::Noise) {
        0.0..20.0
    } else {
        35.0..50.0
    };
    sound.hiss(rng.random(), rng.random_range(hiss))
}

/// A model of the ZX81: one fixed threshold, then LOAD's own tolerance of lengths. Its owner
/// tries eight volumes, with the lead either way round, and it hears the sound before sampling.
fn a_zx81_loads(sound: &Sound, recording: &Recording) -> bool {
    let sound = sound.clone().low_pass(8000.0).high_pass(300.0);
    let strength =
        (sound.0.iter().map(|sample| sample * sample).sum::<f32>() / sound.0.len() as f32).sqrt();
    let time = |sample: usize| sample as u64 * CLOCK_RATE / u64::from(RATE);
    let loads_at = |threshold: f32| {
        let mut decoder = Decoder::default();
        for (at, _) in sound
            .0
            .iter()
            .enumerate()
            .filter(|&(_, sample)| sample / threshold > 1.0)
        {
            decoder.pulse(time(at), time(at + 1));
        }
        decoder
            .recordings_until(u64::MAX)
            .iter()
            .any(|found| found.image() == recording.image())
    };
    [0.8, 1.1, 0.55, 1.4, 0.35, 0.2, 1.7, 0.1]
        .into_iter()
        .any(|share| loads_at(share * strength) || loads_at(-share * strength))
}

fn judge(tape: &Tape, recording: &Recording) -> Outcome {
    if tape.recordings == [recording.clone()] {
        return if tape.doubts.is_empty() {
            Outcome::Right
        } else {
            Outcome::RightButWarned
        };
    }
    if tape.doubts.is_empty() {
        return Outcome::SilentlyWrong;
    }
    let (found, wanted) = (&tape.recordings[0], recording.image().unwrap());
    let is_owned_up_to = |offset: usize| {
        tape.doubts
            .iter()
            .any(|doubt| doubt.bytes.contains(&offset) || doubt.kind == DoubtKind::StartLost)
    };
    let bytes = &found.signal_bytes()[found.name().len()..];
    let mut pairs = bytes.iter().zip(wanted.bytes()).enumerate();
    if pairs.all(|(offset, (found, wanted))| found == wanted || is_owned_up_to(offset)) {
        Outcome::Warned
    } else {
        Outcome::Misplaced
    }
}

/// Eight trials in ten have one kind of wear, and the others have three.
fn trial(seed: u64) -> (Option<Wear>, Outcome, bool) {
    let rng = &mut Rng::seed_from_u64(seed);
    let only = WEARS.get(seed as usize % 10).copied();
    let wears: Vec<Wear> = only.map_or_else(
        || WEARS.sample(rng, 3).copied().collect(),
        |wear| vec![wear],
    );
    let recording = program(rng);
    let sound = worn(rng, &recording, &wears);
    let file = if wears.contains(&Wear::EightKilohertz) {
        sound.wav_divided_by(6)
    } else {
        sound.wav()
    };
    let outcome = read(&file, "x.wav").map_or(Outcome::Refused, |tape| judge(&tape, &recording));
    (only, outcome, a_zx81_loads(&sound, &recording))
}

fn run_trials(count: u64) {
    let first: u64 = std::env::var("FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut rows: BTreeMap<String, [u64; 7]> = BTreeMap::new();
    let mut silently_wrong = Vec::new();
    for seed in first..first + count {
        let (wear, outcome, a_zx81_loads) = trial(seed);
        for name in [
            wear.map_or("Three at once".into(), |wear| format!("{wear:?}")),
            "all".into(),
        ] {
            let row = rows.entry(name).or_default();
            row[outcome as usize] += 1;
            row[6] += u64::from(a_zx81_loads);
        }
        if outcome == Outcome::SilentlyWrong {
            silently_wrong.push(seed);
        }
    }
    println!(
        "right, right but warned, warned, warned in the wrong place, refused, silently wrong, a ZX81 loads"
    );
    rows.iter()
        .for_each(|(name, row)| println!("{row:5?} {name}"));
    assert_eq!(
        silently_wrong, [0u64; 0],
        "the seeds that are silently wrong"
    );
    let [right, .., a_zx81_loads] = rows["all"];
    assert!(right > a_zx81_loads && right >= count * 3 / 5);
}

#[test]
fn none_of_50_worn_recordings_is_silently_wrong() {
    run_trials(50);
}

#[test]
#[ignore = "it takes a minute or two"]
fn none_of_2000_worn_recordings_is_silently_wrong() {
    run_trials(2000);
}
