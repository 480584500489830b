"""The shape of a recorded run: which calls are the recursion, and what each was asked to do."""

import dis
import inspect
from collections import Counter, defaultdict
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from hanoi_kit.diagnosis.hanoi.attempts import Attempt
from hanoi_kit.diagnosis.hanoi.origins import SolverRecorder
from hanoi_kit.reading.items import name_text
from hanoi_kit.reading.roles import names_size
from hanoi_kit.running.places import Place
from hanoi_kit.timeline import lineage


class Task(NamedTuple):
    """Take n disks from source to target."""

    n: int
    source: str
    target: str


class Misdirected(NamedTuple):
    call: int
    first: bool  # whether it is the call that should clear the way
    asked: Task
    needed: Task


def _recursion_in(run: Attempt) -> CodeType | None:
    """The function that calls itself most. Wrappers and helpers don't."""
    if not run.recorder:
        return None
    codes = run.recorder.codes
    repeats = Counter(
        code
        for code, call in zip(codes, run.recorder.calls, strict=True)
        if call.parent is not None and codes[call.parent] is code
    )
    return max(repeats, key=repeats.__getitem__, default=None)


class Anatomy:
    """`larger` is a run with more disks, which shows the recursion where this one is too small."""

    def __init__(self, run: Attempt, larger: Attempt | None = None) -> None:
        self.run = run
        self.record = run.recorder or SolverRecorder(run.setup.function)
        codes = self.record.codes
        recursion = _recursion_in(run) or (_recursion_in(larger) if larger else None)
        self.recursive = recursion in codes
        core = recursion if self.recursive else next(iter(codes), None)
        self.core = [call for call, code in enumerate(codes) if code is core]
        self._in_core = set(self.core)

    def text(self, call: int) -> str:
        name, arguments, *_ = self.record.calls[call]
        return f"{name}({', '.join(value for _, value in arguments)})"

    def site(self, call: int) -> Place | None:
        site = self.record.sites[call]
        return site[0] if site else None

    def lineage(self, call: int | None) -> Iterator[int]:
        return lineage(self.record.calls, call)

    def children(self, call: int) -> list[int]:
        return [child for child in self.record.children.get(call, ()) if child in self._in_core]

    def maker(self, move: int) -> tuple[int | None, Place | None]:
        """The call that made a move, and the line. A helper's move belongs to its caller."""
        if not 0 <= move < len(self.run.origins):
            return None, None
        _, made_by, place = self.run.origins[move]
        if made_by is not None:
            place = place or self.record.line_that_moves(made_by)
        for call in self.lineage(made_by):
            if call in self._in_core:
                return call, place
            place = self.site(call) if self.recursive else place
        return made_by, place

    def task(self, call: int) -> Task | None:
        """A call's arguments, read in the places where the outermost call had n and its pegs."""
        first, mine = self.record.values[self.core[0]], self.record.values[call]
        names = [name for name, _ in self.record.calls[call].arguments]
        sizes = [i for i, value in enumerate(first) if type(value) is int and value == self.run.n]
        if not sizes:
            return None
        size = min(sizes, key=lambda i: not names_size(names[i]))
        texts = ["" if i == size else name_text(value) for i, value in enumerate(first)]
        source, _, target = self.run.pegs
        if source not in texts or target not in texts or type(mine[size]) is not int:
            return None
        return Task(mine[size], *(name_text(mine[texts.index(peg)]) for peg in (source, target)))

    def misdirected(self) -> Misdirected | None:
        """On the way down to the first wrong move, the first call that was given a wrong task."""
        maker, _ = self.maker(min(self.run.first_difference, len(self.run.moves) - 1))
        path = [call for call in self.lineage(maker) if call in self._in_core][::-1]
        for parent, call in zip(path, path[1:], strict=False):
            job, asked, siblings = self.task(parent), self.task(call), self.children(parent)
            if not job or not asked or len(siblings) != 2 or call not in siblings:
                return None
            (spare,) = set(self.run.pegs) - {job.source, job.target}
            first = call == siblings[0]
            needed = Task(job.n - 1, *((job.source, spare) if first else (spare, job.target)))
            if asked != needed:
                return Misdirected(call, first, asked, needed)
        return None

    def constant_peg(self) -> tuple[str, Place] | None:
        """A peg that one line passes or moves every time, whatever its own call was given."""
        uses: dict[tuple[Place, int, int], list[tuple[str, int]]] = defaultdict(list)
        for call in self.core:
            parent, site = self.record.calls[call].parent, self.record.sites[call]
            if parent is not None and parent in self._in_core and site:
                for slot, value in enumerate(self.record.values[call]):
                    uses[*site, slot].append((name_text(value), parent))
        for i, pair in enumerate(self.run.pairs):
            maker, place = self.maker(i)
            if maker is not None and place and maker in self._in_core and self.task(maker):
                for slot, peg in enumerate(pair):
                    uses[place, -1, slot].append((peg, maker))
        for (place, *_), seen in uses.items():
            peg = seen[0][0]
            if len(seen) > 2 and peg in self.run.pegs and all(name == peg for name, _ in seen):
                columns = zip(*(self.record.values[caller] for _, caller in seen), strict=True)
                if not any(set(map(name_text, column)) == {peg} for column in columns):
                    return peg, place
        return None

    def dropped_result(self) -> int | None:
        """A call that gave back moves which its caller did not pass on."""
        moves = {call: self.run.read(self.record.result(call)) for call in self.record.results}
        for parent, kept in moves.items():
            parts = {call: moves.get(call, []) for call in self.record.children.get(parent, ())}
            if len(kept) <= sum(map(len, parts.values())):  # or else it may have renamed them
                for call, part in parts.items():
                    held = any(kept[i : i + len(part)] == part for i in range(len(kept)))
                    shortened = kept and part[: len(kept)] == kept
                    if part and not held and not shortened:
                        return call
        if self.run.style == "yielded" and len(self.record.yields) > len(self.run.outcome.value):
            return next((origin.call for _, origin in self.record.yields if origin.call), None)
        return None

    def unstarted_generator(self) -> Place | None:
        """A line that ran and names a generator function, though no call ever began from it."""
        generators = {
            code.co_name for code in self.record.codes if code.co_flags & inspect.CO_GENERATOR
        }
        calling = {site[0] for site in self.record.sites if site}
        for call, places in self.record.lines.items():
            naming = {
                instruction.positions.lineno
                for instruction in dis.get_instructions(self.record.codes[call])
                if instruction.opname.startswith("LOAD")
                and instruction.opname != "LOAD_CONST"
                and instruction.positions
                and instruction.argval in generators
            }
            for place in places:
                if place.line in naming and place not in calling:
                    return place
        return None

    def shared_list(self) -> str | None:
        """The name of a list that held moves before the run began."""
        for name, items, growth in self.record.lists.values():
            if growth.lengths[0] and self.run.read(items):
                return name
        return None

    def unreturned_list(self) -> str | None:
        """The name of a list that the run filled with moves."""
        for name, items, growth in self.record.lists.values():
            if len(growth.lengths) > 1 and self.run.read(items):
                return name
        return None
