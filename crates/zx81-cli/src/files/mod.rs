//! Reading programs from files, and writing files safely.
