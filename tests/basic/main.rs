//! BASIC and the editor on the built-in firmware.
