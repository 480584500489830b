"""Runs anybody's function within limits, and records what it does."""
