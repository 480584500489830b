"""Reads moves from text, as programs print it and people type it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from hanoi_kit.reading.line import Form, Phrase, Said, phrase_of
from hanoi_kit.reading.tokens import family_of
from hanoi_kit.rules import Move

MAX_TEXT = 2_000_000  # characters: the moves of 16 disks
MAX_LINE = 100_000
# What marks a line about a whole tower, or a call, when it stands between moves.
DEBUGGING = re.compile(
    "solv|call|debug|enter|return|recurs|tower|hanoi|dis[kc]s|[个個]|调用|:\\s*$"
)


def read_moves(text: str) -> list[Move]:
    """The moves in a text. Banners, counts and blank lines are skipped.

    >>> read_moves("Solving for 1 disk\\nMove disk 1 from A to C\\nTotal moves: 1")
    [Move(disk=1, source='A', target='C')]
    >>> read_moves("AB, AC, BC")[-1]
    Move(disk=None, source='B', target='C')
    """
    if not isinstance(text, str):
        raise TypeError(f"read_moves needs text in quotes, not {text!r:.60}.")
    if re.fullmatch(r"\s*(?:[0-3]{2}\b[\s,;]*){3,}", text[:MAX_LINE]):  # 12, 13, 23
        text = re.sub(r"(\d)(\d)", r"(\1 \2)", text)
    lines = text.splitlines()
    if len(text) > MAX_TEXT or max(map(len, lines), default=0) > MAX_LINE:
        raise ValueError(
            f"read_moves takes up to {MAX_TEXT:,} characters, and {MAX_LINE:,} on one line. "
            "Paste the moves for fewer disks."
        )
    page = _Page(lines)
    for number, line in enumerate(lines, start=1):
        if page.is_damaged(number - 1):
            raise ValueError(
                f"Line {number} looks like a move, but it can't be read: {line.strip()!r:.80}. "
                "Write each move like 'Move disk 1 from A to C' or 'A -> C', or delete the line."
            )
    moves = without_steps([said for i in page.kept for said in page.phrases[i].said])
    other = [turned(move) for move in moves]
    disk_last = not page.directed and _takes_turns(other) and not _takes_turns(moves)
    return other if disk_last else moves


def without_steps(said: Sequence[Said], enough: int = 3) -> list[Move]:
    """The moves. Unlabelled numbers that count up are steps: no solution's disks run 1, 2, 3."""
    numbers = [each.move.disk or 0 for each in said if each.unlabelled]
    if len(numbers) >= enough and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        return [s.move._replace(disk=None) if s.unlabelled else s.move for s in said]
    return [each.move for each in said]


def turned(move: Move) -> Move:
    """Three bare numbers, read with the disk last."""
    if move.disk is None or not (str(move.source) + str(move.target)).isdecimal():
        return move
    return Move(int(move.target), str(move.disk), move.source)


def _takes_turns(moves: list[Move]) -> bool:
    """Whether disk 1 makes every other move, as it does in a shortest solution."""
    return all((move.disk == 1) == (i % 2 == 0) for i, move in enumerate(moves))


class _Page:
    """A line alone is often unclear. The other lines tell which names are pegs."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.phrases = [phrase_of(line) for line in lines]
        self.pegs = _pegs_in(set(self.phrases))
        # Whether the moves are written with a "to" or an arrow.
        self.directed = any(p.form > Form.BARE and self._knows(p.names) for p in set(self.phrases))
        self.kept = dict.fromkeys(i for i in range(len(lines)) if self._holds_moves(i))
        self.span = range(min(self.kept, default=0), max(self.kept, default=0))
        self.asides = sum(phrase.form == Form.ASIDE for phrase in self.phrases)

    def _knows(self, names: Iterable[object]) -> bool:
        return all(str(name).lower() in self.pegs for name in names)

    def _holds_moves(self, i: int) -> bool:
        phrase = self.phrases[i]
        if phrase.form != Form.BARE:
            return phrase.form > Form.BARE and self._knows(phrase.names)
        if self._shows_disks(i):
            return False
        other_way = (peg for said in phrase.said for peg in turned(said.move)[1:])
        return self._knows(phrase.names) or self._knows(other_way)

    def _shows_disks(self, i: int) -> bool:
        """Among fuller moves, a row of numbers such as [3, 2] is a picture of the pegs."""
        if not self.directed or not re.fullmatch("[n,;:]+", self.phrases[i].parts):
            return False
        return not (re.fullmatch(r"\s*\d\s+\d\s*", self.lines[i]) and self.pegs & {"1", "2"})

    def is_damaged(self, i: int) -> bool:
        """Whether a line looks like a move and was not read as one. It must not be skipped."""
        phrase = self.phrases[i]
        parts, among_moves = phrase.parts, i in self.span
        if self._shows_disks(i):
            return False
        if i <= self.span.start and re.fullmatch("[vwb,;]*[ft][vwb,;]*[ft][vwb,;]*", parts):
            # A table's heading. With "to" before "from", every row would be read backwards.
            return "f" in parts.partition("t")[2] and bool(self.kept) and not self.directed
        sentence = "w" in parts and not set(parts) & set("dfs") and len(self.lines[i].split()) > 4
        if sentence and not among_moves and i not in self.kept:
            return False
        if phrase.broken or i in self.kept:
            return phrase.broken
        if phrase.form == Form.ASIDE:  # a text of nothing else was surely meant as moves
            debugging = DEBUGGING.search(self.lines[i].lower())
            return (among_moves and not debugging) or (not self.kept and self.asides > 2)
        return self._is_scrap(phrase, among_moves, sentence)

    def _is_scrap(self, phrase: Phrase, among_moves: bool, sentence: bool) -> bool:
        """Whether a line with no move in it still has too much of one to be a banner."""
        parts = phrase.parts
        names = [word.text for word in phrase.words if word.part in "nlw"]
        touches_pegs = any(self._knows([name]) for name in phrase.names or names)
        if phrase.form == Form.PLAIN:
            return touches_pegs or not self.pegs
        if phrase.form == Form.WORDY:
            return touches_pegs and ("f" in parts or among_moves)
        if re.fullmatch("[sv,;]*(?:w[tr]|[trf]w|fwt)[,;]*", parts):  # red ->
            return touches_pegs
        if re.fullmatch("[sn,;]+", parts):  # outside the moves, it is a count
            return among_moves and touches_pegs and not self.directed
        if phrase.form == Form.BARE:  # but not "A puzzle"
            return touches_pegs and not re.search("lw|wl", parts)
        if re.fullmatch("[^lb]*l[,;]*l[^lb]*|n,l,?", parts) and not sentence:  # NaN,A,C
            letters = [word.text for word in phrase.words if word.part == "l"]
            return touches_pegs or bool(family_of(*letters))
        only_pegs = re.fullmatch("[sl,;]+|[sw,;]+", parts)
        lone = len(names) == 1 and not self.directed
        return bool(only_pegs) and touches_pegs and (among_moves or lone)


def _pegs_in(phrases: Iterable[Phrase]) -> set[str]:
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
    return pegs | {a for a, near in partners.items() if any(partners[b] & near for b in near)}


def _is_unmistakable(phrase: Phrase) -> bool:
    parts = set(phrase.parts)
    if "d" in parts or phrase.form == Form.BARE:
        return "d" in parts or phrase.parts == "ll"
    arrow = any(word.part in "tr" and not word.text.isalpha() for word in phrase.words)
    signs = arrow + len(parts & set("fv"))
    return "w" not in parts or signs >= (1 if phrase.form == Form.PLAIN else 2)
