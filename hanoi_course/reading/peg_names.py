"""Which words of a text are the names of pegs, and what a name says of its peg's role."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations

from hanoi_course.reading.words import PEG, Kind, Word, texts_of

SOURCE, SPARE, TARGET = range(3)
ROLE_WORDS = [
    r"from|fr|frm|fro|src|source|start\w*|origin\w*|orig|org|begin|beg|init\w*|home|here"
    r"|起[始点].*|源.*",
    r"spare|aux\w*|help\w*|temp\w*|tmp|via|using|use|buf\w*|other|extra|inter\w+|through|thru"
    r"|with|by|free|work\w*|storage|transit|support|assist\w*|辅助.*|中转.*",
    r"to|dest\w*|dst|des|target|tgt|end\w*|goal|final|finish|there|sink|目[标的].*|终点.*",
]
# Names that come in threes, in the order source, spare, target.
THREES = """
a b c, 1 2 3, 0 1 2, x y z, l m r, l c r, left middle right, left mid right, left center right,
left centre right, one two three, first second third, i ii iii, source spare target,
source auxiliary destination, src aux dst, src tmp dest, start middle end, start helper goal,
origin temp finish, 左 中 右, 甲 乙 丙
"""
FAMILIES = [
    tuple(map(case, names.split()))
    for names in THREES.split(",")
    for case in (str.lower, str.upper, str.title)
]
MAX_WORDS = 40  # a longer line is not searched for pairs of names

Line = tuple[Word, ...]


@lru_cache(maxsize=1024)
def role_of(name: str) -> int | None:
    """The role that a name gives to a peg.

    >>> role_of("toPeg") == TARGET, role_of("b")
    (True, None)
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_|\d", " ", name).lower()
    words = re.sub(f"{PEG}|col", " ", spaced).split()
    roles = {role for role in range(3) for word in words if re.fullmatch(ROLE_WORDS[role], word)}
    return roles.pop() if len(roles) == 1 else None


@lru_cache(maxsize=1024)
def family_of(*pegs: str) -> tuple[str, ...]:
    """The usual three names that these belong to, in their letter case; () if there are none."""
    return next((family for family in FAMILIES if set(pegs) <= set(family)), ())


def pegs_in(lines: Collection[Line], given: Collection[str]) -> set[str]:
    """The pegs that some lines name. Weaker signs count only where there are no stronger ones."""
    named = {text for line in lines for text in texts_of(line, Kind.NAME, Kind.NUMBER)}
    pegs = (set(given) if named & set(given) else set()) or _taking_turns(lines)
    for line in lines:
        beside = set(_beside_directions(line))
        if len(pegs.intersection(texts_of(line, Kind.NAME))) < 2:
            # In "from source to destination C", the peg C shows that the other two are not pegs.
            known = pegs.intersection(texts_of(line, Kind.NAME, Kind.NUMBER))
            pegs |= _letters(line) or (beside if known <= beside else set())
        pegs |= {name for name in beside if len(name) == 1}
    pegs = pegs or {text for line in lines for text in _digits(line)}
    pegs = pegs or {name for line in lines for name in _of_one_family(texts_of(line, Kind.NAME))}
    return pegs.union(family_of(*pegs)) if len(pegs) == 2 else pegs


def _taking_turns(lines: Collection[Line]) -> set[str]:
    """Three names that take turns in two places of three or more like lines."""
    alike = defaultdict(list)
    for line in lines:
        if len(line) < MAX_WORDS and set(texts_of(line, *Kind)) != set(texts_of(line, Kind.NUMBER)):
            alike[tuple(word.kind for word in line)].append([word.text for word in line])
    for kinds, rows in alike.items():
        columns = [
            column
            for kind, column in zip(kinds, zip(*rows, strict=True), strict=True)
            if kind in (Kind.NAME, Kind.NUMBER) and len(set(column)) > 1
        ]
        for targets, sources in combinations(reversed(columns), 2):
            names = {*sources, *targets}
            if len(rows) > 2 and len(names) == 3 and all(map(str.__ne__, sources, targets)):
                return names
    return set()


def _beside_directions(line: Line) -> Iterator[str]:
    """The names in "from red to blue" or "red -> blue". "Here to help" has none."""
    names = texts_of(line, Kind.NAME)
    arrows = [text for text in texts_of(line, Kind.TO, Kind.BACK) if not text.isalpha()]
    sure = arrows or texts_of(line, Kind.DISK, Kind.VERB, Kind.FROM)
    words = [word for word in line if word.kind is not Kind.VERB]
    for i, (a, sign, b) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        if a.kind == b.kind in (Kind.NAME, Kind.NUMBER):
            before = words[i - 1].kind if i else None
            paired = {before, sign.kind} == {Kind.FROM, Kind.TO}
            alone = len(names) <= 2 * len(texts_of(line[:MAX_WORDS], Kind.TO, Kind.BACK))
            directed = sign.kind in (Kind.TO, Kind.BACK)
            if paired or (directed and (len(a.text + b.text) == 2 or (sure and alone))):
                yield from (a.text, b.text)


def _letters(line: Line) -> set[str]:
    """Letters such as A and C anywhere in a line, or a line of nothing but "P Q" or "AB, AC"."""
    names = texts_of(line, Kind.NAME)
    if len(names) > 1 and all(len(name) == 1 and name.isupper() for name in names):
        return set(names)
    if all(len(name) == 2 and (family_of(*name) or set(name) <= {*"ABCDEFGH"}) for name in names):
        return set("".join(names))
    return _of_one_family([name for name in names if len(name) == 1])


def _digits(line: Line) -> list[str]:
    """The digits of a line that has several numbers and no names."""
    numbers = [] if texts_of(line, Kind.NAME) else texts_of(line, Kind.NUMBER)
    return [number for number in numbers if len(number) == 1] if len(numbers) > 1 else []


def _of_one_family(names: list[str]) -> set[str]:
    pairs = combinations(list(dict.fromkeys(names))[:MAX_WORDS], 2)
    return {name for pair in pairs if family_of(*pair) for name in pair}
