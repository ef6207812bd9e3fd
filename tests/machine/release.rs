//! What release 0.1 promised: its snapshots, its options and its JSON.
//!
//! The files in `tests/data/release-0.1` were written by that release's binary, and never change.

use std::io::Read;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::{folder_with, json_lines, read_png, repository, run_in, stdout, succeeded};

fn released(name: &str) -> Vec<u8> {
    std::fs::read(repository(&format!("tests/data/release-0.1/{name}"))).unwrap()
}

fn digest(bytes: &[u8]) -> String {
    let start = &Sha256::digest(bytes)[..8];
    start.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Later releases may add fields, so only those of `old` are compared.
fn fields_of(old: &Value, new: &Value) -> Value {
    let names = old.as_object().unwrap().keys();
    names.map(|name| (name, new[name].clone())).collect()
}

#[test]
fn every_snapshot_goes_on_as_it_did() {
    let cases = json_lines(std::str::from_utf8(&released("snapshots.jsonl")).unwrap());
    assert_eq!(cases.len(), 17);
    for case in cases {
        let [name, options] = ["name", "options"].map(|field| case[field].as_str().unwrap());
        let mut snapshot = Vec::new();
        flate2::read::GzDecoder::new(&released(&format!("{name}.zx81snap.gz"))[..])
            .read_to_end(&mut snapshot)
            .unwrap();
        let folder = folder_with(&[("snap", &snapshot), ("tiny.rom", &released("tiny.rom"))]);
        let command =
            format!("run snap --headless --json --dump dump --screenshot tv.png {options}");
        let output = run_in(&folder, &command, "5\n");
        assert_eq!(output.status.code().unwrap(), case["status"], "{name}");

        let (stops, wanted) = (
            json_lines(&stdout(&output)),
            case["stops"].as_array().unwrap(),
        );
        assert_eq!(stops.len(), wanted.len(), "{name}");
        for (stop, wanted) in stops.iter().zip(wanted) {
            let mut wanted = wanted.clone();
            // This ROM has no display file, and the release gave bytes that no television shows.
            if name == "other-rom-udg" {
                wanted.as_object_mut().unwrap().remove("screen");
            }
            assert_eq!(fields_of(&wanted, stop), wanted, "{name}");
        }
        let memory = std::fs::read(folder.path().join("dump")).unwrap();
        assert_eq!(digest(&memory), case["memory"], "{name}");
        for (field, file) in [("picture", "tv.png"), ("paper", "paper.png")] {
            if let Some(wanted) = case.get(field) {
                let (_, ink) = read_png(folder.path().join(file));
                let ink: Vec<u8> = ink.into_iter().map(u8::from).collect();
                assert_eq!(&digest(&ink), wanted, "{name}: {field}");
            }
        }
    }
}

fn interface() -> Value {
    serde_json::from_slice(&released("interface.json")).unwrap()
}

#[test]
#[cfg(feature = "window")]
fn every_option_is_still_offered() {
    for (command, options) in interface()["options"].as_object().unwrap() {
        let help = succeeded(&run_in(".", &format!("{command} --help"), ""));
        for option in options.as_array().unwrap() {
            let is_offered = help.split([' ', '[', '\n']).any(|word| word == option);
            assert!(is_offered, "{command} {option}");
        }
    }
}

#[test]
fn every_json_field_keeps_its_value() {
    let listing = b"10 DIM M(2,2)\n20 LET A$=\"HI\"\n30 INPUT N\n40 PRINT N*2\n";
    let folder = folder_with(&[("a.bas", listing)]);
    for (command, old) in interface()["json"].as_object().unwrap() {
        let new = json_lines(&succeeded(&run_in(&folder, command, "4\n")));
        let new = new.last().unwrap();
        for (field, value) in old.as_object().unwrap() {
            // These follow the firmware's pace and the scripted players, which may improve.
            if ["tstates", "stops", "outcomes", "wins"].contains(&field.as_str()) {
                let kind = std::mem::discriminant::<Value>;
                assert_eq!(kind(&new[field]), kind(value), "{command}: {field}");
            } else {
                assert_eq!(new.get(field), Some(value), "{command}: {field}");
            }
        }
    }
}
