"""An instructor's own file of exercises: run, tried out, and made ready to hand out."""

import ast
import linecache
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, cast

import hanoi_kit
from hanoi_kit.diagnosis.calls.method import watched
from hanoi_kit.diagnosis.calls.standard import BadCase, Case
from hanoi_kit.exercises.authoring import BadExercise
from hanoi_kit.exercises.catalog import ADDED, WRITTEN, Exercise, Sheet, all_exercises
from hanoi_kit.exercises.excerpts import source_of, used_by
from hanoi_kit.exercises.handouts import Handout, Results, handed_out
from hanoi_kit.exercises.hidden import MAX_LITERAL, Hidden, literal, try_hidden
from hanoi_kit.exercises.judging import judge_answer
from hanoi_kit.feedback.failures import error_text
from hanoi_kit.running import guard
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.values.text import call_text, text_of

MODULE = "instructors_exercises"
MAX_CASES = 200  # of one exercise
SMALLER = 2000  # characters of smaller calls' results that go into the notebook
LOADING = guard.Limits(lines=10_000_000, seconds=10)
# The set-up cell imports the first, and grades.csv and manual.csv have the second.
TAKEN = {"begin_assignment", "check", "hint", "progress", "solution"}
TAKEN |= {"student", "total", "possible", "notes", "adjustment"}


@dataclass(frozen=True)
class Own:
    """One of the instructor's exercises."""

    file: Path
    exercise: Exercise
    handout: Handout
    hidden: Results

    @property
    def place(self) -> str:
        return cast(Sheet, self.exercise.sheet).place

    def hidden_cases(self, partial: bool) -> Hidden:
        judge, prints = self.handout.get("judge", ""), self.handout.get("prints", False)
        visible = len(self.handout["results"])
        return Hidden(self.exercise.name, self.hidden, visible, partial, judge, prints)


@contextmanager
def own_exercises(files: Iterable[Path]) -> Iterator[dict[str, Own]]:
    """The files' exercises by id. Until the block ends, `find` knows them too."""
    before, own, trials = dict(ADDED), dict[str, Own](), list[_Trial]()
    try:
        for file in {file.resolve(): file for file in files}.values():
            with _beside(file):
                for exercise in _run(file):
                    trial = _Trial(file, exercise)
                    if earlier := own.get(exercise.id):
                        trial.refuse(f"its id, {exercise.id}, clashes with {earlier.place}.")
                    own[exercise.id] = trial.tried()
                    trials.append(trial)
        for trial in trials:
            trial.refuse_leaks(own)
        yield own
    finally:
        ADDED.clear()
        ADDED.update(before)


@contextmanager
def _beside(file: Path) -> Iterator[None]:
    """As in any script, the file can import its neighbours."""
    before = sys.path[:]
    sys.path.append(str(file.resolve().parent))  # last, since it may hold a numbers.py
    try:
        yield
    finally:
        sys.path[:] = before


def _run(file: Path) -> list[Exercise]:
    if not file.is_file() or file.suffix.lower() != ".py":
        raise FileNotFoundError(f"There is no file of exercises at {file}. It must end in .py.")
    linecache.checkcache(str(file))  # it may have changed since this process last read it
    module = sys.modules[MODULE] = ModuleType(MODULE)  # a dataclass looks for its module there
    module.__file__, names = str(file), vars(module)
    try:
        code = compile(file.read_bytes(), str(file), "exec", dont_inherit=True)
    except SyntaxError as error:
        garbled = "\ufffd" in file.read_text("utf-8", "replace")
        advice = " Save the file as UTF-8." * garbled
        raise BadExercise(f"{file}, line {error.lineno or 1}: {error.msg}.{advice}") from None
    outcome = guard.run(exec, code, names, limits=LOADING)
    if isinstance(outcome.error, BadExercise):
        raise outcome.error
    if not outcome.finished:
        lines = [place.line for place in outcome.stack if place.file == str(file)] or [1]
        cause = error_text(outcome.error) if outcome.error else "the file never runs to its end."
        raise BadExercise(f"{file}, line {lines[-1]}: {cause}")
    if WRITTEN not in names:
        raise BadExercise(f"{file} has no function with `@exercise(cases=[...])` above it.")
    return list(names[WRITTEN])


