"""Compares each call of a recursive solver with the three steps that it needs.

The call to blame is wrong although its own calls are right.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from hanoi_course.reading.values import peg_name
from hanoi_course.solver_checks.attempts import Pair, Pegs, pairs_of, solution
from hanoi_course.solver_checks.move_origins import TracedRun, last_line
from hanoi_course.solver_checks.parameters import names_size
from hanoi_course.solver_checks.solver_output import pairs_in
from recursion_tutor.diagnosis.finding import Mark, TreeRow
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.source_lines import SourceLine


class Step(NamedTuple):
    """One thing that a call did: a smaller call, or a move of its own."""

    size: int
    pair: Pair | None  # None for a call that was given a peg twice
    line: SourceLine | None
    call: CallRecord | None = None


class Fault(NamedTuple):
    kind: str | None  # None where the step is wrong in a way that has no name of its own
    cause: str  # a key of wording.POINTERS
    call: CallRecord | None
    line: SourceLine | None
    facts: dict[str, Any]
    step: CallRecord | None = None  # the smaller call that should not have been made as it was


def recursion_in(traced: TracedRun) -> SourceLine | None:
    """The function that most often runs inside itself. Its wrapper ties, but has no parameters."""
    again = [call for call in traced.tree.calls if call.is_recursive]
    counts = Counter((call.defined, len(call.parameters.positional)) for call in again)
    return max(counts, key=lambda each: (counts[each], each[1]))[0] if counts else None


class SolverCalls:
    """The calls of the `recursion` in a recorded run, each with its size and its moves."""

    def __init__(self, traced: TracedRun, recursion: SourceLine | None) -> None:
        self.run, self.all, self.origins = traced.attempt, traced.tree.calls, traced.origins
        self.children: dict[CallRecord, list[CallRecord]] = {}
        for call in self.all:
            if call.defined == recursion:
                if owner := next(self._owners(call), None):
                    self.children[owner].append(call)
                self.children[call] = []
        self.moves: dict[CallRecord, list[int]] = defaultdict(list)  # its own, and its calls'
        for move, origin in enumerate(self.origins):
            for call in self._owners(None if origin.call is None else self.all[origin.call]):
                self.moves[call].append(move)
        self.root = next(iter(self.children), None)
        first = self.root.arguments if self.root else {}
        sizes = [name for name, value in first.items() if _size(value) == self.run.n]
        self.size_name = min(sizes, key=lambda name: not names_size(name), default=None)
        pegs = [name for name, value in first.items() if _name(value) in self.run.pegs]
        self.peg_names = [name for name in pegs if name != self.size_name]

    def _owners(self, call: CallRecord | None) -> Iterator[CallRecord]:
        """The recursion's calls that were under way, innermost first."""
        return (each for each in ([call, *call.callers()] if call else []) if each in self.children)

    def maker(self, move: int) -> tuple[CallRecord | None, SourceLine | None]:
        """The call that made a move, and the line. A helper's move belongs to its caller."""
        if move >= len(self.origins) or (index := self.origins[move].call) is None:
            return (self.all[0], last_line(self.all[0])) if self.all else (None, None)
        line = self.origins[move].line
        for call in self.all[index], *self.all[index].callers():
            if call in self.children:
                return call, line
            line = call.site
        return self.all[index], self.origins[move].line

    def size(self, call: CallRecord) -> int:
        return max(0, _size(call.arguments[self.size_name])) if self.size_name else 0

    def _has_distinct_pegs(self, call: CallRecord) -> bool:
        return len({_name(call.arguments[name]) for name in self.peg_names}) == len(self.peg_names)

    def _asked(self, call: CallRecord) -> Pair | None:
        """A call's source and target, read in the places where the outermost call had its own."""
        assert self.root
        given = {_name(self.root.arguments[n]): _name(call.arguments[n]) for n in self.peg_names}
        pair = given.get(self.run.pegs[0]), given.get(self.run.pegs[2])
        return pair if {*pair} <= {*self.run.pegs} else None

    def _pairs(self, call: CallRecord) -> list[Pair]:
        """The moves that a call gave back, or else those made while it ran."""
        given = pairs_in(call.result, self.run.pegs)
        is_own = call is not self.root and 0 < len(given) < 2 ** self.size(call)
        return given if is_own else [self.run.pairs[move] for move in self.moves[call]]

    def _is_right(self, call: CallRecord) -> bool:
        """Whether its moves take its tower where it was asked to; or anywhere, if we can't tell."""
        pairs, size = self._pairs(call), self.size(call)
        if not pairs or size > self.run.n:
            return not pairs and size == 0
        source, target = self._asked(call) or (pairs[0][0], pairs[-1][1])
        return source != target and pairs == pairs_of(solution(size, self._pegs(source, target)))

    def _pegs(self, source: str, target: str) -> Pegs:
        return source, next(peg for peg in self.run.pegs if peg not in (source, target)), target

    def fault(self) -> Fault | None:
        """None unless the recursion made all the moves, and its calls' sizes can be read."""
        if not (self.root and self.size_name) or len(self.moves[self.root]) != len(self.run.moves):
            return None
        return self._fault_in(self.root, self.run.pegs)

    def _fault_in(self, call: CallRecord, pegs: Pegs) -> Fault:
        source, spare, target = pegs
        needed: list[Pair] = [(source, spare), (source, target), (spare, target)]
        needed = needed if self.size(call) > 1 else needed[1:2]
        for k, child in enumerate(self.children[call]):
            sound = self._has_distinct_pegs(child) or not self.size(child)
            had_its_chance = self.moves[child] or self.run.outcome.finished
            if sound and had_its_chance and not self._is_right(child):
                pair = self.size(child) and self._asked(child) or needed[-1 if k else 0]
                return self._fault_in(child, self._pegs(*pair))
        return self._compare(call, list(self._steps(call)), needed)

    def _compare(self, call: CallRecord, steps: list[Step], needed: list[Pair]) -> Fault:
        size, calls = self.size(call), [step.call.text for step in steps if step.call]
        own = len(steps) - len(calls)
        facts: dict[str, Any] = {"size": size, "own": own, "first": next(iter(calls), "")}
        if len(steps) != size if size < 2 else not self.children[call]:
            cause = "too-few" if own < 2**size else "too-many" if size else "no-disk"
            line = steps[-1].line if steps else last_line(call)
            return Fault("wrong-base-case", cause, call, line, facts)
        for child in self.children[call]:
            if (asked := self.size(child)) != size - 1 and (asked != 1 or own):
                given = child.arguments[self.size_name or ""]  # which may be below 0
                facts["asked"] = given if isinstance(given, int | float) else asked
                return Fault(None, "size", call, child.site, facts, child)
        if len(steps) < len(needed) and self.run.outcome.finished:
            cause = ("no-calls", "one-call", "no-own-move")[len(calls)]
            return Fault("missing-step", cause, call, last_line(call), facts)
        sizes = [size - 1, 1, size - 1] if size > 1 else [1]
        for place, (step, pair) in enumerate(zip(steps, needed, strict=False)):
            if step.call and step.pair == pair and step.size != sizes[place] and place != 1:
                return Fault(None, "size", call, step.line, facts | {"asked": step.size}, step.call)
            if step.pair != pair or step.size != sizes[place]:
                facts["source"], facts["target"] = step.pair or ("", "")
                shuffled = Counter(each.pair for each in steps) == Counter(needed)
                kind = "wrong-order" if shuffled else "wrong-pegs"
                cause = _cause_of(step, place, pair, shuffled)
                return Fault(kind, cause, call, step.line, facts, step.call)
        return Fault(None, "extra-step", call, steps[-1].line, facts)

    def _steps(self, call: CallRecord) -> Iterator[Step]:
        starts = {self.moves[each][0]: each for each in self.children[call] if self.moves[each]}
        for move in self.moves[call]:
            if child := starts.get(move):
                ends = self.run.pairs[move][0], self.run.pairs[self.moves[child][-1]][1]
                pair = ends if self._has_distinct_pegs(child) else None
                yield Step(self.size(child), pair, child.site, child)
            elif (made := self.maker(move))[0] is call:
                yield Step(1, self.run.pairs[move], made[1])
        for child in self.children[call][-1:] if not self.run.outcome.finished else ():
            if self.size(child) and not self.moves[child]:  # it crashed, so go by its arguments
                yield Step(self.size(child), self._asked(child), child.site, child)

    def rows(self, fault: Fault) -> tuple[TreeRow, ...]:
        """The way down to the blamed call, and the calls on either side of it."""
        path = list(self._owners(fault.call))

        def below(call: CallRecord, depth: int) -> Iterator[TreeRow]:
            # A call that does as it is told gets no tick if it was told the wrong thing.
            is_named = fault.step and call.text == fault.step.text
            judged = self.size_name and not is_named and fault.kind != "wrong-disk"
            mark: Mark = "right" if judged and call.ended and self._is_right(call) else "unjudged"
            if call in path:
                mark = "blamed" if call is path[0] else "spoiled"
            pairs = self._pairs(call)
            moves = ", ".join(f"{a}→{b}" for a, b in pairs[:7]) + ", …" * (len(pairs) > 7)
            yield TreeRow(depth, call.text, moves, mark)
            for child in self.children[call][:4] if call in path else ():
                yield from below(child, depth + 1)

        return tuple(below(path[-1], 0)) if path else ()

    def fixed_peg(self) -> tuple[str, SourceLine] | None:
        """A peg that one line passes or moves every time, whatever its own call was given."""
        uses: dict[tuple[Any, ...], list[tuple[str, CallRecord]]] = defaultdict(list)
        for parent, children in self.children.items():
            for k, child in enumerate(children):
                for name in child.arguments.keys() - {self.size_name}:
                    uses[child.site, k, name].append((_name(child.arguments[name]), parent))
        for move, pair in enumerate(self.run.pairs if self.peg_names else ()):
            maker, line = self.maker(move)
            for end, peg in enumerate(pair):
                uses[line, end] += [(peg, maker)] if maker else []
        for (line, *_), seen in sorted(uses.items(), key=lambda each: str(each[0][2:])):
            pegs = {peg for peg, _ in seen}
            if line and len(seen) > 2 and len(pegs) == 1 and pegs <= {*self.run.pegs}:
                columns = zip(*(caller.arguments.values() for _, caller in seen), strict=False)
                if not any({*map(_name, column)} == pegs for column in columns):
                    return seen[0][0], line
        return None


def _cause_of(step: Step, place: int, needed: Pair, shuffled: bool) -> str:
    if shuffled:
        return "call-too-soon" if step.call else "move-too-soon"
    if not step.call:
        return "own-move"
    if step.pair is None:
        return "same-peg-twice"
    if place == 1:
        return "middle-call"
    return f"{'second' if place else 'first'}-{'target' if step.pair[0] == needed[0] else 'source'}"


def _size(value: Any) -> int:
    """The number of disks that an argument stands for."""
    return value if type(value) is int else len(value) if type(value) is list else -1


def _name(value: Any) -> str:
    """The peg that an argument stands for. It may be a list of disks, paired with its name."""
    return peg_name(value[0] if type(value) is tuple and len(value) == 2 else value)
