"""The code that a lesson builds."""

import ast
from functools import cache
from types import SimpleNamespace

from hanoi_course.exercises.catalog import find
from hanoi_course.exercises.lesson_files import read_lesson
from hanoi_course.notebook_reader import label_of


@cache
def built_in(lesson):
    """The functions and constants of the real notebook, with its exercises solved."""
    namespace = {"__name__": "__main__"}
    for cell in read_lesson(lesson)["cells"]:
        if cell["cell_type"] == "code":
            is_answer = label_of(cell).get("role") == "answer"
            source = find(label_of(cell)["exercise"]).code if is_answer else "".join(cell["source"])
            if not source.startswith("%"):
                body = [node for node in ast.parse(source).body if _is_definition(node)]
                exec(compile(ast.Module(body, []), lesson, "exec"), namespace)
    return SimpleNamespace(**namespace)


def _is_definition(node):
    """Leave out the lines that draw, time or play."""
    if isinstance(node, ast.Assign):
        try:
            ast.literal_eval(node.value)
        except ValueError:
            return False
        return True
    return isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
