"""Pairs those who handed in with the people on the roster, and gives each a row of the marks."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from hanoi_classroom.intake.lms import SYSTEMS
from hanoi_classroom.intake.lms.system import Entry
from hanoi_classroom.intake.roster import Roster, plain_id, words
from hanoi_classroom.intake.students import Student

SENT_NOTHING = "On the roster, but no submission: sent nothing."
UNKNOWN = "Not found on the roster."


@dataclass(eq=False)
class Seat:
    """Whom one row of the marks is for."""

    id: str  # no other row has it
    name: str
    student: Student | None  # None if they sent nothing
    entries: list[Entry] = field(default_factory=list)  # several for a team
    is_team: bool = False
    flags: list[str] = field(default_factory=list)  # for the instructor
    has_rival: bool = False  # whether another row's file may be this person's too


def seat_class(students: list[Student], roster: Roster | None) -> list[Seat]:
    """A seat for each student, in order, and then for those on the roster who sent nothing."""
    seats = [Seat(each.id, each.name, each) for each in students]
    if roster:
        seats += _Pairing(seats, roster).absent()
    taken: set[str] = set()
    for seat in seats:
        if seat.id in taken and seat.student and seat.student.tag:
            seat.id += f" ({seat.student.tag})"
        while seat.id in taken:
            seat.id += " (another)"
        taken.add(seat.id)
    return seats


class _Pairing:
    def __init__(self, seats: list[Seat], roster: Roster) -> None:
        self.roster, self.free = roster, dict(enumerate(roster.entries))
        self.waiting = {seat: seat.student for seat in seats if seat.student}
        # The column that names the files goes first: another may hold the same numbers by chance.
        sent = {plain_id(seat.id) for seat in seats}
        if any(map(self._has_own_id, self.waiting.values())):
            sent = set()  # which leaves the LMS's own column first
        self.columns = sorted(
            range(len(roster.entries[0].ids)),
            key=lambda i: -sum(plain_id(each.ids[i]) in sent for each in roster.entries),
        )
        self._seat_teams()
        for column in self.columns:
            self._pair_ids(column, str)
            self._pair_ids(column, plain_id)
        self._pair_names()
        self._explain_the_rest()
        self._find_rivals(seats)

    def _has_own_id(self, student: Student) -> bool:
        """Whether the file and the roster have the same LMS's id, so that nothing else counts."""
        return bool(student.lms == self.roster.lms != "") and not SYSTEMS[student.lms].names_only

    def _seat_teams(self) -> None:
        teams = defaultdict(list)
        for row, entry in self.free.items():
            for team in {"".join(words(cell)) for cell in entry.teams} - {""}:
                teams[team].append(row)
        people = {(entry.ids[:1], *words(entry.name)) for entry in self.roster.entries}
        for seat, student in list(self.waiting.items()):
            if not _may_be_team(student) or ((student.id,), *words(student.name)) in people:
                continue
            if rows := [row for row in teams["".join(words(student.name))] if row in self.free]:
                del self.waiting[seat]
                seat.entries = [self.free.pop(row) for row in rows]
                seat.id, seat.name, seat.is_team = student.name, "", True
                members = "; ".join(each.name or each.ids[0] for each in seat.entries)
                seat.flags.append(f"A team's file, for: {members}.")

    def _pair_ids(self, column: int, form: Callable[[str], str]) -> None:
        def id_of(student: Student) -> set[str]:
            return set() if column and self._has_own_id(student) else {form(student.id)}

        self._pair(id_of, lambda entry: {form(entry.ids[column])})

    def _pair_names(self) -> None:
        self._pair(self._names_of, _names_on_roster)

    def _names_of(self, student: Student) -> set[str]:
        if self._has_own_id(student):
            return set()
        return _spellings(student.name) | _spellings(student.id)

    def _hints_of(self, student: Student) -> set[str]:
        """Too little to pair by, since it includes the first word of `s2_final`."""
        names = self._names_of(student)
        return names and names | set(words(student.id)[:1])

    def _find_rivals(self, seats: list[Seat]) -> None:
        """A late file may be named after a login, where the LMS's had the same person's number."""
        for stray, student in self.waiting.items():
            hints = set() if stray.is_team else self._hints_of(student)
            for seat in seats:
                if any(hints & _names_on_roster(entry) for entry in seat.entries):
                    seat.has_rival = True
                    seat.flags.append(f"The file of {stray.id} may be this student's too.")

    def _pair(
        self, of_student: Callable[[Student], set[str]], of_entry: Callable[[Entry], set[str]]
    ) -> None:
        """Pair those who fit each other, and nobody else."""
        rows = defaultdict(set)
        for row, entry in self.free.items():
            for key in of_entry(entry) - {""}:
                rows[key].add(row)
        fits = {
            seat: {
                row
                for key in of_student(student)
                for row in rows[key]
                if not _may_be_team(student) or _agree(student, self.free[row])
            }
            for seat, student in self.waiting.items()
        }
        claims = Counter(row for found in fits.values() for row in found)
        for seat, found in fits.items():
            if len(found) == 1 and claims[row := min(found)] == 1:
                self._take(seat, self.waiting.pop(seat), self.free.pop(row))

    def _take(self, seat: Seat, student: Student, entry: Entry) -> None:
        seat.entries = [entry]
        if entry.name and entry.name != student.id:
            seat.name = entry.name
        if student.lms and SYSTEMS[student.lms].on_groups and not _agree(student, entry):
            seat.flags.append(
                f"The file is named for {student.name}, which may be a group. "
                f"{SYSTEMS[student.lms].on_groups}"
            )

    def _explain_the_rest(self) -> None:
        numbers = {plain_id(e.ids[self.columns[0]]) for e in self.roster.entries if e.ids}
        for seat, student in self.waiting.items():
            if _may_be_team(student) and plain_id(student.id) in numbers:
                seat.id, seat.name, seat.is_team = student.name, "", True
                seat.flags.append(
                    f"The roster has another name for {student.id}, so this seems to be a team's "
                    "number. The roster doesn't say who is in the team."
                )
            elif not student.anonymous:
                seat.flags.append(UNKNOWN)

    def absent(self) -> list[Seat]:
        if any(student.anonymous for student in self.waiting.values()):
            return []  # anybody may have sent those files
        teams = any(seat.is_team for seat in self.waiting)
        unpaired = set().union(*map(self._hints_of, self.waiting.values()))
        seats = []
        for entry in (each for each in self.free.values() if each.is_real):
            id = next(filter(None, (entry.ids[i] for i in self.columns)), entry.name)
            flag = SENT_NOTHING
            if teams or _names_on_roster(entry) & unpaired:
                flag = "On the roster. Their file may be one of those that could not be matched."
            seats.append(
                Seat(id, "" if entry.name == id else entry.name, None, [entry], False, [flag])
            )
        return seats


def _may_be_team(student: Student) -> bool:
    return bool(student.lms) and SYSTEMS[student.lms].numbers_teams


def _spellings(name: str) -> set[str]:
    """A name with any of its words first, since "Doe, Jo", "Jo Doe" and "doejo" all occur."""
    parts = words(name)[:12]
    return {"".join(parts[i:] + parts[:i]) for i in range(len(parts))}


def _names_on_roster(entry: Entry) -> set[str]:
    return set().union(*map(_spellings, (entry.name, *entry.ids, *map(plain_id, entry.ids))))


def _agree(student: Student, entry: Entry) -> bool:
    """Whether nothing says that the file is named for somebody else."""
    ours, theirs = set(words(student.name)), set(words(entry.name))
    return (
        ours <= theirs or theirs <= ours or bool(_spellings(student.name) & _spellings(entry.name))
    )
