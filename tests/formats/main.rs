//! Listings and tapes, in and out.

mod commands;
mod containers;
mod listings;

#[path = "../support/mod.rs"]
mod support;
mod tapes;
