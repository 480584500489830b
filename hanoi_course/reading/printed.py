"""Picks a solver's moves out of its text, where debugging lines may look like moves too."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations
from typing import NamedTuple

from hanoi_course.reading.line import Form, Phrase, Said
from hanoi_course.reading.old_states import in_states
from hanoi_course.reading.page import Page

MAX_LINES = 100_000
MAX_LINE = 100_000
MAX_WORDINGS = 8
STEP_NUMBER = re.compile(r"(?<=[Ss]tep )\d+|(?<=Move )\d+(?=:)|(?<=第)\d+(?=[步次])")

Names = tuple[str, ...]  # of the pegs, as far as they are known


class Wording(NamedTuple):
    """What the lines from one print() have in common. The larger is the more explicit."""

    firm: bool  # it has a "to" or an arrow, and no word of debugging
    form: Form
    words: tuple[str, ...] = ()


class Found(NamedTuple):
    said: Said
    wording: Wording
    at: int  # where it stands: a character of the text, or an item of a list


ITEM = Wording(True, Form.PLAIN)  # a move given as values, not as words
STATE = Wording(False, Form.SHAPED)


def in_text(text: str, pegs: Names) -> list[Found]:
    """Everything in a text that might be a move."""
    # Without their step numbers, the lines repeat, and each is read only once.
    text = STEP_NUMBER.sub(lambda number: "0" * len(number[0]), text)
    lines = text.splitlines(keepends=True)[:MAX_LINES]
    starts = [0, *accumulate(map(len, lines))]
    found = [Found(s, wording, starts[i] + s.end - 1) for s, wording, i in in_lines(lines, pegs)]
    if any(each.wording.form > Form.BARE for each in found):
        return found
    return [Found(said, STATE, said.end - 1) for said in in_states(text)] or found


def in_lines(lines: Sequence[str], pegs: Names) -> list[Found]:
    lines = [line[:MAX_LINE] for line in lines]
    moves = {
        line: (phrase.said, _wording_of(phrase))
        for line, phrase in Page(lines, pegs).moves.items()
        if phrase.form > Form.ASIDE or not re.search(r"\d\s*(?:dis[kc]s|[个個])", line.lower())
    }
    return [
        Found(said, moves[line][1], i)
        for i, line in enumerate(lines)
        if line in moves
        for said in moves[line][0]
    ]


@lru_cache(maxsize=2048)
def _wording_of(phrase: Phrase) -> Wording:
    words = {
        word.text.lower() if word.text.isalpha() and word.text not in phrase.names else word.part
        for word in phrase.words
        if word.part not in ",:l"
    }
    firm = phrase.form > Form.BARE and "b" not in phrase.parts
    return Wording(firm, phrase.form, tuple(sorted(words)))


def likeliest(found: list[Found]) -> list[Found]:
    """Every line that firmly says a move. Where there is none, the most explicit of the rest."""
    best = max((each.wording[:2] for each in found), default=None)
    return [each for each in found if each.wording.firm or each.wording[:2] == best]


def selections(found: list[Found], count: int) -> Iterator[tuple[list[Found], list[list[Found]]]]:
    """Each way to keep whole wordings with `count` moves in all, and the wordings left out."""
    lines = defaultdict(list)
    for each in found:
        lines[each.wording].append(each)
    ranked = sorted(lines, reverse=True)[:MAX_WORDINGS]
    for size in range(1, 4):
        for chosen in combinations(ranked, size):
            if sum(len(lines[wording]) for wording in chosen) == count:
                kept = [each for each in found if each.wording in chosen]
                yield kept, [lines[other] for other in lines if other not in chosen]
