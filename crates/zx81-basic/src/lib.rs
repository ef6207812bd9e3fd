//! ZX81 BASIC as data: characters, numbers, listings, variables and .P images.
