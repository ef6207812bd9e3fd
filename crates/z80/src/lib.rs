//! A complete Z80 with one bus call for each machine cycle.
