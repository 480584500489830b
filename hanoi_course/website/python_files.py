"""The files from which a page starts Python. Each is named by its contents, so none goes stale."""

import gzip
import json
import os
import subprocess
import time
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from hanoi_course.notebook_files import lessons, without_outputs
from hanoi_course.pyodide_files import VERSION, find_deno, pyodide_folder
from recursion_tutor.files import write_whole
from recursion_tutor.packages import FOLDERS

HERE = Path(__file__).parent
SCRIPT = HERE / "byte_compiling.mjs"
NO_SOCKETS = 'data:application/json,{"imports":{"ws":"data:text/javascript,"}}'  # Pyodide asks
KEEP_SECONDS = 24 * 60 * 60  # how long the compiled code of another version of the kit is kept
NOTICE = f"""\
This folder holds Pyodide {VERSION}, under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/). Its source is at https://github.com/pyodide/pyodide.

It includes Python, and the zip files beside it hold Python's standard library, in part compiled.
Copyright (c) 2001 Python Software Foundation; All Rights Reserved. Python's licence, and those of
the software in it, are at https://docs.python.org/3/license.html.
"""


def python_files() -> dict[str, bytes]:
    """By their paths under `live/`. An OSError says what to install."""
    deno, runtime = find_deno(), pyodide_folder()
    kit, library = _kit_files(), _unzip((runtime / "python_stdlib.zip").read_bytes())
    for path, code in _unzip(_compiled(_zip(kit), deno, runtime)).items():
        folder, _, name = path.partition("/")
        if folder == "kit":
            kit[name] = code
        else:
            library[name] = code
            del library[name.removesuffix("c")]
    # Not every host knows that .mjs is JavaScript.
    files = {
        name.replace(".mjs", ".js"): (runtime / name).read_bytes()
        for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    }
    files["NOTICE.txt"] = NOTICE.encode()
    names = {"runtime": f"pyodide-{VERSION}-{_digest(b''.join(files.values()))}/"}
    files = {names["runtime"] + name: data for name, data in files.items()}
    rest = {name: library.pop(name) for name in [*library] if name.endswith(".py")}
    for name, suffix, data in (
        ("kit", "bin", gzip.compress(_zip(kit, ZIP_STORED), mtime=0)),  # smaller than file by file
        ("library", "zip", _zip(library)),
        ("rest", "zip", _zip(rest)),  # of the library, fetched only if a cell imports from it
    ):
        names[name] = f"{name}-{_digest(data)}.{suffix}"
        files[names[name]] = data
    script = f"export const files = {json.dumps(names)};\n"
    script += f"export const restOfLibrary = {json.dumps(sorted(map(_module, rest)))};\n"
    return files | {"python_names.js": script.encode()}


def _module(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _kit_files() -> dict[str, bytes]:
    """A tab needs neither the classroom nor the build of the site."""
    files = {
        f"hanoi_course/notebooks/{path.name}": without_outputs(path).encode() for path in lessons()
    }
    for folder in FOLDERS[:-1]:
        for path in sorted(folder.rglob("*")):
            is_module = path.suffix == ".py" and path.with_name("__init__.py").exists()
            if (is_module or path.parent.name == "browser") and not path.is_relative_to(HERE):
                files[path.relative_to(folder.parent).as_posix()] = path.read_bytes()
    return files


def _compiled(kit: bytes, deno: str, runtime: Path) -> bytes:
    """Only Pyodide's own version of Python can compile for it."""
    kept = runtime.with_name(f"compiled-{VERSION}-{_digest(kit)}.zip")
    if kept.exists():
        return kept.read_bytes()
    command = [deno, "run", "--quiet", "--no-prompt", "--no-config", "--no-lock", "--no-remote"]
    command += ["--no-npm", "--allow-read", f"--import-map={NO_SOCKETS}", str(SCRIPT), str(runtime)]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        own = {"DENO_DIR": scratch, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        done = subprocess.run(command, input=kit, env=os.environ | own, capture_output=True)
    if done.returncode:
        raise OSError(f"Pyodide did not start: {done.stderr.decode(errors='replace').strip()}")
    for older in runtime.parent.glob("compiled-*.zip"):
        with suppress(OSError):  # another build may be doing the same
            if older.stat().st_mtime < time.time() - KEEP_SECONDS:
                older.unlink()
    write_whole(kept, done.stdout)
    return done.stdout


def _zip(files: dict[str, bytes], method: int = ZIP_DEFLATED) -> bytes:
    """With no dates in it, so that the same files give the same bytes."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], method, 9)
    return buffer.getvalue()


def _unzip(data: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]
