"""Every check of the project, in the Python that runs this: python -m tools.suite [--quick]"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_course.notebook_files import lessons

ROOT = Path(__file__).resolve().parent.parent
CELL_SECONDS = 60
PYTEST = ["pytest", "-q", "-rfEs"]  # list failures, errors, and the reason for each skip
# A file's tests share fixtures, so files stay whole.
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]


def nbval(folder: Path, cell_seconds: int = CELL_SECONDS) -> list[str]:
    """The command that runs the notebooks in `folder` and compares every stored output."""
    return [
        *PYTEST,
        "--nbval",
        "--nbval-current-env",
        f"--nbval-cell-timeout={cell_seconds}",
        f"--nbval-sanitize-with={ROOT / 'tests' / 'nbval-sanitize.cfg'}",
        f"--rootdir={folder}",
        str(folder),
    ]


def run_steps(steps: dict[str, list[str]]) -> bool:
    """Run every step, even after a failure, and say whether all passed."""
    results = []
    for name, command in steps.items():
        print(f"\n==> {name}", flush=True)
        start = time.perf_counter()
        passed = subprocess.call([sys.executable, "-m", *command], cwd=ROOT) == 0
        results.append((name, passed, time.perf_counter() - start))
    print()
    for name, passed, seconds in results:
        print(f"{name:14}{'ok' if passed else 'FAILED':7}{seconds:4.0f} s")
    return all(passed for _, passed, _ in results)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="test", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only lint, types and the unit tests")
    quick = parser.parse_args(arguments).quick
    # As if this environment were activated: nbgrader looks for its own tools on the PATH.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    unit_tests = [*PYTEST, "--ignore=tests/browser", *IN_PARALLEL]
    steps = {
        "lint": ["ruff", "check"],
        "format": ["ruff", "format", "--check"],
        "types": ["mypy"],
        "unit tests": [*unit_tests, "-m", "not slow"],
    }
    if quick:
        return 0 if run_steps(steps) else 1
    with TemporaryDirectory(ignore_cleanup_errors=True) as copy:
        for lesson in lessons():  # lessons save files, which don't belong in the clone
            shutil.copy(lesson, copy)
        steps |= {
            "slow tests": [*unit_tests, "-m", "slow"],
            # Kernels that start together can clash over a port, and nbval would wait for ever.
            "notebooks": nbval(Path(copy)),
            "browser": [*PYTEST, "tests/browser"],  # a browser and a server fill two cores
        }
        return 0 if run_steps(steps) else 1


if __name__ == "__main__":
    sys.exit(main())
