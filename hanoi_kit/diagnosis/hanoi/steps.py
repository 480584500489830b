"""A recursive solver's calls. The one to blame is wrong although its own calls are right."""

import dis
import inspect
from collections import Counter, defaultdict
from collections.abc import Iterator
from types import CodeType
from typing import Any, NamedTuple

from hanoi_course.reading.items import name_text
from hanoi_course.reading.roles import names_size
from hanoi_kit.diagnosis.finding import Mark, Node
from hanoi_kit.diagnosis.hanoi.attempts import Attempt, Pegs, solution
from hanoi_kit.timeline import lineage
from recursion_tutor.running.source_lines import SourceLine


class Step(NamedTuple):
    """One thing that a call did: a smaller call, or a move of its own."""

    size: int
    pair: tuple[Any, ...] | None  # source and target; None for a call that was given a peg twice
    line: SourceLine | None
    call: int | None = None


class Fault(NamedTuple):
    kind: str | None  # None where the step is wrong in a way that has no name of its own
    call: int
    line: SourceLine | None
    facts: dict[str, Any]


def recursion_in(run: Attempt) -> CodeType | None:
    """The function that most often runs inside itself. Its wrapper ties, and has no parameters."""
    assert run.recorder
    codes, calls = run.recorder.codes[:500], run.recorder.calls
    repeats = Counter(
        code
        for code, call in zip(codes, calls, strict=False)
        if any(codes[caller] is code for caller in lineage(calls, call.parent))
    )
    return max(repeats, key=lambda code: (repeats[code], code.co_argcount), default=None)


