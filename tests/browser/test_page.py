"""The player saved as a page. It is the widget's JavaScript, so the views are tested here."""

import pytest
from playwright.sync_api import expect

from hanoi_kit import explore, solve_alternating, solve_tree, state_at, trace
from tests.browser.controls import centre, drawn_state, press, says, slider, smallest_text


def hanoi(n, here, via, there):
    if n > 0:
        hanoi(n - 1, here, there, via)
        print(here, "->", there)
        hanoi(n - 1, via, here, there)


def fib(n):
    if n < 2:
        return n
    first = fib(n - 1)
    return first + fib(n - 2)


@pytest.fixture
def opened(browser, tmp_path):
    """Open a saved player from disk. It must end with no error and no other request."""
    pages, complaints = [], []

    def opened(player, width=1366, height=650, **options):
        address = player.save(tmp_path / f"{len(pages)}.html").as_uri()
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.on("pageerror", complaints.append)
        page.on("request", lambda r: r.url == address or complaints.append(r.url))
        page.goto(address)
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.close()
    assert complaints == []


def test_keys_sliders_and_play(opened):
    page = opened(explore(3, solver=hanoi))
    for key, k in ("ArrowRight", 1), ("PageDown", 2), ("End", 7), ("ArrowLeft", 6), ("Home", 0):
        page.keyboard.press(key)
        expect(slider(page, "step")).to_have_value(str(k))
        assert drawn_state(page) == state_at(3, k)
    slider(page, "step").fill("4")
    page.get_by_label("step by").select_option("call and return")
    says(page, "Move 4 of 7")
    expect(slider(page, "step")).to_have_value("19")
    slider(page, "disks (n)").fill("2")
    says(page, "Ready")
    slider(page, "speed").fill("20")
    page.keyboard.press("Space")
    says(page, "hanoi(n=2, here='A', via='B', there='C') returns")
    assert drawn_state(page) == state_at(2, 3)


def test_disks_fly_unless_the_reader_prefers_not_and_pause_stops_them(opened):
    page = opened(explore(6))
    heights = """button => {
        button.click();
        const [flight] = button.getRootNode().getAnimations();
        return flight?.effect.getKeyframes().map(key => new DOMMatrix(key.transform).f) ?? [];
    }"""
    start, lifted, carried, dropped = page.locator("#play").evaluate(heights)
    assert start > lifted == carried < dropped
    press(page, "Pause")
    paused = page.locator(".status").inner_text()
    page.wait_for_timeout(700)
    says(page, paused)
    page.emulate_media(reduced_motion="reduce")
    assert page.locator("#next").evaluate(heights) == []


def test_each_solver_shows_its_own_workings(opened):
    page = opened(explore(3, solver=solve_alternating))
    slider(page, "step").fill("2")
    says(page, "The only other legal move")
    across = [centre(page.locator(f".triangle #disk-{disk}"))[0] for disk in (2, 3, 1)]
    assert across == sorted(across)
    page = opened(explore(3, solver=solve_tree))
    press(page, "Next")
    expect(page.locator(".stack small")).to_have_text(["popped", "owes its move", "owes its move"])


def test_four_pegs_from_any_start_up_to_an_illegal_move(opened):
    start = {"A": (3,), "B": (2,), "C": (), "D": (1,)}
    page = opened(explore(moves="DC BD AD AB", start=start))
    assert drawn_state(page) == start
    page.keyboard.press("End")
    says(page, "Move 3 is illegal")
    expect(page.locator("[id^=cross-]")).to_have_id("cross-0-3")
    assert drawn_state(page) == {"A": (3,), "B": (), "C": (1,), "D": (2,)}


def test_a_trace_shows_its_line_its_variables_and_results_coming_back(opened):
    page = opened(trace(fib, 3))
    expect(page.locator(".result:visible")).to_have_count(0)
    slider(page, "step").fill("7")
    says(page, "fib(n=2) returns 1")
    page.get_by_label("step by").select_option("line")
    expect(page.locator(".variables")).to_have_count(1)  # the call that has just returned
    press(page, "Next")
    expect(page.locator(".source [aria-current]")).to_contain_text("return first + fib(n - 2)")
    expect(page.locator(".stack li")).to_have_text(["fib(n=3) runningfirst = 1"])
    page.keyboard.press("End")
    expect(page.locator(".result:visible")).to_have_text(["↑2", "↑1", "↑1", "↑0", "↑1"])


