"""Whose file is whose, from the names that an LMS or a person gives them."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from hanoi_kit.classroom.intake.inbox import File, Unreadable

MOODLE = re.compile(r"(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_[a-z]+(?:[_/]|$)")
BLACKBOARD = re.compile(r"([^/]+_[^/]+?)_attempt_(\d{4}(?:-\d\d){5})(\.txt$)?")
CANVAS = re.compile(
    r"(?:(?P<name>\w*?)_)??(?P<late>(?:LATE|late)_)?(?P<id>anon_[^\W_]+|[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_.|(?:text|link)\.html$)"
)
DATE = re.compile(r"(?<!\d)20\d\d_[01]?\d_[0-3]?\d(?!\d)")  # which Canvas's pattern also fits
COPY = re.compile(r"(?: ?\(\d+\)|-Copy\d+| - Copy| copy(?: \d+)?|[-_ ]v\d+|-\d)$")


@dataclass
class Upload:
    file: File
    attempt: tuple[int, ...] = ()  # later attempts sort higher
    late: bool = False


@dataclass
class Student:
    id: str  # the LMS's own, where there is one
    name: str = ""
    uploads: list[Upload] = field(default_factory=list)  # the latest first
    notes: list[str] = field(default_factory=list)


def sort_by_student(files: list[File], assignment: str) -> list[Student]:
    """The students who sent these files. `assignment` is the stem of the handed-out file."""
    students: dict[str, Student] = {}

    def add(id: str, name: str, upload: Upload) -> None:
        students.setdefault(id, Student(id, name)).uploads.append(upload)

    usernames, canvas, by_hand = _blackboard_usernames(files), _canvas_names(files), []
    for file in files:
        copy = _copy_number(stem(file.parts[-1]))
        if found := MOODLE.search(file.path):
            add(found["id"], found["name"], Upload(file, copy))
        elif found := BLACKBOARD.search(file.path):
            id, name = usernames[found[1]]
            students.setdefault(id, Student(id, name))
            if not found[3]:  # the receipt is Blackboard's, not the student's
                add(id, name, Upload(file, (*map(int, found[2].split("-")), *copy)))
        elif found := canvas.get(file.path):
            attempt = (int(found["upload"] or 0),)
            add(found["id"], found["name"] or "", Upload(file, attempt, bool(found["late"])))
        else:
            by_hand.append(file)
    for file, id in zip(by_hand, _ids_by_hand(by_hand, _wrappers(files, assignment)), strict=True):
        add(id, "", Upload(file, _copy_number(stem(file.parts[-1]))))
    for student in students.values():
        student.uploads.sort(
            key=lambda each: (each.attempt, stem(each.file.parts[-1]) == assignment), reverse=True
        )
    return list(students.values())


def stem(name: str) -> str:
    """A file's name without the endings that browsers and editors add.

    >>> stem("jo.doe.ipynb.txt"), stem("jo.doe.pdf")
    ('jo.doe', 'jo.doe')
    """
    return re.sub(r"(?i)(?<=.)(\.ipynb)*\.[a-z][a-z0-9]{0,4}$", "", name)


def _copy_number(name: str) -> tuple[int, ...]:
    found = COPY.search(name) or re.search(r"-\d{1,3}$", name)
    return (int(re.sub(r"\D", "", found[0]) or 1),) if found else (0,)


def _canvas_names(files: list[File]) -> dict[str, re.Match[str]]:
    matches = {f.path: m for f in files if (m := CANVAS.match(DATE.sub("date", f.parts[-1])))}
    names = defaultdict(set)
    for found in matches.values():
        names[found["id"]].add(found["name"])
    # One id under several names is no id, and would merge those students.
    return {path: found for path, found in matches.items() if len(names[found["id"]]) == 1}


def _blackboard_usernames(files: list[File]) -> dict[str, tuple[str, str]]:
    """The username and name for each TITLE_USERNAME. Either part can have underscores in it."""
    matches = [(file, found) for file in files if (found := BLACKBOARD.search(file.path))]
    heads = sorted({found[1] for _, found in matches})
    title = heads[0].rpartition("_")[0] if heads else ""
    while title and not all(head.startswith(f"{title}_") for head in heads):
        title = title.rpartition("_")[0]
    users = {head: (head.removeprefix(f"{title}_"), "") for head in heads}
    for file, found in matches:
        with suppress(Unreadable):
            receipt = file.read()[:500].decode("utf-8-sig", "replace") if found[3] else ""
            named = re.match(r"[^:\n]+: (.*) \((.+)\)", receipt)
            if named and found[1].endswith(f"_{named[2]}"):
                users[found[1]] = named[2], named[1]
    return users


def _wrappers(files: list[File], assignment: str) -> int:
    """How many folders stand round the whole class, as when a folder is zipped."""
    depth = 0
    while len({f.parts[depth] for f in files}) == 1 and all(f.parts[depth + 1 :] for f in files):
        notebooks = [f.parts[depth + 1 :] for f in files if ".ipynb" in f.parts[-1].lower()]
        names = {COPY.sub("", stem(parts[0])) for parts in notebooks}
        if names <= {assignment, COPY.sub("", assignment)}:
            break  # this is the folder of a class's only student
        depth += 1
    return depth


def _ids_by_hand(files: list[File], wrappers: int) -> list[str]:
    ids = [f.parts[wrappers] if f.parts[wrappers + 1 :] else stem(f.parts[-1]) for f in files]
    known = set(ids)
    # "s1 (1)" is another attempt by s1. But "s-2" is nobody's copy, and nor is "jo-2" of "jo".
    originals = [id if re.search(r"-\d$", id) else COPY.sub("", id) for id in ids]
    return [old if old in known else id for id, old in zip(ids, originals, strict=True)]
