import json

import pytest

from hanoi_course.notebook_reader import NotANotebook, label_of, read_notebook, source_of

NOTEBOOK = {"cells": [{"source": ["é = 1\n", "学 = 2"], "metadata": None}], "other": 1}
TEXT = json.dumps(NOTEBOOK, indent=1, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, TEXT.replace("\n", "\r\n"), f"\n{TEXT}\0\0"])
def test_however_it_was_saved_it_is_read_unchanged(text, encoding):
    assert read_notebook(text.encode(encoding)) == NOTEBOOK


def test_a_cells_parts_may_be_missing_or_split():
    (cell,) = NOTEBOOK["cells"]
    assert (source_of(cell), label_of(cell), source_of({})) == ("é = 1\n学 = 2", {}, "")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3", "is a PDF"),
        (b"<!doctype html>", "is an HTML page"),
        (b"print(1)", "is not a notebook"),
        (TEXT.encode()[:20], "is cut off"),
        (b"[" * 100_000, "is cut off"),
        (b'{"worksheets": []}', "not a Jupyter notebook"),
        (b'{"cells": ["caf\xe9"]}', "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_with_the_cause(data, cause):
    with pytest.raises(NotANotebook, match=cause):
        read_notebook(data)
