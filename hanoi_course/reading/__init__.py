"""Turns text and values into moves."""
