"""What an exercise is: plain facts about it, and a check that says what a right answer does."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from textwrap import dedent
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from recursion_tutor.feedback.verdict import Status, Verdict
from recursion_tutor.values.text import call_text, text_of
from recursion_tutor.wording import counted

if TYPE_CHECKING:
    from recursion_tutor.exercises.cases import Cases

Kind = Literal["predict", "order", "fix", "write", "compute", "trace", "explain"]

MAX_POINTS = 1000


class Check:
    """What is asked of an answer. Each subclass is a frozen dataclass."""

    def run(self, exercise: "Exercise", answer: Any) -> Any:
        """Try the answer, and report what happened in a form that JSON can hold."""
        raise NotImplementedError

    def judge(self, exercise: "Exercise", report: Any) -> Verdict | None:
        """What is wrong, or None. It has only the report, so it can run in another process."""
        raise NotImplementedError

    def explain(self, exercise: "Exercise", answer: Any, report: Any, verdict: Verdict) -> Verdict:
        """Better words for what `judge` found wrong. It may run the answer again."""
        return verdict


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A lesson's exercise has its prompt in the notebook. Others carry their own."""

    id: str
    lesson: str = ""  # the notebook's path, without .ipynb; empty for an instructor's
    title: str
    kind: Kind
    points: float = 0
    minutes: int = 0
    name: str  # the variable or function that the answer cell defines
    check: Check
    hints: tuple[str, ...] = ()
    solution: str = ""
    reasoning: str = ""
    misconception: str | None = None
    starter: str = ""
    partial: bool = False  # whether each case passed earns a share
    has_hidden: bool = False  # whether marking tries more cases than the check does
    hidden: "Cases | None" = None  # those cases, known only where the author's file has run
    prompt: str = ""
    given: str = ""
    forbid: tuple[str, ...] = ()  # keywords and names that the answer's source may not have
    handed_out: str = ""  # for that rule: all of the assignment's code that is not the student's
    files: Mapping[str, str | None] = field(default_factory=dict)  # see data_files.py
    setup: str = ""  # a lesson's first cell, whose imports the solution may need
    place: str = ""  # the file and line of an `@exercise`

    @property
    def code(self) -> str:
        """The source of an answer cell that passes."""
        return f"# exercise: {self.id}\n{dedent(self.solution).strip()}"

    @property
    def given_functions(self) -> set[str]:
        """The helpers that the learner didn't write, and so can't be asked to mend."""
        nodes = ast.walk(ast.parse(self.given))
        return {each.name for each in nodes if type(each) is ast.FunctionDef} - {self.name}

    @property
    def needs(self) -> set[str]:
        """The names that its doctests take from the notebook, besides the answer's."""
        return {name for each in (self.check, self.hidden) for name in getattr(each, "needs", ())}

    @property
    def byline(self) -> str:
        """The line under the prompt's heading."""
        points, minutes = counted(self.points, "point"), counted(self.minutes, "minute")
        return f"`{self.id}` · {self.kind} · {points} · about {minutes}"


class Likely(NamedTuple):
    """A wrong answer (a value, or a function) that has an explanation of its own."""

    tag: str
    answer: Any
    message: str


class Wrong(Exception):
    """A custom judge raises this to say why a value is not right. `tag` is for the class report."""

    def __init__(
        self, message: str, tag: str | None = None, status: Status = "wrong", score: float = 0
    ) -> None:
        super().__init__(message)
        self.verdict = Verdict(status, message.strip(), tag, score=score)


def objection(judge: Callable[..., object], *arguments: Any) -> Verdict | None:
    """What a custom judge has against a value, or None."""
    try:
        judge(*arguments)
    except Wrong as wrong:
        return wrong.verdict
    return None


def shown(value: Any) -> str:
    """The value as short code, in backticks, for a message."""
    return f"`{text_of(value, 120)}`"


def check_points(id: str, worth: object) -> float:
    if isinstance(worth, int | float) and not isinstance(worth, bool) and 0 <= worth <= MAX_POINTS:
        return round(worth, 2)
    raise ValueError(f"The points of {id} must be from 0 to {MAX_POINTS}, not {worth!r}.")


def written_call(name: str, case: tuple[Any, ...]) -> str:
    """The call as a learner would type it, in backticks."""
    return f"`{call_text(name, case, most=120)}`"
