"""The lessons as they are stored, and the two tools that keep them so: refresh and nbval."""

import ast
import json
import re
import subprocess
import sys
from copy import deepcopy
from urllib.parse import unquote

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from nbformat.v4 import new_code_cell, new_notebook

import hanoi_kit
from hanoi_course.exercises.cells import exercise_cells
from hanoi_course.notebook_files import lessons
from recursion_tutor.packages import FOLDERS, NAMES
from tools import refresh
from tools.memory import peak_megabytes
from tools.suite import nbval

MACHINE_PATH = re.compile(
    r"(?<![\w.])(/(home|root|tmp|Users|usr|opt|var)/|~/|[A-Z]:\\\w)|ipykernel_\d"
)
PICTURE_BYTES = re.compile(r"base64,[A-Za-z0-9+/=]+")


@pytest.fixture(params=lessons(), ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def lesson(path):
    return nbformat.read(path, as_version=4)


def cells(notebook, kind="code"):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def outputs(notebook):
    return [output for cell in cells(notebook) for output in cell.outputs]


def texts(output):
    """Everything in an output that a reader could see as text."""
    data = [value for kind, value in output.get("data", {}).items() if kind.startswith("text/")]
    parts = [output.get("text", ""), output.get("evalue", ""), *output.get("traceback", []), *data]
    return re.sub(r"\x1b\[[\d;]*m", "", PICTURE_BYTES.sub("", "\n".join(parts)))


def test_the_course_has_seventeen_lessons_in_order():
    assert [path.name[:2] for path in lessons()] == [f"{number:02}" for number in range(17)]


def test_a_lesson_is_valid_and_small(path):
    stored = json.loads(path.read_bytes())
    ids = [cell["id"] for cell in stored["cells"]]
    assert len(set(ids)) == len(ids)  # first, since `validate` would mend them
    nbformat.validate(stored)
    assert path.stat().st_size < 1_000_000


def test_a_lesson_is_stored_as_one_run_from_the_top(lesson):
    for count, cell in enumerate(cells(lesson), 1):
        unrun = "unrun" in cell.metadata.get("tags", [])
        assert cell.execution_count == (None if unrun else count), f"refresh it: see {cell.id}"


def test_a_lesson_keeps_no_widget_state_or_other_trace_of_its_run(lesson):
    tidied = deepcopy(lesson)
    refresh.tidy(tidied)
    assert tidied == lesson, "refresh it"


def test_a_lesson_has_a_picture_with_no_kernel(lesson):
    assert any("<img " in output.get("data", {}).get("text/html", "") for output in outputs(lesson))


def test_a_lesson_shows_no_warning_and_no_path_of_its_authors_machine(lesson):
    for output in outputs(lesson):
        assert output.get("name") != "stderr", output.text
        assert not MACHINE_PATH.search(texts(output))
        assert not [folder for folder in FOLDERS if str(folder) in texts(output)]


def test_no_sentence_is_said_twice_running(lesson):
    for cell in cells(lesson, "markdown"):
        assert not re.search(r"([A-Z][^.?!]+[.?!])\s+\1", cell.source), cell.id


def test_nbval_is_excused_from_no_cell(lesson):
    for cell in cells(lesson):
        assert "nbval" not in f"{cell.source} {cell.metadata.get('tags')}".lower(), cell.id


def test_a_lessons_links_work_in_a_copy_of_the_course(path, lesson):
    course = {each.name: each for each in lessons()}
    prose = "\n".join(cell.source for cell in cells(lesson, "markdown"))
    links = re.findall(r"\]\((?!https://)([^)\s]+)", re.sub(r"(?s)(`+).*?\1", "", prose))
    for name, _, anchor in (unquote(link).partition("#") for link in links):
        assert (path.parent / name).is_file() or not name
        if anchor:
            target = cells(nbformat.read(course.get(name, path), as_version=4), "markdown")
            headings = re.findall(r"(?m)^#+ (.*)", "\n".join(cell.source for cell in target))
            assert anchor in [heading.replace(" ", "-") for heading in headings]
    for following in [name for name in course if name > path.name][:1]:
        assert following in links


def test_a_lesson_uses_only_the_kits_public_names(lesson):
    python = "".join(TransformerManager().transform_cell(cell.source) for cell in cells(lesson))
    for node in ast.walk(ast.parse(python)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(NAMES):
            assert node.module == "hanoi_kit"
            assert {alias.name for alias in node.names} <= set(hanoi_kit.__all__)
        elif isinstance(node, ast.Import):
            assert not any(alias.name.startswith(NAMES) for alias in node.names)


def write(path, *sources):
    """A notebook of code cells. A cell is its source, or (source, tag)."""
    pairs = [(each,) if isinstance(each, str) else each for each in sources]
    code = [new_code_cell(source, metadata={"tags": tags}) for source, *tags in pairs]
    nbformat.write(new_notebook(cells=code), path)
    return path


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """A refreshed notebook, with each kind of output that differs from one run to the next."""
    path = write(
        tmp_path_factory.mktemp("refresh") / "awkward.ipynb",
        "print(6 * 7, flush=True)\nprint(object())",
        "import ipywidgets\nipywidgets.IntSlider()",
        ("import time\nnow = time.time()\nnow", "unrun"),
        "now > 0",
        ("import hanoi_kit\nhanoi_kit.move_count(-1)", "raises-exception"),
        ("def forever(n):\n    return forever(n + 1)\n\nforever(0)", "raises-exception"),
        "from IPython.display import *\nHTML('<img alt=pegs src=\"data:image/png;base64,AAAA\">')",
    )
    assert refresh.refresh(path)
    return path


@pytest.mark.slow
def test_refreshing_twice_changes_nothing(awkward):
    before = awkward.read_bytes()
    assert not refresh.refresh(awkward)
    assert awkward.read_bytes() == before


@pytest.mark.slow
def test_refresh_stores_only_what_a_reader_needs(awkward):
    notebook = nbformat.read(awkward, as_version=4)
    printed, widget, unrun, later, error, _, _ = notebook.cells
    assert [output.text for output in printed.outputs] == ["42\n<object object at 0x...>\n"]
    assert list(widget.outputs[0].data) == ["text/plain"]
    assert (unrun.outputs, unrun.execution_count) == ([], None)
    assert later.outputs[0].data == {"text/plain": "True"}
    assert re.search(r"File hanoi_kit.limits\.py", texts(error.outputs[0]))
    assert notebook.metadata == refresh.KERNEL_METADATA
    assert all(list(cell.metadata) == ["tags"] for cell in notebook.cells)


@pytest.mark.slow
def test_refresh_refuses_a_starter_that_passes(tmp_path, capsys):
    cells = exercise_cells("first-check")
    cells[-2]["source"] = "from hanoi_kit import check\ntower_size = 5"
    path = tmp_path / "answered.ipynb"
    nbformat.write(new_notebook(cells=nbformat.from_dict(cells)), path)
    before = path.read_bytes()
    assert refresh.main([str(path)]) == 1
    assert "The starter of first-check passes" in capsys.readouterr().err
    assert path.read_bytes() == before


@pytest.mark.slow
def test_a_notebook_that_fails_is_left_alone_and_named(tmp_path, capsys):
    failing = write(tmp_path / "failing.ipynb", "print(1)", "1 / 0")
    (tmp_path / "prose.ipynb").write_text("not a notebook")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert refresh.main([str(failing), str(tmp_path / "prose.ipynb"), "missing.ipynb"]) == 1
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    refused = re.findall(r"(\w+)\.ipynb was not refreshed", capsys.readouterr().err)
    assert refused == ["failing", "prose", "missing"]


@pytest.mark.slow
def test_a_save_during_a_refresh_is_not_lost(tmp_path):
    path = tmp_path / "open.ipynb"
    write(path, f"import pathlib\npathlib.Path({str(path)!r}).write_text('newer')")
    with pytest.raises(ValueError, match="saved while it ran"):
        refresh.refresh(path)
    assert path.read_text() == "newer"


def failures_under_nbval(folder, **options):
    command = [sys.executable, "-m", *nbval(folder, **options)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 1, done.stdout + done.stderr
    return re.findall(r"(?m)^FAILED (\w+)\.ipynb::Cell (\d+)", done.stdout), done.stdout


@pytest.mark.slow
def test_nbval_fails_changed_text_and_alt_text_but_not_a_pictures_bytes(awkward, tmp_path):
    stored = awkward.read_text(encoding="utf-8")
    redrawn = stored.replace("base64,AAAA", "base64,BBBB", 1)  # the output comes before the source
    changed = stored.replace("42\\n", "41\\n").replace("alt=pegs", "alt=tree", 1)
    assert redrawn != stored
    (tmp_path / "redrawn.ipynb").write_text(redrawn, encoding="utf-8")
    (tmp_path / "changed.ipynb").write_text(changed, encoding="utf-8")
    assert failures_under_nbval(tmp_path)[0] == [("changed", "0"), ("changed", "6")]


@pytest.mark.slow
def test_nbval_stops_a_slow_cell(tmp_path):
    write(tmp_path / "slow.ipynb", "import time\ntime.sleep(200)")
    failures, report = failures_under_nbval(tmp_path, cell_seconds=1)
    assert failures == [("slow", "0")] and "Timeout of 1 seconds" in report


@pytest.mark.slow
def test_the_memory_benchmark_sees_a_peak_that_has_passed():
    hungry = new_notebook(cells=[new_code_cell("len(b'x' * 200_000_000)")])
    assert 200 < peak_megabytes(hungry) < 400
