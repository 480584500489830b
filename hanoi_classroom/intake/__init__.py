"""Reads what was handed in, and works out whose it is."""
