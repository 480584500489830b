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
    expect(player.locator("#disk-4")).to_be_visible()
    says(player, "Ready")
    x, y = centre(slider(player, "step"))
    drag(notebook.page, (x, y), (x + 900, y))
    says(player, "Move 15 of 15")
    assert drawn_state(player) == state_at(4, 15)

    set_slider(player, "disks (n)", 10)
    expect(player.locator("#disk-10")).to_be_visible()
    says(player, "Ready")
    for k in 900, 3:  # far enough apart to need another stretch
        set_slider(player, "step", k)
        says(player, f"Move {k} of 1,023")
        assert drawn_state(player) == state_at(10, k)
    assert drawn_state(other) == state_at(2, 0)


def test_stepping_and_playing_need_no_kernel(run):
    notebook = run("explore(8)")
    player = notebook.widget()
    # From here on, nothing that the page sends reaches the kernel.
    notebook.page.evaluate(
        "() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {} }"
    )
    set_slider(player, "step", 240)
    says(player, "Move 240 of 255")
    assert drawn_state(player) == state_at(8, 240)
    set_slider(player, "speed", 20)
    press(player, "Play")
    says(player, "Move 255 of 255")
    expect(player.locator("#play")).to_have_text("Play")
    notebook.page.evaluate("() => { WebSocket.prototype.send = window.send }")


def test_disks_fly_unless_the_reader_prefers_not_and_pause_stops_them(run):
    notebook = run("explore(6)")
    player = notebook.widget()
    heights = """button => {
        button.click();
        const [flight] = button.getRootNode().getAnimations();
        return flight?.effect.getKeyframes().map(key => new DOMMatrix(key.transform).f) ?? [];
    }"""
    start, lifted, carried, dropped = player.locator("#play").evaluate(heights)
    assert start > lifted == carried < dropped
    press(player, "Pause")
    paused = player.locator(".status").inner_text()
    notebook.page.wait_for_timeout(1200)
    says(player, paused)
    notebook.page.emulate_media(reduced_motion="reduce")
    assert player.locator("#next").evaluate(heights) == []


def test_one_slider_drives_four_views_of_the_learners_function(run):
    player = run(HANOI + "explore(2, solver=hanoi)").widget()
    cursor = player.locator("#cursor")
    before = centre(cursor)[0]
    press(player, "Next")
    says(player, "Move 1 of 3")
    frames = player.locator(".stack li")
    expect(frames).to_have_count(2)
    expect(frames.first).to_contain_text("hanoi(n=1, here='A', via='C', there='B')")
    expect(frames.last).to_contain_text("waits at line 3: hanoi(n - 1, here, there, via)")
    assert drawn_state(player) == state_at(2, 1)
    assert tree_counts(player) == [4, 1, 1, 1]
    assert centre(cursor)[0] > before
    done, running, waiting = (
        centre(player.locator(f".tree #{stage} use")) for stage in ("done", "running", "waiting")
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
        player.page.wait_for_timeout(500)  # for any echo from the kernel
        says(player, "Move 3 of 3")


def test_each_solver_shows_its_own_workings(run):
    notebook = run("explore(3, solver=solve_alternating)", "explore(3, solver=solve_tree)")
    player = notebook.widget(0)
    set_slider(player, "step", 2)
    says(player, "The only other legal move")
    triangle = player.locator(".triangle")
    assert centre(triangle.locator("#disk-2"))[0] < centre(triangle.locator("#disk-3"))[0]
    assert centre(triangle.locator("#disk-3"))[0] < centre(triangle.locator("#disk-1"))[0]
    player = notebook.widget(1)
    press(player, "Next")
    expect(player.locator(".stack small")).to_have_text(
        ["popped", "owes its move", "owes its move"]
    )


def test_a_wrong_solver_plays_up_to_its_illegal_move(run):
    wrong = HANOI.replace("here, there, via)", "here, via, there)")
    player = run(wrong + "explore(2, solver=hanoi)").widget()
    slider(player, "step").press("End")
    says(player, "Move 2 is illegal")
    expect(player.locator("[id^=cross-]:visible")).to_have_id("cross-0-2")
    assert drawn_state(player) == {"A": (2,), "B": (), "C": (1,)}


def test_a_trace_shows_results_coming_back_and_keeps_text_as_text(run):
    echo = "def echo(text):\n    return text\ntrace(echo, '<img src=x>')"
    notebook = run(FIB + "trace(fib, 4)", "trace(fib, 23)", echo)
    player = notebook.widget(0)
    expect(player.locator("[id^=result-]:visible")).to_have_count(0)
    slider(player, "step").press("End")
    says(player, "fib(n=4) returns 3")
    expect(player.locator("[id^=result-]:visible")).to_have_count(9)
    player = notebook.widget(1)
    slider(player, "step").press("End")
    says(player, "fib(n=23) returns 28657")
    player = notebook.widget(2)
    press(player, "Next")
    says(player, "<img src=x>")
    expect(player.locator("img")).to_have_count(0)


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
