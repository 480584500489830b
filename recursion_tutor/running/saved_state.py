"""What a function keeps between runs: globals, defaults, outer variables and caches."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from copy import copy
from functools import partial
from itertools import islice
from operator import is_
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any, NamedTuple

from recursion_tutor.running.source_lines import code_of
from recursion_tutor.running.source_trees import signature_of

CONTAINERS = (list, dict, set, deque)
MAX_CONTAINERS = 2000
# The objects that the functions under test name, by id. One may mark the end of a linked list, and
# be recognised with `is`, so a copy of a case must hold the very same ones.
SENTINELS: ContextVar[Mapping[int, Any]] = ContextVar("sentinels", default=MappingProxyType({}))


class Variable(NamedTuple):
    """A name that outlives a call."""

    name: str
    get: Callable[[], Any]
    set: Callable[[Any], None] | None  # a default value can be changed, but not replaced
    code: CodeType  # that uses it


class State:
    """All that a function can reach from outside its call, as it stood when this was made."""

    def __init__(self, function: Any) -> None:
        self.functions, self.variables = _reachable(function)
        self._values = [variable.get() for variable in self.variables]
        home = _home_of(function)
        self._contents = [
            [(each, copy(each)) for each in islice(_containers(value, home), MAX_CONTAINERS)]
            for value in self._values
        ]

    def changed(self) -> list[Variable]:
        """The variables that hold something else now."""
        return [
            variable
            for variable, value, contents in self._saved()
            if variable.get() is not value or not all(_is_as(*pair) for pair in contents)
        ]

    def restore(self) -> None:
        """Put everything back. A `@cache` can't be refilled, so it is emptied."""
        for variable, value, contents in self._saved():
            if variable.set and variable.get() is not value:
                variable.set(value)
            for container, items in contents:
                if not _is_as(container, items):
                    container.clear()
                    (getattr(container, "extend", None) or container.update)(items)
        for function in self.functions:
            if hasattr(function, "cache_clear"):
                function.cache_clear()

    def filled(self) -> list[Variable]:
        """The variables that hold a list, dict or set with something in it: perhaps a memo."""
        held = ((variable, variable.get()) for variable in self.variables)
        return [variable for variable, value in held if isinstance(value, CONTAINERS) and value]

    def sentinels(self) -> dict[int, Any]:
        """The values that it names, other than functions and containers."""
        return {
            id(value): value
            for value in self._values
            if not (callable(value) or isinstance(value, CONTAINERS))
        }

    def _saved(self) -> Iterator[tuple[Variable, Any, list[tuple[Any, Any]]]]:
        return zip(self.variables, self._values, self._contents, strict=True)


@contextmanager
def state_kept(function: Any) -> Iterator[State]:
    """Run a function with its caches empty, and afterwards leave its state as it was found.

    >>> seen = []
    >>> with state_kept(remember := lambda n, into=seen: into.append(n)):
    ...     remember(1)
    >>> seen
    []
    """
    state = State(function)
    state.restore()
    before = SENTINELS.set({**SENTINELS.get(), **state.sentinels()})
    try:
        yield state
    finally:
        SENTINELS.reset(before)
        state.restore()


def codes(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of every function inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def _home_of(function: Any) -> str | None:
    return getattr(getattr(function, "func", function), "__module__", None)


def _attributes(value: Any) -> dict[str, Any]:
    return vars(value) if type(getattr(value, "__dict__", None)) is dict else {}


def _reachable(function: Any) -> tuple[list[Any], list[Variable]]:
    """The function, its wrappers and its helpers from the same notebook, and their variables."""
    functions, variables = [function], list[Variable]()
    home = _home_of(function)
    for each in functions:
        own = list(_variables(each))
        variables += own
        inside = [getattr(each, name, None) for name in ("__wrapped__", "__func__", "func")]
        if isinstance(each, type):  # its methods may keep something in the class
            inside += [value for value in vars(each).values() if isinstance(value, FunctionType)]
        for other in [*inside, *(variable.get() for variable in own)]:
            is_helper = callable(other) and getattr(other, "__module__", None) == home
            if is_helper and not any(other is known for known in functions):
                functions.append(other)
    return functions, variables


def _variables(function: Any) -> Iterator[Variable]:
    if not isinstance(function, FunctionType):
        owner, used = getattr(function, "__self__", function), code_of(function)
        if used and not isinstance(owner, type):  # an object's attributes
            yield from _entries(_attributes(owner), used)
        return
    code = function.__code__
    named = {name for each in codes(code) for name in each.co_names}
    yield from _entries(function.__globals__, code, named)
    yield from _entries(vars(function), code)
    for name in sorted({*named, code.co_qualname.partition(".")[0]}):  # a method's own class too
        if isinstance(owner := function.__globals__.get(name), type):
            yield from _class_entries(owner, code, named)
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # a variable that has no value yet
            (get := partial(getattr, cell, "cell_contents"))()
            yield Variable(name, get, partial(setattr, cell, "cell_contents"), code)
    for name, parameter in signature_of(function, follow_wrapped=False).parameters.items():
        if isinstance(parameter.default, CONTAINERS):
            yield Variable(name, partial(getattr, parameter, "default"), None, code)


def _entries(
    space: dict[str, Any], code: CodeType, names: set[str] | None = None
) -> Iterator[Variable]:
    for name in sorted(space.keys() & names if names is not None else space):
        if not (name.startswith("__") or isinstance(space[name], ModuleType)):
            yield Variable(name, partial(space.get, name), partial(space.__setitem__, name), code)


def _class_entries(owner: type, code: CodeType, names: set[str]) -> Iterator[Variable]:
    for name in sorted(vars(owner).keys() & names):
        if not (name.startswith("__") or hasattr(vars(owner)[name], "__get__")):  # not a method
            yield Variable(
                name, partial(vars(owner).get, name), partial(setattr, owner, name), code
            )


def _containers(value: Any, home: str | None, depth: int = 3) -> Iterator[Any]:
    if type(value).__module__ == home:  # an object of the learner's own class
        value = _attributes(value) or value
    if isinstance(value, CONTAINERS):
        yield value
    if isinstance(value, (*CONTAINERS, tuple)) and depth:
        for item in islice(value.values() if isinstance(value, dict) else value, MAX_CONTAINERS):
            yield from _containers(item, home, depth - 1)


def _is_as(container: Any, items: Any) -> bool:
    if len(container) != len(items) or isinstance(items, set):
        return isinstance(items, set) and container == items
    values = not isinstance(items, dict) or all(map(is_, container.values(), items.values()))
    return values and all(map(is_, container, items))
