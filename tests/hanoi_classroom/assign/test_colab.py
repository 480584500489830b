"""The install cell, in an environment with Colab's versions. Colab's own page is not tried."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from hanoi_course import install_cell as installing
from hanoi_course.exercises import learner
from hanoi_course.hosting_links import Repository
from hanoi_kit.cli import main
from recursion_tutor.packages import NAMES
from tests.hanoi_classroom.assign.own import DASHES, MINE, assign, filled, run
from tests.hanoi_classroom.helpers import read_csv
from tools.suite import ROOT

REPO = "https://github.com/school/course"
COLAB = ["ipython==7.34.0", "ipykernel==6.17.1", "ipywidgets==7.7.1", "anywidget==0.9.21"]
COLAB += ["matplotlib==3.10.0", "numpy==2.1.3", "psutil==5.9.5", "pillow==11.3.0"]
SUM = "def sum_to(n):\n    return n and n + sum_to(n - 1)"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(learner, "record", learner.Record())


def first_code(notebook):
    return next("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code")


def as_colab_saves(notebook):
    """Format 4.0, with Colab's own ids in the metadata. At worst, none of ours is left."""
    cells = [
        {key: value for key, value in cell.items() if key != "id"} | {"metadata": {"id": f"x-{n}"}}
        for n, cell in enumerate(notebook["cells"])
    ]
    metadata = {"colab": {"provenance": []}, "kernelspec": {"name": "python3"}}
    return {"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": cells}


def total_for(notebook):
    Path("in").mkdir()
    Path("in/ada.ipynb").write_text(json.dumps(as_colab_saves(notebook), indent=2))
    assert main(["grade", "hw.ipynb", "in", "-o", "out", "--exercises", "mine.py"]) == 0
    return float(read_csv(Path("out/grades.csv"))[0]["total"])


def test_the_first_code_cell_installs_a_fixed_version_and_only_where_it_is_missing(monkeypatch):
    notebook = assign(MINE, "--repo", REPO, "--ref", "v2.1")
    assert f"git+{REPO}@v2.1" in first_code(notebook)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("it ran pip"))
    run(notebook)


def test_without_a_repository_it_still_says_how_to_get_the_kit():
    notebook = assign()
    assert "pip install" in "".join(notebook["cells"][0]["source"])
    assert first_code(notebook).startswith("# Set-up")


def test_the_version_is_the_clones_commit_or_else_a_tag(monkeypatch):
    if (ROOT / ".git").exists():
        commit = subprocess.check_output(["git", "log", "-1", "--format=%H"], cwd=ROOT, text=True)
        assert installing.this_kit() == commit.strip()
    monkeypatch.setattr(installing.hanoi_kit, "__file__", os.path.abspath("a/b/__init__.py"))
    monkeypatch.setattr(installing.hanoi_kit, "__version__", "3.4")
    assert installing.this_kit() == "v3.4"


def test_a_name_is_quoted_in_every_link_and_colab_needs_github():
    ours, name = Repository(REPO), "a/hw #1?.ipynb"
    assert ours.colab(name).endswith("/github/school/course/blob/HEAD/a/hw%20%231%3F.ipynb")
    for link in ours.binder(name), ours.nbgitpuller(name, None):
        assert link.endswith("a%2Fhw%2520%25231%253F.ipynb")
    assert Repository("https://gitlab.com/a/b").colab(name) is None


def test_a_notebook_saved_by_colab_is_marked():
    notebook = assign(MINE, "sum-to", "--repo", REPO)
    assert total_for(filled(notebook, dashes=DASHES, sum_to=SUM)) == 6


@pytest.mark.slow
def test_it_installs_beside_colabs_packages_and_replaces_none(tmp_path, monkeypatch):
    python = str(tmp_path / "colab" / ("Scripts" if os.name == "nt" else "bin") / "python")
    subprocess.run([sys.executable, "-m", "venv", "colab"], check=True)
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # which, in pip's spelling, turns compiling off
    if subprocess.run([python, "-m", "pip", "install", "-q", *COLAB, "nbclient"]).returncode:
        pytest.skip("pip could not fetch Colab's versions for this Python")
    for name in *NAMES, "notebooks":
        shutil.copytree(ROOT / name, f"copy/{name}", ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, "copy")
    git = ["git", "-C", "copy", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in "init -q", "add .", "commit -qm Copy", "tag v9":
        subprocess.run([*git, *words.split()], check=True)
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")  # git takes the local copy for the address
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{(tmp_path / 'copy').as_uri()}.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", REPO)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "settings"))
    monkeypatch.setenv("PATH", os.path.dirname(python) + os.pathsep + os.environ["PATH"])

    notebook = filled(assign(MINE, "sum-to", "--repo", REPO, "--ref", "v9"), dashes=DASHES)
    Path("work.ipynb").write_text(json.dumps(filled(notebook, sum_to=SUM.replace("n +", "1 +"))))
    subprocess.run([python, "-m", "jupyter", "execute", "--inplace", "work.ipynb"], check=True)

    ran = nbformat.read("work.ipynb", as_version=4)
    shown = {cell.id: json.dumps(cell.get("outputs")) for cell in ran.cells}
    assert "Installed Hanoi Kit" in shown["install"] and "Right." in shown["dashes-check"]
    assert "Not right yet" in shown["sum-to-check"]
    installed = subprocess.check_output([python, "-m", "pip", "freeze"], text=True).lower()
    assert set(COLAB) <= set(installed.split())
    assert total_for(ran) == 4
