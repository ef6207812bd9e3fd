//! ZX81 tape files and the tape signal.
