"""One run of a solver: the moves that it gave, and how they fare under the rules."""

from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, Literal

from hanoi_course.reading.items import in_value, name_text
from hanoi_course.reading.line import Form, Said, turned
from hanoi_course.reading.printed import ITEM, Found, Names, in_text, likeliest, selections
from hanoi_course.reading.old_text import without_steps
from hanoi_course.reading.tokens import family_of
from hanoi_kit.diagnosis.hanoi.origins import Origin, Pairs, SolverRecorder, origins_of_items
from hanoi_kit.diagnosis.hanoi.setups import Setup
from hanoi_kit.rules import Move, Walk, start_state, walk
from hanoi_kit.running import guard
from hanoi_kit.solvers import tree_moves
from recursion_tutor.values.text import call_text

Style = Literal["printed", "returned", "yielded"]  # moves made on lists count as printed
Pegs = tuple[str, str, str]  # source, spare, target

RUNAWAY = 4_000  # how many characters or items of a stopped run are read


def limits_for(n: int) -> guard.Limits:
    """Room to search all 3**n states, or to print a list in every call. Yet a runaway with
    few disks is stopped at once."""
    return guard.Limits(
        lines=30_000 + 700 * 3**n,
        output=min(50_000 + 100 * 4**n, 10**7),
        yields=2_000 + 2 * 3**n,
        memory=(40 if n < 6 else 120) * 2**20,
        seconds=0.7 if n < 6 else 1.8,
    )


@lru_cache(maxsize=64)
def solution(n: int, pegs: Pegs) -> tuple[Move, ...]:
    return tuple(tree_moves(n, *pegs))


