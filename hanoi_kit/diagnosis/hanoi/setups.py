"""Works out how to call a solver: where n goes, where the pegs go, and what to name them."""

import inspect
import re
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from enum import EnumMeta
from inspect import Parameter
from types import CodeType, FunctionType
from typing import Any

from hanoi_kit.reading.roles import extra_value, is_all_pegs, is_peg, roles_of, size_among
from hanoi_kit.running.places import code_of, name_of
from hanoi_kit.running.showing import call_text

NAMINGS: list[tuple[Any, ...]] = [tuple("ABC"), (1, 2, 3), (0, 1, 2), tuple("abc"), tuple("123")]
MAX_NAMINGS = 10


class Uncallable(TypeError):
    """The parameters are not those of a solver."""


@dataclass(frozen=True)
class Setup:
    """One way to call a solver, and to read what it gives."""

    function: Callable[..., Any]
    parameters: list[Parameter]
    size: str  # the parameter that takes n
    roles: dict[str, int | slice]  # the parameters that take pegs, and which of `names`
    names: tuple[Any, ...]  # source, spare, target
    settled: bool  # whether the parameters' names say which peg is the goal
    own_names: bool = False  # whether the moves use other names than those passed
    disk_last: bool = False  # whether three bare numbers end with the disk

    @property
    def peg_count(self) -> int:
        return sum(3 if isinstance(role, slice) else 1 for role in self.roles.values())

    def arguments(self, n: int) -> tuple[list[Any], dict[str, Any]]:
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        for place, p in enumerate(self.parameters):
            value: Any = n
            if p.name in self.roles:
                value = list(self.names)[self.roles[p.name]]
            elif p.name != self.size:
                if p.default is not p.empty:
                    continue
                value = copy(extra_value(p))
            if p.kind == p.KEYWORD_ONLY or place > len(args):
                kwargs[p.name] = value
            else:
                args.append(value)
        return args, kwargs

    def clear_cache(self) -> None:
        """A memoised solver shows its calls only when it has to work the answer out."""
        if hasattr(self.function, "cache_clear"):
            self.function.cache_clear()

    def call_text(self, n: int) -> str:
        return call_text(self.function, *self.arguments(n))


def setups(function: Callable[..., Any]) -> Iterator[Setup]:
    """The ways to call a solver, likeliest first. They differ in the names of the pegs."""
    for parameters in _parameter_lists(function):
        setup = _setup(function, parameters)
        yield setup
        if setup.peg_count:
            namings = list(dict.fromkeys([setup.names, *NAMINGS, *_threes(function)]))
            yield from (replace(setup, names=names) for names in namings[1:MAX_NAMINGS])


def _parameter_lists(function: Callable[..., Any]) -> list[list[Parameter]]:
    """The function's parameters. `*args` may stand for n alone, or with two or three pegs."""
    try:
        given = list(inspect.signature(function).parameters.values())
    except ValueError:
        given = [Parameter("args", Parameter.VAR_POSITIONAL)]
    named = [p for p in given if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if not any(p.kind == p.VAR_POSITIONAL for p in given):
        return [named]
    usual = [Parameter(name, Parameter.POSITIONAL_ONLY) for name in ("n", "p1", "p2", "p3")]
    first = [p for p in named if p.kind != p.KEYWORD_ONLY]
    return [first + usual[len(first) : size] + named[len(first) :] for size in (4, 3, 1)]


def _setup(function: Callable[..., Any], parameters: list[Parameter]) -> Setup:
    name = name_of(function)
    if not parameters:
        raise Uncallable(f"`{name}` has no parameters. It needs one for the number of disks.")
    if parameters[0].name == "self":
        raise Uncallable(f"`{name}` is a method. Make an object first, and give `thing.{name}`.")
    size = size_among(parameters)
    others = [p for p in parameters if p is not size]
    pegs = [p for p in others if is_peg(p)][:3]
    order, settled = roles_of(pegs) if len(pegs) > 1 else ([], False)
    roles: dict[str, int | slice] = {p.name: role for p, role in zip(pegs, order, strict=False)}
    for p in others:
        if p.name in roles or p.default is not p.empty:
            continue
        if is_all_pegs(p) and not roles:
            roles[p.name] = slice(3)
        elif extra_value(p) is None:
            raise Uncallable(
                f"`{name}` needs a value for `{p.name}`. A solver is given the number of disks, "
                f"alone or with two or three pegs. Give `{p.name}` a default, or leave it out."
            )
    return Setup(function, parameters, size.name, roles, _default_names(pegs, order), settled)


def _default_names(pegs: list[Parameter], roles: list[int]) -> tuple[Any, ...]:
    """The learner's own names, where the parameters have defaults."""
    given = {
        role: p.default
        for p, role in zip(pegs, roles, strict=False)
        if p.default is not p.empty and p.default is not None
    }
    if len(set(map(str, given.values()))) < len(given):
        return NAMINGS[0]
    fitting = (names for names in NAMINGS if all(peg in names for peg in given.values()))
    unused = [peg for peg in next(fitting, NAMINGS[0]) if peg not in given.values()]
    return tuple(given[role] if role in given else unused.pop(0) for role in range(3))


def _threes(function: Callable[..., Any]) -> Iterator[tuple[Any, ...]]:
    """Sets of three that the function refers to: it may know its pegs by these names only."""
    globals_ = getattr(inspect.unwrap(function), "__globals__", {})

    def mentioned(value: object) -> list[Any]:
        code = value.__code__ if isinstance(value, FunctionType) else value
        if not isinstance(code, CodeType):
            return []
        return [*code.co_consts, *map(globals_.get, code.co_names)]

    near = mentioned(code_of(function))
    for value in near + [further for helper in near for further in mentioned(helper)]:
        if isinstance(value, set | frozenset):
            value = sorted(value, key=str)
        if isinstance(value, list | tuple | dict | str | EnumMeta) and len(value) == 3:
            three: tuple[Any, ...] = tuple(value)
            if len({str(peg) for peg in three if re.fullmatch(r"\w[\w .]*", str(peg))}) == 3:
                yield three
