"""Parses one line of text, and says how plainly it states its moves. page.py has the last word."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from hanoi_course.reading.tokens import Word, disk_in, words_of
from hanoi_kit.rules import Move


class Form(IntEnum):
    """How plainly a line states a move."""

    NONE = 0
    ASIDE = 1  # Solving for 3 disks from A to C
    SHAPED = 2  # Mover el disco 1 de A a C
    BARE = 3  # A C
    WORDY = 4  # The monk carries one from A to C
    PLAIN = 5  # Move disk 1 from A to C


class Said(NamedTuple):
    move: Move
    unlabelled: bool  # its number came with no word for disk, so it may count steps
    end: int  # its place in the line


class Phrase(NamedTuple):
    form: Form
    said: tuple[Said, ...]
    broken: bool  # it looks like a move, and all or part of it can't be read
    words: tuple[Word, ...]

    @property
    def parts(self) -> str:
        return "".join(word.part for word in self.words)

    @property
    def names(self) -> set[str]:
        return {str(peg) for said in self.said for peg in said.move[1:]}


# Patterns over the letters that tokens.py gives. In each, a is the source and b is the target.
DIRECTED = [
    r"f:?(?P<a>[nlw])[,;:dv]*t[t:;v]*(?P<b>[nlw])",  # from A to C
    r"f:?(?P<a>[nl])[,;:dvw]*t[t:;v]*w*(?P<b>[nl])",  # from A, and gently down on C
    r"t:?(?P<b>[nlw])[,;]*f:?(?P<a>[nlw])(?![,;]*t)",  # to C from A
    r"(?P<a>l);?[nd];?t(?P<b>l)",  # A --1--> C
    r"(?P<a>l);?v*[dx]?v*t+;?(?P<b>[lw])",  # A to C
    r"(?P<a>w);?t+;?(?P<b>[lw])(?![ft])",  # red to blue
    r"(?P<a>n);?v*t+;?(?P<b>n)",  # 1 to 3
    r"(?P<b>[nlw])r(?P<a>[nlw])",  # C <- A
]
BARE = [
    r"(?:n?[nd])?(?:[lw][lw]|p|nn)",  # A C, AC or 1 3, perhaps after a step and a disk
    r"(?:ll|ww)[nd]",  # A C 1
    r"l[nd]l",  # A 1 C
]
# What is left when part of a move is missing.
UNFINISHED = [
    r"[tfr]:?l|l[tr]|f:?n",  # a direction with one peg
    r"^[sv:,;]*(?:n?:?n[tr]|[tr]n)[,;]*$",  # the same, with numbered pegs
    r"^[s:n]*[vd][vdln:]*[tf][^w]*$",  # Move disk 2 from
    r"^[sn:,;]*(?:v*d[:,;]*[ln]?|v+[ln])[,;]*$",  # Move disk 2
    r"^s:?l;?$",  # Step 2: A
]
_DIRECTED = re.compile("|".join(p.replace("?P<", f"?P<_{i}") for i, p in enumerate(DIRECTED)))
_BARE = re.compile("|".join(BARE))
_UNFINISHED = re.compile("|".join(UNFINISHED))
_LEFT_BETWEEN = re.compile(r"[tfr]:?l|l[tr]|f:?n|^tn(?!:)|^tw")  # as in A -> B -> C
_LEFT_AT_END = re.compile(r"^t[,;]*$|[,;]v+d?f?[,;]*$|^[,;]+(?:d|n[:t]|l[,;]*)$|df$")


@lru_cache(maxsize=2048)
def phrase_of(line: str) -> Phrase:
    """Read one line.

    >>> phrase_of("disk 2: A --> C").said[0].move
    Move(disk=2, source='A', target='C')
    """
    words = tuple(word for word in words_of(line) if word.part != "-")
    parts = "".join(word.part for word in words)
    if cores := list(_DIRECTED.finditer(parts)):
        return _directed(words, parts, cores)
    said, broken = _bare(words, parts)
    if said:
        return Phrase(Form.BARE, tuple(said), broken, words)
    broken = "df" in parts or ("b" not in parts and bool(_UNFINISHED.search(parts[:200])))
    return Phrase(Form.NONE, (), broken, words)


def _directed(words: tuple[Word, ...], parts: str, cores: list[re.Match[str]]) -> Phrase:
    """Moves with a "to" or an arrow. Their disks stand in the gaps before them, or else after."""
    edges = [0, *(edge for core in cores for edge in core.span()), len(parts)]
    gaps = [range(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    ends = [_ends_of(core) for core in cores]
    pegs = {i for pair in ends for i in pair}
    rest = "".join("-" if i in pegs else part for i, part in enumerate(parts))
    wordy = bool(re.search("[wlbx]", rest))
    # Among unknown words, a bare number could mean anything.
    numbers = "dx" if "d" in rest or "x" in rest or (wordy and "vwnf" not in rest) else "n"
    listed = rest.startswith("s") and rest.count("s") < len(cores)  # 1) A to B 2) A to C
    numbers = "d" if listed and numbers == "n" else numbers
    before = any(part in numbers for part in rest[: cores[0].end()])
    said = []
    for k, (source, target) in enumerate(ends):
        near = range(gaps[k].start, cores[k].end()) if before else gaps[k + 1]
        found = [words[i] for i in near if rest[i] in numbers]
        said.append(said_by(found[-1] if found else None, words[source], words[target]))
    left = [parts[gap.start : gap.stop] for gap in gaps]
    banner = "b" in rest or (wordy and parts.endswith(":"))
    if banner and "d" not in rest and len(cores) == 1:
        return Phrase(Form.ASIDE, tuple(said), False, words)
    broken = "x" in rest or any(map(_LEFT_BETWEEN.search, left)) or _LEFT_AT_END.search(left[-1])
    return Phrase(Form.WORDY if wordy else Form.PLAIN, tuple(said), bool(broken), words)


def _ends_of(core: re.Match[str]) -> tuple[int, int]:
    """Where the source and the target stand."""
    source, target = sorted(name for name, part in core.groupdict().items() if part)
    return core.start(source), core.start(target)


def _bare(words: tuple[Word, ...], parts: str) -> tuple[list[Said], bool]:
    """Moves that are only names in a row, and whether some of the row was left unread."""
    label = re.match(r"[^:;bw]*[bw][^:;]*:", parts)
    start = label.end() if label else 0
    marked = "".join(map(_bare_part, words))
    if (
        re.fullmatch(r"[^;,](?:;[^;,]){1,3};?", marked)
        and words[1].text == ";"
        and "p" not in marked
    ):
        marked = marked.replace(";", ",")  # as a spreadsheet writes one move: 1;A;C
    readable, unread = [], ""
    for piece in re.compile("[^;]+").finditer(marked, start):
        for group in _groups([i for i in range(*piece.span()) if marked[i] not in "sv:"], marked):
            if _BARE.fullmatch(text := "".join(marked[i] for i in group)):
                readable.append([words[i] for i in group])
            else:
                unread += text
    counts = label and len(readable) == 1 and readable[0][-1].part == "n"  # Disks: 3 2 1
    if counts or set(unread) - set("lnd"):
        return [], False
    return list(map(_bare_move, readable)), bool(unread)


def _bare_part(word: Word) -> str:
    """Two letters together may be a pair of pegs, as in AC. Their part is p."""
    pair = word.part == "w" and re.fullmatch("[A-Z]{2}|[a-z]{2}", word.text)
    return "p" if pair else word.part


def _groups(row: list[int], marked: str) -> list[list[int]]:
    """Split a row into moves. A comma may stand between two moves or inside one."""
    whole = [i for i in row if marked[i] != ","]
    text = "".join(marked[i] for i in whole)
    runs = groupby(row, key=lambda i: marked[i] == ",")
    between_commas = [list(group) for comma, group in runs if not comma]
    if any(len(group) > 1 or marked[group[0]] == "p" for group in between_commas):
        one_move = _BARE.fullmatch(text) and text != "nnnn"
        if len(between_commas) > 1 and not one_move:
            return between_commas
    for size, pattern in (1, "p+"), (2, "(ll)+|(np)+|(nn){3,}"), (3, "([nd]ll)+"):
        if re.fullmatch(pattern, text):
            return [whole[i : i + size] for i in range(0, len(whole), size)]
    return [whole] if whole else []


def _bare_move(group: list[Word]) -> Said:
    names = [word for word in group if word.part in "lw"] or group[-2:]
    numbers = [word for word in group if word not in names]
    if len(names) == 1:
        names = [names[0]._replace(text=letter) for letter in names[0].text]
    return said_by(numbers[-1] if numbers else None, *names)


def said_by(number: Word | None, source: Word, target: Word) -> Said:
    disk: Any = None
    if number:  # a garbled number is kept as text, so that a message can quote it
        disk = number.text.split()[-1] if number.part == "x" else disk_in(number)
    unlabelled = number is not None and number.part == "n"
    return Said(Move(disk, source.text, target.text), unlabelled, target.end)


def turned(move: Move) -> Move:
    """Three bare numbers, read with the disk last."""
    if move.disk is None or not (str(move.source) + str(move.target)).isdecimal():
        return move
    return Move(int(move.target), str(move.disk), move.source)
