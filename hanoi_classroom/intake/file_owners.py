"""Whose file is whose, from the names that an LMS or a person gives them."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from hanoi_classroom.intake.inbox import File, is_script
from hanoi_classroom.intake.lms import SYSTEMS
from hanoi_classroom.intake.lms.common import Sender

# Endings that browsers and file managers give to a copy, and that people give to a version.
COPY = re.compile(r"(?: ?\(\d+\)|-Copy\d+| - Copy| copy(?: \d+)?|[-_ ]v\d+|-\d)$")
VERSION = re.compile(r"(?i)([-_ ](final|done|new|old|fixed|draft|solved|answers?|late)\d*)+$")


@dataclass(frozen=True)
class Upload:
    file: File
    sender: Sender
    by_hand: bool = False  # whether a person named it, and not an LMS

    @property
    def attempt(self) -> tuple[int, ...]:
        """Later attempts sort higher, and so does a file that was put beside the LMS's."""
        return self.by_hand, *self.sender.attempt, *_copy_number(stem(self.file.parts[-1]))


@dataclass
class Student:
    """Somebody who handed in, as their files' names describe them."""

    id: str  # the LMS's own, where there is one
    name: str = ""
    namesake_id: str = ""  # tells apart two students with one id
    lms: str = ""  # a key of SYSTEMS, unless the files were named by hand
    anonymous: bool = False
    uploads: list[Upload] = field(default_factory=list)  # the latest first

    def is_same(self, other: "Student") -> bool:
        return self.id == other.id and (
            self.namesake_id == other.namesake_id or "" in (self.namesake_id, other.namesake_id)
        )


def sort_by_student(
    files: list[File], assignment: str, known: Collection[str] = ()
) -> list[Student]:
    """The students who sent these files.

    `assignment` is the stem of the handed-out file, and `known` has the ids from earlier runs.
    """
    named: list[tuple[str, File, Sender]] = []
    rest = files
    for lms in SYSTEMS.values():
        senders = lms.senders(rest)
        named += [(lms.name, file, senders[file.path]) for file in rest if file.path in senders]
        rest = [file for file in rest if file.path not in senders]
    ids = _ids_by_hand(rest, _outer_folders(files, assignment, known))
    named += [("", file, Sender(id)) for file, id in zip(rest, ids, strict=True)]

    students: dict[str, list[Student]] = {}
    for system, file, sender in (each for each in named if each[2].id):
        # Of Blackboard's HW_1_jo_doe, the username is the longest known id that it ends with.
        fitting = (id for id in known if sender.title_and_id.endswith(f"_{id}"))
        id = max([sender.id, *fitting], key=len)
        new = Student(id, sender.name, sender.namesake_id, system, sender.anonymous)
        alike = students.setdefault(id, [])
        if not (student := next(filter(new.is_same, alike), None)):
            alike.append(student := new)
        if not sender.receipt:
            student.uploads.append(Upload(file, sender, by_hand=not system))
    everyone = [student for alike in students.values() for student in alike]
    for student in everyone:
        student.uploads.sort(
            key=lambda each: (each.attempt, stem(each.file.parts[-1]) == assignment), reverse=True
        )
    return everyone


def stem(name: str) -> str:
    """A file's name without the endings that browsers and editors add.

    >>> stem("jo.doe.ipynb.txt"), stem("jo.doe.pdf")
    ('jo.doe', 'jo.doe')
    """
    return re.sub(r"(?i)(?<=.)(\.ipynb|\.py)*\.[a-z][a-z0-9]{0,4}$", "", name)


def _copy_number(name: str) -> tuple[int, ...]:
    found = COPY.search(name) or re.search(r"-\d{1,3}$", name)
    return (int(re.sub(r"\D", "", found[0]) or 1),) if found else (0,)


def _outer_folders(files: list[File], assignment: str, known: Collection[str]) -> int:
    """How many folders stand round the whole class, as when a folder is zipped."""
    depth = 0
    while len({f.parts[depth] for f in files}) == 1 and all(f.parts[depth + 1 :] for f in files):
        work = (f for f in files if ".ipynb" in f.parts[-1].lower() or is_script(f.path))
        notebooks = [f.parts[depth + 1 :] for f in work]
        names = {VERSION.sub("", COPY.sub("", stem(parts[0]))) for parts in notebooks}
        ours = {assignment, VERSION.sub("", COPY.sub("", assignment))}
        if names <= ours or files[0].parts[depth] in known:
            break  # this is the folder of the only student here
        depth += 1
    return depth


def _ids_by_hand(files: list[File], outer: int) -> list[str]:
    """Each file's student: the first folder inside the `outer` ones, or else the file's name."""
    ids = [f.parts[outer] if f.parts[outer + 1 :] else stem(f.parts[-1]) for f in files]
    known = set(ids)
    # "s1 (1)" is another attempt by s1. But "s-2" is nobody's copy, and nor is "jo-2" of "jo".
    originals = [id if re.search(r"-\d$", id) else COPY.sub("", id) for id in ids]
    return [old if old in known else id for id, old in zip(ids, originals, strict=True)]
