"""Runs anybody's function within a budget, and records what it does."""
