"""The folder of results: each file replaced whole, and never over somebody else's."""

import os
import re
import shutil
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import sha256
from html import escape
from itertools import count
from pathlib import Path

from recursion_tutor.files import UNFINISHED

GRADES, MANUAL, REPORT, FEEDBACK = "grades.csv", "manual.csv", "report.html", "feedback"
UPLOAD, FEEDBACK_ZIP, STORE, EARLIER = "upload.csv", "feedback.zip", "results.db", "earlier"
MAX_NAME = 40  # characters of a page's name, since Windows allows 260 for a whole path


def signature(name: str) -> str:
    """What marks a page as ours. It holds the file's name, so a renamed copy is not."""
    return f'<meta name="generator" content="hanoi-kit grade, format 1, {escape(name)}">'


def digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def is_ours(path: Path, written: Collection[str] = ()) -> bool:
    """Whether `grade` wrote this file.

    The files for the LMS have no room for a signature, so `written` has their digests.
    """
    if path.is_symlink() or not path.is_file():
        return False
    if path.name in (UPLOAD, FEEDBACK_ZIP):
        return digest(path) in written
    with path.open("rb") as file:
        start = file.read(8000).replace(b"\0", b"").decode(errors="replace")
    if path.name == GRADES:
        return bool(re.match(r"\W*student\W.*\Wtotal\W.*possible\W.*notes\W", start))
    return signature(path.name) in start


def refuse_foreign_files(folder: Path, names: list[str], written: Collection[str] = ()) -> None:
    for path in (folder / name for name in names):
        if os.path.lexists(path) and not is_ours(path, written):
            raise FileExistsError(
                f"{path} is not as `grade` wrote it, so it was left alone. "
                "Move it away, or give -o another folder."
            )


def page_names(ids: list[str]) -> list[str]:
    """A file name for each student, that any system allows and that differs by more than case."""
    names, seen = [], Counter[str]()
    for id in ids:
        name = re.sub(r"[^\w.@-]+", "_", id).strip(".-")[:MAX_NAME] or "student"
        name = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name)
        seen[name.casefold()] += 1
        again = seen[name.casefold()]
        names.append(f"{name} ({again}).html" if again > 1 else f"{name}.html")
    return names


@contextmanager
def draft_folder(folder: Path) -> Iterator[Path]:
    """A place for new results, so that the earlier ones stay whole until all are ready."""
    for left_over in folder.glob(f"{UNFINISHED}*"):
        shutil.rmtree(left_over, ignore_errors=True)
    # On Windows, files made in a folder from `tempfile` would stay closed to other accounts.
    draft = folder / UNFINISHED
    (draft / FEEDBACK).mkdir(parents=True)
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _drafted(draft: Path) -> list[str]:
    pages = [f"{FEEDBACK}/{page.name}" for page in (draft / FEEDBACK).iterdir()]
    return [
        n for n in (MANUAL, *pages, REPORT, FEEDBACK_ZIP, UPLOAD, GRADES) if (draft / n).exists()
    ]


def check_can_publish(draft: Path, folder: Path, written: Collection[str]) -> None:
    """Refuse now if any of the drafts could not be moved into place."""
    names = _drafted(draft)
    refuse_foreign_files(folder, [name for name in names if name != MANUAL], written)
    try:
        for name in (MANUAL, GRADES, UPLOAD):  # Windows locks a file that is open in Excel
            if name in names and (folder / name).exists():
                (folder / name).open("ab").close()
    except PermissionError as error:
        raise PermissionError(f"Can't write {error.filename}. Close it and mark again.") from None


def digests(draft: Path) -> set[str]:
    return {digest(draft / name) for name in _drafted(draft)}


def publish(draft: Path, folder: Path, written: Collection[str]) -> dict[str, Path]:
    """Move the drafts into place, and remove our files that have no successor.

    Any that a person may have changed is copied first. Returns those copies, by the file's name.
    """
    names = _drafted(draft)
    (folder / FEEDBACK).mkdir(exist_ok=True)
    present = {*(folder / FEEDBACK).glob("*.html"), folder / UPLOAD, folder / FEEDBACK_ZIP}
    gone = [path for path in present - {folder / n for n in names} if is_ours(path, written)]
    replaced = [path for name in names if (path := folder / name).exists()]
    changed = [path for path in replaced + gone if digest(path) not in written]
    kept = {path.name: _keep(path, draft, folder) for path in changed}
    for path in gone:  # first, since a name may differ from its successor's only by case
        path.unlink()
    for name in names:
        os.replace(draft / name, folder / name)
    return kept


def _keep(path: Path, draft: Path, folder: Path) -> Path:
    place = folder / EARLIER / path.parent.relative_to(folder)
    place.mkdir(parents=True, exist_ok=True)
    names = (place / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    return Path(shutil.copyfile(path, draft / EARLIER)).replace(
        next(name for name in names if not os.path.lexists(name))
    )
