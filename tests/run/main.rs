//! `zx81 run` with no window.

mod debugging;
mod headless;
mod including;
mod outputs;
mod saving;
mod signals;
mod sizes;
#[path = "../support/mod.rs"]
mod support;
mod terminal;

/// A virtual workspace runs only the folders of `tests` that a crate claims.
#[test]
fn every_folder_of_tests_is_claimed() {
    let manifest =
        std::fs::read_to_string(support::repository("crates/zx81-cli/Cargo.toml")).unwrap();
    for entry in support::repository("tests").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let is_claimed = manifest.contains(&format!("\"../../tests/{name}/main.rs\""));
        assert!(
            is_claimed || name == "data" || name == "support",
            "tests/{name} never runs"
        );
    }
}
