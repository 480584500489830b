"""The ways to call a solver: where n goes, where the pegs go, and what form each one takes."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from enum import Enum
from inspect import Parameter
from itertools import permutations, product
from typing import Any, Literal

from hanoi_course.reading.peg_names import SOURCE, SPARE, TARGET
from hanoi_course.reading.values import peg_name
from hanoi_course.solver_checks.disk_lists import Board
from hanoi_course.solver_checks.parameters import (
    extra_value,
    is_all_pegs,
    is_peg,
    named_roles,
    sizes_among,
)
from recursion_tutor.running.source_trees import signature_of

NAMINGS: list[tuple[Any, ...]] = [("A", "B", "C"), (1, 2, 3), (0, 1, 2)]


@dataclass(frozen=True)
class Calling:
    """One way to call a solver."""

    function: Callable[..., Any]
    parameters: list[Parameter]
    size: str | None  # the parameter that takes n
    roles: dict[str, int | slice]  # the parameters that take pegs, and which of `names`
    names: tuple[Any, ...]  # source, spare, target
    board: str | None = None  # the parameter that takes each name's list of disks
    pegs_as: Literal["names", "lists", "lists with names"] = "names"
    size_as: Literal["number", "list"] = "number"
    top_first: bool = False  # whether a list of disks starts with the smallest
    usual_order: bool = True  # False if pegs whose names say nothing don't start with the source
    own_names: tuple[str, ...] = ()  # what its moves call the pegs, if not by `names`
    given: frozenset[str] = frozenset()  # the helpers that its exercise supplies: never to blame

    @property
    def peg_count(self) -> int:
        return sum(3 if isinstance(role, slice) else 1 for role in self.roles.values())

    @property
    def pegs(self) -> tuple[str, str, str]:
        """Source, spare and target, as the moves should name them."""
        source, spare, target = self.own_names or map(peg_name, self.names)
        return source, spare, target

    def turned(self) -> "Calling":
        """The same call, with each peg in the role of the one before."""
        names, own = self.names, self.own_names
        return replace(self, names=names[1:] + names[:1], own_names=own[1:] + own[:1])

    def arguments(self, n: int) -> tuple[list[Any], dict[str, Any], Board]:
        disks = list(range(1, n + 1) if self.top_first else range(n, 0, -1))
        board = Board(disks, self.pegs)
        named = list(zip(board.lists, self.names, strict=True))
        pegs: Any = {"names": list(self.names), "lists": board.lists}.get(self.pegs_as, named)
        given = {name: pegs[role] for name, role in self.roles.items()} | {
            self.size: n if self.size_as == "number" else disks,
            self.board: {name: disks for disks, name in named},
        }
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        for place, p in enumerate(self.parameters):
            if p.name in given or p.default is p.empty:
                value = given[p.name] if p.name in given else copy(extra_value(p))
                if p.kind == p.KEYWORD_ONLY or place > len(args):
                    kwargs[p.name] = value
                else:
                    args.append(value)
        return args, kwargs, board


def callings(function: Callable[..., Any]) -> Iterator[Calling]:
    """Every documented way to call it, likeliest first."""
    layouts = [each for some in _parameter_lists(function) for each in _layouts(function, some)]
    layouts.sort(key=lambda each: not each.usual_order)
    for layout in layouts:
        if layout.size:
            yield from renamings(layout)
        if layout.peg_count == 3 and not layout.board:
            yield from (replace(layout, pegs_as="lists", top_first=way) for way in (False, True))
            yield replace(layout, pegs_as="lists with names")
    for layout, way in product(layouts, (False, True)):
        if layout.size:
            yield replace(layout, size_as="list", top_first=way)


def renamings(calling: Calling) -> list[Calling]:
    """The call as it is, and with numbers for pegs, which a solver may do sums with."""
    others = [names for names in NAMINGS if calling.roles and {*names} != {*calling.names}]
    return [calling, *(replace(calling, names=names, own_names=()) for names in others)]


def _parameter_lists(function: Callable[..., Any]) -> list[list[Parameter]]:
    """The function's parameters. `*args` may stand for n alone, or with two or three pegs."""
    try:
        given = list(signature_of(function).parameters.values())
    except ValueError:  # some of Python's own functions have no signature
        return []
    named = [p for p in given if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if not any(p.kind == p.VAR_POSITIONAL for p in given):
        return [named] if named and named[0].name != "self" else []
    usual = [Parameter(name, Parameter.POSITIONAL_ONLY) for name in ("n", "p1", "p2", "p3")]
    first = [p for p in named if p.kind != p.KEYWORD_ONLY]
    return [first + usual[len(first) : size] + named[len(first) :] for size in (4, 3, 1)]


def _layouts(function: Callable[..., Any], parameters: list[Parameter]) -> Iterator[Calling]:
    """Each way to share out the parameters that leaves none without a value."""
    for size in sizes_among(parameters):
        others = [p for p in parameters if p is not size]
        choices = [[p for p in others if is_peg(p)][:3]]
        if len(others) >= 3 > len(choices[0]):  # a peg's name may mislead, or mean nothing to us
            choices.append(others[:3])
        for pegs in (choice if len(choice) > 1 else [] for choice in choices):
            needed = [p for p in others if p.default is p.empty and p not in pegs]
            board = next((p.name for p in needed if is_all_pegs(p)), None)
            if any(extra_value(p) is None and p.name != board for p in needed):
                continue
            calling = Calling(function, parameters, size.name if size else None, {}, NAMINGS[0])
            if pegs:
                yield from _arrangements(replace(calling, board=board), pegs)
            elif size:
                yield replace(calling, roles={board: slice(3)} if board else {})


def _arrangements(calling: Calling, pegs: list[Parameter]) -> Iterator[Calling]:
    """Each way to give roles to the pegs that agrees with their names."""
    said = named_roles(pegs)
    for roles in permutations((SOURCE, SPARE, TARGET) if len(pegs) == 3 else (SOURCE, TARGET)):
        if all(named in (None, role) for named, role in zip(said, roles, strict=True)):
            unnamed = [role for named, role in zip(said, roles, strict=True) if named is None]
            names = _default_names(pegs, roles)
            if names == NAMINGS[0] and len(unnamed) == 3:  # pass A, B and C in that order
                names = tuple(names[roles.index(role)] for role in range(3))
            yield replace(
                calling,
                roles={p.name: role for p, role in zip(pegs, roles, strict=True)},
                names=names,
                usual_order=SOURCE not in unnamed[1:],
            )


def _default_names(pegs: list[Parameter], roles: tuple[int, ...]) -> tuple[Any, ...]:
    """The learner's own names, where the parameters have defaults."""
    given = {
        role: p.default
        for p, role in zip(pegs, roles, strict=True)
        if isinstance(p.default, str | int | Enum)
    }
    if len(set(map(str, given.values()))) < len(given):
        return NAMINGS[0]
    fitting = (names for names in NAMINGS if all(peg in names for peg in given.values()))
    unused = [peg for peg in next(fitting, NAMINGS[0]) if peg not in given.values()]
    return tuple(given[role] if role in given else unused.pop(0) for role in range(3))
