"""What is read from a submitted notebook."""

import json

import pytest

from hanoi_classroom.intake.notebooks import read_submitted
from hanoi_kit import check

CHECK = 'check("sum-to", sum_to)'
BOTH = f'{CHECK}\ncheck("top-disk", top_disk)'
OLD_HTML = '<div class="hanoi-verdict hanoi-right">You have solved <code style="">top-disk</code>'


def saved(status, text):
    verdict = {"exercise": "sum-to", "status": status}
    return {"data": {"text/plain": text}, "metadata": {"hanoi_kit": verdict}}


def saved_right(source, output):
    cell = {"cell_type": "code", "source": source, "outputs": [output]}
    return read_submitted(json.dumps({"cells": [cell]}).encode()).cells[0].saved_right


@pytest.mark.parametrize(
    ("output", "right"),
    [
        (saved("right", "Richtig."), ("sum-to",)),
        (saved("wrong", "Not right yet. It printed:\nRight. You have solved `sum-to`."), ()),
    ],
)
def test_a_saved_verdict_is_read_from_its_data_whatever_its_words(output, right):
    assert saved_right("run_my_checks()", output) == right


@pytest.mark.parametrize(
    ("source", "output", "right"),
    [
        (CHECK, {"data": {"text/plain": ["Right. `sum_to` is right here."]}}, ("sum-to",)),
        (BOTH, {"text": "Not right yet.\nRight. You have solved `top-disk`."}, ("top-disk",)),
        (BOTH, {"data": {"text/html": OLD_HTML}}, ("top-disk",)),
        (CHECK, {"data": {"text/plain": "Not right yet. It gives 3."}}, ()),
        ('print("Right. Turn.")', {"text": "Right. Turn."}, ()),
    ],
)
def test_a_verdict_that_was_saved_without_data_is_still_understood(source, output, right):
    assert saved_right(source, output) == right


@pytest.mark.parametrize("junk", [None, 3, "text", [], {"metadata": 1, "data": []}])
def test_damaged_outputs_are_ignored(junk):
    assert saved_right(CHECK, junk) == ()


@pytest.mark.parametrize(("answer", "right"), [(5, ("first-check",)), (4, ())])
def test_what_check_saves_beside_its_words_is_enough(answer, right):
    _, metadata = check("first-check", answer)._repr_mimebundle_()
    assert saved_right("", {"data": {}, "metadata": metadata}) == right


def test_a_notebook_saved_in_a_code_page_keeps_its_code():
    data = '{"cells": [{"cell_type": "code", "source": "x = 1  # café"}]}'.encode("cp1252")
    assert read_submitted(data).cells[0].source == "x = 1  # caf\ufffd"
