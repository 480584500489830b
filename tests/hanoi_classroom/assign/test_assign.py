"""Assignments, answer keys and links."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from hanoi_course.exercises import learner, lesson_files
from hanoi_course.exercises.catalog import all_exercises, find
from hanoi_course.hosting_links import Repository
from hanoi_course.jupyter.kernel_choice import KitKernels
from hanoi_course.notebook_reader import label_of
from hanoi_kit import __version__
from hanoi_kit.cli import main
from tests.hanoi_classroom.assign.own import run
from tests.hanoi_classroom.helpers import code, read_csv, snapshot


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(learner, "record", learner.Record())


def read(name):
    notebook = nbformat.read(name, as_version=4)
    nbformat.validate(notebook)
    return notebook


def assign(*words):
    assert main(["assign", *words, "-o", "hw.ipynb"]) == 0
    return read("hw.ipynb")


def order(notebook):
    return [label_of(c)["exercise"] for c in notebook.cells if label_of(c).get("role") == "answer"]


@pytest.mark.parametrize("id", all_exercises())
def test_every_exercise_stands_alone(id):
    handed_out = assign(id, "--key", "key.ipynb")
    solved = "unmarked" if find(id).kind == "explain" else "right"
    for notebook, status in ((handed_out, "untried"), (read("key.ipynb"), solved)):
        run(notebook)
        assert learner.record.verdicts[id].status == status


@pytest.mark.slow
def test_in_a_kernel_checks_and_hints_work_and_solution_is_off():
    notebook = assign("sum-to", "--points", "sum-to=7")
    asked = ['hint("sum-to")', 'solution("sum-to")']
    notebook.cells += [nbformat.from_dict(code(line) | {"id": line[:4]}) for line in asked]
    client = NotebookClient(notebook, timeout=300)
    client.km = client.create_kernel_manager()
    client.km.kernel_spec_manager = KitKernels()
    client.execute(cleanup_kc=True)
    shown = {c.id: c.outputs[0].data["text/plain"] for c in notebook.cells if c.get("outputs")}
    assert "Not tried yet" in shown["sum-to-check"] and "7" in shown["progress"]
    assert find("sum-to").hints[0] in shown["hint"] and "off in an assignment" in shown["solu"]


@pytest.mark.parametrize("lesson", ["3", "03", "03_the_call_stack", "x/03_the_call_stack.ipynb"])
def test_ids_and_lessons_come_in_the_order_given_and_once_each(lesson):
    third = [id for id, each in all_exercises().items() if each.lesson.startswith("03")]
    assert order(assign("flatten", lesson, third[0], "sum-to")) == ["flatten", *third, "sum-to"]


@pytest.mark.parametrize("topic", ["lists", "practice/lists", "x/practice/lists.ipynb"])
def test_a_practice_topic_is_taken_whole_and_a_problem_singly(topic):
    chosen = order(assign("last-seat", topic))
    assert (*chosen[:2], chosen[-1], len(chosen)) == (
        "last-seat",
        "multiply-all",
        "longest-climb",
        9,
    )


def test_the_whole_course_fits_in_one_valid_notebook():
    notebook = assign(*reversed(all_exercises()))
    assert len({cell.id for cell in notebook.cells}) == len(notebook.cells)
    assert not any(cell.get("outputs") for cell in notebook.cells)


def test_title_points_text_and_versions():
    options = ["--title", "Week <2> *", "--points", "sum-to=2.5"]
    notebook = assign("flatten", "sum-to", *options, "--text", "x=1", "--text", "sum-to=Part B")
    sources = [cell.source for cell in notebook.cells]
    assert sources[0].startswith("# Week &lt;2> \\*") and sources[1] == "x=1"
    assert all(word in sources[0] for word in ("Open it", "Save it", "Hand it in", "Binder"))
    assert "2.5 points" in sources[sources.index("Part B") + 1]
    record = notebook.metadata.hanoi_kit.assignment
    assert (record.format, record.kit) == (3, __version__)


def test_work_saved_in_a_lesson_is_not_handed_out(tmp_path, monkeypatch):
    lesson = lesson_files.read_lesson("02_recursion")
    for cell in lesson["cells"]:
        if label_of(cell).get("role") == "answer":
            cell["source"] = "my own answer"
    (tmp_path / "02_recursion.ipynb").write_text(json.dumps(lesson))
    monkeypatch.setattr(lesson_files, "notebooks_folder", lambda: tmp_path)
    assert "my own answer" not in json.dumps(assign("sum-to"))


@pytest.mark.parametrize("existing", ["hw.ipynb", "key.ipynb", "course/source/hw/hw.ipynb"])
def test_nothing_is_overwritten_unasked(tmp_path, capsys, existing):
    Path(existing).parent.mkdir(parents=True, exist_ok=True)
    Path(existing).write_text("mine")
    before = snapshot(tmp_path)
    command = ["assign", "sum-to", "-o", "hw.ipynb", "--key", "key.ipynb", "--nbgrader", "course"]
    assert main(command) == 2
    assert "--force" in capsys.readouterr().err and snapshot(tmp_path) == before
    assert main([*command, "--force"]) == 0 and order(read(existing)) == ["sum-to"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["sum-too"], "'sum-to'"),
        (["42"], "no lesson '42'"),
        (["sum-to", "--points", "flatten=1"], "write ID=N"),
        *((["sum-to", "--points", f"sum-to={n}"], "from 0 to") for n in ("-1", "nan", "x", "")),
        (["sum-to", "--text", "flatten=Hello"], "not in this assignment"),
        (["sum-to", "--key", "hw.ipynb"], "their own file"),
        (["sum-to", "--key", "key.txt"], "ending in .ipynb"),
        (["sum-to", "--repo", "nowhere"], "web address"),
        (["sum-to", "--repo", "https://github.com/a/b/tree/main"], "front page"),
        (["sum-to", "--repo", "github.com/a/b", "--ref", "my tag"], "commit or a tag"),
        (["sum-to", "--hub", "https://hub.example.edu"], "--repo"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(tmp_path, capsys, words, message):
    assert main(["assign", *words, "-o", "hw.ipynb"]) == 2
    assert message in capsys.readouterr().err and not snapshot(tmp_path)


@pytest.mark.parametrize(
    "repo", ["https://github.com/a/b", "git@github.com:a/b.git", "https://me:word@github.com/a/b/"]
)
def test_links(capsys, repo):
    Path(".git").mkdir()
    options = ["--repo", repo, "--hub", "https://hub.example.edu/", "--branch", "x/y"]
    assert main(["assign", "sum-to", "-o", "work/hw 1.ipynb", *options]) == 0
    binder, puller = (line.split()[1] for line in capsys.readouterr().out.splitlines()[-2:])
    assert binder == (
        "https://mybinder.org/v2/gh/a/b/x%2Fy?urlpath=lab%2Ftree%2Fwork%2Fhw%25201.ipynb"
    )
    assert puller == (
        "https://hub.example.edu/hub/user-redirect/git-pull?repo=https%3A%2F%2Fgithub.com%2Fa%2Fb"
        "&urlpath=lab%2Ftree%2Fb%2Fwork%2Fhw%25201.ipynb&branch=x%2Fy"
    )


@pytest.mark.parametrize(
    ("repo", "place"),
    [
        ("https://gitlab.com/a/b/c", "/gl/a%2Fb%2Fc/HEAD?"),
        ("https://git.example.edu/a/b", "/git/https%3A%2F%2Fgit.example.edu%2Fa%2Fb/HEAD?"),
    ],
)
def test_binder_links_for_other_hosts(repo, place):
    assert place in Repository(repo).binder("hw.ipynb")


def test_the_guides_assignments_can_be_made():
    guide = (Path(__file__).parents[3] / "docs/instructors.md").read_text(encoding="utf-8")
    commands = re.findall(r"hanoi-kit (assign [^`\n]*-o [^`\n]*)", guide.replace("\\\n", ""))
    assert len(commands) > 5
    Path("mine.py").write_text(re.search(r"```python\n(.*?)```", guide, re.S)[1])
    for command in commands:
        assert main([*shlex.split(command), "--force"]) == 0, command
    assert main(shlex.split(re.search(r"hanoi-kit (grade quiz.*)", guide)[1])) == 0
    assert [row["total"] for row in read_csv(Path("trial-marks/grades.csv"))] == ["7"]
    lessons = guide.partition("## The lessons")[2].partition("\n## ")[0]
    assert set(re.findall(r"`([a-z]+(?:-[a-z]+)+)`", lessons)) <= set(all_exercises())


def test_nbgrader_is_not_needed_to_write_its_source():
    script = "import sys; sys.modules['nbgrader'] = None; from hanoi_kit.cli import main; main()"
    words = ["assign", "sum-to", "-o", "hw.ipynb", "--nbgrader", "course"]
    subprocess.run([sys.executable, "-c", script, *words], check=True)
    assert order(read("course/source/hw/hw.ipynb")) == ["sum-to"]
