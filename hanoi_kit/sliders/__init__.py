"""The controls for the puzzle: the pegs in the player, a board to play on, and a scrubber."""
