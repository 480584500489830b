"""A wrong answer keeps the tag that commit f1c2259 gave it, since class reports count by tags.

The JSON file was written by that commit. Never write it again from a later one.
"""

import json
from pathlib import Path

import pytest

from tests.hanoi_course.exercises.support import verdict_on

RELEASED = json.loads((Path(__file__).parent / "tags-f1c2259.json").read_bytes())
WAITED_FOR = "endless-loop", "too-slow"


@pytest.mark.parametrize(
    ("id", "tag", "source"),
    [
        pytest.param(
            id, tag, source, id=f"{id}-{tag}", marks=[pytest.mark.slow] * (tag in WAITED_FOR)
        )
        for id, tag, source in RELEASED
    ],
)
def test_a_wrong_answer_keeps_its_tag(id, tag, source):
    verdict = verdict_on(id, source)
    assert (verdict.passed, verdict.mistake) == (False, tag), verdict.message
