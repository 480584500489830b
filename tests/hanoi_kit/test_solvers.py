import subprocess
import sys
import tracemalloc
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_kit import (
    Move,
    move_array,
    move_at,
    move_count,
    replay,
    show_source,
    solve_alternating,
    solve_recursive,
    solve_tree,
    state_at,
)
from hanoi_kit.formulas import best_move
from hanoi_kit.rules import after, broken_rule
from tests.search import search

SOLVERS = [solve_recursive, solve_alternating, solve_tree]
each_solver = pytest.mark.parametrize("solve", SOLVERS)
peg_names = st.lists(st.text(max_size=2) | st.integers(-2, 5), min_size=3, max_size=3, unique=True)


@each_solver
def test_three_disks(solve):
    moves = " ".join(f"{disk}{source}{target}" for disk, source, target in solve(3))
    assert moves == "1AC 2AB 1CB 3AC 1BA 2BC 1AC"


@given(st.integers(0, 8), peg_names)
def test_solvers_and_closed_forms_agree_on_legal_moves(n, pegs):
    moves = [move_at(n, k, *pegs) for k in range(1, move_count(n) + 1)]
    for solve in SOLVERS:
        assert list(solve(n, *pegs)) == moves
    states = replay(n, moves, *pegs)
    assert states == [state_at(n, k, *pegs) for k in range(2**n)]
    assert states[-1][pegs[2]] == tuple(range(n, 0, -1))


@given(st.integers(1, 500), st.data())
def test_a_far_move_joins_the_states_on_either_side(n, data):
    k = data.draw(st.integers(1, move_count(n)))
    before, move = state_at(n, k - 1), move_at(n, k)
    assert broken_rule(before, move) is None
    assert after(before, move) == state_at(n, k)


@pytest.mark.parametrize("n", range(8))
def test_search_finds_nothing_shorter(n):
    distances, _ = search("A" * n)
    assert distances["C" * n] == move_count(n) == len(solve_recursive(n))


def test_the_best_move_starts_a_shortest_way_from_every_state():
    distances, _ = search("CCCCC")
    for word, distance in distances.items():
        state = {peg: tuple(5 - i for i, at in enumerate(word) if at == peg) for peg in "ABC"}
        made = 0
        while move := best_move(state, "C"):
            assert broken_rule(state, move) is None
            state, made = after(state, move), made + 1
        assert made == distance


@pytest.mark.parametrize("n", [0, 1, 2, 7, 11, 12, 13, 14, 15, 16])
def test_move_array_holds_the_same_moves(n):
    array = move_array(n)
    assert (array.dtype, array.shape) == (np.uint8, (2**n - 1, 3))
    assert array.tolist() == [list(move) for move in solve_tree(n, 0, 1, 2)]


@pytest.mark.parametrize("n", [23, 24])
def test_a_large_move_array_agrees_with_move_at(n):
    array = move_array(n)
    for k in [*range(2**12, 2**n, 2**12), *range(1, 2**n, 9973), 2**n - 1]:
        assert tuple(array[k - 1]) == move_at(n, k, 0, 1, 2)


@each_solver
def test_500_disks_start_at_once(solve):
    run = solve(np.int64(500))
    assert list(islice(run, 40)) == run[:40]
    assert run[-1] == Move(1, "B", "C")


@each_solver
def test_a_solver_keeps_no_moves(solve):
    tracemalloc.start()
    count = sum(1 for _ in solve(14))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2**14 - 1
    assert peak < 50_000


@given(st.integers(0, 5), st.slices(40))
def test_a_run_slices_like_a_list(n, part):
    assert solve_tree(n)[part] == list(solve_tree(n))[part]


@each_solver
def test_a_run_behaves_like_a_range(solve):
    run, moves = solve(3), list(solve(3))
    assert list(run) == list(run) == moves == run
    assert list(reversed(run)) == moves[::-1]
    assert run == solve_tree(3) != solve_tree(2)
    assert run != moves[:-1] and run != solve(3, "A", "C", "B") and run != 7
    assert run.index(Move(3, "A", "C")) == 3
    assert solve(64) and not solve(0)
    with pytest.raises(IndexError, match="there are 7"):
        run[7]


@each_solver
def test_a_huge_run_has_the_right_moves_at_both_ends(solve):
    def spelled(moves):
        return " ".join(f"{disk}{source}{target}" for disk, source, target in islice(moves, 8))

    assert spelled(solve(64)) == "1AB 2AC 1BC 3AB 1CA 2CB 1AB 4AC"
    assert spelled(reversed(solve(64))) == "1BC 2AC 1AB 3BC 1CA 2BA 1BC 4AC"
    assert list(islice(solve(64), 5000)) == [move_at(64, k) for k in range(1, 5001)]


