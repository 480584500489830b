"""Explaining a runaway takes a bounded amount of work, however many calls it made."""

import pytest

from hanoi_kit import diagnose
from hanoi_kit.diagnosis.calls import examining
from hanoi_kit.diagnosis.calls.standard import Standard
from hanoi_kit.running import guard
from tests.recursion_tutor.diagnosis.support import define

REFERENCE = "def total(n):\n    return 0 if n == 0 else n + total(n - 1)"
RUNAWAY = "def total(n):\n    return 0 if n <= 0 else total({}) + total(n + 1)  # here"


@pytest.mark.parametrize("senseless", ["-1", "-n"], ids=["the same call", "different calls"])
def test_a_reference_that_runs_away_is_not_asked_about_every_call(monkeypatch, senseless):
    asked, wanted = [], Standard.wanted
    monkeypatch.setattr(Standard, "wanted", lambda *given: asked.append(given) or wanted(*given))
    monkeypatch.setattr(examining, "NARROWING", -1)  # as on a slow machine
    runaway, line = define(RUNAWAY.format(senseless), "total")
    made = guard.run(runaway, 3).depth

    verdict = diagnose(runaway, like=define(REFERENCE, "total")[0], cases=[(0,), (3,)])

    assert (verdict.mistake, verdict.line) == ("endless-recursion", line)
    assert len(asked) < made / 2
