//! Native Battleships: the ZX81 type-in, its repaired edition and the classic game.
