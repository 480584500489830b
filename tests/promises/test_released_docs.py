"""The examples in the docs of commit 0a577fe still run.

docs-0a577fe/ has each page's examples, in order. Never write it again from a later commit.
"""

import shlex
from pathlib import Path

import pytest

from hanoi_kit.cli import main
from tests.examples import blocks, run_python_examples
from tests.promises.support import HERE, read_csv
from tools.nbgrader_course import nbgrader

DOCS = HERE / "docs-0a577fe"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", ["README", "api", "diagnosis", "exercises", "instructors", "player"]
)
def test_python_examples(page):
    assert run_python_examples(DOCS / f"{page}.md") > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "page, written",
    [
        ("README", "week1.ipynb marks/grades.csv marks/report.html marks/feedback"),
        ("instructors", "../demo/marks/manual.csv week1-key.ipynb unit5.ipynb assignments"),
        ("lms", "../autograder.zip release/hw1/hw1.ipynb"),
    ],
)
def test_commands(page, written, monkeypatch):
    (own_exercise,) = blocks(DOCS / "instructors.md", "python")
    for line in "".join(blocks(DOCS / f"{page}.md", "sh")).replace("\\\n", "").splitlines():
        program, *words = shlex.split(line)
        if "mine.py" in words:
            Path("mine.py").write_text(own_exercise, encoding="utf-8")
        if words[0] == "assign":  # the plans are alternatives, and two use the same name
            Path(words[words.index("-o") + 1]).unlink(missing_ok=True)
        if program == "cd":
            monkeypatch.chdir(*words)
        elif program == "nbgrader":
            nbgrader(Path.cwd(), *words)
        else:
            assert (program, main(words)) == ("hanoi-kit", 0), line
    assert [name for name in written.split() if not Path(name).exists()] == []
    if page == "instructors":
        (key,) = read_csv("trial-marks/grades.csv")
        assert (key["is-palindrome"], key["total"], key["possible"]) == ("5", "7", "7")
