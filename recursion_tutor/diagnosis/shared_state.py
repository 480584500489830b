"""A function that is wrong only because of what an earlier run left behind."""

import ast

from recursion_tutor.diagnosis.failing_call import MAX_JUDGED, Subject
from recursion_tutor.diagnosis.statements import changes, statement_at
from recursion_tutor.running.budgets import BRIEF
from recursion_tutor.running.call_tree import CallTree
from recursion_tutor.running.results import Case, Result
from recursion_tutor.running.saved_state import Variable
from recursion_tutor.running.source_lines import SourceLine, start_of
from recursion_tutor.running.source_trees import definition_at
from recursion_tutor.values.equality import equal


def spoiled_by(subject: Subject, case: Case, result: Result) -> list[Variable] | None:
    """The variables that carry something from run to run, if that is why a case failed."""
    if result.stopped not in (None, "depth"):
        return None
    changed = subject.state.changed()
    if subject.passed and subject.problem.is_right(case, subject.afresh(case)):
        return likeliest_first(changed)
    # A memo only hides a missing `return` from the second run.
    if result.value is not None and (variables := _differs_the_second_time(subject, case)):
        return variables
    subject.state.restore()
    stale = [memo for memo in subject.state.filled() if _is_right_without(subject, memo)]
    return stale or None


def likeliest_first(variables: list[Variable]) -> list[Variable]:
    """A counter of calls changes too, so prefer what can hold results."""
    return sorted(variables, key=lambda variable: isinstance(variable.get(), int))


def _differs_the_second_time(subject: Subject, case: Case) -> list[Variable]:
    """The learner's own earlier calls may have spoiled even the first run."""
    problem = subject.problem

    def answers() -> list[Result]:
        both = case, problem.smallest_first[-1]  # the smallest may touch no state
        return [problem.answer_in(problem.run(subject.function, each, BRIEF)) for each in both]

    subject.state.restore()
    first, changed = answers() if subject.state.variables else [], subject.state.changed()
    return likeliest_first(changed) if changed and not equal(answers(), first) else []


def _is_right_without(subject: Subject, memo: Variable) -> bool:
    for case in subject.problem.smallest_first:
        subject.state.restore()
        memo.get().clear()
        if not subject.problem.is_right(case, subject.problem.run(subject.function, case, BRIEF)):
            return False
    return True


def line_of_variable(variable: Variable, run: CallTree) -> SourceLine:
    """The first line of a run that adds to an outer variable. A memo's entry is no such line."""
    for call in run.calls[:MAX_JUDGED] if variable.set else ():
        for line in dict.fromkeys(call.lines):
            statement = statement_at(call, line)
            is_entry = isinstance(statement, ast.Assign) and isinstance(
                statement.targets[0], ast.Subscript
            )
            if changes(statement, variable.name) and not is_entry:
                return call.at(line)
    return line_that_uses(variable)


def line_that_uses(variable: Variable) -> SourceLine:
    """The `def` line for a default value; for any other, the first line that names it."""
    start = start_of(variable.code)
    tree = definition_at(start)
    if tree is None:
        return start
    uses = [
        node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.Name | ast.Attribute)
        and variable.name in (getattr(node, "id", None), getattr(node, "attr", None))
    ]
    return start._replace(line=min(uses) if uses and variable.set else tree.lineno)
