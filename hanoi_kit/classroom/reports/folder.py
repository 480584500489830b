"""The folder of results: replaced whole or not at all, and never over somebody else's files."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

from hanoi_kit.files import UNFINISHED

GRADES, MANUAL, REPORT, FEEDBACK = "grades.csv", "manual.csv", "report.html", "feedback"


def signature(name: str) -> str:
    """What marks a page as ours. It holds the file's name, so a renamed copy is not."""
    return f'<meta name="generator" content="hanoi-kit grade, format 1, {escape(name)}">'


def is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(8000).replace(b"\0", b"").decode(errors="replace")
    if path.name == GRADES:
        return bool(re.match(r"\W*student\W.*\Wtotal\W+possible\W+notes\W*?[\r\n]", start))
    return signature(path.name) in start


def refuse_others(folder: Path, names: list[str]) -> None:
    for path in (folder / name for name in names):
        if os.path.lexists(path) and not is_ours(path):
            raise FileExistsError(
                f"{path} is not as `grade` wrote it, so it was left alone. "
                "Move it away, or give -o another folder."
            )


@contextmanager
def drafts(folder: Path) -> Iterator[Path]:
    """A place for new results, so that the earlier ones stay whole until all are ready."""
    folder.mkdir(parents=True, exist_ok=True)
    for left_over in folder.glob(f"{UNFINISHED}*"):
        shutil.rmtree(left_over, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=folder) as name:
        Path(name, FEEDBACK).mkdir()
        yield Path(name)


def publish(draft: Path, folder: Path) -> None:
    """Move the drafts into place, and remove our pages of students who have gone."""
    pages = [f"{FEEDBACK}/{page.name}" for page in (draft / FEEDBACK).iterdir()]
    refuse_others(folder, [GRADES, REPORT, *pages])
    (folder / FEEDBACK).mkdir(exist_ok=True)
    try:
        for name in (MANUAL, GRADES):  # Windows locks a file that is open in Excel
            if (folder / name).exists():
                (folder / name).open("ab").close()
    except PermissionError as error:
        raise PermissionError(f"Can't write {error.filename}. Close it and mark again.") from None
    gone = [
        page
        for page in (folder / FEEDBACK).glob("*.html")
        if not (draft / FEEDBACK / page.name).exists() and is_ours(page)
    ]
    for name in (MANUAL, *pages, REPORT, GRADES):
        os.replace(draft / name, folder / name)
    for page in gone:
        page.unlink()
