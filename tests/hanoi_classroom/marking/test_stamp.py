"""When stored marks count as out of date."""

import pytest

from hanoi_classroom import batch
from hanoi_classroom.intake.assignment import read_assignment
from tests.hanoi_classroom.helpers import hand_in

PACKAGES = ["recursion_tutor", "hanoi_kit", "hanoi_course", "hanoi_classroom"]


@pytest.mark.parametrize("package", PACKAGES)
def test_a_changed_check_in_any_package_changes_the_stamp(tmp_path, monkeypatch, package):
    monkeypatch.setattr(batch, "FOLDERS", [tmp_path / each.name for each in batch.FOLDERS])
    check = tmp_path / package / "inner" / "check.py"
    check.parent.mkdir(parents=True)
    check.write_text("CASES = [1]")
    hand_in(tmp_path, {})
    assignment = read_assignment(tmp_path / "hw1.ipynb")
    before = batch.stamp_of(assignment, [])
    assert batch.stamp_of(assignment, []) == before
    check.write_text("CASES = [2]")
    assert batch.stamp_of(assignment, []) != before
