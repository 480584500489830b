"""The pictures of the puzzle, drawn by matplotlib from plain data."""
