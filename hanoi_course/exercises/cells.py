"""An exercise's cells, read from its lesson or made from its `@exercise`."""

import re

from hanoi_course.exercises.catalog import find
from hanoi_course.exercises.lesson_files import belongs_to, read_lesson
from hanoi_course.notebook_reader import Cell, label_of, source_of
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.exercises.trace_authoring import how_to_write
from recursion_tutor.exercises.written_trace import WrittenTrace


def text_cell(id: str, source: str, **label: str) -> Cell:
    metadata = {"hanoi_kit": label} if label else {}
    return {"cell_type": "markdown", "id": id, "metadata": metadata, "source": source}


def code_cell(id: str, source: str, **label: str) -> Cell:
    return _unrun(text_cell(id, source, **label) | {"cell_type": "code"})


def starter(id: str) -> str:
    """The exercise's answer cell as it was before anybody worked on it."""
    exercise = find(id)
    if not exercise.starter:
        raise ValueError(
            f"{exercise.lesson}.ipynb has lost the starter of {id!r}. Put back a fresh copy."
        )
    return f"# exercise: {id}\n{exercise.starter}"


def setup_cell(lesson: str) -> Cell:
    """The cell of imports that opens the lesson."""
    for cell in read_lesson(lesson)["cells"]:
        if label_of(cell).get("role") == "setup":
            return _unrun(cell)
    raise ValueError(f"{lesson}.ipynb has lost its set-up cell. Put back a fresh copy.")


def exercise_cells(id: str) -> list[Cell]:
    """The exercise's given cells, prompt, starter and check, with no outputs."""
    if find(id).place:
        return _cells_from(find(id))
    lesson = find(id).lesson
    notebook = read_lesson(lesson)
    by_role: dict[str, list[Cell]] = {"given": [], "prompt": [], "answer": [], "check": []}
    for cell in notebook["cells"]:
        if belongs_to(cell, id):
            by_role[label_of(cell)["role"]].append(_unrun(cell))
    if not all(by_role[role] for role in ("prompt", "answer", "check")):
        raise ValueError(f"{lesson}.ipynb has lost a cell of {id!r}. Put back a fresh copy.")
    # Of a cell that somebody has duplicated, take the first.
    prompt, answer, check = (by_role[role][0] for role in ("prompt", "answer", "check"))
    return [*by_role["given"], prompt, answer | {"source": starter(id)}, check]


def _cells_from(exercise: Exercise) -> list[Cell]:
    id, terms = exercise.id, []
    says_so = "recurs" in re.sub(r"`.*?`", "", exercise.prompt).lower()
    if isinstance(exercise.check, Cases) and exercise.check.recursion and not says_so:
        terms.append("Keep it recursive." if exercise.kind == "fix" else "Use recursion.")
    if isinstance(exercise.check, WrittenTrace):
        terms.append(how_to_write(exercise.check))
    if exercise.forbid:
        words = (word if word == "recursion" else f"`{word}`" for word in exercise.forbid)
        comprehensions = " A comprehension counts as `for`." * ("for" in exercise.forbid)
        terms.append(f"Not allowed, even in a helper: {', '.join(words)}.{comprehensions}")
    if exercise.has_hidden:
        terms.append("Marking will try more cases than the check does.")
    parts = f"### Exercise: {exercise.title}", exercise.byline, exercise.prompt, " ".join(terms)
    sources = {
        "prompt": "\n\n".join(filter(None, parts)),
        "given": exercise.given and f"# Given: run this cell before your answer.\n{exercise.given}",
        "answer": starter(id),
        "check": f'check("{id}", {exercise.name})',
    }
    return [
        (text_cell if role == "prompt" else code_cell)(f"{id}-{role}", text, exercise=id, role=role)
        for role, text in sources.items()
        if text
    ]


def _unrun(cell: Cell) -> Cell:
    cleared: Cell = {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else {}
    return cell | {"source": source_of(cell)} | cleared
