"""The course's exercises: their catalog, their cells, and what a learner calls."""
