"""What a function is held to: some cases, and a way to tell a right result."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import Any, Literal

from recursion_tutor.diagnosis.further_cases import cases_between
from recursion_tutor.running.budgets import BRIEF, CHANGED, MODEL, Budget, budget_for
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.call_tree import CallRecord, CallTree
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.results import Case, Result, result_of
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import name_of
from recursion_tutor.values.copies import copy_for, copy_of
from recursion_tutor.values.equality import equal
from recursion_tutor.values.plain import to_json, to_plain
from recursion_tutor.values.size import size_of
from recursion_tutor.values.text import call_text

Function = Callable[..., Any]
# Where a function leaves its answer. "shown" is all that Python's prompt would show of a call.
Product = Literal["value", "lines", "arguments", "shown"]


class NoAnswer(Enum):
    REFUSED = auto()  # these arguments make no sense, so their caller is at fault
    UNKNOWN = auto()


class BadCase(ValueError):
    """The reference has no result for one of the cases."""

    def __init__(self, case: Case, result: Result) -> None:
        self.case, self.result = case, result


class Problem:
    """The diagnosis asks only these things, so a subclass adapts it to another kind of function."""

    cases: Sequence[Case]
    product: Product = "value"
    has_judge = False  # whether `expected` is only one of several right results
    order_is_asked = False  # whether the task says in which order a result's items come
    given: Collection[str] = ()  # the functions that the learner was handed, and didn't write

    def name(self, function: Function) -> str:
        return name_of(function)

    def run(self, function: Function, case: Case, budget: Budget) -> Result:
        return result_of(function, case, budget)

    def record(self, function: Function, case: Case, budget: Budget) -> CallTree:
        return record(function, *copy_for(function, case), budget=budget)

    def text(self, function: Function, case: Case) -> str:
        return call_text(function, case, most=80)

    def budget(self, case: Case) -> Budget:
        return budget_for(self.model_steps(case))

    def expected(self, case: Case) -> Any:
        """A right answer as plain data, or a NoAnswer."""
        return NoAnswer.UNKNOWN

    def is_right(self, case: Case, result: Result) -> bool | None:
        """None where the problem can't say."""
        raise NotImplementedError

    def has_right_items(self, case: Case, result: Result) -> bool:
        """Whether a result would be the expected one, if its order were free."""
        return False

    def is_right_call(self, case: Case, call: CallRecord, tree: CallTree) -> bool | None:
        """The same for a call inside a recorded run, which stands for that case."""
        printed = "".join(each.value for each in tree.printed_by(call) if self.product == "lines")
        given = zip(call.parameters.positional, call.args, strict=False)
        left = tuple(call.after[name] for name, value in given if any(value is c for c in case))
        result = Result.of(Outcome(call.result, printed=printed), left[: len(case)])
        return self.is_right(case, result)

    def further_cases(self) -> list[Case]:
        """More cases that it can judge, to tell a true mend from one that only fits the list."""
        return []

    def case_of(self, call: CallRecord, first: CallRecord, case: Case) -> Case | None:
        """The case that a call stands for, in a run on `case` whose own call is `first`.

        None for a call that is no problem of the same kind: a helper's, or one that is handed
        something more, such as an accumulator.
        """
        if call.defined != first.defined:
            return None
        # Before the case come a method's object and a partial's arguments; after it, the defaults.
        starts = range(len(first.args) - len(case) + 1)
        start = next((i for i in starts if equal(first.args[i : i + len(case)], case)), None)
        if start is None:
            return None
        end = start + len(case)
        mine = *call.args[:start], *call.args[end:], *call.kwargs.values()
        usual = *first.args[:start], *first.args[end:], *first.kwargs.values()
        pairs = zip(mine, usual, strict=False)
        is_memo_or_usual = (isinstance(a, dict) or equal(a, b) for a, b in pairs)
        return call.args[start:end] if len(mine) == len(usual) and all(is_memo_or_usual) else None

    def model_steps(self, case: Case) -> int:
        """How many calls and lines the model answer takes on a case, or 0 if that isn't known."""
        return 0

    def needs_smaller_call(self, case: Case) -> bool | None:
        """Whether the model answer recurses on a case. None if there is no recursive model."""
        return None

    def answer_in(self, result: Result) -> Any:
        """What a run gave: its value, its printed lines, or its arguments afterwards."""
        if self.product == "lines":
            return [line.rstrip() for line in result.printed.splitlines()]
        return result.arguments if self.product == "arguments" else result.value

    @cached_property
    def smallest_first(self) -> list[Case]:
        return sorted(self.cases, key=size_of)


