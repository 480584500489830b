"""Fetches Pyodide, which is Python as WebAssembly, once for each user."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

VERSION = "314.0.8"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
SHA256 = "8545dca6c58d36f0a5f02bb5ef3c09c5cfd11cade21aa26e63a128390c02926f"  # of FILES, in order
DENO = "deno>=2.9,<3"  # as in the `deno` extra


def find_deno() -> str:
    """The Deno program. If it is missing, the error has the command that installs it."""
    if not find_spec("deno"):
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise OSError(f'Deno is not installed. Install it with:\n{python} -m pip install "{DENO}"')
    from deno import find_deno_bin

    return str(find_deno_bin())


def cache_folder() -> Path:
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    chosen = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(chosen or Path.home() / usual, "hanoi-kit").resolve()


@contextmanager
def whole_folder(folder: Path) -> Iterator[Path]:
    """A draft to fill, which becomes the folder only if the block ends well."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="draft-", dir=folder.parent) as temporary:
        (draft := Path(temporary, "draft")).mkdir()
        yield draft
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another run has just made the same
                raise


def pyodide_folder() -> Path:
    """The folder that holds FILES. Only the first call needs the network."""
    folder = cache_folder() / f"pyodide-{VERSION}"
    if not _is_intact(folder):
        shutil.rmtree(folder, ignore_errors=True)
        with whole_folder(folder) as draft:
            _fetch(draft)
    return folder


def _is_intact(folder: Path) -> bool:
    paths = [folder / name for name in FILES]
    if not all(path.is_file() for path in paths):
        return False
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest() == SHA256


def run_deno(arguments: list[str], downloads: str, what: str) -> None:
    """Deno fetches `what` into a folder, through whichever npm registry and proxy the user has."""
    own = {"DENO_DIR": downloads, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    variables = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, **own}
    command = [find_deno(), *arguments]
    done = subprocess.run(command, cwd=downloads, env=variables, capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2].strip()
        raise OSError(f"{what} could not be fetched ({said}). Go online, and try again.")


def _fetch(folder: Path) -> None:
    find_deno()  # so that nothing is promised where it is missing
    print("Fetching Python for WebAssembly (6 MB). This happens once.", file=sys.stderr)
    with TemporaryDirectory(ignore_cleanup_errors=True) as downloads:
        package = f"npm:pyodide@{VERSION}"
        run_deno(["cache", "--no-config", "--no-lock", package], downloads, "Pyodide")
        for name in FILES:
            for path in Path(downloads).rglob(name):
                shutil.copyfile(path, folder / name)
    if not _is_intact(folder):
        raise OSError(
            f"What was fetched is not Pyodide {VERSION}. Check your npm registry, and try again."
        )
