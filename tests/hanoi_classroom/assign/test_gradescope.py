"""The bundle's two scripts, run in the layout that Gradescope documents."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from hanoi_classroom.sample import answered
from hanoi_course.exercises.catalog import find
from hanoi_kit.cli import main
from tests.hanoi_classroom.helpers import DOUBLED, FITTED, SUM, add, as_bytes, assign_own


def test_the_bundle_has_its_scripts_at_the_top_and_executable(tmp_path):
    assign_own(tmp_path, "--gradescope", tmp_path / "autograder.zip")
    with zipfile.ZipFile(tmp_path / "autograder.zip") as bundle:
        for script in ("setup.sh", "run_autograder"):
            assert bundle.getinfo(script).external_attr >> 16 & 0o777 == 0o755
        assert bundle.read("assignment.ipynb") == (tmp_path / "hw1.ipynb").read_bytes()
        assert not [name for name in bundle.namelist() if name.endswith(".pyc")]


@pytest.mark.parametrize("name", ["taken.zip", "autograder.tar"])
def test_a_refused_bundle_leaves_nothing_written(tmp_path, monkeypatch, capsys, name):
    monkeypatch.chdir(tmp_path)
    Path("taken.zip").write_text("mine")
    assert main(["assign", "sum-to", "-o", "hw.ipynb", "--gradescope", name]) == 2
    assert name in capsys.readouterr().err
    assert os.listdir() == ["taken.zip"] and Path("taken.zip").read_text() == "mine"


@pytest.fixture(scope="module")
def built():
    """The folder that stands for /autograder, and the assignment. Any user can enter it."""
    if sys.platform != "linux":
        pytest.skip("Gradescope runs Linux")
    with TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        course, root = Path(folder, "course"), Path(folder, "autograder")
        handout = assign_own(course, "--gradescope", course / "autograder.zip")
        shutil.unpack_archive(course / "autograder.zip", root / "source")
        shutil.rmtree(course)
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        subprocess.run(["bash", root / "source/setup.sh"], check=True, cwd="/")
        yield root, handout


def submit(root, files, path=os.defpath):
    for name in ("submission", "results"):
        shutil.rmtree(root / name, ignore_errors=True)
        (root / name).mkdir()
    for name, content in files.items():
        (root / "submission" / name).write_bytes(as_bytes(content))
    subprocess.run(["./run_autograder"], cwd=root, env={"PATH": path}, check=True)
    return json.loads((root / "results/results.json").read_bytes())


@pytest.mark.slow
def test_right_work_gets_its_points_and_prose_waits(built):
    root, handout = built
    answers = {"doubled": DOUBLED, "sum-to": SUM, "why-trust": find("why-trust").code}
    results = submit(root, {"hw1.ipynb": handout, "final.ipynb": answered(handout, answers)})
    assert results["score"] == 6 and "still to mark: why-trust" in results["output"]
    assert [test.get("status") for test in results["tests"]] == ["passed", "passed", None]


@pytest.mark.slow
def test_wrong_work_is_explained_but_a_hidden_case_only_after_publishing(built):
    root, handout = built
    answers = {"doubled": FITTED, "sum-to": SUM.replace("n + ", "1 + ")}
    results = submit(root, {"hw1.ipynb": answered(handout, answers)})
    own, ours, _ = results["tests"]
    assert results["score"] == 0
    assert own["visibility"] == "after_published" and "qqrrss" in own["output"]
    assert ours["visibility"] == "visible" and "sum_to(2)" in ours["output"]


@pytest.mark.slow
@pytest.mark.parametrize(("files", "cause"), [({"hw1.pdf": b"%PDF"}, "PDF"), ({}, "No file")])
def test_a_zero_for_an_unusable_file_says_so(built, files, cause):
    results = submit(built[0], files)
    assert "Not marked" in results["output"] and cause in results["output"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="only root can change user")
def test_with_no_sandbox_a_student_is_kept_from_the_source_and_results(built, tmp_path):
    root, handout = built
    python = (root / "hanoi-kit/bin/python").resolve()
    if not all(folder.stat().st_mode & 0o001 for folder in python.parents):
        pytest.skip(f"no other user can run {python}")
    for program in ("bash", "dirname"):  # and no bwrap
        (tmp_path / program).symlink_to(shutil.which(program))
    folders = [str(root / name) for name in ("source", "results")]
    seen = f"[os.getuid(), *(os.access(folder, os.X_OK) for folder in {folders})]"
    notebook = answered(handout, {"doubled": DOUBLED})
    notebook = add(notebook, "setup", f"import os\ncheck('why-trust', str({seen}))")
    results = submit(root, {"hw1.ipynb": notebook}, path=str(tmp_path))
    assert results["score"] == 4 and "[65534, False, False]" in results["tests"][2]["output"]
