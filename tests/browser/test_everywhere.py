"""Other themes, widths and readers, and notebooks that were restarted, reopened or exported."""

import pytest
from playwright.sync_api import expect

from hanoi_kit import state_at
from tests.browser.controls import drawn_state, press, says, slider

EVERYTHING = [
    "explore(4)",
    "explore(3, solver=solve_alternating)",
    "explore(2, moves='A to C, A to C')",
    "trace(lambda n: n, 1)",
    "play(3)",
    "scrub()",
    "plot_frames(2)",
    "show_source(solve_tree)",
    "diagnose(solve_tree)",
    "diagnose(lambda n: [('A', 'C')] * n)",
    "diagnose(lambda n: 1 / 0)",
    "check('legal-move', ...)",
    "hint('legal-move')",
    "solution('legal-move')",
    "progress()",
]


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 768)])
def test_nothing_is_inaccessible_or_too_wide(run, serious_findings, theme, width):
    notebook = run(*EVERYTHING, color_scheme=theme, width=width)
    light = "true" if theme == "light" else "false"
    expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-light", light)
    for i in range(6):
        widget = notebook.widget(i)
        if i < 4:
            press(widget, "Next")
        assert widget.evaluate("box => box.scrollWidth <= box.clientWidth + 1")
    assert serious_findings(notebook.page, ".jp-OutputArea-output") == []


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_a_saved_player_reopens_as_a_still_and_runs_again(run, app):
    notebook = run("explore(3)", app=app)
    press(notebook.widget(), "Next")
    notebook.command("docmanager:save")
    notebook.restart()
    notebook.reload()
    expect(notebook.page.get_by_alt_text("3 disks from A to C")).to_be_visible()

    player = notebook.run_all().widget()
    says(player, "Ready")
    slider(player, "disks (n)").press("ArrowRight")
    expect(slider(player, "step")).to_have_attribute("aria-valuemax", "15.0")
    slider(player, "step").press("End")
    says(player, "Move 15 of 15")
    assert drawn_state(player) == state_at(4, 15)


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_after_a_restart_each_widget_says_what_to_do(run, app):
    notebook = run("explore(3)", "play(3)", "scrub(4)", app=app)
    player, board, scrubber = map(notebook.widget, range(3))
    notices = notebook.page.get_by_text("run the cells again from the top")
    expect(notices).to_have_count(0)
    notebook.restart()
    expect(notices).to_have_count(3)
    press(player, "Next")
    says(player, "Move 1 of 7")
    press(board, "Hint")
    press(scrubber, "Next")
    assert notebook.errors == []

    notebook.run_all()
    expect(notices).to_have_count(0)
    press(board, "Hint")
    says(board, "Hint: move disk 1")

    notebook.command("kernelmenu:shutdown")  # of which ipywidgets says nothing
    press(board, "Hint")
    expect(notices).to_have_count(1)
