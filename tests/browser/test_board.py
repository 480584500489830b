import pytest
from playwright.sync_api import expect

from hanoi_kit import solve_tree, state_at
from tests.browser.controls import centre, drag, drawn_state, press, says


def test_winning_by_clicks_and_by_drags(run):
    notebook = run("board = play(2)\nboard")
    board = notebook.widget()
    for _, source, target in solve_tree(2):
        press(board, f"Peg {source}")
        press(board, f"Peg {target}")
    says(board, "Solved in 3 moves. Nobody can do better.")
    assert notebook.python("print(board.moves == solve_tree(2))") == "True"

    press(board, "Restart")
    for k, (disk, _, target) in enumerate(solve_tree(2)):
        expect(board.locator(".count")).to_contain_text(f"Moves: {k}.")
        assert drawn_state(board) == state_at(2, k)
        peg = board.get_by_role("button", name=f"Peg {target}")
        drag(notebook.page, centre(board.locator(f"#disk-{disk}")), centre(peg))
    says(board, "Solved in 3 moves")


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_winning_by_keyboard_leaves_the_notebook_alone(run, app):
    notebook = run("play(3)", app=app)
    board, keyboard = notebook.widget(), notebook.page.keyboard
    cells = notebook.page.locator(".jp-CodeCell").count()
    board.get_by_role("button", name="Peg A").focus()
    for key in "Enter", "Tab", "Tab", "Space":
        keyboard.press(key)
    keyboard.type("12cbACba2313")  # Jupyter has shortcuts for all of these keys
    says(board, "Solved in 7 moves")
    assert drawn_state(board) == state_at(3, 7)
    expect(notebook.page.locator(".jp-CodeCell")).to_have_count(cells)
    keyboard.press("Control+s")
    expect(notebook.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)


def test_a_refusal_a_hint_and_an_undo(run):
    notebook = run("play(3)")
    board = notebook.widget()
    press(board, "Hint")
    says(board, "move disk 1 from A to C")
    notebook.page.keyboard.type("abab")
    says(board, "disk 2 can't go on top of the smaller disk 1")
    assert drawn_state(board) == {"A": (3, 2), "B": (1,), "C": ()}
    notebook.page.keyboard.type("ca")
    says(board, "peg C is empty")
    press(board, "Undo")
    says(board, "Undone")
    assert drawn_state(board) == state_at(3, 0)


def test_the_scrubber_names_a_disk_that_is_too_thin_for_its_number(run):
    scrubber = run("scrub(64)").widget()
    box = scrubber.get_by_role("textbox", name="step", exact=True)
    box.fill("10¹⁸")
    box.press("Enter")
    expect(scrubber.locator("svg").get_by_text("disk 19")).to_be_visible()
