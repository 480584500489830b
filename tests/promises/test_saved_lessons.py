"""Lessons that were answered and saved in JupyterLab with commit f1c2259 keep all their work."""

import gzip
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest

from tests.examples import blocks
from tests.promises.support import HERE, lab, read_json, sources

KIT = HERE.parent.parent / "notebooks"
ANSWERS = {
    "00_start_here": "# exercise: first-check\ntower_size = 3 + 2  # fünf",
    "02_recursion": "# exercise: sum-to\ndef sum_to(n):\n    # mine\n"
    "    return n + sum_to(n - 1) if n else 0",
}
OTHER_WORK = {
    "00_start_here": ["disks = 8\ndisks * 10", "my_note = 'ask about the spare peg'"],
    "02_recursion": ["Trust the smaller call!"],
}


def saved(lesson):
    return gzip.decompress(Path(__file__).with_name(f"{lesson}-f1c2259.ipynb.gz").read_bytes())


def assert_up_to_date_and_whole(work, lesson):
    path = work / f"{lesson}.ipynb"
    nbformat.validate(read_json(path))
    typed = {ANSWERS[lesson], *OTHER_WORK[lesson]}
    assert set(sources(path)) - set(sources(KIT / path.name)) == typed
    assert len(set(sources(KIT / path.name)) - set(sources(path))) <= 2  # those they edited
    (answer,) = (
        cell for cell in read_json(path)["cells"] if "".join(cell["source"]) == ANSWERS[lesson]
    )
    assert answer["metadata"]["hanoi_kit"]["role"] == "answer"
    assert [each.read_bytes() for each in work.glob("earlier/*")] == [saved(lesson)]


@pytest.mark.parametrize("lesson", ANSWERS)
def test_work_in_a_hanoi_course_folder(tmp_path, lesson, monkeypatch):
    (tmp_path / f"{lesson}.ipynb").write_bytes(saved(lesson))
    assert lab(tmp_path, monkeypatch) == f"{lesson}.ipynb"
    assert_up_to_date_and_whole(tmp_path, lesson)


def run(folder, *commands):
    for command in commands:
        subprocess.run(shlex.split(command), cwd=folder, check=True, capture_output=True)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A clone whose notebooks/ holds a learner's work, with newer lessons waiting to be pulled."""
    for role in "AUTHOR", "COMMITTER":
        monkeypatch.setenv(f"GIT_{role}_NAME", "Learner")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "learner@example.com")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    origin, clone, name = tmp_path / "origin", tmp_path / "clone", "notebooks/02_recursion.ipynb"
    (origin / "notebooks").mkdir(parents=True)
    (origin / name).write_text("the first edition")
    run(origin, "git init", "git add .", "git commit -m first", "git clone . ../clone")
    shutil.copy(KIT / "02_recursion.ipynb", origin / name)
    run(origin, "git commit -am second")
    (clone / name).write_bytes(saved("02_recursion"))
    (clone / "notebooks/Untitled.ipynb").write_text("their own")
    return clone


@pytest.mark.skipif(not (shutil.which("git") and shutil.which("tar")), reason="needs git and tar")
@pytest.mark.parametrize("place", ["notebooks", "a stash", "conflicts", "a commit"])
def test_the_changelogs_commands_bring_work_from_a_clone(clone, place, monkeypatch):
    changelog = KIT.parent / "CHANGELOG.md"
    *steps, start = blocks(changelog, "sh")[0].splitlines()
    if place == "a stash":
        run(clone, "git stash")
        steps = steps[steps.index("git pull") :]
    elif place == "conflicts":
        run(clone, "git stash", "git pull")
        assert subprocess.run(["git", "stash", "pop"], cwd=clone).returncode == 1
        steps = ["git checkout HEAD notebooks", *steps[steps.index("git pull") + 1 :]]
        assert f"`{steps[0]}`" in changelog.read_text("utf-8")
    elif place == "a commit":
        run(clone, "git commit -am mine")
        steps = [step.replace("stash:", "HEAD:") for step in steps[steps.index("git pull") + 1 :]]
    run(clone, *steps)

    assert start == "python3 run.py"  # which installs the kit, then runs `lab` on this folder
    lab(clone / "hanoi-course", monkeypatch)
    assert_up_to_date_and_whole(clone / "hanoi-course", "02_recursion")
    own_file = "hanoi-course/Untitled.ipynb" if place == "notebooks" else "notebooks/Untitled.ipynb"
    assert (clone / own_file).read_text() == "their own"
