"""Picks a solver's moves out of its text, where debugging lines may look like moves too."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from hanoi_kit.reading.line import Form, Phrase, Said, phrase_of
from hanoi_kit.rules import Move

MAX_LINES = 100_000
MAX_LINE = 100_000
MAX_WORDINGS = 8
STEP_NUMBER = re.compile(r"(?<=[Ss]tep )\d+|(?<=Move )\d+(?=:)|(?<=第)\d+(?=[步次])")

Names = tuple[str, ...]  # of the pegs, as far as they are known


class Wording(NamedTuple):
    """What the lines from one print() have in common. The larger is the more explicit."""

    form: Form
    names_disk: bool = False
    has_verb: bool = False
    words: tuple[str, ...] = ()


class Found(NamedTuple):
    said: Said
    wording: Wording
    at: int  # where it stands: a character of the text, or an item of a list


def in_text(text: str, pegs: Names) -> list[Found]:
    """Everything in a text that might be a move."""
    # Without their step numbers, the lines repeat, and each is read only once.
    text = STEP_NUMBER.sub(lambda number: "0" * len(number[0]), text)
    found, start = [], 0
    for line in text.splitlines(keepends=True)[:MAX_LINES]:
        wording, said = _in_line(line[:MAX_LINE], pegs)
        for each in said:
            found.append(Found(each, wording, start + each.end - 1))
        start += len(line)
    return found


@lru_cache(maxsize=2048)
def _in_line(line: str, pegs: Names) -> tuple[Wording, tuple[Said, ...]]:
    phrase = phrase_of(line.rstrip())
    parts, said, names = phrase.parts, phrase.said, phrase.names
    form = _form_among(phrase, names, pegs)
    if not form:  # in a wording that we don't know, two pegs on a line may still be a move
        named = [w for w in phrase.words if w.text in (pegs or ("A", "B", "C")) and w.part != "n"]
        form = Form.NONE if "b" in parts else Form.ASIDE
        if named and parts in ("ltn", "ntl"):  # a number where a peg belongs
            named, form = list(phrase.words[::2]), Form.PLAIN
        if len(named) != 2:
            return Wording(Form.NONE), ()
        said = (Said(Move(None, named[0].text, named[1].text), False, named[1].end),)
    elif form == Form.ASIDE and re.search(r"\d\s*(?:dis[kc]s|[个個])", line.lower()):
        return Wording(Form.NONE), ()  # it is about a whole tower
    words = {
        word.text.lower() if word.text.isalpha() and word.text not in names else word.part
        for word in phrase.words
        if word.part not in ",:l"
    }
    return Wording(form, "d" in parts, "v" in parts, tuple(sorted(words))), said


def _form_among(phrase: Phrase, names: set[str], pegs: Names) -> Form:
    """Whether a phrase is about these pegs at all. "Here to help" and "[3, 2]" are not."""
    parts = set(phrase.parts)
    unmistakable = phrase.form == Form.PLAIN and ("w" not in parts or parts & set("vf"))
    if unmistakable or "d" in parts or names <= set(pegs):
        return phrase.form
    if "b" in parts:
        return Form.NONE
    if not pegs:
        return min(phrase.form, Form.BARE)
    alike = len({name.lstrip("-").isdecimal() for name in (*names, *pegs)}) == 1
    prose = phrase.form == Form.BARE and "w" in parts
    return phrase.form if alike and names & set(pegs) and not prose else Form.NONE


def readings(found: list[Found], count: int) -> Iterator[list[Found]]:
    """Ways to tell moves from debugging lines: the likeliest, then any with `count` moves."""
    best = max((each.wording.form for each in found), default=Form.NONE)
    yield [each for each in found if each.wording.form == best != Form.NONE]
    lines = defaultdict(list)
    for each in found:
        lines[each.wording].append(each)
    ranked = sorted(lines, reverse=True)[:MAX_WORDINGS]
    for size in 1, 2, 3:
        for chosen in combinations(ranked, size):
            if sum(len(lines[wording]) for wording in chosen) == count:
                kept = [each for each in found if each.wording in chosen]
                if all(_may_skip(lines[other], kept) for other in lines if other not in chosen):
                    yield kept


def _may_skip(lines: list[Found], kept: list[Found]) -> bool:
    """Whether some lines can be debugging. Skipping a real move would pass a wrong solver."""
    wording, weakest = lines[0].wording, min(each.wording for each in kept)
    if wording.form < Form.PLAIN and (wording.form < weakest.form or not wording.names_disk):
        return True
    if [each.said.move[1:] for each in lines] == [each.said.move[1:] for each in kept]:
        return True  # an echo
    # Debugging comes once or twice in a call. A base case's extra moves never number these.
    moves = len(kept)
    every_call = len(lines) in (moves // 2, moves - 1, moves, 2 * moves, 2 * moves + 1)
    return every_call and (wording.form < Form.PLAIN or wording[:3] < weakest[:3])
