"""What people typed, as results.db keeps it: a history of edits for each row of the sheet.

A sheet says how much of a row's history it showed. An edit replaces only what its author saw, so
an old copy undoes nothing, and two marks whose authors didn't see each other's are in conflict.
"""

from dataclasses import dataclass, field, replace
from hashlib import sha256

from hanoi_classroom.reports.folder import MANUAL

ADJUSTMENT = "adjustment"  # in place of an exercise, for points added to a total or taken from it
CLEAR = "clear"  # typed to empty a cell, since a blank changes nothing


def fingerprint(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:10]


@dataclass
class Edit:
    column: str
    value: str
    file: str
    seen: int  # how many of the row's edits had been made when that sheet was issued
    answer: str = ""  # for a mark, the fingerprint of the answer that it was given to
    possible: str = ""  # and what it was out of
    is_guess: bool = False  # whether its letters depend on a guess at the file's encoding
    corrects: int | None = None  # the edit that this cell of this file held before
    stamp: str = ""  # stands for the history up to here, in a sheet's key

    def says(self, other: "Edit") -> bool:
        """Whether the other edit has nothing to add to this one."""
        return (
            self.value == other.value
            and other.answer in ("", self.answer)
            and other.possible in ("", self.possible)
        )

    def is_same_author(self, earlier: "Edit") -> bool:
        """An old manual.csv may be anybody's copy, unless it only mends guessed letters."""
        if self.file == earlier.file == MANUAL:
            plain = {each.value.encode("ascii", "ignore") for each in (self, earlier)}
            return earlier.is_guess and len(plain) == 1
        return self.file == earlier.file


@dataclass
class History:
    student: str
    exercise: str
    edits: list[Edit] = field(default_factory=list)
    # Fingerprints of the present answer. Another version of the kit may quote more of it.
    quoted_as: list[str] = field(default_factory=list)

    @property
    def stamp(self) -> str:
        return self.edits[-1].stamp if self.edits else "0"

    def seen_at(self, stamp: str) -> int:
        """How many edits a sheet with this stamp showed. None did, if the stamp is unknown."""
        return next((n for n, edit in enumerate(self.edits, 1) if edit.stamp == stamp), 0)

    def standing(self, column: str, seen: int | None = None) -> list[Edit]:
        """The edits of a cell that nothing has replaced, now or after the first `seen` edits."""
        edits = {n: edit for n, edit in enumerate(self.edits[:seen]) if edit.column == column}
        first = max((edit.seen for edit in edits.values()), default=0)
        corrected = {edit.corrects for edit in edits.values()}
        return [edit for n, edit in edits.items() if n >= first and n not in corrected]

    def text(self, column: str, seen: int | None = None) -> str:
        """A cell of text. Where several people wrote in it, it has them all."""
        values = dict.fromkeys(edit.value for edit in self.standing(column, seen))
        return "\n".join(value for value in values if value != CLEAR)

    def merge(self, other: "History") -> None:
        """Take in what was typed under another id of the same student."""
        for column in dict.fromkeys(edit.column for edit in other.edits):
            for edit in other.standing(column):
                self.record(replace(edit, seen=0, corrects=None), may_correct=False)

    def record(self, edit: Edit, *, may_correct: bool = True) -> None:
        """Add what a sheet's cell holds, if that is news."""
        shown = self.standing(edit.column, edit.seen)
        if edit.column == "mark":
            is_as_issued = len({e.value for e in shown}) == 1 and any(e.says(edit) for e in shown)
        else:
            is_as_issued = edit.value == self.text(edit.column, edit.seen)
        cell = edit.column, edit.seen
        earlier = {n: e for n, e in enumerate(self.edits) if (e.column, e.seen) == cell}
        is_known = is_as_issued or any(each.says(edit) for each in earlier.values())
        own = [n for n, each in earlier.items() if edit.is_same_author(each)]
        if earlier[own[-1]].says(edit) if own else is_known:
            return
        # A file that goes back to a former value may be a change of mind, or an old copy.
        if own and may_correct and not is_known:
            edit.corrects = own[-1]
        edit.stamp = fingerprint(repr((self.stamp, self.student, self.exercise, cell, edit.value)))
        self.edits.append(edit)