class Attempt:
    """Runs a solver. Without `pegs`, the goal and any unknown names are read from its moves."""

    def __init__(
        self, setup: Setup, n: int, pegs: Pegs | None = None, *, record: bool = False
    ) -> None:
        self.setup, self.n = setup, n
        args, kwargs, self.board = setup.arguments(n)
        self.recorder = SolverRecorder(setup.function, self.board.moves) if record else None
        self.outcome = guard.run(
            setup.function, *args, kwargs=kwargs, limits=limits_for(n), watcher=self.recorder
        )
        # The names that were passed in, where the moves are expected to use them.
        passed = setup.peg_count and setup.own_names is None
        self.names: Names = tuple(map(name_text, setup.names)) if passed else ()
        self.known: Names = self.names or (
            pegs or () if setup.own_names is None else setup.own_names
        )
        filled = [value for value in [*args, *kwargs.values()] if type(value) is list]
        self.style, self.everything, self.strays = self._gather(filled)
        self.doubt: Found | None = None  # a line that was left out, and may be a move
        self._choose(pegs)

    def _gather(self, filled: list[Any]) -> tuple[Style, list[Found], list[Any]]:
        """Moves on the board count first, then those given back, and then printed ones."""
        style: Style = "yielded" if self.outcome.yielded else "returned"
        value, text = self.outcome.value, self.outcome.printed
        if self.outcome.stopped:
            value, text = value[:RUNAWAY] if self.outcome.yielded else None, text[:RUNAWAY]
            filled = [items[:RUNAWAY] for items in filled]
        if self.board.moves or self.setup.pegs_as != "names":
            made = enumerate(self.board.moves[: RUNAWAY if self.outcome.stopped else None])
            return "printed", [Found(Said(move, False, 0), ITEM, at) for at, move in made], []
        values = (
            in_value(each, self.known, limits_for(self.n).yields) for each in [value, *filled]
        )
        given, strays = next((pair for pair in values if pair[0]), ([], []))
        if _best_form(given) == Form.PLAIN and not strays:
            return style, given, []
        printed = in_text(text, self.known)
        # What was given back may be only a closing remark, or the towers at the end.
        if not given or _best_form(printed) >= (Form.SHAPED if strays else _best_form(given)):
            return "printed", printed, []
        return style, given, strays

    def _choose(self, pegs: Pegs | None) -> None:
        """Tell moves from debugging lines. Dropping a real move would pass a wrong solver."""
        likely = likeliest(self.everything)
        if self._read(likely, pegs) and len(likely) == len(self.everything):
            return
        for kept, others in selections(self.everything, 2**self.n - 1):
            if self._read(kept, pegs):
                moves = [lines for lines in others if lines[0].wording.form > Form.ASIDE]
                extra = [lines[0] for lines in moves if not self._announces_calls(lines)]
                if not any(line.wording.firm for line in extra):
                    worded = (each for each, *_ in moves if _is_sentence(each))
                    self.doubt = next(iter([*extra, *worded]), None)
                    return
        self._read(likely, pegs)

    def _announces_calls(self, lines: list[Found]) -> bool:
        """Whether some lines give the task of every call, or of every call above some size."""
        tasks = solution(self.n + 1, self.pegs)  # a call for k disks is like a move of disk k + 1
        said = Counter(line.said.move[1:] for line in lines)
        sizes = {0, 1, 2, self.n}
        return any(said == Counter(t[1:] for t in tasks if (t.disk or 0) > k) for k in sizes)

    def _read(self, found: list[Found], pegs: Pegs | None) -> bool:
        """Take these for the moves, and say whether they are the shortest solution."""
        self.found = found
        said = [each.said for each in found]
        if self.setup.disk_last:
            self.moves = [turned(each.move) if each.unlabelled else each.move for each in said]
        else:  # one number alone may count steps as well as disks
            self.moves = without_steps(said, enough=1 if self.n == 1 else 3)
        self.pegs = self._with_spare(pegs or self._pegs_used())
        self.wanted = solution(self.n, self.pegs)
        complete = len(self.moves) == len(self.wanted)
        self.matches = complete and all(map(_same, self.moves, self.wanted))
        return self.matches

    def _pegs_used(self) -> Pegs:
        moves = self.moves or [Move(1, "A", "C")]
        if self.names:
            source, spare, target = self.names
            swapped = not self.setup.settled and moves[-1].target == spare and self.moves
            return (source, target, spare) if swapped else (source, spare, target)
        source, target = str(moves[0].source), str(moves[-1].target)
        family = family_of(source, target)
        if self.setup.settled and family and source == family[0]:
            target = family[2]
        if target == source:
            others = [*(str(move.target) for move in moves), *family[::-1], "target"]
            target = next(name for name in others if name != source)
        spare = next(name for name in (*family, "spare", "B", "C") if name not in (source, target))
        return source, spare, target

    def _with_spare(self, pegs: Pegs) -> Pegs:
        """A solver that is not told of a spare peg names its own."""
        source, spare, target = pegs
        if self.n > 1 and not (self.setup.peg_count == 3 and self.names):
            used = [peg for move in self.moves for peg in move[1:] if peg not in (source, target)]
            if used and spare not in used:
                spare = str(used[0])
        return source, spare, target

    @property
    def right(self) -> bool:
        return self.outcome.finished and self.matches and not self.strays

    @property
    def foreign(self) -> bool:
        """Whether it names a peg that it was not given."""
        return bool(self.names and {peg for pair in self.pairs for peg in pair} - set(self.names))

    @property
    def call(self) -> str:
        return call_text(self.setup.function, *self.setup.arguments(self.n)[:2])

    @cached_property
    def pairs(self) -> Pairs:
        return [move[1:] for move in self.moves]

    @cached_property
    def wanted_pairs(self) -> Pairs:
        return [move[1:] for move in self.wanted]

    @cached_property
    def walked(self) -> Walk:
        return walk(start_state(self.n, self.pegs), self.moves)

    @cached_property
    def first_difference(self) -> int:
        """The index of the first move that is wrong, missing or extra."""
        agree = list(map(_same, self.moves, self.wanted))
        return agree.index(False) if False in agree else len(agree)

    def read(self, value: Any) -> Pairs:
        """The moves in a value that one of the calls gave back."""
        found, _ = in_value(value, self.known or self.pegs, limits_for(self.n).yields)
        return [each.said.move[1:] for each in found]

    @cached_property
    def origins(self) -> list[Origin]:
        """Where each move came from."""
        if not self.recorder or not self.recorder.calls:
            return [Origin(0, None)] * len(self.moves)
        if self.style == "printed":
            growth = self.recorder.moved if self.board.moves else self.recorder.printed
            return [growth.origin(each.at) for each in self.found]
        origins = origins_of_items(self.recorder, len(self.everything), self.read)
        by_item = dict(zip(map(id, self.everything), origins, strict=True))
        return [by_item[id(each)] for each in self.found]

    def again(self, n: int, *, record: bool = False) -> "Attempt":
        return Attempt(self.setup, n, self.pegs, record=record)

    def with_pegs_turned(self) -> "Attempt":
        """The same run, with each peg passed in the place of the one before."""
        setup = replace(self.setup, names=self.setup.names[1:] + self.setup.names[:1])
        a, b, c = self.names if self.names and setup.peg_count == 2 else self.pegs
        run = Attempt(setup, self.n, (b, c, a))
        # Where the goal is the second peg passed, the roles turn the other way.
        swapped = self.pegs != self.names if self.names else not run.right
        return Attempt(setup, self.n, (c, a, b)) if swapped and not setup.settled else run


def _is_sentence(line: Found) -> bool:
    """Whether it says a move by itself, with no sign that it is only a note."""
    return line.wording.firm or line.wording.form == Form.SHAPED


def _best_form(found: list[Found]) -> Form:
    return max((each.wording.form for each in found), default=Form.NONE)


def _same(move: Move, wanted: Move) -> bool:
    return move == wanted or (move.disk is None and move[1:] == wanted[1:])
