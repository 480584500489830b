"""The running kit as a wheel. It is on no package index, so a site offers its own copy."""

import io
import zipfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib import metadata

from hanoi_course.notebook_files import notebooks, notebooks_folder
from recursion_tutor.packages import FOLDERS

WHEEL = b"Wheel-Version: 1.0\nGenerator: hanoi-kit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def kit_wheel() -> dict[str, bytes]:
    """One file, by its name. There is none if the kit is run without being installed."""
    for installed in metadata.distributions(name="hanoi-kit"):
        name = f"hanoi_kit-{installed.version}"
        files = _sources() | _installed_beside(installed, name)
        files[f"{name}.dist-info/WHEEL"] = WHEEL
        record = "".join(f"{path},{_digest(data)},{len(data)}\n" for path, data in files.items())
        files[f"{name}.dist-info/RECORD"] = f"{record}{name}.dist-info/RECORD,,\n".encode()
        with zipfile.ZipFile(archive := io.BytesIO(), "w") as wheel:
            for path, data in files.items():  # with no dates, so that each build is the same
                wheel.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
        return {f"{name}-py3-none-any.whl": archive.getvalue()}
    return {}


def _sources() -> dict[str, bytes]:
    paths = {
        path.relative_to(folder.parent).as_posix(): path
        for folder in FOLDERS
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.suffix not in (".pyc", ".ipynb")
    }
    paths = {name: path for name, path in paths.items() if "/." not in name}
    for path in notebooks():
        paths[f"hanoi_course/notebooks/{path.relative_to(notebooks_folder()).as_posix()}"] = path
    return {name: path.read_bytes() for name, path in paths.items()}


def _installed_beside(installed: metadata.Distribution, name: str) -> dict[str, bytes]:
    """The kit's description, its licence, its command and its settings for Jupyter."""
    files = {}
    for file in installed.files or ():
        if file.name in ("METADATA", "entry_points.txt", "LICENSE"):
            files[file.as_posix()] = file.read_binary()
        elif "etc" in file.parts:
            setting = "/".join(file.parts[file.parts.index("etc") :])
            files[f"{name}.data/data/{setting}"] = file.read_binary()
    return files


def _digest(data: bytes) -> str:
    return "sha256=" + urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
