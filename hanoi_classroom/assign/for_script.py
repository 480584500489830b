"""An assignment, or its key, written as a script."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

from hanoi_classroom.intake.cells import INSTRUCTION
from hanoi_classroom.intake.scripts import SCRIPT_FORMAT, TERMINAL, as_comments
from hanoi_course.notebook_reader import Cell, Notebook, label_of
from recursion_tutor.packages import NAMES

# Python takes "coding:" in the first two lines for an encoding, so the title must come later.
FIRST_LINE = "# A Hanoi Kit assignment. Run this file with Python to see its checks."
INSTRUCTIONS = """\
**Get the kit.** This file needs Hanoi Kit {kit}. If Python can't find `hanoi_kit`, ask your \
instructor for the kit's address or its `.whl` file, and run `python -m pip install git+ADDRESS` \
or `python -m pip install FILE.whl`.

**Work in it.** Leave the set-up as it is, and go down to "Exercises". Write each answer under \
its `# exercise:` line, and keep the name that it is given there.{hints}

**Run it** as often as you like, with `python {name}`. Python runs none of a file that has a \
syntax error, so mend the line that it names first.

**Hand it in.** Run it once more, read the checks, and hand in this `.py` file.\
"""
HINTS = ' For a hint, which costs nothing, add the line `hint("ID")` with the exercise\'s id.'


def as_script(notebook: Notebook, name: str) -> bytes:
    record = notebook["metadata"]["hanoi_kit"]["assignment"] | {"script": SCRIPT_FORMAT}
    start, *cells = notebook["cells"]
    if found := INSTRUCTION.search(text := start["source"]):  # a key has none
        hints = HINTS * ("Hints cost nothing" in text)
        instructions = INSTRUCTIONS.format(kit=record["kit"], name=name, hints=hints)
        start = start | {"source": text[: found.start()] + instructions}
    parts = [FIRST_LINE]
    for cell in [start, *cells]:
        if label_of(cell).get("role") == "setup":
            parts.append(f"# %% terminal\n{TERMINAL}")
        parts.append(_written(cell))
    parts.append(f"# hanoi-kit: {json.dumps(record)}\n")
    return "\n\n\n".join(parts).encode(errors="replace")


def _written(cell: Cell) -> str:
    """An answer and a prompt name their exercise themselves, so their markers needn't."""
    if cell["cell_type"] != "code":
        return "\n".join(["# %% [markdown]", *as_comments(cell["source"])])
    label = label_of(cell)
    words = [] if label.get("role") == "answer" else [label.get("role"), label.get("exercise")]
    return f"{' '.join(filter(None, ['# %%', *words]))}\n{cell['source'].rstrip()}"


def refuse_bad_name(path: Path, exercise_files: Iterable[Path]) -> None:
    if path.stem in (*sys.stdlib_module_names, *NAMES):
        raise ValueError(f"{path} would hide Python's module `{path.stem}`. Choose another name.")
    if path.exists() and any(map(path.samefile, exercise_files)):
        raise ValueError(f"{path} holds your exercises, and would be lost. Choose another name.")
