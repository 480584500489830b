from copy import deepcopy

import pytest

from hanoi_kit import play
from hanoi_kit.saving import keep_stills
from recursion_tutor.player.live_view import KERNEL_PROCESS, WIDGET_VIEW


@pytest.mark.parametrize("as_lines", [False, True])
def test_only_the_kits_widgets_are_saved_as_stills(as_lines):
    ours, _ = play(1)._repr_mimebundle_()
    if as_lines:
        ours["text/html"] = [ours["text/html"]]
    theirs = {WIDGET_VIEW: {"model_id": "1"}, "text/plain": "IntSlider()"}
    outputs = [{"data": ours}, {"data": theirs}, {"text": "printed"}]
    keep_stills({"type": "notebook", "content": {"cells": [{"outputs": outputs}, {}]}})
    assert set(ours) == {"image/png", "text/html", "text/plain"}
    assert WIDGET_VIEW in theirs


def test_the_view_after_a_still_is_dropped_and_the_next_widget_is_kept():
    still, _ = play(1)._repr_mimebundle_()
    ours, theirs = {WIDGET_VIEW: still.pop(WIDGET_VIEW)}, {WIDGET_VIEW: {"model_id": "1"}}
    live = {"data": ours, "metadata": {KERNEL_PROCESS: 1}}
    cell = {"outputs": [{"data": still}, live, {"data": theirs}]}
    keep_stills({"type": "notebook", "content": {"cells": [cell]}})
    assert cell["outputs"] == [{"data": still}, {"data": theirs}]


@pytest.mark.parametrize("model", [{"type": "file", "content": "text"}, {"type": "directory"}])
def test_other_files_are_saved_as_they_are(model):
    before = deepcopy(model)
    keep_stills(model)
    assert model == before
