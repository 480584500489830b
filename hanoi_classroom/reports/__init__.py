"""Writes what an instructor and the students get back."""
