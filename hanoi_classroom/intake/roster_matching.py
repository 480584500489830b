"""Matches those who handed in with the people on the roster, and never guesses between two."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from hanoi_classroom.intake.file_owners import Student
from hanoi_classroom.intake.lms import SYSTEMS
from hanoi_classroom.intake.lms.common import RosterEntry
from hanoi_classroom.intake.roster import Roster, plain_id, words

SENT_NOTHING = "On the roster, but no submission: sent nothing."
UNKNOWN = "Not found on the roster."


@dataclass(eq=False)
class Person:
    """Whom one row of the marks is for: somebody who handed in, is on the roster, or both."""

    id: str  # no other row has it
    name: str
    student: Student | None  # None if they sent nothing
    entries: list[RosterEntry] = field(default_factory=list)  # several for a team
    is_team: bool = False
    flags: list[str] = field(default_factory=list)  # for the instructor
    may_have_other_file: bool = False  # whether another row's file may be this person's too


def match_roster(students: list[Student], roster: Roster | None) -> list[Person]:
    """The students, in order, and then those on the roster who sent nothing."""
    people = [Person(each.id, each.name, each) for each in students]
    if roster:
        people += _Matching(people, roster).absent()
    taken: set[str] = set()
    for person in people:
        if person.id in taken and person.student and person.student.namesake_id:
            person.id += f" ({person.student.namesake_id})"
        while person.id in taken:
            person.id += " (another)"
        taken.add(person.id)
    return people


class _Matching:
    """Fills in each person's roster entries: by team, then by id, then by name."""

    def __init__(self, people: list[Person], roster: Roster) -> None:
        self.roster, self.unclaimed = roster, dict(enumerate(roster.entries))
        self.unmatched = {person: person.student for person in people if person.student}
        self.columns = list(range(len(roster.entries[0].ids)))  # an LMS's own ids are the first
        if not any(map(self._has_lms_id, self.unmatched.values())):
            # Try the column that names most files first: another may hold such numbers by chance.
            sent, entries = {plain_id(person.id) for person in people}, roster.entries
            self.columns.sort(key=lambda i: -sum(plain_id(each.ids[i]) in sent for each in entries))
        self._match_teams()
        for column in self.columns:
            self._match_ids(column, str)
            self._match_ids(column, plain_id)
        self._match(self._names_of, _names_on_roster)
        self._flag_unmatched()
        self._flag_second_files(people)

    def _has_lms_id(self, student: Student) -> bool:
        """Whether the file and the roster have the same LMS's id, so that nothing else counts."""
        lms = self.roster.lms
        return bool(lms) and student.lms == lms and not SYSTEMS[lms].names_only

    def _match_teams(self) -> None:
        teams = defaultdict(list)
        for row, entry in self.unclaimed.items():
            for team in {"".join(words(cell)) for cell in entry.teams} - {""}:
                teams[team].append(row)
        individuals = {(entry.ids[:1], *words(entry.name)) for entry in self.roster.entries}
        for person, student in list(self.unmatched.items()):
            if not _may_be_team(student) or ((student.id,), *words(student.name)) in individuals:
                continue
            in_team = teams["".join(words(student.name))]
            if rows := [row for row in in_team if row in self.unclaimed]:
                del self.unmatched[person]
                person.entries = [self.unclaimed.pop(row) for row in rows]
                person.id, person.name, person.is_team = student.name, "", True
                members = "; ".join(each.name or each.ids[0] for each in person.entries)
                person.flags.append(f"A team's file, for: {members}.")

    def _match_ids(self, column: int, form: Callable[[str], str]) -> None:
        def id_of(student: Student) -> set[str]:
            return set() if column and self._has_lms_id(student) else {form(student.id)}

        self._match(id_of, lambda entry: {form(entry.ids[column])})

    def _names_of(self, student: Student) -> set[str]:
        if self._has_lms_id(student):
            return set()
        return _spellings(student.name) | _spellings(student.id)

    def _possible_names(self, student: Student) -> set[str]:
        """Who the student may be, such as `s2` for `s2_final`. It is too loose to match by."""
        names = self._names_of(student)
        return names and names | set(words(student.id)[:1])

    def _flag_second_files(self, people: list[Person]) -> None:
        """A late file may be named after a login, where the LMS's had the same person's number."""
        for other, student in self.unmatched.items():
            names = set() if other.is_team else self._possible_names(student)
            for person in people:
                if any(names & _names_on_roster(entry) for entry in person.entries):
                    person.may_have_other_file = True
                    person.flags.append(f"The file of {other.id} may be this student's too.")

    def _match(
        self, of_student: Callable[[Student], set[str]], of_entry: Callable[[RosterEntry], set[str]]
    ) -> None:
        """Match a student and an entry that share a key, unless either has another match."""
        rows = defaultdict(set)
        for row, entry in self.unclaimed.items():
            for key in of_entry(entry) - {""}:
                rows[key].add(row)
        fits = {
            person: {
                row
                for key in of_student(student)
                for row in rows[key]
                if not _may_be_team(student) or _names_agree(student, self.unclaimed[row])
            }
            for person, student in self.unmatched.items()
        }
        claims = Counter(row for found in fits.values() for row in found)
        for person, found in fits.items():
            if len(found) == 1 and claims[row := min(found)] == 1:
                self._claim(person, self.unmatched.pop(person), self.unclaimed.pop(row))

    def _claim(self, person: Person, student: Student, entry: RosterEntry) -> None:
        person.entries = [entry]
        if entry.name and entry.name != student.id:
            person.name = entry.name
        if student.lms and SYSTEMS[student.lms].group_advice and not _names_agree(student, entry):
            person.flags.append(
                f"The file is named for {student.name}, which may be a group. "
                f"{SYSTEMS[student.lms].group_advice}"
            )

    def _flag_unmatched(self) -> None:
        numbers = {plain_id(e.ids[self.columns[0]]) for e in self.roster.entries if e.ids}
        for person, student in self.unmatched.items():
            if _may_be_team(student) and plain_id(student.id) in numbers:
                person.id, person.name, person.is_team = student.name, "", True
                person.flags.append(
                    f"The roster has another name for {student.id}, so this seems to be a team's "
                    "number. The roster doesn't say who is in the team."
                )
            elif not student.anonymous:
                person.flags.append(UNKNOWN)

    def absent(self) -> list[Person]:
        """Those on the roster to whom no file was matched."""
        if any(student.anonymous for student in self.unmatched.values()):
            return []  # anybody may have sent those files
        teams = any(person.is_team for person in self.unmatched)
        unmatched_names = set().union(*map(self._possible_names, self.unmatched.values()))
        people = []
        for entry in (each for each in self.unclaimed.values() if each.is_real):
            id = next(filter(None, (entry.ids[i] for i in self.columns)), entry.name)
            flag = SENT_NOTHING
            if teams or _names_on_roster(entry) & unmatched_names:
                flag = "On the roster. Their file may be one of those that could not be matched."
            name = "" if entry.name == id else entry.name
            people.append(Person(id, name, None, [entry], flags=[flag]))
        return people


def _may_be_team(student: Student) -> bool:
    return bool(student.lms) and SYSTEMS[student.lms].numbers_teams


def _spellings(name: str) -> set[str]:
    """A name with any of its words first, since "Doe, Jo", "Jo Doe" and "doejo" all occur."""
    parts = words(name)[:12]
    return {"".join(parts[i:] + parts[:i]) for i in range(len(parts))}


def _names_on_roster(entry: RosterEntry) -> set[str]:
    return set().union(*map(_spellings, (entry.name, *entry.ids, *map(plain_id, entry.ids))))


def _names_agree(student: Student, entry: RosterEntry) -> bool:
    """Whether nothing says that the file is named for somebody else."""
    ours, theirs = set(words(student.name)), set(words(entry.name))
    return (
        ours <= theirs or theirs <= ours or bool(_spellings(student.name) & _spellings(entry.name))
    )