class Calls:
    """The calls of the `recursion` in a recorded run, each with its size and its moves."""

    def __init__(self, run: Attempt, recursion: CodeType | None) -> None:
        assert run.recorder
        self.run, self.record = run, run.recorder
        self.children: dict[int, list[int]] = {}
        for call, code in enumerate(self.record.codes):
            if code is recursion:
                for parent in self.owners(call)[:1]:
                    self.children[parent].append(call)
                self.children[call] = []
        self.moves: dict[int, list[int]] = defaultdict(list)  # its own, and its calls'
        for move, origin in enumerate(run.origins):
            for call in self.owners(origin.call):
                self.moves[call].append(move)
        self.root = next(iter(self.children), 0)
        first = self.record.values[self.root] if self.children else []
        names = [name for name, _ in self.record.calls[self.root].arguments] if first else []
        sizes = [i for i, value in enumerate(first) if _size(value) == run.n]
        self._size_at = min(sizes, key=lambda i: not names_size(names[i]), default=None)
        pegs = [i for i, value in enumerate(first) if name_text(value) in run.pegs]
        self._pegs_at = [i for i in pegs if i != self._size_at]

    def owners(self, call: int | None) -> list[int]:
        """The recursion's calls that were under way, innermost first."""
        return [each for each in lineage(self.record.calls, call) if each in self.children]

    def text(self, call: int) -> str:
        name, arguments, *_ = self.record.calls[call]
        return f"{name}({', '.join(value for _, value in arguments)})"

    def site(self, call: int) -> SourceLine | None:
        site = self.record.sites[call]
        return site[0] if site else None

    def last_line(self, call: int) -> SourceLine | None:
        return next(reversed(self.record.lines.get(call, ())), None)

    def maker(self, move: int) -> tuple[int, SourceLine | None]:
        """The call that made a move, and the line. A helper's move belongs to its caller."""
        if move >= len(self.run.origins) or (made_by := self.run.origins[move].call) is None:
            return 0, self.last_line(0)
        place = self.run.origins[move].place or self.record.line_that_moves(made_by)
        outer = place
        for call in lineage(self.record.calls, made_by):
            if call in self.children:
                return call, outer
            outer = self.site(call)
        return made_by, place

    def size(self, call: int) -> int:
        return (
            0 if self._size_at is None else max(0, _size(self.record.values[call][self._size_at]))
        )

    def makes_sense(self, call: int) -> bool:
        """Whether a call was given different pegs. If not, its caller is at fault."""
        pegs = [name_text(self.record.values[call][i]) for i in self._pegs_at]
        return len(set(pegs)) == len(pegs)

    def was_given_an_empty_peg(self) -> bool:
        return any(self.record.values[c][i] == "" for c in self.children for i in self._pegs_at)

    def asked(self, call: int) -> tuple[Any, ...] | None:
        """A call's source and target, read in the places where the outermost call had its own."""
        first, mine = self.record.values[self.root], self.record.values[call]
        given = {name_text(first[i]): name_text(mine[i]) for i in self._pegs_at}
        pair = given.get(self.run.pegs[0]), given.get(self.run.pegs[2])
        return pair if set(pair) <= set(self.run.pegs) else None

    def pairs(self, call: int) -> list[tuple[Any, ...]]:
        """The moves that a call gave back, or else those made while it ran."""
        given = self.given_back(call)
        is_own = call != self.root and 0 < len(given) < 2 ** self.size(call)
        return given if is_own else [self.run.pairs[move] for move in self.moves[call]]

    def is_right(self, call: int) -> bool:
        """Whether its moves take its tower where it was asked to; or anywhere, if we can't tell."""
        pairs, size = self.pairs(call), self.size(call)
        if not pairs or size > self.run.n:
            return not pairs and size == 0
        source, target = self.asked(call) or (pairs[0][0], pairs[-1][1])
        wanted = solution(size, self._pegs(source, target)) if source != target else ()
        return pairs == [move[1:] for move in wanted]

    def _pegs(self, source: str, target: str) -> Pegs:
        return source, next(peg for peg in self.run.pegs if peg not in (source, target)), target

    def fault(self) -> Fault | None:
        """None unless the recursion made all the moves, and its calls' sizes can be read."""
        if self._size_at is None or len(self.moves[self.root]) != len(self.run.moves):
            return None
        return self._fault_in(self.root, self.run.pegs)

    def _fault_in(self, call: int, pegs: Pegs) -> Fault:
        (source, spare, target), size = pegs, self.size(call)
        ended = self.run.outcome.finished  # if not, the last calls never had their chance
        needed = [(source, spare), (source, target), (spare, target)] if size > 1 else [pegs[::2]]
        for k, child in enumerate(self.children[call]):
            fair = (self.makes_sense(child) or not self.size(child)) and (
                self.moves[child] or ended
            )
            if fair and not self.is_right(child):
                pair = self.size(child) and self.asked(child) or needed[-1 if k else 0]
                return self._fault_in(child, self._pegs(*pair))
        steps = list(self._steps(call))
        calls = [step for step in steps if step.call is not None]
        facts: dict[str, Any] = {"size": size, "calls": [self.text(s.call or 0) for s in calls]}
        facts["own"] = own = len(steps) - len(calls)
        if len(steps) != size if size < 2 else not self.children[call]:
            line = steps[-1].line if steps else self.last_line(call)
            return Fault("wrong-base-case", call, line, facts)
        sizes = [size - 1, 1, size - 1] if size > 1 else [1]
        for child in self.children[call]:
            if (asked := self.size(child)) != size - 1 and (asked != 1 or own):
                facts |= {"step": self.text(child), "asked": asked}
                return Fault(None, call, self.site(child), facts)
        if len(steps) < len(needed) and ended:
            return Fault("missing-step", call, self.last_line(call), facts)
        for k, (step, pair) in enumerate(zip(steps, needed, strict=False)):
            if step.pair != pair or step.size != sizes[k]:
                facts |= {"place": k, "got": step.pair, "needed": pair}
                facts["step"] = None if step.call is None else self.text(step.call)
                shuffled = Counter(step.pair for step in steps) == Counter(needed)
                return Fault("wrong-order" if shuffled else "wrong-pegs", call, step.line, facts)
        return Fault(None, call, steps[-1].line, facts)

    def _steps(self, call: int) -> Iterator[Step]:
        starts = {self.moves[c][0]: c for c in self.children[call] if self.moves[c]}
        for move in self.moves[call]:
            if (child := starts.get(move)) is not None:
                ends = self.run.pairs[move][0], self.run.pairs[self.moves[child][-1]][1]
                pair = ends if self.makes_sense(child) else None
                yield Step(self.size(child), pair, self.site(child), child)
            elif (made := self.maker(move))[0] == call:
                yield Step(1, self.run.pairs[move], made[1])
        for child in self.children[call][-1:] if not self.run.outcome.finished else ():
            if self.size(child) and not self.moves[child]:  # it crashed, so go by its arguments
                yield Step(self.size(child), self.asked(child), self.site(child), child)

    def tree(self, blamed: int) -> tuple[Node, ...]:
        """The way down to the blamed call, and the calls on either side of it."""
        path = self.owners(blamed)

        def rows(call: int, depth: int) -> Iterator[Node]:
            mark: Mark = (
                "right" if self.is_right(call) and self._size_at is not None else "unjudged"
            )
            if call in path:
                mark = "blamed" if call == blamed else "spoiled"
            pairs = self.pairs(call)
            moves = ", ".join(f"{a}→{b}" for a, b in pairs[:7]) + ", …" * (len(pairs) > 7)
            yield Node(depth, self.text(call), moves, mark)
            for child in self.children[call][:4] if call in path else ():
                yield from rows(child, depth + 1)

        return tuple(rows(path[-1], 0)) if path else ()

    def given_back(self, call: int) -> list[tuple[Any, ...]]:
        return self.run.read(self.record.result(call))

    def constant_peg(self) -> tuple[str, SourceLine] | None:
        """A peg that one line passes or moves every time, whatever its own call was given."""
        uses: dict[tuple[SourceLine, int, int], list[tuple[str, int]]] = defaultdict(list)
        for parent, children in self.children.items():
            for call in children:
                for slot, value in enumerate(self.record.values[call]):
                    if (site := self.record.sites[call]) and slot != self._size_at:
                        uses[*site, slot].append((name_text(value), parent))
        for i, pair in enumerate(self.run.pairs):
            maker, place = self.maker(i)
            for slot, peg in enumerate(pair) if place and self._pegs_at else ():
                uses[place or SourceLine("", 0, ""), -1, slot].append((peg, maker))
        for (place, *_), seen in uses.items():
            peg = seen[0][0]
            if len(seen) > 2 and peg in self.run.pegs and all(name == peg for name, _ in seen):
                columns = zip(*(self.record.values[caller] for _, caller in seen), strict=False)
                if not any(set(map(name_text, column)) == {peg} for column in columns):
                    return peg, place
        return None

    def dropped_result(self) -> int | None:
        """A call that gave back moves which its caller did not pass on."""
        moves = {call: self.given_back(call) for call in self.record.results}
        for parent, kept in moves.items():
            parts = {call: moves.get(call, []) for call in self.record.children.get(parent, ())}
            if len(kept) <= sum(map(len, parts.values())):  # or else it may have renamed them
                for call, part in parts.items():
                    held = any(kept[i : i + len(part)] == part for i in range(len(kept)))
                    if part and not held and not (kept and part[: len(kept)] == kept):
                        return call
        if self.run.style == "yielded" and len(self.record.yields) > len(self.run.outcome.value):
            return next((origin.call for _, origin in self.record.yields if origin.call), None)
        return None

    def unstarted_generator(self) -> tuple[int, SourceLine] | None:
        """A call, and its line that names a generator function although no call began there."""
        codes = self.record.codes
        generators = {code.co_name for code in codes if code.co_flags & inspect.CO_GENERATOR}
        calling = {site[0] for site in self.record.sites if site}
        for call, places in self.record.lines.items() if generators else ():
            naming = {
                step.positions.lineno
                for step in dis.get_instructions(codes[call])
                if step.positions and "CONST" not in step.opname and step.argval in [*generators]
            }
            for place in places:
                if place.line in naming and place not in calling and place.code[:4] != "def ":
                    return call, place
        return None


def _size(value: Any) -> int:
    """The number of disks that an argument stands for."""
    return value if type(value) is int else len(value) if type(value) is list else -1