class ReferenceProblem(Problem):
    """A result is right if `judge(result, *case)` says so, or else if it is the expected one.

    That comes from `known`, a list of (case, answer), or from the reference. With `prints`, the
    answer is the printed lines, and the reference may return them. The judge gets plain data, and
    returns None where it can't say.

    >>> problem = ReferenceProblem([(3,)], lambda n: 6 // n)
    >>> problem.expected((2,)), problem.expected((0,)).name
    (3, 'REFUSED')
    """

    def __init__(
        self,
        cases: Sequence[Case],
        reference: Function | None = None,
        known: Iterable[tuple[Case, Any]] = (),
        judge: Callable[..., bool | None] | None = None,
        prints: bool = False,
        tuple_as_list: bool = False,
        any_order: bool = False,
    ) -> None:
        self.cases, self.reference, self.judge, self.prints = cases, reference, judge, prints
        self.tuple_as_list, self.any_order, self.has_judge = tuple_as_list, any_order, bool(judge)
        self._known = {key_of(case): to_plain(answer) for case, answer in known}
        self._unlisted: dict[str, Result] = {}

    @cached_property
    def _listed(self) -> dict[int, Result]:
        """The reference's run on each case, by the case's id."""
        runs = {}
        if self.reference:
            with state_kept(self.reference):
                for case in self.cases:
                    runs[id(case)] = result = result_of(self.reference, case, MODEL)
                    if not result.finished:
                        raise BadCase(case, result)
        return runs

    def model_result(self, case: Case) -> Result | None:
        """The reference's run on any case, if there is a reference."""
        if self.reference is None or id(case) in self._listed:
            return self._listed.get(id(case))
        if (key := key_of(case)) not in self._unlisted:
            with state_kept(self.reference):
                self._unlisted[key] = result_of(self.reference, case, BRIEF)
        return self._unlisted[key]

    @cached_property
    def product(self) -> Product:  # type: ignore[override]
        """A reference that never returns anything does its work in place, or by printing."""
        runs = [(case, self._listed[id(case)]) for case in self.cases if self.reference]
        if self.prints:
            return "lines"
        if any(result.value is not None for _, result in runs):
            return "value"
        if not all(equal(result.arguments, case) for case, result in runs):
            return "arguments"
        return "lines" if any(result.printed for _, result in runs) else "value"

    def model_steps(self, case: Case) -> int:
        return self._listed[id(case)].steps if id(case) in self._listed else 0

    def expected(self, case: Case) -> Any:
        if self._known and (key := key_of(case)) in self._known:
            return self._known[key]
        if id(case) not in self._listed and (stray := self._stray_argument(case)):
            return stray
        if (result := self.model_result(case)) is None:
            return NoAnswer.UNKNOWN
        if not result.finished:
            refused = result.error or result.stopped == "depth"
            return NoAnswer.REFUSED if refused else NoAnswer.UNKNOWN
        if id(case) not in self._listed and self._is_below_the_cases(case):
            return NoAnswer.UNKNOWN
        if self.prints and result.value is not None:
            return [str(line) for line in result.value]
        return self.answer_in(result)

    def _stray_argument(self, case: Case) -> NoAnswer | None:
        """A type that neither a case nor the reference puts there is outside the problem."""
        for i, (mine, types) in enumerate(zip(case, self._types, strict=False)):
            if type(mine) not in types and type(mine) not in self._model_types[i]:
                # As `/` makes in place of `//`, and `items.append(x)` in place of a longer list.
                if (type(mine), types) in ((float, {int}), (type(None), {list})):
                    return NoAnswer.REFUSED
                if types <= {int, float, str, bool}:
                    return NoAnswer.UNKNOWN
        return None

    def _is_below_the_cases(self, case: Case) -> bool:
        """A reference may answer for a negative number, though the problem has none."""
        columns = zip(case, *self.cases, strict=False)
        return any(
            _is_negative(mine) and not any(map(_is_negative, rest)) for mine, *rest in columns
        )

    def further_cases(self) -> list[Case]:
        return [case for case in cases_between(self.cases) if self.reference or self.judge]

    @cached_property
    def _types(self) -> list[set[type]]:
        return [set(map(type, column)) for column in zip(*self.cases, strict=False)]

    @cached_property
    def _model_types(self) -> dict[int, set[type]]:
        """For each argument, what the reference hands to itself: a third of 27 is a float."""
        types: dict[int, set[type]] = defaultdict(set)
        recursing = (
            c for c in self.smallest_first if self.reference and self.needs_smaller_call(c)
        )
        if self.reference and (case := next(recursing, None)):
            with state_kept(self.reference):
                calls = record(
                    self.reference, *copy_for(self.reference, case), budget=CHANGED
                ).calls
            for call in calls:
                for i, argument in enumerate(call.args if call.defined == calls[0].defined else ()):
                    types[i].add(type(argument))
        return types

    def is_right(self, case: Case, result: Result) -> bool | None:
        wanted = self.expected(case)
        if wanted is NoAnswer.REFUSED or result.hit_backstop:
            return None
        if not result.finished:
            return False if self._is_listed(case) or wanted is not NoAnswer.UNKNOWN else None
        got = self.answer_in(result)
        if self.judge:
            if not self._is_listed(case) and self._is_outside(case):
                return None
            said = self.judge(copy_of(got), *copy_of(case))
            return None if said is None else bool(said)
        if wanted is NoAnswer.UNKNOWN:
            return None
        if self.any_order:
            return self.has_right_items(case, result)
        return equal(got, wanted, tuple_as_list=self.tuple_as_list)

    def has_right_items(self, case: Case, result: Result) -> bool:
        got, wanted = self.answer_in(result), self.expected(case)
        if not result.finished or isinstance(wanted, NoAnswer):
            return False
        in_place = self.product == "arguments"  # then each argument still has its own place
        pairs = zip(got, wanted, strict=False) if in_place else [(got, wanted)]
        return all(equal(*each, tuple_as_list=self.tuple_as_list, any_order=True) for each in pairs)

    def _is_listed(self, case: Case) -> bool:
        return any(case is each for each in self.cases)

    def _is_outside(self, case: Case) -> bool:
        return bool(self._stray_argument(case)) or self._is_below_the_cases(case)

    def needs_smaller_call(self, case: Case) -> bool | None:
        if not any(result.recursed for result in self._listed.values()):
            return None
        return bool((result := self.model_result(case)) and result.recursed)


def _is_negative(value: Any) -> bool:
    return isinstance(value, int | float) and value < 0


def key_of(case: Case) -> str:
    """Text that is the same for cases with the same types and values."""
    try:
        return repr(to_plain(case))
    except (RecursionError, ValueError):  # too deep or too long for `repr`
        return repr(to_json(case))
