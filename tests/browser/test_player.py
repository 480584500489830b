import pytest
from playwright.sync_api import expect

from hanoi_kit import state_at
from tests.browser.controls import (
    centre,
    drag,
    drawn_state,
    press,
    says,
    set_slider,
    slider,
    smallest_text,
    tree_counts,
)

HANOI = """\
def hanoi(n, here, via, there):
    if n > 0:
        hanoi(n - 1, here, there, via)
        print(here, "->", there)
        hanoi(n - 1, via, here, there)
"""
FIB = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_each_slider_gives_the_right_picture(run, app):
    notebook = run("explore(3)", "explore(2)", app=app)
    other, player = notebook.widget(1), notebook.widget(0)
    for k in 1, 2, 3:
        slider(player, "step").press("ArrowRight")
        says(player, f"Move {k} of 7")
        assert drawn_state(player) == state_at(3, k)
    press(player, "Back")
    expect(slider(player, "step")).to_have_attribute("aria-valuenow", "2.0")

    slider(player, "disks (n)").press("ArrowRight")
    expect(slider(player, "step")).to_have_attribute("aria-valuemax", "15.0")
    says(player, "Ready")
    x, y = centre(slider(player, "step"))
    drag(notebook.page, (x, y), (notebook.page.viewport_size["width"] - 1, y))
    says(player, "Move 15 of 15")
    assert drawn_state(player) == state_at(4, 15)

    set_slider(player, "disks (n)", 10)
    expect(slider(player, "step")).to_have_attribute("aria-valuemax", "1023.0")
    says(player, "Ready")
    for k in 900, 3:  # far enough apart to need another stretch
        set_slider(player, "step", k)
        says(player, f"Move {k} of 1,023")
        assert drawn_state(player) == state_at(10, k)
    assert drawn_state(other) == state_at(2, 0)


def test_stepping_and_playing_need_no_kernel(run):
    notebook = run("explore(8)")
    player = notebook.widget()
    set_slider(player, "disks (n)", 3)
    expect(player.locator("#disk-4")).to_have_count(0)
    # From here on, nothing that the page sends reaches the kernel.
    notebook.page.evaluate(
        "() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {} }"
    )
    set_slider(player, "disks (n)", 8)  # which it has seen before
    expect(slider(player, "step")).to_have_attribute("aria-valuemax", "255.0")
    set_slider(player, "step", 250)
    press(player, "Back")
    player.page.keyboard.press("ArrowLeft")
    says(player, "Move 248 of 255")
    set_slider(player, "step", 240)
    says(player, "Move 240 of 255")
    assert drawn_state(player) == state_at(8, 240)
    set_slider(player, "speed", 20)
    press(player, "Play")
    says(player, "Move 255 of 255")
    expect(player.locator("#play")).to_have_text("Play")
    notebook.page.evaluate("() => { WebSocket.prototype.send = window.send }")


def test_one_slider_drives_four_views_of_the_learners_function(run):
    player = run(HANOI + "explore(2, solver=hanoi)").widget()
    cursor = player.locator("#cursor")
    before = centre(cursor)[0]
    press(player, "Next")
    says(player, "Move 1 of 3")
    frames = player.locator(".stack li")
    expect(frames).to_have_count(2)
    expect(frames.first).to_contain_text("hanoi(n=1, here='A', via='C', there='B')")
    expect(frames.last).to_contain_text("waits at line 3")
    expect(player.locator(".source [aria-current]")).to_contain_text('print(here, "->", there)')
    assert drawn_state(player) == state_at(2, 1)
    assert tree_counts(player) == [4, 1, 1, 1]
    assert centre(cursor)[0] > before
    done, running, waiting = (
        centre(player.locator(f".tree [data-stage={stage}]"))
        for stage in ("done", "running", "waiting")
    )
    assert done[0] < running[0] < waiting[0] and done[1] > running[1] > waiting[1]

    player.get_by_label("step by").select_option("call and return")
    expect(slider(player, "step")).to_have_attribute("aria-valuemax", "17.0")
    expect(slider(player, "step")).to_have_attribute("aria-valuenow", "5.0")
    press(player, "Next")
    says(player, "Call hanoi(n=0")
    expect(frames).to_have_count(3)
    assert tree_counts(player) == [3, 2, 1, 1]

    # Changing the kind of step keeps the moment, whether the slider shrinks or grows.
    set_slider(player, "step", 13)
    says(player, "Move 3 of 3")
    for by, step in ("move", 3), ("call and return", 13), ("move", 3):
        player.get_by_label("step by").select_option(by)
        expect(slider(player, "step")).to_have_attribute("aria-valuenow", f"{step}.0")
        player.page.wait_for_timeout(300)  # for any echo from the kernel
        says(player, "Move 3 of 3")


def test_a_long_trace_is_fetched_as_the_slider_reaches_it(run):
    player = run(FIB + "trace(fib, 17)").widget()
    slider(player, "step").press("End")
    says(player, "fib(n=17) returns 1597")
    press(player, "Back")
    says(player, "fib(n=15) returns 610")


def test_the_whole_player_fits_a_laptops_window_and_reads_on_a_tablet(run):
    notebook = run(HANOI + "explore(8, solver=hanoi)", FIB + "trace(fib, 7)", width=1366)
    players = notebook.widget(0), notebook.widget(1)
    expect(notebook.page.locator(".hanoi-still:visible")).to_have_count(0)
    for player in players:
        set_slider(player, "step", 9)
        assert player.bounding_box()["height"] <= 650
    notebook.page.set_viewport_size({"width": 1366, "height": 650})
    room = notebook.page.locator(".jp-Notebook").bounding_box()["height"]
    assert all(player.bounding_box()["height"] <= room for player in players)
    notebook.page.set_viewport_size({"width": 768, "height": 1000})
    for player in players:
        player.scroll_into_view_if_needed()
        assert smallest_text(player) >= 11


def test_the_scrubber_is_exact_in_the_browser(run):
    scrubber = run("scrub()").widget()
    step = 2**63 + 2**53 + 1
    scrubber.get_by_label("step", exact=True).fill(str(step - 1))
    scrubber.get_by_label("step", exact=True).press("Enter")
    press(scrubber, "Next")
    says(scrubber, f"Step {step:,} of")
    assert "".join(scrubber.locator(".bits span").all_inner_texts()) == f"{step:064b}"
    assert drawn_state(scrubber) == state_at(64, step)
    press(scrubber, "1, for disk 64")
    says(scrubber, f"Step {step - 2**63:,} of")
    slider(scrubber, "scrub").press("End")
    says(scrubber, f"Step {2**64 - 1:,} of")
