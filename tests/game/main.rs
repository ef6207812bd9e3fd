//! `compare`, `play` and the repaired edition.
