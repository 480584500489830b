"""Copies, compares and shows any argument or result."""
