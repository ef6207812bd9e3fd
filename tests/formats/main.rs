//! Listings and tapes, in and out.

mod commands;
mod containers;
mod listings;
mod properties;
#[path = "../support/mod.rs"]
mod support;
mod tapes;
