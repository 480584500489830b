"""Moves in words that we don't know. In any language, a move names two pegs, and often a disk."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations

from hanoi_course.reading.line import Phrase, Said, said_by
from hanoi_course.reading.tokens import family_of

# The parts round two pegs, written P: a word or an arrow between them, and no sign of a banner.
SHAPE = re.compile(r"[^Pbtrx]*P[^Pbfrx]*[wltv][^Pbfrx]*P[^Pbftrx]*")


def move_by_shape(phrase: Phrase, pegs: Collection[str]) -> Said | None:
    """The move from the first peg on a line to the second. `pegs` are in lower case."""
    named = [word for word in phrase.words if word.part in "nlw" and word.text.lower() in pegs]
    if len(named) > 2:  # the first numbers are not pegs, and nor is the "a" of "de A a C"
        numbers = named[0].part == "n"
        named = named[-2:] if numbers else [word for word in named if not word.text.islower()]
    parts = "".join("P" if word in named else word.part for word in phrase.words)
    if not SHAPE.fullmatch(parts) or ("f" in parts and "t" not in parts):
        return None
    at = parts.find("d") if "d" in parts else parts.rfind("n", 0, parts.index("P"))
    at = parts.find("n") if at < 0 else at
    return said_by(phrase.words[at] if at >= 0 else None, *named)


def pegs_by_shape(phrases: Iterable[Phrase]) -> set[str]:
    """Three names that take turns in two places of like lines, or else two such as A and C."""
    alike = defaultdict(list)
    pairs: set[str] = set()
    for phrase in phrases:
        if "b" not in phrase.parts and len(phrase.words) < 40:
            alike[len(phrase.words)].append(phrase.words)
            letters = combinations([word.text for word in phrase.words if word.part == "l"], 2)
            pairs.update(name.lower() for pair in letters if family_of(*pair) for name in pair)
    for rows in alike.values():
        columns = [
            [word.text.lower() for word in column]
            for column in zip(*rows, strict=True)
            if len({word.text for word in column}) > 1 and all(w.part in "nlw" for w in column)
        ]
        for targets, sources in combinations(reversed(columns), 2):
            names = {*sources, *targets}
            if len(rows) > 2 and len(names) == 3 and all(map(str.__ne__, sources, targets)):
                return names
    return pairs
