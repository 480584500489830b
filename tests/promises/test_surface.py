"""What commit 0a577fe released stays: names, signatures, exercise ids, commands and flags.

The JSON file was written by that commit. Never write it again from a later one.
"""

import inspect
import json
import re
from pathlib import Path

import pytest

import hanoi_kit
from hanoi_kit.cli import main

RELEASED = json.loads((Path(__file__).parent / "surface-0a577fe.json").read_bytes())
UNDOCUMENTED = {"Verdict": ("function", "exhibit")}  # parameters that are free to change


def described(parameter):
    default = getattr(parameter.default, "__name__", repr(parameter.default))
    return [parameter.name, parameter.kind.name, None if default == "_empty" else default]


@pytest.mark.parametrize("name", RELEASED["signatures"])
def test_a_released_name_keeps_its_parameters_and_new_ones_are_optional_keywords(name):
    assert name in hanoi_kit.__all__
    if (released := RELEASED["signatures"][name]) is None:
        assert issubclass(getattr(hanoi_kit, name), ValueError)
        return
    released = [each for each in released if each[0] not in UNDOCUMENTED.get(name, ())]
    now = list(map(described, inspect.signature(getattr(hanoi_kit, name)).parameters.values()))
    assert [each for each in now if each in released] == released
    for new, kind, default in (each for each in now if each not in released):
        assert kind == "KEYWORD_ONLY" and default is not None, new


def test_released_exercises_keep_their_lesson_kind_points_and_answers_name(capsys):
    assert main(["exercises", "--json"]) == 0
    listed = {row["id"]: row for row in json.loads(capsys.readouterr().out)}
    for id, (lesson, kind, name, points) in RELEASED["exercises"].items():
        assert [listed[id][key] for key in ("lesson", "kind", "points")] == [lesson, kind, points]
        assert re.search(rf"(?m)^(def )?{name}\b", hanoi_kit.solution(id).code), id


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_released_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit) as end:
        main([command, "--help"])
    assert end.value.code == 0
    offered = re.findall(r"(?<![\w-])--?[a-z][\w-]*", capsys.readouterr().out)
    assert set(RELEASED["flags"][command]) <= set(offered)


def test_results_keep_their_attributes():
    verdict = hanoi_kit.check("first-check", 5)
    assert (verdict.status, verdict.passed, verdict.score) == ("right", True, 1)
    assert (verdict.mistake, verdict.n, type(verdict.message)) == (None, None, str)
    assert (verdict.arguments, verdict.line) == (None, None)
    assert isinstance(verdict, hanoi_kit.Verdict)
    assert hanoi_kit.solution("first-check").code.startswith("# exercise: first-check")
    traced = hanoi_kit.trace(lambda n: n + 1, 2)
    assert (traced.result, traced.calls) == (3, 1)
    assert "<html" in traced.page() and "<html" in hanoi_kit.explore(1).page()
    assert hanoi_kit.play(2).moves == []


def test_installed_servers_still_find_the_save_hook():
    from hanoi_kit import saving

    assert saving._jupyter_server_extension_points() == [{"module": "hanoi_kit.saving"}]
