"""Runs in Pyodide when the site is built, so that a visitor's browser need not compile the kit."""

import os
import pkgutil
import py_compile
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZipFile

from recursion_tutor.packages import FOLDERS

LIBRARY = os.path.dirname(os.__file__)  # a zip file


def compile_into(archive: str) -> None:
    """Compile each module of the kit's that loads here, and the library modules that they load."""
    for folder in FOLDERS:
        for module in pkgutil.walk_packages([str(folder)], f"{folder.name}."):
            if not module.name.endswith("__main__"):
                with suppress(ImportError):  # it needs matplotlib or the like
                    import_module(module.name)
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    with ZipFile(archive, "w") as compiled, ZipFile(LIBRARY) as library:
        for file in sorted(files):
            if file.startswith("/kit/"):
                compiled.writestr(cache_from_source(file)[1:], _code(Path(file).read_bytes(), file))
            elif file.startswith(LIBRARY) and file.endswith(".py"):
                name = os.path.relpath(file, LIBRARY)
                compiled.writestr(f"library/{name}c", _code(library.read(name), file))


def _code(source: bytes, file: str) -> bytes:
    Path("/tmp/module.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    level = 2 if file.startswith(LIBRARY) else 0  # the library's docstrings are a long download
    py_compile.compile("/tmp/module.py", "/tmp/module.pyc", file, True, level, unchecked)
    return Path("/tmp/module.pyc").read_bytes()
