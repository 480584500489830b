"""Looks for a line on which one small change makes a function right.

The change itself is never shown, since it is the answer.
"""

import __future__

import ast
import inspect
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from recursion_tutor.diagnosis.small_changes import DOUBLE, USUAL, Change, Sign, small_changes
from recursion_tutor.running.budgets import SEARCH_CHANGES
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import SourceLine, start_of
from recursion_tutor.running.source_trees import definition_of

# Code that names one of these may change files, so no altered version of it is ever run.
CHANGES_FILES = {
    *("unlink", "rmdir", "removedirs", "rename", "mkdir", "makedirs", "touch", "chmod", "system"),
    *("open", "write_text", "write_bytes", "shutil", "rmtree", "subprocess", "os.remove"),
    "os.replace",
}


class Mend(NamedTuple):
    line: SourceLine
    looseness: int
    sign: Sign
    share: float  # of the further cases that the mended function passes
    in_test: bool


def find_mends(
    function: Any,
    passes: Callable[[], bool | None],
    lines: Collection[SourceLine] | None = None,
    most: int = SEARCH_CHANGES,
    further: Callable[[], float] = lambda: 1.0,
    loosest: int = DOUBLE,
) -> list[Mend]:
    """The changes to `lines` after which `passes()`, the least loose first.

    While `passes` and `further` run, the function's own code is the changed code, so that its
    smaller calls are changed too. `passes` ends the search by returning None.
    """
    editors = [editor for each in _functions(function, lines) if (editor := _Editor.of(each))]
    if any(editor.changes_files() for editor in editors):
        return []
    changes = [(editor, change) for editor in editors for change in editor.changes(lines)]
    mends: list[Mend] = []
    for editor, change in sorted(changes, key=lambda pair: pair[1].looseness)[:most]:
        if change.looseness > min([loosest, *(m.looseness for m in mends if m.share == 1)]):
            break
        with editor.changed(change) as compiled:
            if (passed := compiled and passes()) is None:
                break
            if passed:
                line = editor.line(change.line)
                mends.append(Mend(line, change.looseness, change.sign, further(), change.in_test))
    return mends


def _functions(function: Any, lines: Collection[SourceLine] | None) -> list[FunctionType]:
    """The function, its helpers, and the methods of the classes beside it."""
    found = State(function).functions
    for each in list(found):
        classes = [v for v in getattr(each, "__globals__", {}).values() if isinstance(v, type)]
        classes += [type(getattr(each, "__self__", each))]
        found += [getattr(v, "__func__", v) for kind in classes for v in vars(kind).values()]
    plain = (
        inspect.unwrap(each) for each in found if callable(each) and not isinstance(each, type)
    )
    files = {line.file for line in lines or ()}
    chosen = {
        start_of(each.__code__): each
        for each in [*found, *plain]
        if isinstance(each, FunctionType) and (lines is None or each.__code__.co_filename in files)
    }
    return list(chosen.values())


class _Editor:
    """Swaps one function's code for a changed version, and back."""

    def __init__(self, function: FunctionType, tree: Any) -> None:
        self.function, self.code, self.tree = function, function.__code__, tree
        # The function is compiled inside another, which supplies the variables that it closes over.
        names = ", ".join(self.code.co_freevars)
        self.module: Any = ast.parse(f"def __outer({names}): return __inner")
        outer: Any = self.module.body[0]
        for argument in ast.walk(tree.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        tree.args.defaults, tree.args.kw_defaults = [], [None] * len(tree.args.kwonlyargs)
        if isinstance(tree, ast.Lambda):
            outer.body[0].value = tree
        else:
            tree.name, tree.decorator_list, tree.returns = "__inner", [], None
            outer.body.insert(0, tree)

    @classmethod
    def of(cls, function: FunctionType) -> "_Editor | None":
        """None where Python kept no source, or where that is no longer the function's."""
        tree = definition_of(FunctionType(function.__code__, {}, closure=function.__closure__))
        editor = cls(function, deepcopy(tree)) if tree else None
        code = editor.compiled() if editor else None
        return editor if code and code.co_varnames == function.__code__.co_varnames else None

    def changes_files(self) -> bool:
        named = (n for n in ast.walk(self.tree) if isinstance(n, ast.Name | ast.Attribute))
        texts = {ast.unparse(node) for node in named}
        return bool(CHANGES_FILES & {*texts, *(text.rpartition(".")[2] for text in texts)})

    def line(self, number: int) -> SourceLine:
        inner = [n for n in ast.walk(self.tree) if isinstance(n, ast.FunctionDef)][1:]
        holders = [n.name for n in inner if n.lineno < number <= (n.end_lineno or 0)]
        return SourceLine([self.code.co_name, *holders][-1], number, self.code.co_filename)

    def changes(self, lines: Collection[SourceLine] | None) -> Iterator[Change]:
        numbers = {each.line for each in lines or () if each.file == self.code.co_filename}
        numbers &= set(range(self.tree.lineno, self.tree.end_lineno + 1))
        if lines is None or numbers:
            yield from small_changes(self.tree, numbers or None)
            defaults = self.function.__defaults__ or ()
            for i, value in enumerate(defaults):
                for other in (value + 1, value - 1) if type(value) is int else ():
                    changed = (*defaults[:i], other, *defaults[i + 1 :])
                    yield Change(self.function, "__defaults__", changed, self.tree.lineno, USUAL)

    @contextmanager
    def changed(self, change: Change) -> Iterator[bool]:
        """Whether the change makes valid Python, in which case the function has it meanwhile."""
        before = getattr(change.node, change.field)
        try:
            setattr(change.node, change.field, change.new)
            for node in change.new if isinstance(change.new, list) else [change.new]:
                if isinstance(node, ast.AST) and not (isinstance(before, list) and node in before):
                    ast.fix_missing_locations(node)
            code = self.compiled()
            self.function.__code__ = code or self.code
            yield code is not None
        finally:
            setattr(change.node, change.field, before)
            self.function.__code__ = self.code

    def compiled(self) -> CodeType | None:
        names: dict[str, Any] = {}
        flags = self.code.co_flags & __future__.annotations.compiler_flag
        try:
            with warnings.catch_warnings(action="ignore"):
                exec(compile(self.module, self.code.co_filename, "exec", flags, True), names)
        except (SyntaxError, ValueError):
            return None
        code: CodeType = names["__outer"](*self.code.co_freevars).__code__
        changes_sort = (code.co_flags ^ self.code.co_flags) & inspect.CO_GENERATOR
        if changes_sort or code.co_freevars != self.code.co_freevars:  # Python won't swap those in
            return None
        return code.replace(co_name=self.code.co_name, co_qualname=self.code.co_qualname)
