"""The files that were handed in. A zip is read in place, so its paths never touch the disk."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

MAX_NOTEBOOK = 20 * 2**20  # bytes
MAX_ZIP = 1024 * 10**6  # bytes, packed or unpacked
MAX_FILES = 20_000
ZIP_TOO_LARGE = (
    f"is too large: the limit for a zip is {MAX_ZIP // 10**6:,} MB, packed or unpacked. "
    "Unpack it yourself and give the folder."
)
CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}


class Unreadable(ValueError):
    """A file that can't be marked. The message follows the file's name."""


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its folders, then its name
    size: int
    fetch: Callable[[], bytes]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    def read(self) -> bytes:
        if self.size > MAX_NOTEBOOK:
            raise Unreadable(
                f"is too large: {self.size / 2**20:,.1f} MB, and the limit is "
                f"{MAX_NOTEBOOK >> 20} MB (clearing the outputs makes a notebook smaller)"
            )
        try:
            return self.fetch()
        except Unreadable:
            raise
        except Exception as error:  # zipfile passes on the errors of every decompressor
            raise Unreadable(f"can't be read ({error})") from None


def is_script(name: str) -> bool:
    """Browsers and Notepad may add `.txt`."""
    return bool(re.search(r"(?i)\.py(\.txt)?$", name))


@contextmanager
def open_inbox(path: Path, leave_out: list[Path]) -> Iterator[list[File]]:
    """One submission, or every file in a folder or zip but for clutter and the instructor's own."""
    own = {each.resolve() for each in leave_out}
    is_work = is_script(path.name) or (".ipynb" in path.suffixes and path.suffix != ".zip")
    if path.is_dir():
        yield _sorted_files(_in_folder(path, own), str(path))
    elif not path.exists():
        raise FileNotFoundError(f"There is no folder or zip at {path}.")
    elif is_work and path.resolve() not in own:
        yield [File(_parts(path.name), path.stat().st_size, path.read_bytes)]
    elif path.stat().st_size > MAX_ZIP:
        raise ValueError(f"{path} {ZIP_TOO_LARGE}")
    else:
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
            raise ValueError(
                f"{path} is not a folder or a whole zip. "
                "Download it again, or give the folder that holds the notebooks."
            ) from None
        with archive:
            yield in_zip(archive, str(path))


def in_zip(archive: zipfile.ZipFile, name: str) -> list[File]:
    def fetch(member: zipfile.ZipInfo) -> bytes:
        if member.flag_bits & 1:
            raise Unreadable("is locked with a password")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("is packed by an unusual method; unpack the zip and give the folder")
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # the stated size may be a lie

    members = [member for member in archive.infolist() if not member.is_dir()]
    if sum(member.file_size for member in members) > MAX_ZIP:
        raise ValueError(f"{name} {ZIP_TOO_LARGE}")
    files = (File(_parts(_name(each)), each.file_size, partial(fetch, each)) for each in members)
    return _sorted_files(files, name)


def _name(member: zipfile.ZipInfo) -> str:
    with suppress(UnicodeError):
        if not member.flag_bits & 0x800:  # macOS writes UTF-8 and doesn't say so
            return member.filename.encode("cp437").decode()
    return member.filename


def _in_folder(root: Path, leave_out: set[Path]) -> Iterator[File]:
    def unreadable(error: OSError) -> None:
        raise error  # os.walk would skip the folder, and its student, in silence

    for folder, inner, names in os.walk(root, onerror=unreadable):
        here = Path(folder)
        inner[:] = [n for n in inner if (here / n).resolve() not in leave_out and n[0] != "."]
        links = [name for name in inner if (here / name).is_symlink()]
        for path in (here / name for name in names + links):
            if path.is_symlink() or path.resolve() not in leave_out:
                parts = _parts(path.relative_to(root).as_posix())
                yield File(parts, path.lstat().st_size, partial(_read, path))


def _read(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():  # a link could point at the answer key
        raise Unreadable("is a link or a device, not an ordinary file")
    return path.read_bytes()


def _parts(path: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFC", path.encode(errors="replace").decode())
    parts = text.replace("\\", "/").split("/")
    return tuple(part for part in parts if part not in ("", ".", ".."))


def _sorted_files(files: Iterator[File], name: str) -> list[File]:
    kept: list[File] = []
    for file in files:
        if file.parts and not any(map(_is_clutter, file.parts)):
            kept.append(file)
        if len(kept) > MAX_FILES:
            raise ValueError(f"{name} has too many files: the limit is {MAX_FILES:,}.")
    return sorted(kept, key=lambda file: file.parts)


def _is_clutter(name: str) -> bool:
    hidden = name.startswith(".") and not name.endswith(".ipynb")
    return hidden or name.startswith(("._", "~$")) or name.lower() in CLUTTER
