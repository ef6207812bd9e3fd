//! A ZX81-compatible firmware, written from a behavioural specification.
