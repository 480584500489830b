"""One run of a solver as plain data: the moves that it gave, and how they fare under the rules."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, Self

from hanoi_course.reading.found import Form, Found
from hanoi_kit.rules import Move, Walk, start_state, walk
from hanoi_kit.solvers import tree_moves
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.results import Result

Style = Literal["printed", "returned", "yielded"]  # moves made on lists count as printed
Pegs = tuple[str, str, str]  # source, spare, target
Pair = tuple[Any, ...]  # a move's source and target


@lru_cache(maxsize=64)
def solution(n: int, pegs: Pegs) -> tuple[Move, ...]:
    return tuple(tree_moves(n, *pegs))


def pairs_of(moves: Any) -> list[Pair]:
    return [move[1:] for move in moves]


def first_difference(moves: list[Move], wanted: tuple[Move, ...]) -> int:
    """The index of the first move that is wrong, missing or extra. A move need name no disk."""
    for i, (move, needed) in enumerate(zip(moves, wanted, strict=False)):
        if move != needed and (move.disk is not None or move[1:] != needed[1:]):
            return i
    return min(len(moves), len(wanted))


@dataclass(frozen=True)
class Attempt:
    n: int
    call: str  # as the learner would type it
    pegs: Pegs
    outcome: Outcome
    moves: list[Move]
    stray: str = ""  # the first item among the moves that isn't one
    extra_line: str = ""  # a line that was left out, and may be a move
    on_lists: bool = False  # whether it moved the disks of lists that we passed
    # The rest helps to explain a mistake, and is not sent to the judge.
    style: Style = "printed"
    found: list[Found] = field(default_factory=list)  # where each move stands, and how it is put
    unread: list[Any] = field(default_factory=list)  # lines or items that may be moves

    @property
    def wanted(self) -> tuple[Move, ...]:
        return solution(self.n, self.pegs)

    @cached_property
    def first_difference(self) -> int:
        return first_difference(self.moves, self.wanted)

    @property
    def matches(self) -> bool:
        return self.first_difference == len(self.moves) == len(self.wanted)

    @property
    def right(self) -> bool:
        return self.outcome.finished and self.matches and not self.stray

    @cached_property
    def pairs(self) -> list[Pair]:
        return pairs_of(self.moves)

    @property
    def has_right_pegs(self) -> bool:
        """Whether its moves are right, but perhaps for the disks' numbers."""
        return self.pairs == pairs_of(self.wanted)

    @property
    def took_from_empty_peg(self) -> bool:
        """That raises an error, but it is a wrong move like any other."""
        error = self.outcome.error
        return bool(self.on_lists and error and error.text == "IndexError: pop from empty list")

    @property
    def names_other_pegs(self) -> bool:
        return any(peg not in self.pegs for pair in self.pairs for peg in pair)

    @property
    def form(self) -> Form:
        return max((each.form for each in self.found), default=Form.REMARK)

    @cached_property
    def walked(self) -> Walk:
        return walk(start_state(self.n, self.pegs), self.moves)

    def to_json(self) -> list[Any]:
        outcome = Result(**vars(replace(self.outcome, value=None, printed=""))).to_json()
        notes = self.stray, self.extra_line, self.on_lists
        return [self.n, self.call, self.pegs, outcome, self.moves, *notes]

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """The data may come from anybody: if it makes no sense, that is a Type- or ValueError."""
        n, call, pegs, outcome, moves, stray, extra_line, on_lists = data
        source, spare, target = map(str, pegs)
        if type(n) is not int or not 1 <= n <= 10 or len({source, spare, target}) < 3:
            raise ValueError("That is not a run of a solver.")
        moves = [Move(disk, str(start), str(end)) for disk, start, end in moves]
        notes = str(stray), str(extra_line), bool(on_lists)
        return cls(n, str(call), (source, spare, target), Result.from_json(outcome), moves, *notes)
