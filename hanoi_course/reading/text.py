"""Reads moves from text, as programs print it and people type it."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from hanoi_course.reading.found import Form, Found, Reading, Unread, moves_of, with_disks_placed
from hanoi_course.reading.lines import DIRECTIONS, moves_in_line, places_of_pegs, with_pairs_split
from hanoi_course.reading.peg_names import SOURCE, TARGET, Line, pegs_in, role_of
from hanoi_course.reading.states import STACK, states_in_text
from hanoi_course.reading.words import Kind, texts_of, words_of
from hanoi_kit.rules import Move

MAX_TEXT = 2_000_000  # characters: the moves of 16 disks
MAX_LINE = 100_000
STEP_NUMBER = re.compile(r"(?<=[Ss]tep )\d+|(?<=Move )\d+(?=:)|(?<=第)\d+(?=[步次])")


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
    lines = text.splitlines(keepends=True)
    if len(text) > MAX_TEXT or max(map(len, lines), default=0) > MAX_LINE:
        raise ValueError(
            f"read_moves takes up to {MAX_TEXT:,} characters, and {MAX_LINE:,} on one line. "
            "Paste the moves for fewer disks."
        )
    found, unread = moves_in_text(text)
    moves = [each for each in found if each.form is not Form.REMARK]
    refused = [each.at for each in unread] + [each.at for each in moves if each.doubtful]
    if not moves and not refused:
        refused = _more_than_banners(lines, remarks=found)
    if refused:
        number = len(text[: min(refused) + 1].splitlines())
        raise ValueError(
            f"Line {number} can't be read as a move: {lines[number - 1].strip()!r:.80}. "
            "Write each move like 'Move disk 1 from A to C' or 'A -> C', or delete the line."
        )
    return moves_of(moves)


def moves_in_text(text: str, pegs: Sequence[str] = ()) -> Reading:
    """Every move and remark in a text, and the lines that may be moves but can't be read.

    `pegs` are the names to expect, the source first. Others are worked out from the text.
    """
    if re.fullmatch(r"[\s,;]*+(?:[0-3]{2}\b[\s,;]*+)++", text):  # 12, 13, 23; but one is a count
        pairs = list(re.finditer(r"(\d)(\d)", text))
        if pegs or len(pairs) > 2:
            return Reading(
                [Found(Move(None, p[1], p[2]), p.end() - 1, Form.BARE) for p in pairs], []
            )
    states = states_in_text(text, pegs if len(pegs) == 3 else "ABC")
    if not states:
        return _moves_in_lines(text, pegs)
    said = _moves_in_lines(STACK.sub(lambda stack: " " * len(stack[0]), text), pegs)
    if any(each.form > Form.STATE for each in said.found):
        return said
    return states if states.found or states.unread else said


def _moves_in_lines(text: str, given: Sequence[str]) -> Reading:
    written = text.splitlines(keepends=True)
    # With their step numbers made alike, the rows repeat, and each is read only once.
    rows = STEP_NUMBER.sub(lambda number: "0" * len(number[0]), text).splitlines(keepends=True)
    starts = [0, *accumulate(map(len, rows))]
    lines, pegs = _lines_and_pegs(rows, given)
    read = {row: moves for row, line in lines.items() if (moves := moves_in_line(line, pegs))}
    worded = any(moves[0].form is Form.WORDED for moves in read.values())
    for row in [row for row in lines if worded and _shows_disks(row)]:
        del lines[row]
        read.pop(row, None)
    unread = set(_damaged(rows, lines, read, pegs, worded))
    shaped = [i for i, row in enumerate(rows) if row in read and read[row][0].form is Form.SHAPED]
    if not _shapes_hold([read[rows[i]][0].move for i in shaped], worded, given):
        unread.update(shaped)
    for row in _short_of_numbers(lines, read):
        read[row] = [each._replace(doubtful=True) for each in read[row]]
    found = [
        Found(each.move, starts[i] + min(each.at, len(row) - 1), *each[2:])
        for i, row in enumerate(rows)
        if i not in unread
        for each in read.get(row, ())
    ]
    found = found if worded else with_disks_placed(found, given)
    return Reading(found, [Unread(starts[i], written[i].strip()) for i in sorted(unread)])


def _lines_and_pegs(rows: list[str], given: Sequence[str]) -> tuple[dict[str, Line], set[str]]:
    """The words of each distinct row that has any, and the pegs. Banners are the last resort."""
    lines = {row: words_of(row[:MAX_LINE].rstrip()) for row in dict.fromkeys(rows)}
    plain = [line for line in lines.values() if not texts_of(line, Kind.NOTE, Kind.BANNER)]
    pegs = pegs_in(plain, given) or pegs_in(lines.values(), given)
    return {row: with_pairs_split(line, pegs) for row, line in lines.items() if line}, pegs


def _short_of_numbers(lines: dict[str, Line], read: dict[str, list[Found]]) -> list[str]:
    """With numbered pegs, a row that has lost a peg still reads as a move, but a shorter one."""
    widths = {
        row: len(texts_of(lines[row], Kind.NUMBER)) / len(moves)
        for row, moves in read.items()
        if Form.REMARK < moves[0].form < Form.WORDED and str(moves[0].move.target).isdecimal()
    }
    widest = max(widths.values(), default=0)
    return [row for row, width in widths.items() if width < widest]


def _shows_disks(row: str) -> bool:
    """Among worded moves, a row of numbers is a picture of the pegs. "1 3" is still a move."""
    return bool(re.fullmatch(r"[\d\s,|\[\]()]*", row) and not re.fullmatch(r"\s*\d +\d\s*", row))


def _shapes_hold(moves: list[Move], worded: bool, given: Sequence[str]) -> bool:
    """Whether lines in unknown words are moves, and name their source first."""
    if worded or not moves:
        return all(move.disk for move in moves)
    if moves[0].source in given:
        return moves[0].source == given[0]
    if len(moves) > 2:  # no disk can leave a peg that is still empty
        return moves[1].source in moves[0][1:]
    return all(move.disk for move in moves) and str(moves[0].source) < str(moves[0].target)


def _damaged(
    rows: list[str],
    lines: dict[str, Line],
    read: dict[str, list[Found]],
    pegs: set[str],
    worded: bool,
) -> Iterator[int]:
    """The rows that were not read, and have too much of a move in them to be skipped."""
    moved = [i for i, row in enumerate(rows) if row in read and read[row][0].form > Form.REMARK]
    first, last = (moved[0], moved[-1]) if moved else (0, 0)
    openings = {name for row in read for name in texts_of(lines[row], Kind.NAME)[:1]} - pegs
    for i, row in enumerate(rows):
        if row in read or not (line := lines.get(row)) or texts_of(line, Kind.NOTE):
            continue
        named = [line[place] for place in places_of_pegs(line, pegs)]
        directed = texts_of(line, *DIRECTIONS)
        like_moves = first < i < last or bool(openings.intersection(texts_of(line, Kind.NAME)[:1]))
        if texts_of(line, Kind.DISK) and (directed or texts_of(line, Kind.VERB)):
            damaged = True
        elif texts_of(line, Kind.BANNER):
            damaged = len(named) == 2 and (like_moves or not moved)
        elif [word.kind for word in named] == [Kind.NUMBER] and not directed:  # perhaps a count
            damaged = like_moves and not worded
        elif named:
            sentence = any(t.isalpha() and t not in pegs for t in texts_of(line, Kind.NAME))
            pair = len(named) == 2 or sum(word.kind is Kind.NUMBER for word in named) > 2
            damaged = like_moves or pair or not sentence
        else:
            damaged = i < first and not worded and _heading_misfits(row, read[rows[first]][0].move)
        if damaged:
            yield i


def _heading_misfits(row: str, move: Move) -> bool:
    """Whether a table's heading, such as "to,from", names other columns than those read."""
    cells = re.split(r"[,;|\t]", row) if re.search(r"[,;|\t]", row) else row.split()
    roles = [role_of(cell.strip('"\r\n')) if len(cell.split()) < 3 else None for cell in cells]
    if SOURCE not in roles or len(cells) > 5:
        return False
    lacks_disk = "disk" in row.lower() and move.disk is None
    return lacks_disk or TARGET in roles[: roles.index(SOURCE)]


def _more_than_banners(rows: list[str], remarks: list[Found]) -> list[int]:
    """The places that show a text with no moves to have been meant as moves."""
    others = {}
    for start, row in zip(accumulate(map(len, rows), initial=0), rows, strict=False):
        line = words_of(STACK.sub("", row).rstrip())
        count = re.search(r"\d\s*moves|moves\W*\d|seconds|exit code", row.lower())
        if line and not count and not texts_of(line, Kind.NOTE, Kind.BANNER):
            others[start] = line
    one_word = sum(map(len, others.values())) == 1  # such as "OK" or "7"
    return ([] if one_word else [*others]) + ([remarks[0].at] if len(remarks) > 2 else [])
