//! `run` with no window.
