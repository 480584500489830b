"""The checks, hints and solutions of each lesson. Prompts and starters are in the notebooks."""
