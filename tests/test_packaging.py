"""The ways to install the kit agree with each other, and bring the lessons."""

import shutil
import subprocess
import sys
import tomllib
from zipfile import ZipFile

import pytest
import yaml

from hanoi_course.notebook_files import lessons, practice
from tools.suite import ROOT

PACKAGES = "recursion_tutor", "hanoi_kit", "hanoi_course", "hanoi_classroom"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
CONDA = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))


def test_conda_installs_what_pip_would_and_then_the_kit():
    python, *packages, pip, from_pip = CONDA["dependencies"]
    assert [name.replace("-base", "") for name in packages] == PROJECT["dependencies"]
    assert (pip, from_pip) == ("pip", {"pip": ["-e ."]})
    assert int(python.removeprefix("python=3.")) >= int(PROJECT["requires-python"].split(".")[1])


def test_binder_reads_our_file_and_uses_conda_forge_alone():
    assert CONDA["channels"] == ["conda-forge", "nodefaults"]
    assert not (ROOT / "binder").exists() and not (ROOT / ".binder").exists()


@pytest.mark.slow
def test_a_wheel_brings_the_lessons_and_none_of_a_learners_files(tmp_path):
    clone, site = tmp_path / "clone", tmp_path / "site"
    for name in *PACKAGES, "notebooks":
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, clone)
    files = (path for name in PACKAGES for path in clone.glob(f"{name}/**/*") if path.is_file())
    package = {path.relative_to(clone).as_posix() for path in files}
    (clone / "notebooks" / "Untitled.ipynb").touch()
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-twheel"], cwd=clone, check=True)
    with ZipFile(next(clone.glob("dist/*.whl"))) as wheel:
        wheel.extractall(site)
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    for settings in "jupyter_server_config.d", "labconfig":
        (file,) = (name for name in packed if f"/etc/jupyter/{settings}/" in name)
        packed.remove(file)
    package |= {f"hanoi_course/notebooks/practice/{topic.name}" for topic in practice()}
    assert packed == package | {f"hanoi_course/notebooks/{lesson.name}" for lesson in lessons()}

    code = "from hanoi_course.notebook_files import lessons; print(lessons()[0])"
    first = subprocess.check_output([sys.executable, "-c", code], cwd=site, text=True).strip()
    assert first == str(site / "hanoi_course/notebooks/00_start_here.ipynb")


def test_the_workflow_tries_the_oldest_python_and_the_newest():
    workflow = yaml.safe_load((ROOT / ".github/workflows/test.yml").read_text(encoding="utf-8"))
    oldest = PROJECT["requires-python"].removeprefix(">=")
    assert workflow["jobs"]["test"]["strategy"]["matrix"]["python"] == [oldest, "3.14"]
