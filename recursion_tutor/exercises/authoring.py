'''`@exercise`: a whole exercise, written as its own model answer.

>>> @exercise(cases=[(0,), (1,), (5,)], points=2)
... def legs_of(cats):
...     """Count the legs
...
...     Write `legs_of(cats)`. Each cat has four."""
...     return 0 if cats == 0 else 4 + legs_of(cats - 1)
>>> legs_of(3), ADDED.pop("legs-of").byline
(12, '`legs-of` · write · 2 points · about 5 minutes')
'''

import ast
import inspect
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from textwrap import dedent
from typing import Any, NoReturn, TypeVar

from recursion_tutor.diagnosis.problem import Function
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.data_files import Files, read_files
from recursion_tutor.exercises.example_text import EXAMPLE, fenced, without_fences
from recursion_tutor.exercises.excerpts import Source, defined_by, is_exercise, source_of, used_by
from recursion_tutor.exercises.exercise import Exercise, check_points
from recursion_tutor.exercises.forbidden import KEYWORDS, can_forbid
from recursion_tutor.exercises.trace_authoring import as_trace
from recursion_tutor.exercises.value_checks import Prose
from recursion_tutor.running.results import Case
from recursion_tutor.running.source_lines import KIT
from recursion_tutor.running.source_trees import signature_of

Model = TypeVar("Model", bound=Function)

WRITTEN = "__exercises__"  # where @exercise lists those of a module
# Those that this process has been given: an instructor's, and the kit's as an assignment sets them.
ADDED: dict[str, Exercise] = {}

GAP = "    # Replace the dots with your code.\n    ..."
USUAL_HINTS = (
    "What is the smallest problem, and what should the answer to that one be?",
    "Which smaller problem of the same kind would help? Trust a call of your own function with it.",
    "Deal with the smallest problem first. Otherwise make the smaller call, and build your answer "
    "from what it gives.",
)


class BadExercise(ValueError):
    """A fault in an author's file. The message starts with the file and the line."""


def exercise(
    model: None = None,
    /,
    *,
    cases: Iterable[Any] = (),
    hidden: Iterable[Any] = (),
    points: float = 3,
    minutes: int = 5,
    hints: Iterable[str] | None = None,
    why: str = "",
    starter: str = "",
    given: Any = (),
    judge: Callable[..., bool] | None = None,
    any_order: bool = False,
    forbid: Iterable[str] = (),
    files: Iterable[str] = (),
    recursion: bool = True,
    partial: bool = False,
    trace: bool = False,
) -> Callable[[Model], Model]:
    """Make an exercise of a function, which is its model answer and stays as it is.

    The name gives the id. The docstring is the title, then the prompt in Markdown. With no `cases`,
    its doctests are the cases. A function with neither, and no parameters, asks a question in
    prose, and returns the model answer.

    cases      the arguments of each call that the check makes, as tuples
    hidden     more cases, or a string of doctests, which only marking tries
    hints      in the order that they open; by default, general ones about recursion
    why        the reasoning, for the answer key
    starter    code with a bug in it, to be fixed
    given      functions, classes or a string of code that the student gets
    judge      `judge(result, *case)` says whether a result is right, where many are
    any_order  True accepts the items of a list in any order
    forbid     keywords and names that the answer and its helpers may not use, or "recursion"
    files      files or folders beside this file, which the answer reads
    recursion  False accepts an answer that has none
    partial    True gives an equal share of the points for each case passed
    trace      True shows the function, and asks for the calls of each case, written out by hand
    """

    def decorate(function: Model) -> Model:
        draft = _Draft(function)
        title, prompt = draft.title_and_prompt()
        banned = draft.forbidden(forbid)
        recursive = recursion and "recursion" not in banned
        options = {"accepts": judge, "any_order": any_order, "recursion": recursive or None}
        shown = draft.check(cases, "cases", options) or draft.docstring_check(options)
        more = draft.check(hidden, "hidden", options)
        if not shown and (more or signature_of(function).parameters):
            draft.refuse(
                "it needs `cases`, the arguments of the calls to try: cases=[(0,), (3,)]. Or put "
                "doctests in its docstring."
            )
        if not (isinstance(starter, str) and isinstance(why, str) and isinstance(minutes, int)):
            draft.refuse("`starter` and `why` must be strings, and `minutes` a whole number.")
        try:
            worth = check_points(draft.id, points)
        except ValueError as error:
            draft.refuse(str(error))
        given_code, solution = draft.given_and_solution(given, shown, more)
        shown, more = (draft.settled(each, given_code, solution) for each in (shown, more))
        if more and shown and type(more) is type(shown) is Cases:
            more = replace(more, visible=shown)
        usual = USUAL_HINTS if shown and recursive else ()
        made = Exercise(
            id=draft.id,
            title=title,
            kind="explain" if not shown else "fix" if starter else "write",
            points=worth,
            minutes=minutes,
            name=draft.name,
            check=shown or Prose(),
            hints=usual if hints is None else draft.hints(hints),
            solution=solution if shown else draft.model_prose(),
            reasoning=why,
            starter=dedent(starter).strip() or draft.starter(in_prose=not shown),
            partial=partial,
            has_hidden=bool(more),
            hidden=more,
            prompt=prompt,
            given=given_code,
            forbid=banned,
            files=draft.files(files),
            place=draft.place,
        )
        if trace:
            if banned or made.files or hasattr(shown, "needs"):
                draft.refuse("a `trace` takes `cases`, and has no use for `forbid` or `files`.")
            try:
                made = as_trace(made, shown.cases if shown else (), starter, hints is not None)
            except ValueError as error:
                draft.refuse(str(error))
        draft.names.setdefault(WRITTEN, []).append(made)
        if not draft.place.startswith(KIT):  # the kit's own are in its catalog
            ADDED[made.id] = made  # so that its author can try `check` on it at once
        return function

    if model is not None:  # `@exercise` with no brackets, for doctests or a question in prose
        return decorate(model)
    return decorate


