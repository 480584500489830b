"""The sandbox for any system: Pyodide, in a Deno process that has no permission left."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_classroom.marking.limits import MAX_MEMORY
from hanoi_classroom.marking.sandboxes.interface import Connection
from hanoi_classroom.marking.sandboxes.processes import end_process_tree, environment
from hanoi_course.notebook_files import lessons, without_outputs
from hanoi_course.pyodide_files import VERSION, find_deno, pyodide_folder, whole_folder
from recursion_tutor.packages import FOLDERS

SCRIPT = Path(__file__).with_suffix(".mjs")
IMPORT_MAP = {"imports": {"ws": "data:text/javascript,"}}  # Pyodide's sockets, which get nothing
STACK_KB = 32 * 1024  # a recursion through C, as under `@cache`, must reach the counted depth
PAGE = 2**16  # bytes
KEEP_SECONDS = 7 * 24 * 60 * 60  # how long the snapshot of another version of the kit is kept


class WebAssembly:
    """Each worker is a new process, which starts from a snapshot that has the kit loaded."""

    name = "webassembly"

    def __init__(self, private: list[Path]) -> None:
        self.deno, self.runtime = find_deno(), pyodide_folder()
        kit = json.dumps(_kit_files(private)).encode()
        key = sha256(VERSION.encode() + SCRIPT.read_bytes() + kit).hexdigest()[:16]
        self.prepared = self.runtime.with_name(f"marking-{key}")
        if not (self.prepared / "snapshot").exists():
            shutil.rmtree(self.prepared, ignore_errors=True)
            with whole_folder(self.prepared) as draft:
                self._prepare(draft, kit)
        _forget_others(self.prepared)

    @contextmanager
    def start_worker(self) -> Iterator[Connection]:
        with self._deno("work", self.prepared, errors=subprocess.STDOUT) as process:
            assert process.stdin and process.stdout
            with closing(Connection(process, process.stdin, process.stdout)) as connection:
                yield connection

    def _prepare(self, folder: Path, kit: bytes) -> None:
        (folder / "kit.json").write_bytes(kit)
        (folder / "imports.json").write_text(json.dumps(IMPORT_MAP))
        with self._deno("snapshot", folder, errors=subprocess.PIPE) as process:
            snapshot, errors = process.communicate()
        if process.returncode:
            raise OSError(f"Pyodide did not start: {errors.decode(errors='replace').strip()}")
        (folder / "snapshot").write_bytes(snapshot)

    @contextmanager
    def _deno(self, task: str, prepared: Path, errors: int) -> Iterator["subprocess.Popen[bytes]"]:
        cache = self.runtime.parent  # its path may have a comma, which would split Deno's list
        readable = f"{self.runtime.name},{prepared.relative_to(cache)}"
        limits = f"--stack-size={STACK_KB},--wasm-stack-switching-stack-size={STACK_KB}"
        limits += f",--wasm-max-mem-pages={MAX_MEMORY // PAGE}"
        command = [self.deno, "run", "--quiet", "--no-prompt", "--no-config", "--no-lock"]
        command += ["--no-remote", "--no-npm", "--deny-import", "--no-code-cache"]
        command += [f"--allow-read={readable}", f"--v8-flags={limits}"]
        command += [f"--import-map={(prepared / 'imports.json').as_uri()}"]
        command += [str(SCRIPT), task, str(self.runtime), str(prepared)]
        # Whatever Deno stores for itself goes with this folder, so no worker sees another's.
        with TemporaryDirectory(prefix="hanoi-kit-", ignore_cleanup_errors=True) as scratch:
            own = {"DENO_DIR": scratch, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
            process = subprocess.Popen(
                command,
                cwd=cache,
                env=environment(scratch) | own,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
            try:
                yield process
            finally:
                end_process_tree(process)


def _kit_files(private: list[Path]) -> dict[str, str]:
    """The kit's modules and lessons, without anything that the instructor keeps among them."""
    files = {f"hanoi_course/notebooks/{path.name}": without_outputs(path) for path in lessons()}
    hidden = {path.resolve() for path in private}
    for folder in (each.resolve() for each in FOLDERS):
        inside = [path for path in hidden if folder in path.parents]
        for path in sorted(folder.rglob("*.py")):
            is_module = path.with_name("__init__.py").exists()
            if is_module and not any(map(path.is_relative_to, inside)):
                files[path.relative_to(folder.parent).as_posix()] = path.read_text("utf-8")
    return files


def _forget_others(in_use: Path) -> None:
    with suppress(OSError):  # another run may be doing the same
        in_use.touch()
        for folder in in_use.parent.glob("marking-*"):
            if folder.stat().st_mtime < time.time() - KEEP_SECONDS:
                shutil.rmtree(folder)
