"""The cell that installs the kit where it is missing, as on Colab."""

import json
import re
import subprocess
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import hanoi_kit
from hanoi_course.exercises.cells import code_cell
from hanoi_course.hosting_links import Repository
from hanoi_course.notebook_reader import Cell

# It is plain Python, with no `%pip`, so marking can run it without starting IPython.
SOURCE = """\
# Installs Hanoi Kit if it is missing, as on Colab. Elsewhere this does nothing.
from importlib.util import find_spec

if not find_spec("hanoi_kit"):
    import subprocess
    import sys
    from importlib import invalidate_caches, metadata

    kit = {requirement}
    running = filter(find_spec, ["IPython", "ipykernel", "ipywidgets", "jupyter_server"])
    keep = [f"{{name}}=={{metadata.version(name)}}" for name in running]
    pip = subprocess.run([sys.executable, "-m", "pip", "install", kit, *keep], capture_output=True)
    invalidate_caches()
    print(pip.stderr.decode(errors="replace") if pip.returncode else "Installed Hanoi Kit.")"""


def install_cell(repository: Repository, ref: str) -> Cell:
    """`ref` is a commit or a tag, so that a later push changes nobody's checks."""
    if not re.fullmatch(r"\w[\w./+-]*", ref):
        raise ValueError(f"--ref takes a commit or a tag, such as v1.0.0, not {ref!r}.")
    requirement = json.dumps(f"hanoi-kit @ git+{repository.address}@{ref}")
    cell = code_cell("install", SOURCE.format(requirement=requirement), role="install")
    cell["metadata"]["jupyter"] = {"source_hidden": True}  # JupyterLab shows only its first line
    return cell


def this_kit() -> str:
    """The commit of the kit that is running, or else the tag of its version."""
    clone = Path(hanoi_kit.__file__).parent.parent
    if (clone / ".git").exists():
        with suppress(OSError, subprocess.CalledProcessError):
            command = ["git", "rev-parse", "HEAD"]
            return subprocess.check_output(command, cwd=clone, text=True).strip()
    with suppress(metadata.PackageNotFoundError, KeyError):  # pip notes what it took from git
        origin = metadata.distribution("hanoi-kit").read_text("direct_url.json") or "{}"
        return str(json.loads(origin)["vcs_info"]["commit_id"])
    return f"v{hanoi_kit.__version__}"
