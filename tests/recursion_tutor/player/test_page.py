import json
import re

import pytest

from hanoi_kit import explore, solve_alternating, solve_tree, trace


def hanoi(n, source, spare, target):
    if n:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def sizes(page):
    return list(map(int, json.loads(re.search("const SAVED = (.*);", page)[1])["scenes"]))


@pytest.mark.parametrize("solver", [hanoi, solve_alternating, solve_tree])
def test_a_solvers_page_holds_six_sizes_in_under_a_megabyte(tmp_path, solver):
    file = explore(3, solver=solver).save(tmp_path / "tower.html")
    assert sizes(file.read_text(encoding="utf-8")) == [1, 2, 3, 4, 5, 6]
    assert file.stat().st_size < 10**6


def test_the_slider_reaches_the_size_that_was_asked_for():
    assert sizes(explore(10, solver=hanoi).page())[-1] == 10
    assert sizes(explore(2, moves="AB AC BC").page()) == [2]


def test_a_long_run_is_refused_with_the_limit(tmp_path):
    with pytest.raises(ValueError, match="at most 6,000 steps, and this run has 10,334"):
        trace(fib, 17).save(tmp_path / "fib.html")
    assert list(tmp_path.iterdir()) == []


def test_a_different_file_is_never_overwritten(tmp_path):
    file = trace(fib, 3).save(str(tmp_path / "fib.html"))
    saved = file.read_bytes()
    assert trace(fib, 3).save(file) == file
    for taken in file, tmp_path:
        with pytest.raises(FileExistsError, match="another name"):
            trace(fib, 4).save(taken)
    assert file.read_bytes() == saved


def test_a_bad_path_is_explained(tmp_path):
    with pytest.raises(FileNotFoundError, match="no folder"):
        explore(1).save(tmp_path / "missing" / "a.html")
    with pytest.raises(TypeError, match="a name for the file"):
        explore(1).save(3)
