"""Reads one line. It is a move if it names exactly two known pegs, or several if it splits so."""

import re
from collections.abc import Collection
from typing import Any

from hanoi_course.reading.found import Form, Found
from hanoi_course.reading.peg_names import Line
from hanoi_course.reading.words import Kind, Word, texts_of
from hanoi_kit.rules import Move

DIRECTIONS = Kind.FROM, Kind.TO, Kind.BACK
SEPARATORS = ";()[]{}。", ",、|"  # the first kind may enclose the second


def moves_in_line(line: Line, pegs: Collection[str]) -> list[Found]:
    """The moves, or [] if any part of the line is not one."""
    read = [_move_in(clause, pegs) for clause in _clauses(line, pegs)]
    moves = [each for each in read if each]
    alike = len({each.move.disk is None for each in moves}) == 1
    if len(moves) < len(read) or not alike or texts_of(line, Kind.DENIAL):
        return []
    if texts_of(line, Kind.NOTE):
        return [each._replace(form=Form.REMARK) for each in moves]
    return [] if texts_of(line, Kind.BANNER) and not texts_of(line, Kind.DISK) else moves


def with_pairs_split(line: Line, pegs: Collection[str]) -> Line:
    """The line with AC as two words, A and C."""
    words: list[Word] = []
    for word in line:
        pair = word.kind is Kind.NAME and len(word.text) == 2 and word.text not in pegs
        if pair and all(letter in pegs for letter in word.text):
            words += word._replace(text=word.text[0]), word._replace(text=word.text[1], gap="")
        else:
            words.append(word)
    return tuple(words)


def places_of_pegs(line: Line, pegs: Collection[str]) -> list[int]:
    """Where the pegs are named. Beside two pegs with names, a number is not a peg."""
    known = [i for i, word in enumerate(line) if word.text in pegs]
    names = [i for i in known if line[i].kind is Kind.NAME]
    return names if len(names) > 1 else names + [i for i in known if line[i].kind is Kind.NUMBER]


def _clauses(line: Line, pegs: Collection[str]) -> list[Line]:
    """Split a line at punctuation if that leaves two pegs in each part, or else after each move."""
    for marks in SEPARATORS:
        parts = _cut(line, [i for i, word in enumerate(line) if i and set(word.gap) & set(marks)])
        if len(parts) > 1 and all(len(places_of_pegs(part, pegs)) > 1 for part in parts):
            return [clause for part in parts for clause in _clauses(part, pegs)]
    places = places_of_pegs(line, pegs)
    if not places or line[places[0]].kind is Kind.NAME:
        targets = places[1::2]
    elif texts_of(line, *DIRECTIONS):  # numbered pegs, perhaps among the numbers of disks
        targets = [i for i in places[1:] if line[i - 1].kind in (Kind.TO, Kind.BACK)]
    else:  # up to four numbers are one move: its step, its disk and its pegs
        targets = places[1::2] if len(places) == len(line) > 4 else []
    return _cut(line, [i + 1 for i in targets[:-1]])


def _cut(line: Line, cuts: list[int]) -> list[Line]:
    return [line[start:end] for start, end in zip([0, *cuts], [*cuts, len(line)], strict=True)]


def _move_in(clause: Line, pegs: Collection[str]) -> Found | None:
    places = places_of_pegs(clause, pegs)
    numbers = [i for i, word in enumerate(clause) if word.kind is Kind.NUMBER]
    if len(places) > 1 and set(places) <= set(numbers):  # a step and a disk may come first
        places = numbers[-2:]
        if len(numbers) < len(clause) and any(clause[i].text not in pegs for i in places):
            return None
    if len(places) != 2 or clause[places[0]].kind != clause[places[1]].kind:
        return None
    first, second = places
    numbers = [i for i in numbers if i not in places]
    disks = texts_of(clause, Kind.DISK)
    direction = _direction(clause[:first], clause[first + 1 : second], clause[second + 1 :])
    chained = any(clause[i + 1].kind is Kind.TO for i in numbers if i < first)  # 1 -> 2 -> 3
    if not direction or len(disks) > 1 or len(numbers) > 2 or chained:
        return None
    form, backwards = direction
    # Among unknown words, a number after the move could mean anything.
    unknown = form is Form.WORDED and texts_of(clause[second + 1 :], Kind.NAME)
    numbers = [i for i in numbers if i < second] or ([] if unknown else numbers)
    text = disks[0] if disks else clause[numbers[-1]].text if numbers else ""
    disk: Any = int(text) if re.fullmatch(r"-?\d{1,9}", text) else text or None
    doubtful = isinstance(disk, str) or bool(texts_of(clause, Kind.VIA) and not disks)
    source, target = (clause[i].text for i in (places[::-1] if backwards else places))
    counted = bool(numbers and not disks)
    return Found(Move(disk, source, target), clause[second].end - 1, form, counted, doubtful)


def _direction(before: Line, between: Line, after: Line) -> tuple[Form, bool] | None:
    """The form that the words round two pegs have, and whether the target comes first."""
    signs = {word.kind for word in between}.intersection(DIRECTIONS)
    earlier = [word.kind for word in before if word.kind in DIRECTIONS]
    lost_source = any(word.kind is Kind.TO and ":" in word.gap for word in between[:1])  # 2: -> 3
    if lost_source or texts_of(after, *DIRECTIONS):
        return None
    if signs == {Kind.TO}:
        return Form.WORDED, False
    if signs == {Kind.BACK} or (signs == {Kind.FROM} and earlier[-1:] == [Kind.TO]):
        return Form.WORDED, True
    if signs or earlier:
        return None
    if texts_of(between, Kind.NAME):
        return Form.SHAPED, False
    labelled = any(":" in word.gap for word in before[1:])  # Zug: 1 A C
    unknown = texts_of(after, Kind.NAME) or (texts_of(before, Kind.NAME) and not labelled)
    return None if unknown else (Form.BARE, False)
