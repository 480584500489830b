"""Names the mistake of a call that finished with a wrong result.

Each finder looks for one kind. It gives the kind, the line and what it saw, or None.
"""

import ast
import inspect
import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from hanoi_kit.diagnosis.calls.blame import Inquiry
from hanoi_kit.diagnosis.calls.leftovers import changed_once_given
from hanoi_kit.diagnosis.calls.method import ignored_at, watched
from hanoi_kit.diagnosis.calls.stand_in import entry, other_results, standing_in
from hanoi_kit.diagnosis.calls.standard import BRIEF, Function, Standard, Trial
from hanoi_kit.diagnosis.calls.values import agree, fresh, size
from hanoi_kit.diagnosis.calls.witness import Witness
from hanoi_kit.running import guard
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import SourceLine

Mistake = tuple[str, SourceLine | None, dict[str, Any]]
NOTHING_FOUND: tuple[Any, ...] = None, [], 0
SAMPLES = 5  # cases that are run again, to learn what is already right


class Evidence(NamedTuple):
    function: Function
    standard: Standard
    state: State
    trial: Trial
    inquiry: Inquiry
    cleared: set[SourceLine]  # the lines that right runs went through

    @property
    def wanted(self) -> Any:
        return self.standard.wanted(self.trial.case)


def printed_instead(seen: Evidence) -> Mistake | None:
    if seen.trial.got is not None:
        return None
    witness, facts = seen.inquiry.witness, {}
    if not witness.prints:  # the smallest case may have nothing to print
        witness = watched(seen.function, seen.standard.smallest_first[-1], seen.state)
        if not witness.prints or witness.seen[0].result is not None or not witness.seen[0].ended:
            return None
        facts["printer"] = witness.seen[0].text
    last = witness.prints[-1]
    gave_nothing = all(each.result is None for each in witness.seen if each.is_recursive)
    ends_with_it = last.calls_begun == len(witness.seen) and str(seen.wanted) in last.text
    if gave_nothing or (ends_with_it and not facts):
        return "printed-not-returned", last.line, facts
    return None


def ended_with_none(seen: Evidence) -> Mistake | None:
    dropped = seen.inquiry.dropped()
    if dropped and seen.trial.got is None:
        return "lost-result", dropped[1], {"dropped": (dropped[0].text, dropped[0].result)}
    return None


def ran_on(seen: Evidence) -> Mistake | None:
    """A branch ends with its answer and no `return`, so the lines after the branch run too."""
    top, prints = seen.inquiry.top, seen.inquiry.witness.prints
    for line, following in pairwise(top.lines):
        if following.line > line.line and following.indent < line.indent:
            if any(p.line == line and p.text.strip() == str(seen.wanted) for p in prints):
                return "printed-not-returned", line, {}
            results = [child.result for child in top.children if child.site == line]
            is_answer = any(each is not None and agree(each, seen.wanted) for each in results)
            if _is_thrown_away(line.code, is_answer):
                return "lost-result", line, {"ran_on": True}
    return None


def _is_thrown_away(code: str, calls_count: bool) -> bool:
    if not (value := _expression(code)):
        return False
    may_do_something = isinstance(value, ast.Call | ast.IfExp | ast.BoolOp | ast.ListComp)
    return not code.endswith(",") and (calls_count or not may_do_something)


def _expression(code: str) -> ast.expr | None:
    try:
        return ast.parse(code, mode="eval").body
    except SyntaxError:
        return None


def one_list_for_all(seen: Evidence) -> Mistake | None:
    witness = Witness(seen.function)  # this time, keep the very lists that the result holds
    seen.state.restore()
    result = seen.standard.trial(seen.function, seen.trial.case, BRIEF, witness).got
    if handover := changed_once_given(witness, result):
        return "shared-state", handover.line, {"name": handover.name, "then": handover.then}
    return None


def never_started(seen: Evidence) -> Mistake | None:
    """The result holds a smaller call's generator, in place of its values."""
    top, got = seen.inquiry.top, seen.trial.got
    if isinstance(got, list) and any(getattr(each, "gi_code", None) is top.code for each in got):
        calling = (line for line in top.lines if f"{top.code.co_name}(" in line.code)
        return "lost-result", next(calling, None), {"never_started": True}
    return None


def answer_in_hand(seen: Evidence) -> Mistake | None:
    """An accumulator brings the right answer to the base case, which gives something else."""
    last = [seen.inquiry.top, *seen.inquiry.trail(seen.inquiry.top)][-1]
    if not last.is_recursive or seen.inquiry.smaller_calls(last):
        return None
    largest = seen.standard.smallest_first[-1]  # on a small case, a counter may agree by chance
    run, wanted = watched(seen.function, largest, seen.state).seen, seen.standard.wanted(largest)
    ends = [each.given for each in run if each.code is last.code][-1:]
    for i, held in enumerate(last.given):
        if agree(held, seen.wanted) and ends and agree(ends[0][i:][:1], (wanted,)):
            line = seen.inquiry.last_line(last)
            return "wrong-base-case", line, {"in_hand": (last.text, held)}
    return None


def unused_result(seen: Evidence) -> Mistake | None:
    top = seen.inquiry.top
    smaller = [each for each in seen.inquiry.suspects + seen.inquiry.trusted if each.is_recursive]
    if top.code.co_flags & inspect.CO_GENERATOR:
        smaller.append(top)  # one that nobody asks for its values never starts, so it isn't seen
    if not smaller or smaller[0].result is None:
        return None
    others = [None, *other_results(smaller[0].result)]
    ignored = partial(
        ignored_at, seen.function, state=seen.state, code=smaller[0].code, others=others
    )
    site = ignored(seen.trial.case)
    # The smallest step may have no need of the result, so ask a large case that gets there too.
    largest = seen.standard.smallest_first[-1]
    if site and any(each.site == site for each in watched(seen.function, largest, seen.state).seen):
        site = ignored(largest) and site
    return ("lost-result", site, {}) if site else None


