"""The sandbox for Linux: bubblewrap, with a fork server inside it."""

import os
import platform
import shutil
import socket
import subprocess
import sys
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from threading import local
from typing import IO, cast

from hanoi_classroom.marking.limits import START_SECONDS
from hanoi_classroom.marking.sandboxes.interface import Connection
from hanoi_classroom.marking.sandboxes.processes import (
    PYTHON,
    end_process_tree,
    environment,
    library_folders,
    python_command,
    start_module,
)
from hanoi_course.notebook_files import lessons
from recursion_tutor.packages import FOLDERS

SCRATCH = "/tmp/scratch"  # inside the sandbox
MAX_SCRATCH = 100 * 2**20  # bytes
SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime")
UNPROTECTED = (
    "Marking without a sandbox. Time and memory are limited, but students' code is not kept from "
    "the network or from your files, which include other submissions and the marks."
)
# Settings of the kernel that forbid the namespaces bubblewrap needs: the value that does so, and
# one that allows them.
SWITCHES = {
    "kernel.apparmor_restrict_unprivileged_userns": ("1", "0"),
    "kernel.unprivileged_userns_clone": ("0", "1"),
    "user.max_user_namespaces": ("0", "10000"),
}
SYSCTL = Path("/proc/sys")


class Bubblewrap:
    """Each thread has a fork server of its own, which ends with the thread."""

    name = "bubblewrap"

    def __init__(self, command: list[str]) -> None:
        self.command, self.thread = command, local()

    def start_worker(self) -> AbstractContextManager[Connection]:
        server: _ForkServer | None = getattr(self.thread, "server", None)
        if server is None or server.process.poll() is not None:
            server = self.thread.server = _ForkServer(self.command)
        return server.fork_worker()


class _ForkServer:
    """This side of `fork_server.py`, which runs one worker at a time."""

    def __init__(self, command: list[str]) -> None:
        self.socket, theirs = socket.socketpair()
        self.socket.settimeout(START_SECONDS)
        with theirs:
            variables = environment(SCRATCH)
            self.process = start_module(command, "fork_server", stdin=theirs, env=variables)
        self.close = weakref.finalize(self, _close, self.process, self.socket)
        with cast(IO[bytes], self.process.stdout) as output:
            if not self._wait_until_clean():
                said = output.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise OSError(f"the marking process did not start: {said or 'no reason given'}")

    @contextmanager
    def fork_worker(self) -> Iterator[Connection]:
        (its_input, to_worker), (from_worker, its_output) = os.pipe(), os.pipe()
        with closing(
            Connection(self.process, open(to_worker, "wb"), open(from_worker, "rb"))
        ) as connection:
            try:
                with open(its_input, "rb"), open(its_output, "wb"):
                    socket.send_fds(self.socket, [b"+"], [its_input, its_output])
                yield connection
            finally:
                with suppress(OSError):
                    self.socket.send(b".")
                self._wait_until_clean()

    def _wait_until_clean(self) -> bool:
        """Block until the server reports that the sandbox is as new. If it doesn't, end it."""
        with suppress(OSError):
            if self.socket.recv(1):
                return True
        self.close()
        return False


def _close(process: "subprocess.Popen[bytes]", connection: socket.socket) -> None:
    connection.close()
    if process.returncode is None:
        end_process_tree(process)


def find_bubblewrap(private: list[Path]) -> Bubblewrap | None:
    """A sandbox that hides these paths, or None where bubblewrap doesn't work."""
    if not (bwrap := shutil.which("bwrap")):
        return None
    commands = ([bwrap, *_options(private, recent)] for recent in (True, False))
    return next((Bubblewrap(command) for command in commands if not _complaint(command)), None)


def unprotected_warning() -> str:
    """What to tell an instructor who has no sandbox: the risk, the cause and the way out."""
    return f"{UNPROTECTED} {why_no_bubblewrap()}"


def why_no_bubblewrap() -> str:
    if platform.system() != "Linux":
        return "bubblewrap needs Linux."
    if not (bwrap := shutil.which("bwrap")):
        return "bubblewrap is not installed. On Debian or Ubuntu: sudo apt install bubblewrap"
    said = f"bubblewrap can't run here ({_complaint([bwrap, *_options([], recent=False)])})."
    for name, (forbids, allows) in SWITCHES.items():
        setting = SYSCTL / name.replace(".", "/")
        if os.access(setting, os.R_OK) and setting.read_text().strip() == forbids:
            who = "AppArmor, as on Ubuntu 24.04," if "apparmor" in name else "This system"
            return (
                f"{said} {who} forbids the user namespaces that it needs. To allow them until the "
                f"next restart, run `sudo sysctl {name}={allows}`. For a lasting way, see "
                '"When bubblewrap is blocked" in docs/marking.md.'
            )
    return (
        f"{said} It needs user namespaces, which containers often forbid, and so does AppArmor on "
        'Ubuntu 24.04. Mark outside any container, and see "When bubblewrap is blocked" in '
        "docs/marking.md."
    )


def _complaint(command: list[str]) -> str:
    """Why Python and the kit don't start under a command, or "" if they do."""
    try:
        trial = [*command, *python_command("import psutil")]
        done = subprocess.run(trial, env=environment(SCRATCH), capture_output=True)
    except OSError as error:
        return str(error)
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (said or f"exit status {done.returncode}") if done.returncode else ""


def _options(private: list[Path], recent: bool) -> list[str]:
    """An empty world, with only what Python and the kit need put into it, read-only."""
    size = ["--size", str(MAX_SCRATCH)] if recent else []  # bubblewrap 0.8 has these options
    options = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    options += ["--as-pid-1"]
    options += ["--unshare-user", "--disable-userns"] if recent else []
    options += ["--proc", "/proc", "--dev", "/dev", *size, "--tmpfs", "/dev/shm"]
    options += [*size, "--tmpfs", "/tmp", "--dir", SCRATCH, "--chdir", SCRATCH]
    needed = _needed()
    mounts = [(path, ["--ro-bind", str(path), str(path)]) for path in needed]
    masks = []
    for secret in {path.resolve() for path in private if path.exists()}:
        # It may lie inside something needed, such as /usr, and under more than one name.
        for folder in (each for each in needed if each.resolve() in secret.parents):
            seen = folder / secret.relative_to(folder.resolve())
            mask = ["--tmpfs"] if secret.is_dir() else ["--ro-bind", os.devnull]
            mounts.append((seen, [*mask, str(seen)]))
            masks += [seen] if secret.is_dir() else []
    options += [word for _, words in sorted(mounts, key=lambda m: m[0].parts) for word in words]
    outermost = [mask for mask in masks if not set(masks) & set(mask.parents)]
    for name in ("/proc", "/dev", *map(str, outermost), "/"):
        options += ["--remount-ro", name]
    return options


def _needed() -> list[Path]:
    """Not the whole of a clone or of a prefix: the instructor may keep anything there."""
    prefixes = (sys.base_prefix, sys.base_exec_prefix)
    own = [Path(prefix, name) for prefix in prefixes for name in ("lib", "lib64")]
    paths = [
        *map(Path, (*SYSTEM, *SETTINGS, PYTHON, *library_folders())),
        *own,
        *FOLDERS,
        *lessons(),
    ]
    found = {each for path in paths if path.exists() for each in (path, path.resolve())}
    links = {path for path in found if path.is_symlink()}  # which can't be mounted over
    return [p for p in found if not links & set(p.parents) and not _link_within(p, found)]


def _link_within(path: Path, folders: set[Path]) -> bool:
    return path.is_symlink() and bool(folders & set(path.parents))
