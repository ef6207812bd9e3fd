//! The firmware, through BASIC and through its entry points.

mod arithmetic;
mod corners;
mod entry_points;
mod lone_line;
mod originality;
mod pace;
mod programs;
mod recorded;
mod room;
mod side_by_side;
mod special_values;
#[path = "../support/mod.rs"]
mod support;

fn data(name: &str) -> String {
    std::fs::read_to_string(support::repository("tests/data").join(name)).unwrap()
}
