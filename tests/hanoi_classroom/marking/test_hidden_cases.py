"""An instructor's own exercises, from the file to the marks."""

import pytest

from hanoi_classroom.marking.launching import Booth
from hanoi_classroom.sample import answered
from tests.hanoi_classroom.helpers import (
    DOUBLED,
    FITTED,
    add,
    as_bytes,
    assign_own,
    grade,
    needs_sandbox,
    page,
    read_csv,
)


def marks(folder, **notebooks):
    (folder / "in").mkdir(exist_ok=True)
    for name, notebook in notebooks.items():
        (folder / "in" / f"{name}.ipynb").write_bytes(as_bytes(notebook))
    return grade(folder, "--exercises", folder / "mine.py")


@pytest.mark.parametrize(
    ("options", "expected"), [([], ["4", "0", "0"]), (["--partial-credit"], ["4", "3.2", "1.6"])]
)
def test_hidden_cases_count_and_the_missed_one_is_shown(tmp_path, options, expected):
    handout = assign_own(tmp_path, *options)
    answers = {"a": DOUBLED, "b": FITTED, "c": DOUBLED.replace("word[1:]", "word[:0]")}
    rows = marks(tmp_path, **{k: answered(handout, {"doubled": v}) for k, v in answers.items()})
    assert [row["doubled"] for row in rows.values()] == expected
    assert "qqrrss" in page(tmp_path, "b") and "hidden case" in rows["b"]["notes"]


def test_a_corrected_hidden_case_is_marked_again(tmp_path):
    fitted = answered(assign_own(tmp_path), {"doubled": FITTED})
    assert marks(tmp_path, s1=fitted)["s1"]["doubled"] == "0"
    mine = tmp_path / "mine.py"
    mine.write_text(mine.read_text().replace("hidden=HIDDEN", "hidden=HIDDEN[:1]"))
    assert marks(tmp_path)["s1"]["doubled"] == "4"


def test_the_cases_in_a_students_own_set_up_cell_count_for_nothing(tmp_path):
    notebook = answered(assign_own(tmp_path, "--partial-credit"), {"doubled": "doubled = str"})
    (setup,) = (cell for cell in notebook["cells"] if cell["id"] == "setup")
    eased = "".join(setup["source"]).replace("aabb", "ab").replace("'aa'", "'a'")
    assert eased != "".join(setup["source"])
    direct = eased.replace(
        "\nbegin_a", "\nfrom hanoi_kit.exercises import begin_assignment\nbegin_a"
    )
    rows = marks(tmp_path, honest=notebook, eased=add(notebook, "setup", eased, direct))
    assert rows["eased"]["doubled"] == rows["honest"]["doubled"] != "4"


@needs_sandbox
def test_no_model_answer_or_hidden_result_reaches_the_students_process(tmp_path, monkeypatch):
    jobs, real = [], Booth.worker
    monkeypatch.setattr(Booth, "worker", lambda booth, job: jobs.append(job) or real(booth, job))
    seen = f"import os\ncheck('why-trust', str(os.path.exists({str(tmp_path / 'mine.py')!r})))"
    marks(tmp_path, s1=add(answered(assign_own(tmp_path), {"doubled": DOUBLED}), "setup", seen))
    sent = b"".join(jobs)
    assert b"qrs" in sent and b"qqrrss" not in sent and b"word[0] + word[0]" not in sent
    assert [row["answer"] for row in read_csv(tmp_path / "out/manual.csv")] == ["False"]
