"""Runs each submission apart from the rest, and gives it marks."""