class _Draft:
    """Reads the parts of an exercise off its function."""

    def __init__(self, function: Function) -> None:
        plain = inspect.unwrap(function)
        if not inspect.isfunction(plain):
            raise TypeError(
                "@exercise goes above a function, and takes keywords: @exercise(cases=[(0,), (3,)])"
            )
        self.function, self.name, self.names = function, plain.__name__, plain.__globals__
        self.id = self.name.strip("_").replace("_", "-").lower()
        self.source: Source = source_of(function)
        node = self.source.definition(function)
        self.node = node if isinstance(node, ast.FunctionDef) else None
        line = (self.node and self.node.lineno) or plain.__code__.co_firstlineno
        self.place = f"{plain.__code__.co_filename}, line {line}"
        if not re.fullmatch(r"[a-z][a-z0-9-]{0,44}", self.id):
            self.refuse("its name gives the id, so use at most 45 of a to z, digits and _.")
        if plain.__qualname__.split(".")[-2:-1] not in ([], ["<locals>"]):
            self.refuse("it can't be a method. Make it a function that takes the object.")

    def refuse(self, why: str) -> NoReturn:
        raise BadExercise(f"{self.place}, in {self.name}: {why}")

    def title_and_prompt(self) -> tuple[str, str]:
        title, _, prompt = inspect.cleandoc(self.function.__doc__ or "").partition("\n")
        if not title:
            self.refuse("it needs a docstring: a title, a blank line, and then the prompt.")
        if re.search(r"[\a\b\f\r\v]", title + prompt):
            self.refuse('Python has read a \\ in its docstring as an escape. Start it with r""".')
        runs_on = prompt[:1].strip() and not EXAMPLE.match(prompt)
        if EXAMPLE.match(title) or (
            runs_on and EXAMPLE.search(prompt)
        ):  # its first line is no title
            title, prompt = self.id.replace("-", " ").capitalize(), f"{title}\n{prompt}"
        return title.strip(), fenced(prompt.strip("\n"))

    def check(self, cases: Any, option: str, options: dict[str, Any]) -> Cases | None:
        if option == "hidden" and isinstance(cases, str) and EXAMPLE.search(cases):
            return self.examples(cases, "`hidden`", options)
        listed = self.cases(cases, option)
        return Cases(listed, self.function, **options) if listed else None

    def docstring_check(self, options: dict[str, Any]) -> Cases | None:
        text = inspect.cleandoc(self.function.__doc__ or "")
        takes_part = signature_of(self.function).parameters or f"{self.name}(" in text
        return (
            self.examples(text, "its docstring", options)
            if takes_part and EXAMPLE.search(text)
            else None
        )

    def examples(self, text: str, where: str, options: dict[str, Any]) -> Cases:
        """Until `settled`, what they need is every name that they don't set themselves."""
        from recursion_tutor.exercises.examples import Examples  # `doctest` loads slowly

        if options["accepts"]:
            self.refuse(f"a `judge` needs lists of cases, and {where} has doctests.")
        needs, made = set[str](), {self.name}
        try:
            check = Examples.of(without_fences(text), self.name, reference=self.function, **options)
            for example in check.examples:
                tree = ast.parse(example.source)
                needs |= used_by(tree) - made
                made.update(*map(defined_by, tree.body))
        except (ValueError, SyntaxError) as error:
            advice = ' If they have a \\, start with r""".'
            self.refuse(f"the doctests in {where} can't be read: {error}.{advice}")
        if not check.examples:
            self.refuse(f"every doctest in {where} is skipped.")
        return replace(check, needs=sorted(needs))

    def settled(self, check: Any, given: str, solution: str) -> Any:
        """Doctests may use what is given, and other exercises, but nothing that students lack."""
        if not hasattr(check, "needs"):
            return check
        theirs = {name for statement in ast.parse(given).body for name in defined_by(statement)}
        theirs |= self.exercise_names()
        for name in check.needs:
            if name not in theirs and self.source.needs([name]):
                self.refuse(f"its doctests use `{name}`, so students need it. Add it to `given`.")
        raised = re.findall(r"\braise (?:\w+\.)*(\w+)", f"{given}\n{solution}")
        errors = {*raised, "AssertionError"}
        expected = "".join(example.exc_msg or "" for example in check.examples)
        own_errors = sorted(each for each in errors if each in expected)
        return replace(check, needs=sorted(theirs & {*check.needs}), own_errors=own_errors)

    def exercise_names(self) -> set[str]:
        return {
            name for top in self.source.tree.body if is_exercise(top) for name in defined_by(top)
        }

    def forbidden(self, words: Any) -> tuple[str, ...]:
        listed = tuple(words) if isinstance(words, list | tuple | set) else (words,)
        for word in listed:
            if not can_forbid(word):
                self.refuse(
                    f"`forbid` can't take {word!r:.40}. It takes names, such as 'sorted', and "
                    f"these words: recursion, {', '.join(KEYWORDS)}."
                )
        return tuple(sorted(listed)) if isinstance(words, set) else listed

    def files(self, names: Any) -> Files:
        listed = list(names) if isinstance(names, list | tuple) else [names]
        try:
            return read_files(Path(self.names.get("__file__", "")).parent, listed)
        except (ValueError, TypeError, OSError) as error:
            self.refuse(f"its `files` can't go into a notebook: {error}")

    def cases(self, cases: Any, option: str) -> list[Case]:
        """A case that is not a tuple is the one argument."""
        if isinstance(cases, str | dict) or not isinstance(cases, Iterable):
            self.refuse(f"`{option}` must be a list of tuples of arguments: [(0,), (3,)].")
        listed = [case if isinstance(case, tuple) else (case,) for case in cases]
        signature = signature_of(self.function)
        for case in {len(case): case for case in listed}.values():
            try:
                signature.bind(*case)
            except TypeError:
                self.refuse(
                    f"the case {case!r:.60} doesn't fit its parameters. A case is a tuple of the "
                    "arguments, with no result."
                )
        return listed

    def hints(self, hints: Any) -> tuple[str, ...]:
        listed = tuple(hints) if isinstance(hints, list | tuple) else (hints,)
        if not all(isinstance(hint, str) for hint in listed):
            self.refuse("`hints` must be a list of strings.")
        return listed

    def model_prose(self) -> str:
        text = self.function() or ""
        if not isinstance(text, str):
            self.refuse("with no `cases` it is a question in prose, so it must return a string.")
        text = inspect.cleandoc(text).strip() or "Any sound answer."
        escaped = text.replace("\\", "\\\\").replace('"', '\\"')
        return f'{self.name} = """{escaped}"""'

    def starter(self, in_prose: bool) -> str:
        if in_prose:
            return f'{self.name} = """..."""'
        if not self.node:
            return f"def {self.name}{signature_of(self.function)}:\n{GAP}"
        returns = f" -> {ast.unparse(self.node.returns)}" if self.node.returns else ""
        return f"def {self.name}({ast.unparse(self.node.args)}){returns}:\n{GAP}"

    def given_and_solution(self, given: Any, shown: Any, hidden: Any) -> tuple[str, str]:
        """Each with the imports, constants and helpers that it needs, and none in both."""
        parts = list(given) if isinstance(given, list | tuple) else [given]
        texts = [dedent(part).strip() for part in parts if isinstance(part, str)]
        names = {
            getattr(part, "__name__", repr(part)) for part in parts if not isinstance(part, str)
        }
        if lost := [name for name in sorted(names) if not self.source.needs([name])]:
            self.refuse(f"`given` takes code from the top level of this file, not {lost[0]:.60}.")
        for text in texts:
            self.provide(text)
        if self.node is None:
            return "\n\n\n".join(texts), ""
        with suppress(SyntaxError):  # the starter's annotations and defaults must work too
            names |= used_by(ast.parse(self.starter(in_prose=False)).body[0])
        others = self.exercise_names() - {self.name}
        names |= self.to_give(getattr(shown, "needs", ())) - others
        called = others & {*getattr(shown, "needs", ()), *getattr(hidden, "needs", ())}
        public = self.source.needs(names)
        if public:  # which may need the file's `from __future__ import annotations`
            public = self.source.needs([*names, "annotations"])
        needed = self.source.needs(used_by(self.node) | called)
        private = [each for each in needed if each not in public]
        solution = self.source.text(
            [*(each for each in private if each is not self.node), self.node]
        )
        return "\n\n\n".join(filter(None, [self.source.text(public), *texts])), solution

    def to_give(self, names: Iterable[str]) -> set[str]:
        """Of what the doctests use, all but the model answer's helpers, which may be secret."""
        needed = self.source.needs(used_by(self.node)) if self.node else []
        return set(names) - {each.name for each in needed if isinstance(each, ast.FunctionDef)}

    def provide(self, code: str) -> None:
        """Let the model answer use code that is given as a string."""
        made = dict(self.names)
        try:
            exec(code, made)
        except Exception as error:
            self.refuse(f"what is `given` raises {error!r:.200}.")
        self.names.update(made | self.names)
