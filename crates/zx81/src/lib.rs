//! A cycle-exact Sinclair ZX81, and a driver that loads, types and reads the screen.
