"""Turns findings into verdicts: every sentence about a learner's code."""