def _functions(code: str) -> dict[str, str]:
    tops = ast.parse(code).body
    return {each.name: ast.dump(each) for each in tops if isinstance(each, ast.FunctionDef)}


def _holds(value: Any, own: Own) -> bool:
    """Whether a variable is a collection with every one of an exercise's hidden cases in it."""
    visible = [case for case, _ in own.handout.get("results", [])]
    secret = [case for case, _ in own.hidden if case not in visible]
    items = list(map(repr, value)) if isinstance(value, list | tuple | set | dict) else []
    forms = ([case, *case] if len(case) == 1 else [case] for case in secret)
    return bool(secret) and all(any(repr(form) in items for form in each) for each in forms)


class _Trial:
    """Does with one exercise all that a student and the marking will."""

    def __init__(self, file: Path, exercise: Exercise) -> None:
        self.file, self.exercise, self.sheet = file, exercise, cast(Sheet, exercise.sheet)
        self.model = cast(Any, self.sheet.standard.reference)

    def refuse(self, why: str) -> NoReturn:
        raise BadExercise(f"{self.sheet.place}, in {self.exercise.name}: {why}")

    def tried(self) -> Own:
        exercise, sheet = self.exercise, self.sheet
        if exercise.id in all_exercises() or exercise.name in TAKEN:
            self.refuse(f"its id, {exercise.id}, clashes with one that the kit uses. Rename it.")
        if len(sheet.standard.cases) + len(sheet.hidden) > MAX_CASES:
            self.refuse(f"it has more than {MAX_CASES} cases, which is the limit.")
        fields: dict[str, Any] = {
            key: getattr(exercise, key) for key in ("id", "name", "title", "kind", "starter")
        }
        fields["hints"] = list(exercise.hints)
        hidden: Results = []
        if sheet.standard.cases:
            results = self.results([*sheet.standard.cases, *sheet.hidden])
            visible = len(sheet.standard.cases)
            hidden = results[visible:]
            fields |= {
                "results": results[:visible],
                "smaller": self.smaller(),
                "judge": self.judge(),
                "prints": sheet.standard.product == "lines",
                "recursion": bool(sheet.recursion),
                "partial": bool(exercise.partial),
                "hidden": bool(hidden),
            }
        handout = cast(Handout, {key: value for key, value in fields.items() if value})
        self.refuse_neighbours(f"{sheet.given}\n{handout.get('judge', '')}")
        own = Own(self.file, exercise, handout, hidden)
        if sheet.standard.cases:
            self.rehearse(own)
        return own

    def results(self, cases: list[Case]) -> Results:
        standard = replace(self.sheet.standard, cases=cases)
        try:
            with state_kept(self.model):
                results = [(case, standard.wanted(case)) for case in cases]
        except BadCase as bad:
            error, stack = bad.outcome.error, bad.outcome.stack
            did = "never ends, goes too deep or does too much work,"
            did = f"raises {error_text(error)}" if error else did
            line = f" It was at line {stack[-1].line}." if stack else ""
            self.refuse(f"the model answer {did} on {call_text(self.model, bad.case)}.{line}")
        if standard.product == "arguments" or all(got is None for _, got in results):
            self.refuse("the model answer must return its result, or print it.")
        return [
            (self.stored(case, "the case"), self.stored(got, "the result")) for case, got in results
        ]

    def stored(self, value: Any, what: str) -> Any:
        if literal(value) is None:
            self.refuse(
                f"{what} {text_of(value, 60)} can't be stored in a notebook. Use finite numbers, "
                f"strings, None, and plain lists, tuples, sets and dicts of them, up to "
                f"{MAX_LITERAL:,} characters."
            )
        return value

    def smaller(self) -> Results:
        """The model's calls of itself on the visible cases, but never a hidden case."""
        standard, found = self.sheet.standard, Results()
        known = [*standard.cases, *self.sheet.hidden]
        with state_kept(self.model) as state:
            for case in standard.smallest_first:
                top, *calls = watched(self.model, case, state).seen
                for inner in (seen.arguments for seen in reversed(calls) if seen.code is top.code):
                    if len(inner) == len(case) and inner not in known:
                        known.append(inner)
                        pair = inner, standard.wanted(inner)
                        if literal(pair) is None or len(repr([*found, pair])) > SMALLER:
                            return found
                        found.append(pair)
        return found

    def judge(self) -> str:
        if self.sheet.judge is None:
            return ""
        source = source_of(self.model)
        node = source.definition(self.sheet.judge) if isfunction(self.sheet.judge) else None
        if node is None:
            self.refuse("the `judge` must be a function that is written in this file.")
        needed = [each for each in source.needs(used_by(node)) if each is not node]
        if isinstance(node, ast.Lambda):
            return f"{source.text(needed)}\njudge = {ast.unparse(node)}".strip()
        return f"{source.text([*needed, node])}\njudge = {node.name}"

    def refuse_leaks(self, own: dict[str, Own]) -> None:
        """Students get this code, with all that it uses, so it must hold nobody's secrets."""
        judge = own[self.exercise.id].handout.get("judge", "")
        for what, code in ("what is `given`", self.sheet.given), ("the `judge`", judge):
            public, names = _functions(code), dict[str, Any]()
            guard.run(exec, code, names)
            for other in own.values():
                # A helper may be given on purpose, but a judge that needs one works the result out.
                private = _functions(other.exercise.solution) if code is judge else {}
                for name in public:
                    if name == other.exercise.name or public[name] == private.get(name):
                        self.refuse(
                            f"students get {what}, and it uses `{name}`, which is part of a model "
                            "answer. Do without that."
                        )
                for name in (name for name in names if _holds(names[name], other)):
                    self.refuse(
                        f"students get {what}, and with it `{name}`, which holds the hidden cases "
                        f"of {other.exercise.id}. Keep those by themselves, on a line of their own."
                    )

    def refuse_neighbours(self, code: str) -> None:
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    top = (getattr(node, "module", None) or alias.name).partition(".")[0]
                    near = self.file.parent / top
                    if top != hanoi_kit.__name__ and (
                        near.with_suffix(".py").is_file() or (near / "__init__.py").is_file()
                    ):
                        self.refuse(f"its given code or judge imports {top}, which students lack.")

    def rehearse(self, own: Own) -> None:
        """In a notebook that has only the handout, the key must pass and the starter must not."""
        try:
            theirs = handed_out(own.handout)
        except Exception as error:
            self.refuse(f"the `judge` doesn't run by itself: {error_text(error)}.")
        answer = self.defined(self.exercise.solution, "the model answer")
        verdict = judge_answer(theirs, answer)
        if verdict.passed and own.hidden:
            cases = own.hidden_cases(partial=False)
            verdict = cases.settle(verdict, try_hidden(answer, cases.questions))
        if verdict.mistake == "no-recursion":
            self.refuse(
                "the model answer doesn't recurse on these cases. Add larger ones, or allow any "
                "method with recursion=False."
            )
        if not verdict.passed:
            cause = "Is the `judge` right?" if self.sheet.judge else "Does it vary from run to run?"
            self.refuse(f"the model answer fails its own check. {cause}\n\n{verdict.message}")
        if judge_answer(theirs, self.defined(self.exercise.starter, "the starter")).passed:
            self.refuse("the starter already passes. Add a visible case that it gets wrong.")

    def defined(self, code: str, what: str) -> Any:
        names: dict[str, Any] = {"__name__": "__main__"}
        outcome = guard.run(lambda: exec(f"{self.sheet.given}\n{code}", names))
        if not outcome.finished:
            cause = error_text(outcome.error) if outcome.error else "it never ends"
            self.refuse(f"{what} doesn't run in a student's notebook: {cause}.")
        if not callable(names.get(self.exercise.name)):
            self.refuse(f"{what} must define `{self.exercise.name}`.")
        return names[self.exercise.name]