def test_a_large_tree_labels_the_path_and_the_neighbours(opened):
    page = opened(trace(fib, 11))
    slider(page, "step").fill("3")
    shown = sorted(page.locator(".tags span").all_inner_texts())
    assert shown == ["fib(10)", "fib(11)", "fib(7)", "fib(8)", "fib(8)", "fib(9)"]
    x, y = centre(page.get_by_role("treeitem", name="fib(n=9): running"))
    label = page.locator(".tags span", has_text="fib(9)").bounding_box()
    assert 0 < label["x"] - x < 15 and label["y"] < y < label["y"] + label["height"]


def test_the_stack_says_how_many_frames_are_out_of_sight(opened):
    page = opened(trace(fib, 15), height=600)  # not magnified
    title = page.locator(".stack-pane .title")
    slider(page, "step").fill("2")
    expect(title).to_have_text("The call stack")
    slider(page, "step").fill("15")
    floor = page.locator(".stack").evaluate("box => box.getBoundingClientRect().bottom")
    frames = page.locator(".stack li:has(b)").all()
    in_sight = sum(frame.bounding_box()["y"] < floor - 11 for frame in frames)
    expect(title).to_have_text(f"The call stack ({15 - in_sight} of 15 out of sight)")


def test_the_tree_says_how_many_calls_are_out_of_sight(opened):
    def count_down(n):
        return n and count_down(n - 1)

    expect(opened(trace(fib, 3)).locator(".legend p").first).to_have_text("The tree of 5 calls")
    page = opened(trace(count_down, 59))
    for step in "1", "40":
        slider(page, "step").fill(step)
        pane = page.locator(".tree").bounding_box()
        heights = [centre(item)[1] - pane["y"] for item in page.get_by_role("treeitem").all()]
        hidden = sum(not 0 <= y <= pane["height"] for y in heights)
        expect(page.locator(".legend p").first).to_contain_text(f"({hidden} out of sight)")


def test_a_screen_reader_can_walk_the_tree(opened):
    page = opened(trace(fib, 3))
    page.get_by_role("tree").get_by_role("treeitem", level=1).focus()
    for key, call in ("ArrowRight", 2), ("ArrowDown", 1), ("ArrowDown", 0), ("ArrowLeft", 2):
        page.keyboard.press(key)
        expect(page.locator("[role=treeitem]:focus")).to_have_accessible_name(
            f"fib(n={call}): still to come"
        )
    page.keyboard.press("Enter")
    says(page, "Call fib(n=2)")
    expect(page.get_by_role("treeitem", name="fib(n=3): waiting")).to_have_count(1)


def test_odd_runs_can_be_stepped_to_their_ends(opened):
    def down(n):
        return down(n - 1)

    def sink(n):
        return sink(n - 1) if n else 1 / n

    def count(n):
        if n:
            yield from count(n - 1)
        yield n

    exec("def unseen(n):\n    return n and unseen(n - 1)", names := {})
    every_step = """slider => {
      for (let k = 0; k <= slider.max; k++) {
        slider.value = k;
        slider.dispatchEvent(new Event("input", {bubbles: true}));
      }
    }"""
    for player, ending in [
        (trace(down, 3), "down(n=-20)"),
        (trace(sink, 30), "sink(n=30) raises ZeroDivisionError"),
        (trace(count, 2), "count(n=2) returns"),
        (trace(names["unseen"], 2), "unseen(n=2) returns 0"),
        (trace(len, "ab"), "returns 2"),
        (explore(0), "Ready"),
        (explore(2, moves=[]), "Ready"),
    ]:
        page = opened(player)
        if page.get_by_role("option", name="line").count():
            page.get_by_label("step by").select_option("line")
        slider(page, "step").evaluate(every_step)
        says(page, ending)
        page.close()


def test_a_learners_text_stays_text(opened):
    def echo(text):
        return text, "</script><img src=y>"

    page = opened(trace(echo, "<!--<script><img src=x>"))
    press(page, "Next")
    says(page, "<!--<script><img src=x>")
    expect(page.locator(".source")).to_contain_text("</script><img src=y>")
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(("theme", "width"), [("light", 1366), ("dark", 1366), ("light", 360)])
def test_it_fits_and_can_be_read(opened, serious_findings, theme, width):
    for player in explore(8, solver=hanoi), trace(fib, 6), explore(6, solver=solve_alternating):
        page = opened(player, width, color_scheme=theme)
        slider(page, "step").fill("9")
        whole = page.locator("html").evaluate("html => [html.scrollWidth, html.scrollHeight]")
        assert whole[0] == width and (whole[1] == 650 or width < 600)
        paper = page.locator(".card").evaluate("card => getComputedStyle(card).backgroundColor")
        assert (paper == "rgb(255, 255, 255)") == (theme == "light")
        assert smallest_text(page) >= 11
        assert serious_findings(page) == []
