"""An instructor's own exercises, from the file to the marks."""

import pytest

from hanoi_classroom.marking.sandboxes.interface import Connection
from hanoi_classroom.sample import answered
from tests.hanoi_classroom.assign import own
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
        "\nbegin_a", "\nfrom hanoi_course.exercises.learner import begin_assignment\nbegin_a"
    )
    rows = marks(tmp_path, honest=notebook, eased=add(notebook, "setup", eased, direct))
    assert rows["eased"]["doubled"] == rows["honest"]["doubled"] != "4"


@needs_sandbox
def test_no_model_answer_or_hidden_result_reaches_the_students_process(tmp_path, monkeypatch):
    sent, send = [], Connection.send
    monkeypatch.setattr(Connection, "send", lambda to, it: sent.append(str(it)) or send(to, it))
    seen = f"import os\ncheck('why-trust', str(os.path.exists({str(tmp_path / 'mine.py')!r})))"
    marks(tmp_path, s1=add(answered(assign_own(tmp_path), {"doubled": DOUBLED}), "setup", seen))
    job, hidden = sent  # the arguments come only when the notebook has finished
    assert "qrs" in hidden and "qrs" not in job
    assert not any(secret in job + hidden for secret in ("qqrrss", "word[0] + word[0]"))
    assert [row["answer"] for row in read_csv(tmp_path / "out/manual.csv")] == ["False"]


def test_hidden_cases_go_to_the_last_of_the_best_answers_with_its_variables(tmp_path):
    handout = assign_own(tmp_path)
    by_length = "MOST = 9\n" + DOUBLED.replace("word[1:]", "word[1:MOST]")

    def notebook(first, later):
        return add(answered(handout, {"doubled": first}), "progress", later)

    rows = marks(
        tmp_path,
        corrected=notebook(FITTED, DOUBLED),
        spoiled=notebook(DOUBLED, FITTED),
        broken_later=notebook(DOUBLED, "doubled = str"),
        variable_reused=notebook(by_length, "MOST = 0"),
    )
    expected = {"corrected": "4", "spoiled": "0", "broken_later": "4", "variable_reused": "4"}
    assert {student: row["doubled"] for student, row in rows.items()} == expected


@pytest.mark.parametrize("trouble", ["__import__('os').abort()", "import my_package"])
def test_trouble_on_a_hidden_case_goes_to_a_person_and_spares_the_others(
    tmp_path, monkeypatch, trouble
):
    monkeypatch.chdir(tmp_path)
    dashes = own.DASHES.replace("\n", f"\n    if len(t) > 9: {trouble}\n")
    notebook = own.filled(own.assign(), dashes=dashes, triple_up=own.TRIPLE)
    (tmp_path / "hw.ipynb").rename(tmp_path / "hw1.ipynb")
    row = marks(tmp_path, s1=notebook)["s1"]
    assert (row["dashes"], row["triple-up"]) == ("", "6")


@pytest.mark.parametrize("forged", ["None", "[]", "[1, 1]", "'right'", "[{'value': 1}] * 2"])
def test_hidden_results_that_make_no_sense_earn_nothing(tmp_path, forged):
    worker = "import hanoi_classroom.marking.worker.serving as worker"
    forgery = f"{worker}\nworker.run_hidden = lambda *_: {forged}"
    notebook = add(answered(assign_own(tmp_path), {"doubled": FITTED}), "progress", forgery)
    assert marks(tmp_path, s1=notebook)["s1"]["doubled"] == ""
