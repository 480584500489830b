"""The table that a recursion fills in: a cell for each different problem that it is asked."""

from collections import Counter
from collections.abc import Iterable, Sized
from typing import Any

from hanoi_course.panels.main_recursion import recursive_calls
from hanoi_course.panels.table_panel import LONGEST_TEXT, MOST_COLUMNS, MOST_ROWS, Cell, TablePanel
from recursion_tutor.player.panel import Caption
from recursion_tutor.player.recording import timeline_of
from recursion_tutor.player.timeline import Timeline
from recursion_tutor.running.call_tree import CallRecord, CallTree
from recursion_tutor.values.text import text_of
from recursion_tutor.wording import counted, shorten

Problem = tuple[tuple[float, str], ...]  # the size and the text of each argument that matters


def _sized(value: Any) -> tuple[float, str]:
    size = len(value) if isinstance(value, Sized) else 0
    return value if isinstance(value, int | float) else size, text_of(value, 10_000)


def _is_memo(name: str, calls: list[CallRecord]) -> bool:
    """A dict or list that the calls add to, or one that stays empty."""
    given = [call for call in calls if isinstance(call.arguments[name], dict | list)]
    if given and not any(call.arguments[name] for call in given):
        return True
    return any(c.ended and _sized(c.after[name]) != _sized(c.arguments[name]) for c in given)


def problems_of(calls: list[CallRecord]) -> tuple[list[str], dict[int, Problem]]:
    """The parameters that tell the calls apart, a memo aside, and each call's problem."""
    names = [name for name in calls[0].arguments if not _is_memo(name, calls)]
    varying = [name for name in names if len({_sized(c.arguments[name]) for c in calls}) > 1]
    names = varying or names[:1]
    return names, {c.index: tuple(_sized(c.arguments[name]) for name in names) for c in calls}


def _label(problem: Problem) -> str:
    return shorten(",".join(text for _, text in problem), LONGEST_TEXT * len(problem))


def _axis(parts: Iterable[Problem], most: int) -> list[Problem]:
    """The first that were met, in order of size. Whole numbers that were skipped get a place."""
    met = sorted(list(dict.fromkeys(parts))[:most])
    numbers = [int(part[0][1]) for part in met if len(part) == 1 and part[0][1].isdecimal()]
    if len(numbers) == len(met) and numbers[-1] - numbers[0] < most:
        return [(_sized(n),) for n in range(numbers[0], numbers[-1] + 1)]
    return met


def _caption(call: CallRecord, problem: str, times: int, worked: bool) -> Caption:
    text = f"The call with {problem} returns {text_of(call.result)}."
    if times == 1:
        return Caption(f"{text} That is a new answer.")
    how = "with smaller calls all over again" if worked else "with no smaller call"
    return Caption(f"{text} That problem has now been answered {times} times, this time {how}.")


def table_of_calls(tree: CallTree) -> Timeline:
    """The run with its repeats marked, and a picture as each call returns. It counts in `note`."""
    timeline = timeline_of(tree, as_text=text_of)
    timeline.sources = {}  # the table needs the room, and the stack then quotes its lines
    calls = recursive_calls(tree)
    names, problems = problems_of(calls)
    rows = _axis((problem[:-1] for problem in problems.values()), MOST_ROWS)
    columns = _axis((problem[-1:] for problem in problems.values()), MOST_COLUMNS)
    down = f"{', '.join(names[:-1])} (down) and " if names[:-1] else ""
    title = f"The answers, by {down}{names[-1]}" if names else "The answer"
    timeline.panel = panel = TablePanel(title, [*map(_label, rows)], [*map(_label, columns)])
    timeline.labels = {i: call.name for i, call in enumerate(timeline.calls)}
    timeline.labels |= {index: _label(problem) for index, problem in problems.items()}
    places = {(*r, *c): (i, j) for i, r in enumerate(rows) for j, c in enumerate(columns)}
    callers = {each for call in calls for each in call.callers()}
    answers: dict[Problem, str] = {}
    times: Counter[Problem] = Counter()
    for step, (kind, index, _, _) in enumerate(timeline.events, start=1):
        if kind != "return" or index not in problems:
            continue
        call, problem = tree.calls[index], problems[index]
        answers[problem] = text_of(call.result)
        times[problem] += 1
        if times[problem] > 1:
            timeline.repeats.add(index)
        shown = (each for each in answers if each in places)
        cells = [Cell(*places[p], answers[p], p == problem, times[p]) for p in shown]
        given = ", ".join(f"{name}={text_of(call.arguments[name])}" for name in names)
        panel.add(
            step, cells, _caption(call, given or "no argument", times[problem], call in callers)
        )
    different = set(problems.values())
    timeline.note = (
        f"It made {counted(len(calls), 'call')} of {calls[0].name}, "
        f"on {counted(len(different), 'different problem')}."
    )
    if different - places.keys():
        timeline.note += " The table has room for only some of them."
    return timeline
