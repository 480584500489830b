"""A result that was seen to be printed or dropped, where it should have been handed back."""

import ast
from typing import Any, NamedTuple

from recursion_tutor.diagnosis.failing_call import FailingCall
from recursion_tutor.diagnosis.statements import names_called, statement_at
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.values.equality import equal
from recursion_tutor.values.plain import ATOMS, to_plain


class Loss(NamedTuple):
    kind: str
    line: SourceLine
    facts: dict[str, Any]
    certain: bool = True


def lost_result(failing: FailingCall) -> Loss | None:
    if failing.result.stopped or not _should_return(failing):
        return None
    if failing.result.error:  # as `n * None` does, where the smaller call can't be judged
        return _dropped(failing) if failing.result.error.type == "TypeError" else None
    if failing.top.result is None:
        return _printed(failing) or _dropped(failing) or _ran_off_the_end(failing)
    return _thrown_away(failing)


def _should_return(failing: FailingCall) -> bool:
    problem = failing.problem
    if problem.product == "shown":  # a doctest doesn't say, so go by whether the function prints
        is_call = getattr(failing.case, "is_plain_call", False)
        return is_call and not any(e.kind == "print" for e in failing.tree.printed_by(failing.top))
    return problem.product == "value"


def falls_off(call: CallRecord) -> bool:
    """Whether a call gave None with no `return` of a value."""
    last = statement_at(call, call.lines[-1]) if call.lines else None
    returns = isinstance(last, ast.Return) and last.value is not None
    is_lambda = call.defined.function == "<lambda>"
    return call.ended and call.result is None and not (returns or is_lambda)


def _printed(failing: FailingCall) -> Loss | None:
    """Its last act is to print the answer, or it prints and none of its calls returns anything."""
    tree, wanted = failing.tree, failing.problem.expected(failing.case)
    if not any(event.kind == "print" for event in tree.events):  # nothing to print, in this case
        tree = failing.subject.recorded(failing.problem.smallest_first[-1])
    prints = [event for event in tree.events if event.kind == "print"]
    prints = [event for event in prints if event.call.name != "<module>"]
    if not prints or not all(call.ended and call.result is None for call in tree.calls[:1]):
        return None
    last = prints[-1]
    is_answer = tree is failing.tree and last.value.rstrip().endswith(str(wanted))
    if not (is_answer or all(call.result is None for call in tree.calls)):
        return None
    facts = {"printer": last.call.text}
    return Loss("printed-not-returned", last.call.at(last.line), facts, is_answer)


def _dropped(failing: FailingCall) -> Loss | None:
    """A call got a result from a smaller one, and then ended with None."""
    for call in reversed(failing.suspects):
        giving = [
            each
            for each in call.children
            if each.result is not None and (each.is_recursive or call is failing.top)
        ]
        if giving and falls_off(call) and (site := giving[-1].site):
            # After a loop, the last line to run is the loop's own first line.
            line = call.at(max(site.line, call.lines[-1]))
            is_bare = isinstance(statement_at(call, site.line), ast.Expr)
            facts = {"dropped": (giving[-1].text, to_plain(giving[-1].result))}
            return Loss("lost-result", site if is_bare else line, facts, giving[-1].is_recursive)
    return None


def _ran_off_the_end(failing: FailingCall) -> Loss | None:
    call = failing.top
    while not falls_off(call) and call.children and call.children[-1].result is None:
        call = call.children[-1]
    if not (call in failing.suspects and falls_off(call) and call.lines):
        return None
    return Loss("lost-result", call.at(call.lines[-1]), {"ran_off": call.text}, False)


def _thrown_away(failing: FailingCall) -> Loss | None:
    """A smaller call stands as a statement by itself, and its result is all that it gives."""
    changed_state = failing.subject.state.changed()
    for call in failing.suspects:
        for line in dict.fromkeys(call.lines):
            statement = statement_at(call, line)
            if not (isinstance(statement, ast.Expr) and _is_bare_use(statement.value, call.name)):
                continue
            if call.is_generator:
                return Loss("lost-result", call.at(line), {"never_started": True})
            made_here = (c for c in call.children if c.is_recursive and c.site == call.at(line))
            for child in made_here:
                is_pure = not changed_state and equal(child.arguments, child.after)
                if is_pure and _gives_something_new(child, statement):
                    facts = {"thrown_away": (child.text, to_plain(child.result))}
                    return Loss("lost-result", call.at(line), facts)
    return None


def _gives_something_new(call: CallRecord, statement: ast.stmt) -> bool:
    """Work done in place may hand back its argument. A caller that still has that loses nothing."""
    if type(call.result) in ATOMS:
        return call.result is not None
    was_a_copy = any(isinstance(node, ast.Slice) for node in ast.walk(statement))
    return was_a_copy or not any(equal(call.result, each) for each in call.after.values())


def _is_bare_use(value: ast.expr, name: str) -> bool:
    """Whether an expression works with a call of `name`, and hands the result to nothing."""
    if isinstance(value, ast.Call):
        return name in (getattr(value.func, "id", None), getattr(value.func, "attr", None))
    return isinstance(value, ast.BinOp) and name in names_called(value)
