"""Names the mistake in a solver's moves, from the smallest run that fails."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from inspect import ismodule
from typing import Any

from hanoi_course.reading.line import Form
from hanoi_kit.diagnosis.finding import Finding
from hanoi_kit.diagnosis.hanoi.attempts import Attempt
from hanoi_kit.diagnosis.hanoi.origins import Pairs
from hanoi_kit.diagnosis.hanoi.steps import Calls, recursion_in
from hanoi_kit.rules import start_state, walk
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import SourceLine, code_of


class Inquiry:
    """A failing run that finished. One small run fits many mistakes, so others are made too."""

    def __init__(self, run: Attempt, state: State) -> None:
        def afresh(n: int) -> Attempt:
            state.restore()
            return run.again(n, record=n <= max(run.n, 4))

        self.state = state
        self.at: Callable[[int], Attempt] = cache(afresh)
        self.run, self.larger = self.at(run.n), self.at(max(run.n, 3))
        self.recursion = recursion_in(self.larger) or recursion_in(self.run)
        self.calls = Calls(self.run, self.recursion)

    def finding(self) -> Finding:
        """The more particular kinds come first."""
        found = self.lost_result() or self.no_moves() or self.misread() or self.wrong_disk()
        found = found or self.parity() or self.fixed_peg() or self.not_shortest()
        return found or self.wrong_step() or self.wrong_moves()

    def blame(self, kind: str, call: int, line: SourceLine | None, **facts: Any) -> Finding:
        record, setup = self.calls.record, self.run.setup
        arguments = setup.arguments(self.run.n)[0]
        facts |= {"run": self.run, "blamed": self.run.call}
        if not record.calls:
            return Finding(kind, None, line, facts, tuple(arguments))
        values = record.values[call]
        # A helper is judged by the outer call, and a list has changed since the call began.
        own = call and record.codes[call] is code_of(setup.function)
        if own and not any(isinstance(value, list) for value in values):
            arguments = values
        facts["blamed"] = self.calls.text(call)
        return Finding(
            kind, record.calls[call], line, facts, tuple(arguments), self.calls.tree(call)
        )

    def blame_move(self, kind: str, move: int | None = None) -> Finding:
        move = self.run.first_difference if move is None else move
        return self.blame(kind, *self.calls.maker(move), move=move)

    def lost_result(self) -> Finding | None:
        run, calls = self.run, self.calls
        short = len(run.moves) < len(run.wanted) and (self.at(1).moves or self.larger.moves)
        if (short or run.strays) and (unstarted := calls.unstarted_generator()):
            return self.blame("lost-result", *unstarted, cause="unstarted")
        for stray in run.strays[:1]:
            if not (stray is None or stray == [] or isinstance(stray, Iterator) or run.read(stray)):
                return self.blame("unreadable", 0, None)
            first = next(iter(calls.children.get(calls.root, ())), calls.root)
            return self.blame("lost-result", calls.root, calls.site(first), cause="nested")
        if short and (dropped := calls.dropped_result()) is not None:
            caller, step = calls.record.calls[dropped].parent or 0, calls.text(dropped)
            return self.blame(
                "lost-result", caller, calls.site(dropped), cause="dropped", step=step
            )
        return None

    def no_moves(self) -> Finding | None:
        """It is sure to be wrong only where it gives nothing that could be moves in disguise."""
        if any(self.at(n).moves and not self.at(n).strays for n in (1, 2, 3, 4)):
            return None
        self.state.restore()
        run = self.run.again(3, record=True)
        assert run.recorder
        changed = (v.name for v in self.state.changed() if not isinstance(v.get(), int))
        kept = run.recorder.lists.values()
        lists = (name for name, items, _ in kept if 0 < len(items) <= len(run.read(items)))
        facts = {"outside": next(changed, None), "inside": next(lists, None), "larger": run}
        given = run.outcome.printed, run.outcome.value
        if run.names and isinstance(given[1], int | str | list | None):
            other = run.with_pegs_turned().outcome
            sure = given == (other.printed, other.value)
        else:
            sure = not given[0] and repr(given[1]) in ("None", "[]", "7")
        elsewhere = bool(facts["outside"]) or any(map(_uses_a_module, self.state.functions))
        unclear = elsewhere or not (sure or facts["inside"])
        return self.blame("no-moves", 0, None, unclear=unclear, **facts)

    def misread(self) -> Finding | None:
        """Whether what we took for its moves may well mean something else."""
        larger, found = self.larger, self.run.found or self.at(1).found
        form = max((each.wording.form for each in found), default=Form.PLAIN)
        pegs, lines = {peg for pair in larger.pairs for peg in pair}, _lines(larger)
        lettered = len({move.disk for move in larger.moves if isinstance(move.disk, str)}) > 1
        # Unknown words may name the target first, and their number need not be the disk.
        either_way = larger.wanted_pairs in (larger.pairs, [pair[::-1] for pair in larger.pairs])
        guessed = form <= Form.SHAPED and (either_way or len(larger.moves) <= 1)
        # Rows of bare numbers may be a picture of the pegs.
        numbers = form == Form.BARE and all(map(str.isdecimal, pegs)) and not larger.names
        picture = numbers and (len(pegs) > 3 or lines > len(larger.moves) + 2)
        # It prints a line for every move, and we could read only some of them.
        unread = all(len(self.at(n).moves) < _lines(self.at(n)) == 2**n - 1 for n in (3, 4))
        # It cuts up the names that it was given, so it takes each peg for a pile of disks.
        piles = self.calls.was_given_an_empty_peg()
        unclear = lettered or guessed or picture or piles or (unread and larger.style == "printed")
        return self.blame("unreadable", 0, None) if unclear else None

    def wrong_disk(self) -> Finding | None:
        if self.run.pairs != self.run.wanted_pairs:
            return None
        # With one disk, a bare number was taken for a step's. Now we know that it is the disk's.
        if (one := self.at(1)).found and one.found[0].said.move.disk not in (1, None):
            one.moves, one.matches = [one.found[0].said.move], False
            self.run, self.calls = one, Calls(one, self.recursion)
        return self.blame_move("wrong-disk")

    def parity(self) -> Finding | None:
        ends = [_tower(self.at(n)) for n in (1, 2, 3, 4)]
        alternates = None not in ends and ends[0] == ends[2] != ends[1] == ends[3]
        return self.blame_move("parity", 0) if alternates else None

    def fixed_peg(self) -> Finding | None:
        found = Calls(self.at(4), self.recursion).constant_peg()
        if not found:
            return None
        fault = self.calls.fault()
        call = fault.call if fault and fault.line == found[1] else self.calls.root
        return self.blame("fixed-peg", call, found[1], peg=found[0])

    def not_shortest(self) -> Finding | None:
        solved = _tower(self.run) == self.run.pegs[2]
        fault = self.calls.fault()
        slip = fault and fault.kind == "wrong-base-case" and fault.facts["size"] == 0
        return self.blame_move("not-shortest") if solved and not slip else None

    def wrong_step(self) -> Finding | None:
        if not (fault := self.calls.fault()):
            return None
        kind = fault.kind or self._general_kind()
        return self.blame(kind, fault.call, fault.line, **fault.facts)

    def wrong_moves(self) -> Finding:
        """With no calls to judge, as in a loop, only the moves themselves can tell."""
        runs = [self.run, self.larger, self.at(self.larger.n + 1)]
        if all(Counter(run.pairs) == Counter(run.wanted_pairs) for run in runs):
            return self.blame_move("wrong-order")
        if all(len(run.moves) == len(run.wanted) for run in runs):
            smaller, larger = runs[1].pairs, runs[2].pairs
            halves = larger[: len(smaller)], larger[len(smaller) + 1 :]
            if all(_is_renaming(smaller, half) for half in halves):  # it has the right structure
                return self.blame_move("wrong-pegs")
        illegal = len(self.run.walked.states) - 1 if self.run.walked.rule else None
        return self.blame_move(self._general_kind(), illegal)

    def _general_kind(self) -> str:
        return "illegal-move" if self.run.walked.rule else "unfinished"


def _lines(run: Attempt) -> int:
    return sum(1 for line in run.outcome.printed.splitlines() if line.strip())


def _uses_a_module(function: Any) -> bool:
    """If so, its moves may go where we don't look: to a log, or a turtle."""
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    return any(ismodule(function.__globals__.get(name)) for name in names)


def _tower(run: Attempt) -> Any:
    """Where the moves leave the tower, with no heed to the disks' numbers."""
    return walk(start_state(run.n, run.pegs), run.pairs).tower


def _is_renaming(old: Pairs, new: Pairs) -> bool:
    names = {both for a, b in zip(old, new, strict=False) for both in zip(a, b, strict=True)}
    return len(old) == len(new) and len(names) == len(dict(names))
