"""Reads moves from text, as programs print it and people type it."""

import re
from collections import Counter
from collections.abc import Sequence

from hanoi_course.reading.line import Form, Phrase, Said, turned
from hanoi_course.reading.old_states import in_states
from hanoi_course.reading.page import Page
from hanoi_course.reading.tokens import family_of
from hanoi_kit.rules import Move

MAX_TEXT = 2_000_000  # characters: the moves of 16 disks
MAX_LINE = 100_000
# What marks a line about a whole tower, or a call, when it stands between moves.
DEBUGGING = re.compile(
    "solv|call|debug|enter|return|recurs|tower|hanoi|dis[kc]s|[个個]|调用|:\\s*$"
)
HEADING = re.compile("[vwb,;]*[ft][vwb,;]*[ft][vwb,;]*")  # of a table: disk, from, to


def read_moves(text: str) -> list[Move]:
    """The moves in a text. Banners, counts and blank lines are skipped.

    Raises ValueError at a line that may be a move and can't be read.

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
    page = _Proof(lines)
    if not page.directed and (shown := in_states(text)):
        return [said.move for said in shown]
    for i, line in enumerate(lines):
        if page.is_damaged(i) or (not page.kept and not page.is_banner(line)):
            raise ValueError(
                f"Line {i + 1} can't be read as a move: {line.strip()!r:.80}. "
                "Write each move like 'Move disk 1 from A to C' or 'A -> C', or delete the line."
            )
    moves = without_steps([said for i in page.kept for said in page.moves[lines[i]].said])
    other = [turned(move) for move in moves]
    disk_last = not page.directed and _takes_turns(other) and not _takes_turns(moves)
    return other if disk_last else moves


def without_steps(said: Sequence[Said], enough: int = 3) -> list[Move]:
    """The moves. Unlabelled numbers that count up are steps: no solution's disks run 1, 2, 3."""
    numbers = [each.move.disk or 0 for each in said if each.unlabelled]
    if len(numbers) >= enough and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        return [s.move._replace(disk=None) if s.unlabelled else s.move for s in said]
    return [each.move for each in said]


def _takes_turns(moves: list[Move]) -> bool:
    """Whether disk 1 makes every other move, as it does in a shortest solution."""
    return all((move.disk == 1) == (i % 2 == 0) for i, move in enumerate(moves))


class _Proof(Page):
    """Reads the lines that are not moves, since no move may be skipped in silence."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__(lines)
        self.lines = lines
        forms = [self.moves[line].form if line in self.moves else Form.NONE for line in lines]
        self.kept = dict.fromkeys(i for i, form in enumerate(forms) if form > Form.ASIDE)
        if max(forms, default=None) == Form.SHAPED and not self._shapes_hold():
            self.kept = {}
        self.span = range(min(self.kept, default=0), max(self.kept, default=0))
        self.asides = sum(self.phrases[line].form == Form.ASIDE for line in lines)
        self.alike = Counter(self.phrases[line].parts for line in lines)

    def _shapes_hold(self) -> bool:
        """Whether the first peg on a line is the source. No disk can leave a peg that is empty."""
        moves = [self.moves[self.lines[i]].said[0].move for i in self.kept]
        if len(moves) < 3:  # too few to tell, unless they start as a solution does
            return all(m.disk for m in moves) and str(moves[0].source) < str(moves[0].target)
        return moves[1].source in moves[0][1:]

    def is_banner(self, line: str) -> bool:
        """Whether a line is blank, a heading, a count or a remark on one peg."""
        parts = re.sub("[,;:]", "", self.phrases[line].parts)
        values = len(re.findall("[nlds]", parts))
        if self.phrases[line].form == Form.ASIDE:
            return not parts.startswith("v") or bool(DEBUGGING.search(line.lower()))
        if HEADING.fullmatch(parts):
            return parts.find("f") < parts.find("t")
        if self.alike[self.phrases[line].parts] > 2 and (values > ("b" in parts) or "[" in line):
            return False  # a run of lines that differ in their values is no banner
        if "b" in parts:
            return not re.search("l[wl]*wl", parts)
        count = values == 1 and re.search("n[wv]?$", parts)
        return bool(count or re.fullmatch("[wv]?|[wvt]*tl", parts))

    def is_damaged(self, i: int) -> bool:
        """Whether a line looks like a move and was not read as one. It must not be skipped."""
        phrase = self.moves.get(self.lines[i]) or self.phrases[self.lines[i]]
        parts, among_moves = phrase.parts, i in self.span
        if self.shows_disks(self.lines[i]):
            return False
        if i <= self.span.start and HEADING.fullmatch(parts):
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
        touches_pegs = any(self.knows([name]) for name in phrase.names or names)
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
