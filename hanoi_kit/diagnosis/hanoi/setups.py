"""The ways to call a solver: where n goes, where the pegs go, and what form each one takes."""

import inspect
import re
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from enum import Enum, EnumMeta
from inspect import Parameter
from typing import Any, Literal

from hanoi_course.reading import roles
from hanoi_course.reading.items import name_text
from hanoi_course.reading.stacks import Board
from recursion_tutor.running.saved_state import State, codes

NAMINGS: list[tuple[Any, ...]] = [tuple("ABC"), (1, 2, 3), (0, 1, 2), tuple("abc"), tuple("123")]
MAX_NAMINGS = 10


@dataclass(frozen=True)
class Setup:
    """One way to call a solver, and to read what it gives."""

    function: Callable[..., Any]
    parameters: list[Parameter]
    size: str | None  # the parameter that takes n
    roles: dict[str, int | slice]  # the parameters that take pegs, and which of `names`
    names: tuple[Any, ...]  # source, spare, target
    settled: bool  # whether the parameters' names say which peg is the goal
    board: str | None = None  # the parameter that takes each name's list of disks
    pegs_as: Literal["names", "lists", "lists with names"] = "names"
    size_as: Literal["number", "list"] = "number"
    top_first: bool = False  # whether a list of disks starts with the smallest
    own_names: tuple[str, ...] | None = None  # those in the moves, if not those passed
    disk_last: bool = False  # whether three bare numbers end with the disk

    @property
    def peg_count(self) -> int:
        return sum(3 if isinstance(role, slice) else 1 for role in self.roles.values())

    def arguments(self, n: int) -> tuple[list[Any], dict[str, Any], Board]:
        disks = list(range(1, n + 1) if self.top_first else range(n, 0, -1))
        board = Board(disks, map(name_text, self.names))
        named = list(zip(board.stacks, self.names, strict=True))
        pegs: Any = {"names": list(self.names), "lists": board.stacks}.get(self.pegs_as, named)
        values = {name: pegs[role] for name, role in self.roles.items()}
        given = values | {
            self.size: n if self.size_as == "number" else disks,
            self.board: {name: stack for stack, name in named},
        }
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        for place, p in enumerate(self.parameters):
            if p.name in given or p.default is p.empty:
                value = given[p.name] if p.name in given else copy(roles.extra_value(p))
                if p.kind == p.KEYWORD_ONLY or place > len(args):
                    kwargs[p.name] = value
                else:
                    args.append(value)
        return args, kwargs, board


def setups(function: Callable[..., Any]) -> Iterator[Setup]:
    """Every way that is worth a try, likeliest first. The solver's behaviour chooses among them."""
    layouts = [each for some in _parameter_lists(function) for each in _layouts(function, some)]
    for setup in layouts:
        yield from forms_of(setup)
    for setup in layouts[:1]:
        yield from (replace(setup, size_as="list", top_first=way) for way in (False, True))
        if setup.peg_count == len(setup.roles) == 3 and {*map(roles.role_of, setup.roles)} == {
            None
        }:
            for order in (1, 0, 2), (1, 2, 0):  # the source need not come first
                yield replace(setup, roles=dict(zip(setup.roles, order, strict=True)))


def forms_of(setup: Setup) -> Iterator[Setup]:
    """The same parameters, given pegs by other names, or as lists of disks."""
    if setup.size:
        yield setup
    if setup.size and setup.peg_count:
        namings = list(dict.fromkeys([setup.names, *NAMINGS, *_threes(setup.function)]))
        yield from (replace(setup, names=names) for names in namings[1:MAX_NAMINGS])
    if setup.peg_count == 3 and not setup.board:
        yield from (replace(setup, pegs_as="lists", top_first=way) for way in (False, True))
        yield replace(setup, pegs_as="lists with names")


def _parameter_lists(function: Callable[..., Any]) -> list[list[Parameter]]:
    """The function's parameters. `*args` may stand for n alone, or with two or three pegs."""
    try:
        given = list(inspect.signature(function).parameters.values())
    except ValueError:
        given = [Parameter("args", Parameter.VAR_POSITIONAL)]
    named = [p for p in given if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if not any(p.kind == p.VAR_POSITIONAL for p in given):
        return [named] if named and named[0].name != "self" else []
    usual = [Parameter(name, Parameter.POSITIONAL_ONLY) for name in ("n", "p1", "p2", "p3")]
    first = [p for p in named if p.kind != p.KEYWORD_ONLY]
    return [first + usual[len(first) : size] + named[len(first) :] for size in (4, 3, 1)]


def _layouts(function: Callable[..., Any], parameters: list[Parameter]) -> Iterator[Setup]:
    """Each way to share out the parameters that leaves none without a value."""
    for size in roles.sizes_among(parameters):
        others = [p for p in parameters if p is not size]
        needed = [p for p in others if p.default is p.empty]
        choices = [[p for p in others if roles.is_peg(p)][:3]]
        if len(others) >= 3 > len(choices[0]):  # a peg's name may mislead, or mean nothing to us
            choices.append(others[:3])
        for pegs in choices:
            order, settled = roles.roles_of(pegs) if len(pegs) > 1 else ([], False)
            places: dict[str, int | slice] = {p.name: k for p, k in zip(pegs, order, strict=False)}
            board = next((p.name for p in needed if roles.is_all_pegs(p) and p not in pegs), None)
            if board and not places:
                places, board = {board: slice(3)}, None
            left = [p for p in needed if p.name not in places and p.name != board]
            if all(roles.extra_value(p) is not None for p in left) and (size or len(pegs) == 3):
                names, n = _default_names(pegs, order), size.name if size else None
                yield Setup(function, parameters, n, places, names, settled, board)


def _default_names(pegs: list[Parameter], order: list[int]) -> tuple[Any, ...]:
    """The learner's own names, where the parameters have defaults."""
    given = {
        role: p.default
        for p, role in zip(pegs, order, strict=False)
        if isinstance(p.default, str | int | Enum)
    }
    if len(set(map(str, given.values()))) < len(given):
        return NAMINGS[0]
    fitting = (names for names in NAMINGS if all(peg in names for peg in given.values()))
    unused = [peg for peg in next(fitting, NAMINGS[0]) if peg not in given.values()]
    return tuple(given[role] if role in given else unused.pop(0) for role in range(3))


def _threes(function: Callable[..., Any]) -> Iterator[tuple[Any, ...]]:
    """Sets of three that the function refers to: it may know its pegs by these names only."""
    state = State(function)
    inside = (code for f in state.functions if hasattr(f, "__code__") for code in codes(f.__code__))
    constants = [constant for code in inside for constant in code.co_consts]
    for value in [*constants, *(variable.get() for variable in state.variables)]:
        if isinstance(value, set | frozenset):
            value = sorted(value, key=str)
        if isinstance(value, list | tuple | dict | str | EnumMeta) and len(value) == 3:
            three: tuple[Any, ...] = tuple(value)
            plain = all(isinstance(peg, str | int) or isinstance(value, EnumMeta) for peg in three)
            if plain and len({str(peg) for peg in three if re.match(r"\w", str(peg))}) == 3:
                yield three