def test_huge_runs_are_compared_without_a_walk():
    assert solve_tree(64) == solve_alternating(64)
    assert solve_tree(63) != solve_tree(64) != solve_tree(64, "A", "C", "B")


@given(
    st.integers(0, 5),
    st.tuples(st.sampled_from([None, "1", *range(7)]), *[st.sampled_from("ABC")] * 2),
    st.integers(-35, 35),
    st.integers(-35, 35),
)
def test_a_run_is_searched_like_a_list(n, move, start, stop):
    run, moves = solve_tree(n), list(solve_tree(n))
    assert (move in run, run.count(move)) == (move in moves, moves.count(move))
    if move in moves[start:stop]:
        assert run.index(move, start, stop) == moves.index(move, start, stop)
    else:
        with pytest.raises(ValueError, match="not one of these"):
            run.index(move, start, stop)


def test_a_huge_run_is_searched_by_formula():
    run = solve_tree(64)
    assert Move(1, "A", "C") not in run and 7 not in run and ("A", "B") not in run
    assert run.index(Move(64, "A", "C")) == 2**63 - 1
    assert run.count(Move(1, "A", "B")) == (2**63 + 1) // 3
    assert solve_tree(500).count(Move(1, "C", "A")) == (2**499 - 2) // 3


def test_a_long_run_shows_its_two_ends():
    lines = repr(solve_recursive(64)).splitlines()
    assert lines[0] == "Move disk 1 from A to B" and lines[-1] == "Move disk 1 from B to C"
    assert "18,446,744,073,709,551,605 more moves" in lines[5]


@pytest.mark.parametrize("hold", [list, tuple, len, sorted, lambda run: run[:]])
@pytest.mark.parametrize("n", [23, 64, 500])
def test_too_many_moves_to_hold_are_refused(hold, n):
    with pytest.raises(ValueError, match="move_count"):
        hold(solve_recursive(n))


def test_the_moves_of_a_huge_run_are_ordinary_moves():
    moves = set(islice(solve_tree(500), 2**16))
    assert {type(move) for move in moves} == {Move} and max(moves).disk == 17


def test_a_long_run_can_still_be_walked():
    run, kept = solve_tree(64), []
    assert len(tuple(islice(run, 20_000))) == 20_000
    assert move_at(64, 2**15) in run
    for move in run:
        kept.append(move)
        if move.disk == 16:
            break
    assert len(kept) == 2**15


TAKE_N = [*SOLVERS, move_count, move_array, lambda n: move_at(n, 1), lambda n: state_at(n, 0)]


@pytest.mark.parametrize("function", [*TAKE_N, lambda n: replay(n, [])])
@pytest.mark.parametrize("n", [-1, 501, 2.5, 3.0, "3", True, np.True_, None, [3]])
def test_a_bad_n_is_refused_at_the_call(function, n):
    with pytest.raises((TypeError, ValueError), match="whole number from 0 to"):
        function(n)


@each_solver
@pytest.mark.parametrize("pegs", ["AAC", (1, 2, 1), ("A", None, "C"), (0, True, 2), ([], 1, 2)])
def test_bad_pegs_are_refused_at_the_call(solve, pegs):
    with pytest.raises((TypeError, ValueError), match="name"):
        solve(3, *pegs)


@pytest.mark.parametrize(
    ("function", "k"), [(move_at, 0), (move_at, 8), (state_at, -1), (state_at, 1.0)]
)
def test_a_bad_k_is_refused(function, k):
    with pytest.raises((TypeError, ValueError), match="to 7"):
        function(3, k)


def test_solving_loads_nothing_heavy():
    code = (
        "import sys, hanoi_kit as kit; list(kit.solve_tree(3)); kit.state_at(3, 1); kit.replay;"
        "print({'matplotlib', 'ipywidgets', 'numpy', 'nbformat'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@each_solver
def test_the_source_shown_is_a_whole_algorithm(solve):
    names = {"Move": Move, "Peg": str, "Iterator": list}
    exec(str(show_source(solve)), names)
    algorithm = list(names.values())[-1]
    assert list(algorithm(5, "A", "B", "C")) == solve(5)


def test_show_source_explains_what_it_takes():
    with pytest.raises(ValueError, match="no brackets"):
        show_source(solve_tree(3))
