"""The zip from which Gradescope builds an autograder. `autograder.py` runs inside it."""

import io
import json
import sys
import zipfile
from base64 import b64decode
from collections.abc import Collection
from importlib.metadata import requires
from pathlib import Path

from hanoi_classroom.intake.exercise_files import file_of
from hanoi_course.notebook_files import notebooks, notebooks_folder
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.packages import FOLDERS, NAMES

SCRIPTS = Path(__file__).with_name("gradescope_scripts")
NOT_THE_KIT = {"__pycache__", "notebooks"}  # the notebooks are added from wherever they are


def bundle(assignment: bytes, exercises: Collection[Exercise]) -> bytes:
    """The two scripts, the assignment, the instructor's exercises and this very kit."""
    files = {"assignment.ipynb": assignment, "requirements.txt": _requirements().encode()}
    listed = []
    for number, path in enumerate(dict.fromkeys(map(file_of, exercises)), 1):
        listed.append(f"exercises/{number}/{path.name}")
        for each in (path, *_neighbours(path)):
            name = each.relative_to(path.parent).as_posix()
            files[f"exercises/{number}/{name}"] = each.read_bytes()
        for exercise in (each for each in exercises if file_of(each) == path):
            for name, content in exercise.files.items():  # a folder's name ends in a slash
                files[f"exercises/{number}/{name}{'/' * (content is None)}"] = b64decode(
                    content or ""
                )
    files["exercises.json"] = json.dumps(listed).encode()
    files |= {f"kit/{name}": path.read_bytes() for name, path in _kit().items()}
    # A clone on Windows may have given the scripts line ends that bash can't read.
    scripts = {path.name: path.read_text("utf-8").encode() for path in SCRIPTS.iterdir()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted((files | scripts).items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the permissions count
            mode = 0o40755 if name.endswith("/") else 0o100755 if name in scripts else 0o100644
            member.external_attr = mode << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _neighbours(file: Path) -> list[Path]:
    """The modules that a file of exercises, which has been run, imported from its own folder."""
    names = (name for name in list(sys.modules) if name.partition(".")[0] not in NAMES)
    stems = [file.parent.joinpath(*name.split(".")) for name in names]
    paths = (each for stem in stems for each in (Path(f"{stem}.py"), stem / "__init__.py"))
    return [path for path in paths if path.is_file()]


def _kit() -> dict[str, Path]:
    paths = (path for folder in FOLDERS for path in folder.rglob("*") if path.is_file())
    found = {path.relative_to(FOLDERS[0].parent): path for path in paths}
    files = {name.as_posix(): found[name] for name in found if not NOT_THE_KIT & set(name.parts)}
    course = {path.relative_to(notebooks_folder()).as_posix(): path for path in notebooks()}
    return files | {f"hanoi_course/notebooks/{name}": path for name, path in course.items()}


def _requirements() -> str:
    """What the kit needs, less JupyterLab, which nobody opens there."""
    needed = (line for line in requires("hanoi-kit") or [] if "extra ==" not in line)
    return "".join(f"{line}\n" for line in needed if not line.startswith("jupyterlab"))
