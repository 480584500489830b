"""Checks a learner's Tower of Hanoi solver, whatever its parameters and its way of giving moves."""
