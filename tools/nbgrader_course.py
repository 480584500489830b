"""Running the real nbgrader, for the tests and benchmarks that compare the kit with it."""

import os
import subprocess
import sys
from pathlib import Path


def nbgrader(course: Path, *words: str) -> None:
    """Run nbgrader in a course, away from the user's own settings and kernels."""
    own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    environment = os.environ | dict.fromkeys(own, str(course / ".settings"))
    command = [sys.executable, "-m", "nbgrader", *words]
    done = subprocess.run(command, cwd=course, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"nbgrader {words[0]} failed:\n{done.stderr}")
