"""The one judge of whether a line is a move, for `read_moves` and for a solver's output alike."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from hanoi_course.reading.line import Form, Phrase, phrase_of, turned
from hanoi_course.reading.shapes import move_by_shape, pegs_by_shape
from hanoi_course.reading.tokens import family_of


class Page:
    """A line alone is often unclear. Unless the pegs are given, the other lines tell their names.

    >>> Page(["Here to help", "A to C"]).moves.keys()
    dict_keys(['A to C'])
    """

    def __init__(self, lines: Iterable[str], pegs: Collection[str] = ()) -> None:
        self.phrases = {line: phrase_of(line.rstrip()) for line in dict.fromkeys(lines)}
        phrases = self.phrases.values()
        self.pegs = {peg.lower() for peg in pegs} or _pegs_in(phrases)
        # Whether the moves are written with a "to" or an arrow.
        self.directed = any(p.form > Form.BARE and self._is_about_pegs(p) for p in phrases)
        self.moves = {
            line: phrase
            for line, phrase in self.phrases.items()
            if phrase.form and self._is_about_pegs(phrase) and not self.shows_disks(line)
        }
        self._add_by_shape()

    def knows(self, names: Iterable[object]) -> bool:
        return all(str(name).lower() in self.pegs for name in names)

    def _is_about_pegs(self, phrase: Phrase) -> bool:
        if self.knows(phrase.names) or _is_unmistakable(phrase):
            return True
        other_way = (peg for said in phrase.said for peg in turned(said.move)[1:])
        return phrase.form == Form.BARE and self.knows(other_way)

    def shows_disks(self, line: str) -> bool:
        """Among fuller moves, a row of numbers such as [3, 2] is a picture of the pegs."""
        if not self.directed or not re.fullmatch("[sn,;:]+", self.phrases[line].parts):
            return False
        return not (re.fullmatch(r"\s*\d\s+\d\s*", line) and self.pegs & {"1", "2"})

    def _add_by_shape(self) -> None:
        """Beside moves that are spelled out, a shape counts only if it has letters and a number."""
        alone = all(phrase.form < Form.BARE for phrase in self.moves.values())
        for line, phrase in self.phrases.items():
            if line in self.moves and self.knows(phrase.names):
                continue
            said = move_by_shape(phrase, self.pegs)
            if said and (alone or (said.move.disk and not str(said.move.source).isdecimal())):
                self.moves[line] = Phrase(Form.SHAPED, (said,), False, phrase.words)


def _pegs_in(phrases: Collection[Phrase]) -> set[str]:
    """The names that are surely pegs. "Here to help" has the shape of a move too."""
    pegs: set[str] = set()
    partners: dict[str, set[str]] = defaultdict(set)
    for phrase in phrases:
        sure = _is_unmistakable(phrase)
        for said in phrase.said if phrase.form >= Form.BARE else ():
            a, b = (str(peg).lower() for peg in said.move[1:])
            if sure or family_of(a, b):
                pegs |= {a, b}
            elif not a.isdecimal():
                partners[a].add(b)
                partners[b].add(a)
    # Any three names will do if each turns up with the other two.
    pegs |= {a for a, near in partners.items() if any(partners[b] & near for b in near)}
    return pegs or pegs_by_shape(phrases)


def _is_unmistakable(phrase: Phrase) -> bool:
    parts = set(phrase.parts)
    if phrase.form < Form.BARE or re.search("x|w[ln]tw[ln]", phrase.parts):  # Torre A -> Torre C
        return False
    if "d" in parts or phrase.form == Form.BARE:
        return "d" in parts or phrase.parts == "ll"
    arrow = any(word.part in "tr" and not word.text.isalpha() for word in phrase.words)
    signs = arrow + len(parts & set("fv"))
    return "w" not in parts or signs >= (1 if phrase.form == Form.PLAIN else 2)
