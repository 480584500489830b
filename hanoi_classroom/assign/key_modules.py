"""A key is marked far from its author's folder, so it carries the modules that it imports."""

from dataclasses import replace
from importlib.util import decode_source

from hanoi_classroom.intake.exercise_faults import neighbours_in
from hanoi_classroom.intake.exercise_files import file_of
from hanoi_classroom.intake.exercise_literals import refuse
from recursion_tutor.exercises.exercise import Exercise

CARRIED = """\
import sys, types  # this stands in for {name}.py
exec({text!r}, vars(sys.modules.setdefault({name!r}, types.ModuleType({name!r}))))
"""


def with_its_modules(exercise: Exercise) -> Exercise:
    folder = file_of(exercise).parent
    carried: dict[str, str] = {}  # each after those that it imports

    def carry(code: str, inside: tuple[str, ...]) -> None:
        for name in sorted({*neighbours_in(exercise, code, folder)} - {*inside, *carried}):
            if not (path := folder / f"{name}.py").is_file():
                refuse(exercise, f"its key can't carry the package {name}. Import from a .py file.")
            carry(text := decode_source(path.read_bytes()), (*inside, name))
            carried[name] = CARRIED.format(name=name, text=text)

    carry(exercise.solution, ())
    return replace(exercise, solution="".join([*carried.values(), exercise.solution]))
