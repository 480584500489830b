"""The part of diagnosis that is particular to pegs."""
