"""What a cell's value becomes for a live page. tests/browser/live draws it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import hanoi_kit
from hanoi_course.in_browser import views
from hanoi_course.website.view_files import view_files
from hanoi_kit import Verdict, play

EVERY_VIEW = """
import json
from hanoi_course.in_browser.views import outputs_for, plot_pieces
from hanoi_kit import explore, explore_drawing, explore_search, explore_table, play, scrub, trace
def down(n): return n and down(n - 1)
shown = [trace(down, 2), plot_pieces(down, 2), explore(), explore_table(down, 2), play(), scrub(),
    explore_search(lambda n, columns: None, 4, []), explore_drawing(lambda depth: [])]
print(json.dumps([outputs_for(each)[-1] for each in shown]))
"""


def test_every_view_needs_no_library_and_has_its_script_on_the_site():
    root = Path(hanoi_kit.__file__).parent.parent
    printed = subprocess.check_output([sys.executable, "-S", "-c", EVERY_VIEW], cwd=root)
    scripts = {f"views/{output['kind']}.js" for output in json.loads(printed)}
    assert scripts == set(view_files()) - {"controls.js"}


@pytest.mark.parametrize(("base", "arguments"), [(object, ()), (Verdict, ("right", "Yes."))])
def test_a_learners_own_html_is_never_asked_for(base, arguments):
    own = {"_repr_html_": lambda self: 1 / 0, "__repr__": lambda self: "<i>mine</i>"}
    value = type("Mine", (base,), own)(*arguments)
    assert views.outputs_for(value) == [{"type": "text", "text": "<i>mine</i>"}]


def test_the_oldest_view_is_let_go(monkeypatch):
    monkeypatch.setattr(views, "_views", {})
    ids = [views.outputs_for(play(1))[0]["id"] for _ in range(views.MAX_VIEWS + 1)]
    assert "Hint" in views.answer(ids[1], {"action": "hint"})["scene"]["text"]
    with pytest.raises(KeyError):
        views.answer(ids[0], {"action": "hint"})


def test_pieces_leave_the_arguments_as_they_were():
    def drain(items):
        return items and items.pop() + (drain(items) or 0)

    items = [7, 8]
    assert views.plot_pieces(drain, items).player.result == 15 and items == [7, 8]
