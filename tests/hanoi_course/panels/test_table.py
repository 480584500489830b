"""`explore_table`, and the words for a memo that doesn't work."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hanoi_kit import explore_table
from recursion_tutor.player.still import still
from tests.hanoi_course.exercises.support import run, run_cell, verdict_on
from tests.hanoi_course.lessons.answers import lesson_16 as answers
from tests.hanoi_course.lessons.support import built_in

LESSON = built_in("16_remembering")
COINS = 1, 3, 4


def last_picture(player):
    cells, _ = player.timeline.panel.pictures[-1]
    return {(cell.row, cell.column): cell for cell in cells}


def test_the_lessons_numbers_are_the_known_ones():
    assert LESSON.fewest(6, COINS) == 2
    assert LESSON.edit_distance("kitten", "sitting") == 3
    assert LESSON.edit_table("kitten", "sitting")[-1][-1] == 3
    assert LESSON.by_hand_table == LESSON.edit_table("tea", "eat")
    assert [LESSON.sort_cost(2**k) for k in range(8)] == [2**k * (k + 1) for k in range(8)]
    assert "2,524 calls" in repr(explore_table(LESSON.edit_distance, "stone", "notes"))
    calls = [1]
    for amount in range(1, 31):
        calls.append(1 + sum(calls[amount - coin] for coin in COINS if coin <= amount))
    assert calls[6] == 24 and 2_000_000 < calls[30] < 3_000_000


def test_a_recursion_fills_in_each_problem_and_counts_its_repeats():
    player = explore_table(LESSON.fewest, 6, COINS)
    cells = [cell for _, cell in sorted(last_picture(player).items())]
    assert [cell.text for cell in cells] == list("0121122")
    assert [cell.times for cell in cells] == [9, 6, 4, 2, 1, 1, 1]
    assert len(player.timeline.repeats) == 24 - 7
    assert "24 calls of fewest, on 7 different problems" in repr(player)


def test_two_arguments_that_change_make_rows_and_columns():
    player = explore_table(LESSON.edit_distance, "tea", "eat")
    assert player.timeline.panel.rows == ["''", "'t'", "'te'", "'tea'"]
    assert [last_picture(player)[3, column].text for column in range(4)] == list("3212")


@pytest.mark.parametrize("source", answers.RIGHT["coin-memo"])
def test_a_memo_is_no_part_of_the_problem_and_no_repeat_makes_a_call(source):
    timeline = explore_table(run("coin-memo", source)["fewest_coins"], 6, COINS).timeline
    assert len(timeline.panel.rows) == 1
    assert "6" in timeline.panel.columns
    assert not {call.parent for call in timeline.calls} & timeline.repeats


def test_a_memo_that_was_full_already_is_named():
    function = run("coin-memo", answers.OUTSIDE.format("amount, coins"))["fewest_coins"]
    function(6, COINS)
    assert "The dict memo already held 7 results" in repr(explore_table(function, 6, COINS))


@pytest.mark.parametrize(("rows", "shared"), [(answers.OWN_ROWS, False), (answers.ONE_ROW, True)])
def test_rows_that_are_one_list_are_seen_to_change_together(rows, shared):
    function = run("fix-edit-table", answers.EDIT.format(rows, answers.LAST_LETTERS))["edit_table"]
    cells, caption = explore_table(function, "ab", "c").timeline.panel.pictures[-1]
    assert sum(cell.is_new for cell in cells) == (3 if shared else 1)
    assert caption.is_wrong == shared
    assert ("sets 3 cells" if shared else "Line 10 sets table[2][1] to 2") in caption.text


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("...", "returned None"),
        ("return []", "returned []"),
        ("return [[], [1, 2], 3, '$<b>$', [[4]]]", "returned [[], [1, 2]"),
        ("t = []; t.append(t); return t", "returned"),
        ("return [[0] * 500] * 500", "Only the first rows"),
        ("t = [0]; return t[n]", "IndexError"),
        ("t = []\n    while True: t.append(n)", "loop"),
        ("return f(n)", "kept making calls"),
        ("return f(n - 2)", "kept making calls"),
        ("return f(n / 2) if n > 0.1 else float('nan')", "returned nan"),
        ("return f(n + 1) if n < 60 else 0", "room for only some"),
        ("return n > 20 or f(n + 1) + f(n + 1)", "calls"),
        ("yield n", "returned [3]"),
    ],
)
def test_any_result_gives_a_picture_and_says_what_happened(body, words):
    player = explore_table(run_cell(f"def f(n):\n    {body}", {})["f"], 3)
    assert words in repr(player)
    assert json.dumps(player.scene(0, 0, player.opens_at), allow_nan=False)
    assert "row by row" in still(player.timeline, player.still_step()).alt


def test_a_table_needs_no_library_until_it_is_shown_in_a_notebook():
    code = "from hanoi_kit import explore_table as e; e(lambda n: [n], 3).page()"
    subprocess.run([sys.executable, "-S", "-c", code], cwd=Path(__file__).parents[3], check=True)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (answers.HELPER.format("", answers.STORE), "`memo` ends up holding 8 answers"),
        (answers.HELPER.format(answers.LOOK_UP, ""), "`memo` holds 0 answers"),
        (answers.PASSED.format("None", ""), "64 separate dicts called `memo`"),
        (answers.CACHED.format("", answers.EVERY_COIN), "Look each problem up"),
    ],
    ids=["never read", "never written", "not shared", "none"],
)
def test_an_answer_that_repeats_work_is_told_what_its_memo_did(source, words):
    assert words in verdict_on("coin-memo", source).message
