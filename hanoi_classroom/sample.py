"""A made-up class, for trying out the marking."""

import io
import json
import zipfile
from copy import deepcopy
from pathlib import Path

from hanoi_classroom.assign import assigning
from hanoi_classroom.csv_files import table
from hanoi_course.exercises.catalog import find
from hanoi_course.notebook_reader import Notebook, label_of
from recursion_tutor.files import write_whole

SIZE = 12
# For each exercise, the usual slips, as changes to its solution. They are dealt out in turn,
# and None leaves the starter untouched.
SLIPS: dict[str, list[tuple[str, str] | None]] = {
    "sum-to": [("return n +", "n +"), ("== 0:", "== 0"), ("(n - 1)", "(n)")],
    "recursive-solver": [
        ("source, target, spare)", "source, spare, target)"),
        ("spare, source, target)", "source, spare, target)"),
        ("source, target, spare)", "source, spare, target)"),
        None,
    ],
    "deepest-stack": [(": 10}", ": 1023}"), (': 4, "10 disks": 10', ': 6, "10 disks": 438')],
}
REASONS = (  # one fewer than the students who answer, so that two are alike
    "Each call has one disk fewer, so the calls reach the base case, which needs no trust.",
    "It works for 1 disk. If it works for n - 1 it works for n, so it works for 2, 3 and so on.",
    "Because the computer keeps going until it is done.",
    "It is not the same problem again. The tower is smaller, and an empty one needs no moves.",
    "I tried it with 3 disks and with 4, and it worked both times.",
    "The smaller call leans on a smaller one still, and that chain ends at the base case.",
    "A function is allowed to call itself in Python.",
    "Nothing rests on itself: n disks rest on n - 1, and 0 disks rest on nothing.",
    "Each call has its own variables, so they don't get mixed up.",
)


def answered(assignment: Notebook, answers: dict[str, str]) -> Notebook:
    """The assignment with these answer cells, by exercise id."""
    notebook = deepcopy(assignment)
    for cell in notebook["cells"]:
        if label_of(cell).get("role") == "answer":
            cell["source"] = answers.get(label_of(cell)["exercise"], cell["source"])
    return notebook


def answers_of(student: int) -> dict[str, str]:
    """One student's answers. About a third of them are wrong."""
    reason = f'{find("why-trust").name} = "{REASONS[student % len(REASONS)]}"'
    answers = {"why-trust": f"# exercise: why-trust\n{reason}"}
    for shift, (id, slips) in enumerate(SLIPS.items()):
        turn, slipped = divmod(student + shift // 2, 3)
        change = slips[turn % len(slips)] if slipped == shift % 2 * 2 else ("", "")
        if change:
            answers[id] = find(id).code.replace(*change)
    return answers


def make_class(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FileExistsError(f"{folder} is not empty. Name a new folder.")
    points = assigning.choose([*SLIPS, "why-trust"], [])
    assignment = assigning.build("Homework 1: recursion", points, [])
    ids = [f"s{number:03}" for number in range(1, SIZE + 1)]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, id in enumerate(ids[:-1], 1):  # the last student sends nothing
            text = json.dumps(answered(assignment, answers_of(number)), indent=1)
            archive.writestr(f"{id}.ipynb", text[:2000] if id == ids[-2] else text)  # cut off
    assigning.save(assignment, folder / "hw1.ipynb", None, None, force=False)
    write_whole(folder / "submissions.zip", packed.getvalue())
    write_whole(folder / "roster.csv", table([["id"], *([id] for id in ids)]))
