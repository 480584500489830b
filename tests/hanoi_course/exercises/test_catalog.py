"""The set of exercises as a whole."""

import re
from collections import Counter
from pathlib import Path
from pkgutil import iter_modules
from typing import get_args

import pytest

from hanoi_course import lessons as content
from hanoi_course.exercises.catalog import MISCONCEPTIONS, all_exercises, find, written_in
from hanoi_course.notebook_files import lessons
from recursion_tutor.exercises.exercise import Kind
from tests.hanoi_course.exercises.support import EXERCISES, given, name_of, names_defined


def test_ids_are_permanent():
    """Assignments in the wild name these ids. Add to the file, and never take away."""
    pinned = (Path(__file__).parent / "ids.txt").read_text().split()
    assert sorted(pinned) == sorted(all_exercises())


def test_no_id_is_used_twice():
    ids = [each.id for module in iter_modules(content.__path__) for each in written_in(module.name)]
    assert len(ids) == len(set(ids))


def test_there_is_a_full_course():
    assert len(lessons()) >= 17 and len(all_exercises()) >= 160
    assert list(dict.fromkeys(each.lesson for each in EXERCISES)) == [p.stem for p in lessons()]
    assert {each.kind for each in EXERCISES} == set(get_args(Kind))


def test_every_misconception_is_met_in_the_short_course():
    assert {each.misconception for each in EXERCISES} <= {None, *MISCONCEPTIONS}
    short = [each for each in EXERCISES if each.lesson[:2] in ("01", "02", "03", "10")]
    assert {each.misconception for each in short} >= set(MISCONCEPTIONS)


def test_any_exercises_can_share_one_notebook():
    names = Counter(each.name for each in EXERCISES)
    assert [name for name, times in names.items() if times > 1] == []
    cells = {source for each in EXERCISES for source in given(each.id)}
    definitions = Counter(name for source in cells for name in names_defined(source))
    assert [name for name, times in definitions.items() if times > 1 or name in names] == []


@pytest.mark.parametrize("exercise", EXERCISES, ids=name_of)
def test_an_exercise_is_complete(exercise):
    assert re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", exercise.id)
    assert exercise.points > 0 and exercise.minutes > 0
    assert len(set(exercise.hints)) in (2, 3)
    assert "?" in exercise.hints[0], "the first hint is a question"
    assert exercise.reasoning
    assert exercise.name in names_defined(exercise.code)


@pytest.mark.parametrize(
    "typed", ["legal_move", "Legal-Move ", "legal", "legal-mvoe", "move-legal"]
)
def test_an_unknown_id_gets_the_nearest(typed):
    with pytest.raises(ValueError, match="nearest ids are .*'legal-move'"):
        find(typed)


def test_an_id_must_be_text():
    with pytest.raises(TypeError, match="comes first and goes in quotes"):
        find(len)
