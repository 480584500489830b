"""A player never shows a run in which an old function called its newer self."""

import pytest

from hanoi_course.panels import step_button
from hanoi_kit import Verdict, explore

SOLVER = """
def show(source, target, arrow="->", shown=[], *, end="\\n"):
    shown.append(source)
    print(source, arrow, target, end=end)

def hanoi(n, source, spare, target):
    if n:
        hanoi(n - 1, source, target, spare)
        show(source, target)
        hanoi(n - 1, spare, source, target)
"""
EDITS = {
    "the function": (SOLVER.replace("if n:", "if n > 0:"), True),
    "a helper": ("def show(source, target):\n    print(source, 'to', target)", True),
    "a default value": (SOLVER.replace('"->"', '"to"'), True),
    "a keyword's default value": (SOLVER.replace('end="', 'end=" '), True),
    "the same cell again": (SOLVER, False),
    "another function": ("def other():\n    pass", False),
}


@pytest.fixture
def notebook():
    exec(SOLVER, names := {"__name__": "__main__"})
    return names


@pytest.fixture
def shown(monkeypatch):
    monkeypatch.setattr(step_button, "display", (players := []).append)
    return players


@pytest.mark.parametrize(("edit", "is_changed"), EDITS.values(), ids=EDITS)
def test_the_slider_for_n_runs_only_the_code_that_it_began_with(notebook, edit, is_changed):
    player = explore(2, solver=notebook["hanoi"])
    exec(edit, notebook)
    scene = player.scene(3, 0, 0)
    assert ("has changed" in scene["note"], "calls" not in scene) == (is_changed, is_changed)


@pytest.mark.parametrize("blamed", [{"n": 2}, {"arguments": (1, "A", "B", "C")}])
@pytest.mark.parametrize(("edit", "is_changed"), EDITS.values(), ids=EDITS)
def test_the_button_runs_only_the_code_that_was_checked(
    notebook, shown, capsys, blamed, edit, is_changed
):
    box = step_button.step_button(Verdict("wrong", "", function=notebook["hanoi"], **blamed))
    exec(edit, notebook)
    for _ in range(2):  # a double click
        box.children[0].click()
    assert len(shown) == (0 if is_changed else 1)
    assert capsys.readouterr().out.count("has changed") == is_changed
