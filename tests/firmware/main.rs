//! Arithmetic, devices and entry points of the built-in firmware.
