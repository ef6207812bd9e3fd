//! Plays the emulated and the native Battleships against each other's results.
