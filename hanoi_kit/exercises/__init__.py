"""The course's exercises: checks, hints, solutions and progress."""

from hanoi_course.exercises.learner import begin_assignment, check, hint, progress, solution

__all__ = ["begin_assignment", "check", "hint", "progress", "solution"]
