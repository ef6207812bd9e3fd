//! The firmware, through BASIC and through its entry points.

mod arithmetic;
mod corners;
mod entry_points;
mod originality;
mod programs;
mod recorded;
mod side_by_side;
#[path = "../support/mod.rs"]
mod support;

fn data(name: &str) -> String {
    std::fs::read_to_string(support::repository("tests/data").join(name)).unwrap()
}