def only_a_statement(seen: Evidence) -> Mistake | None:
    """No stand-in can take a method's place, so go by its line: a call, and nothing else."""
    for each in seen.inquiry.trusted:
        is_method = "." in each.code.co_qualname and each.result is not None
        if is_method and each.site and _called_alone(each.site.code) == each.code.co_name:
            return "lost-result", each.site, {}
    return None


def _called_alone(code: str) -> str | None:
    match _expression(code):
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)):
            return name
    return None


def not_undone(seen: Evidence) -> Mistake | None:
    """A smaller call finds nothing, and leaves its choices in the list that it was given."""
    for each in seen.inquiry.witness.seen:
        left = [items for i, items in each.grown.items() if i < len(seen.trial.case)]
        if left and each.is_recursive and any(agree(each.result, no) for no in NOTHING_FOUND):
            return "wrong-step", each.site, {"not_undone": (each.text, left[0])}
    return None


def wrong_smaller_problem(seen: Evidence) -> Mistake | None:
    """Given the results of the reference's own smaller calls, the step comes out right."""
    top, reference = seen.inquiry.top, seen.standard.reference
    mine = [child for child in top.children if child.code is top.code]
    if not (reference and mine and seen.inquiry.trusted):
        return None
    guard.run(
        reference, *fresh(seen.trial.case), limits=BRIEF, watcher=(model := Witness(reference))
    )
    theirs = [each for each in model.seen[1:] if each.parent is model.seen[0] and each.is_recursive]
    pairs = zip(mine, theirs, strict=False)
    astray = next((a for a, b in pairs if not agree(a.arguments, b.arguments)), None)
    if not (astray and astray.site and len(mine) == len(theirs)):
        return None
    results = iter([each.result for each in theirs])
    with standing_in(seen.state, top.code, lambda *_, **__: fresh(next(results))) as stand_in:
        callee = stand_in and entry(seen.function, stand_in)
        if not (callee and seen.standard.trial(callee, seen.trial.case, BRIEF).right):
            return None
    line, here = astray.site, [each for each in mine if each.site == astray.site]
    given = re.findall(rf"\b{top.code.co_name}\((\w*)(?=\))|\b{top.code.co_name}\(", line.code)
    if len(given) == len(here) and (name := given[here.index(astray)]):  # made on an earlier line
        line = next((each for each in top.lines if each.code.startswith(f"{name} = ")), line)
    return "wrong-step", line, {"astray": astray.text}


def wrong_line(seen: Evidence) -> Mistake:
    """What is left: a base case or a step gives the wrong result."""
    inquiry, standard = seen.inquiry, seen.standard
    line, in_base_case = inquiry.faulty_line(seen.cleared)
    senseless = next(filter(inquiry.refuses, inquiry.top.children), None)
    facts: dict[str, Any] = {
        "unjudged": any(each.is_recursive for each in inquiry.suspects),
        "senseless": senseless and senseless.text,
        "fraction": senseless and standard.has_stray(float, int, senseless.arguments),
        "no_recursion": not inquiry.recursive,
    }
    if standard.product == "lines" and isinstance(seen.wanted, list | tuple):
        pairs = enumerate(zip(seen.trial.got, seen.wanted, strict=False))
        wrong = next((i for i, (a, b) in pairs if not standard.same([a], [b])), None)
        reordered = sorted(seen.trial.got) == sorted(map(str, seen.wanted))
        own = [each.line for each in inquiry.witness.prints if each.by is inquiry.top]
        if reordered and own:
            line = own[0]
        elif wrong is not None:
            line = inquiry.line_that_printed(wrong) or line
    if not inquiry.recursive:  # only a recursive reference can say which part is missing
        if not standard.is_recursive:
            return "wrong-result", line, facts
        in_base_case = not standard.recurses_on(seen.trial.case)
    if in_base_case:
        return "wrong-base-case", line, facts | {"step_is_right": step_is_right(seen)}
    return "wrong-step", line, facts | {"calls_there": line in [s.site for s in inquiry.trusted]}


def step_is_right(seen: Evidence) -> bool:
    """Whether the larger cases come out right when the reference answers the smaller calls."""
    standard, reference = seen.standard, seen.standard.reference
    # Where the reference takes a step, what looks like a base case may be a step cut short.
    if reference is None or standard.prints or standard.recurses_on(seen.trial.case):
        return False
    stepped: list[bool | None] = []
    for case in [each for each in standard.smallest_first if size(each) > size(seen.trial.case)]:
        with standing_in(seen.state, seen.inquiry.top.code, reference) as stand_in:
            if stand_in is None or stand_in.real is reference or len(stepped) == SAMPLES:
                break
            trial = standard.trial(entry(seen.function, stand_in), case, BRIEF)
            stepped += [trial.right] * bool(stand_in.sites)
    return bool(stepped) and all(stepped)


# The first that fits is the mistake, so the more particular come first.
OF_A_VALUE: list[Callable[[Evidence], Mistake | None]] = [
    printed_instead,
    ended_with_none,
    ran_on,
    one_list_for_all,
    never_started,
    answer_in_hand,
    unused_result,
    only_a_statement,
    not_undone,
    wrong_smaller_problem,
]


def mistake_in(seen: Evidence) -> Mistake:
    finders = OF_A_VALUE if seen.standard.product == "value" else []
    return next(filter(None, (finder(seen) for finder in finders)), None) or wrong_line(seen)
