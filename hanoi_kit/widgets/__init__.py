"""The controls: a player for any timeline, a board to play on, and a scrubber."""
