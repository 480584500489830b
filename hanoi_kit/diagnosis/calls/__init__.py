"""The diagnosis of any recursion: trust the smaller call, and blame the first that is wrong."""

from hanoi_kit.diagnosis.calls.examining import cases_passed, examine
from hanoi_kit.diagnosis.calls.method import recursion_does_the_work
from hanoi_kit.diagnosis.calls.standard import Standard, known_results

__all__ = ["Standard", "cases_passed", "examine", "known_results", "recursion_does_the_work"]
