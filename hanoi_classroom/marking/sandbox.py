"""The walls round a stranger's code, and the Python that runs inside them."""

import compileall
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from hanoi_course.notebook_files import lessons
from recursion_tutor.packages import FOLDERS, NAMES

PYTHON = os.path.realpath(sys.executable)  # the links of a venv may pass through hidden folders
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


def precompile() -> None:
    """Compile the kit once, as pip does. In a clone, each submission might otherwise do it."""
    for folder in FOLDERS:
        if os.access(folder, os.W_OK):
            compileall.compile_dir(folder, quiet=2)


def find_sandbox(private: list[Path]) -> list[str]:
    """The bubblewrap command that hides these paths, or an empty one where none works."""
    if not (bwrap := shutil.which("bwrap")):
        return []
    commands = ([bwrap, *_walls(private, recent)] for recent in (True, False))
    return next((command for command in commands if not _complaint(command)), [])


def unprotected() -> str:
    """What to tell an instructor who has no sandbox: the risk, the cause and the way out."""
    return f"{UNPROTECTED} {_cause()}"


def _cause() -> str:
    if platform.system() != "Linux":
        return "The sandbox needs Linux, so mark in a virtual machine or from a spare account."
    if not (bwrap := shutil.which("bwrap")):
        return "bubblewrap is not installed. On Debian or Ubuntu: sudo apt install bubblewrap"
    said = f"bubblewrap can't run here ({_complaint([bwrap, *_walls([], recent=False)])})."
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
        trial = [*command, *python("import psutil")]
        done = subprocess.run(trial, env=environment(SCRATCH), capture_output=True)
    except OSError as error:
        return str(error)
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (said or f"exit status {done.returncode}") if done.returncode else ""


def _walls(private: list[Path], recent: bool) -> list[str]:
    """An empty world, with only what Python and the kit need put into it, read-only."""
    size = ["--size", str(MAX_SCRATCH)] if recent else []  # bubblewrap 0.8 has these options
    walls = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    walls += ["--as-pid-1"]
    walls += ["--unshare-user", "--disable-userns"] if recent else []
    walls += ["--proc", "/proc", "--dev", "/dev", *size, "--tmpfs", "/dev/shm"]
    walls += [*size, "--tmpfs", "/tmp", "--dir", SCRATCH, "--chdir", SCRATCH]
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
    walls += [word for _, words in sorted(mounts, key=lambda m: m[0].parts) for word in words]
    outermost = [mask for mask in masks if not set(masks) & set(mask.parents)]
    for name in ("/proc", "/dev", *map(str, outermost), "/"):
        walls += ["--remount-ro", name]
    return walls


def _needed() -> list[Path]:
    """Not the whole of a clone or of a prefix: the instructor may keep anything there."""
    prefixes = (sys.base_prefix, sys.base_exec_prefix)
    own = [Path(prefix, name) for prefix in prefixes for name in ("lib", "lib64")]
    paths = [*map(Path, (*SYSTEM, *SETTINGS, PYTHON, *_libraries())), *own, *FOLDERS, *lessons()]
    found = {each for path in paths if path.exists() for each in (path, path.resolve())}
    links = {path for path in found if path.is_symlink()}  # which can't be mounted over
    return [p for p in found if not links & set(p.parents) and not _link_within(p, found)]


def _link_within(path: Path, folders: set[Path]) -> bool:
    return path.is_symlink() and bool(folders & set(path.parents))


def _libraries() -> list[str]:
    """The folders that hold installed packages."""
    return [
        os.path.abspath(folder)
        for folder in sys.path
        if folder.endswith(("site-packages", "dist-packages")) or Path(folder, "psutil").is_dir()
    ]


def python(code: str) -> list[str]:
    """The command that runs `code`. With no site module, it starts in a few milliseconds."""
    folders = [*_libraries(), str(FOLDERS[0].parent)]
    start = (  # nothing is worth collecting while the kit loads
        "import gc, sys; gc.disable(); own = sys.path[:]; sys.path += sys.argv[-1:]; "
        f"import {', '.join(NAMES)}; sys.path[:] = own + sys.argv[1:-1]; del sys.argv[1:]"
    )
    return [PYTHON, "-S", "-P", "-B", "-X", "utf8", "-c", f"{start}; {code}", *folders]


def environment(scratch: str) -> dict[str, str]:
    """None of the instructor's variables, but for those that Python needs in order to start."""
    kept = {name: os.environ.get(name) for name in ("SYSTEMROOT", "COMSPEC", "LD_LIBRARY_PATH")}
    return {
        **{name: value for name, value in kept.items() if value},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), scratch),
        "PATH": os.defpath,
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": "0",  # the same work gets the same mark every time
        "MPLBACKEND": "agg",
        "MPL_IGNORE_SYSTEM_FONTS": "1",
        "PIP_NO_INDEX": "1",  # a forgotten `!pip install` fails at once
        "OPENBLAS_NUM_THREADS": "1",  # each thread would reserve memory
        "OMP_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "2",
    }
