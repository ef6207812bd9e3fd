//! The firmware, through BASIC and through its entry points.
