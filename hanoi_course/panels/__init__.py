"""The players and pictures that run a learner's function, or read their moves."""
