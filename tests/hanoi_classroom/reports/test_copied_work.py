"""Copying is noted for the instructor, and costs nothing."""

from tests.hanoi_classroom.helpers import as_bytes, assignment, grade, hand_in, page, solved

POINTS = {"sum-to": 2, "why-trust": 2}
WORDS = "Every call hands on a shorter tower, until none is left."


def saying(text):
    return solved(POINTS, why_trust=f"my_reply = {text!r}")


def test_only_the_same_words_and_the_same_files_are_noted(tmp_path):
    files = {
        "model": solved(POINTS),
        "a": saying(WORDS),
        "b": saying(WORDS.upper().replace(", ", "\n")),
        "own": saying(WORDS.replace("shorter", "lower")),
        "twin1": as_bytes(saying("No idea.")),
        "twin2": as_bytes(saying("No idea.")),
        "blank1": as_bytes(assignment(POINTS)),
        "blank2": as_bytes(assignment(POINTS)),
    }
    hand_in(tmp_path, {f"{name}.ipynb": each for name, each in files.items()}, POINTS)
    rows = grade(tmp_path)
    waiting = "Still to be marked by hand: why-trust."
    assert {name: row["notes"].removeprefix(waiting).strip() for name, row in rows.items()} == {
        "model": "In why-trust: this is the model answer, word for word.",
        "a": "In why-trust: the same, word for word, as the answer of b.",
        "b": "In why-trust: the same, word for word, as the answer of a.",
        "twin1": "The file is the same as that of twin2.",
        "twin2": "The file is the same as that of twin1.",
        **dict.fromkeys(["own", "blank1", "blank2"], ""),
    }
    for name in ("model", "a", "twin1"):
        assert rows[name]["total"] == "2"
        assert "word for word" not in page(tmp_path, name) and "twin2" not in page(tmp_path, name)
