//! Tapes and listings through `build`, `list` and `info`.
