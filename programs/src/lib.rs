//! The ZX81 programs that are built into the zx81 emulator.
