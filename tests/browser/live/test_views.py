"""What cells show on a live lesson page, worked as a learner would."""

import json

import pytest
from playwright.sync_api import expect

from hanoi_kit import state_at
from tests.browser.controls import drawn_state, press, says, slider

HOSTILE = '<img src=x onerror="window.hit=1"></pre><script>window.hit=1</script>'
SETUP = f"""
from hanoi_kit import (check, diagnose, draw_nodes, explore, explore_drawing, explore_search,
    explore_table, play, progress, scrub, solution, trace)
HOSTILE = {HOSTILE!r}
def hanoi(n, here, via, there):
    if n > 0:
        hanoi(n - 1, here, there, via)
        print(here, "->", there)
        hanoi(n - 1, via, here, there)
def muddled(n, here, via, there):
    if n > 0:
        muddled(n - 1, here, via, there)
        print(here, "->", there)
        muddled(n - 1, via, here, there)
def sum_to(n):
    if n > 0:
        return n * sum_to(n - 1)  # a remark that is far too long for one line of a phone
    return 0
def queens(n, columns):
    return len(columns) < 2 and queens(n, columns + [2 * len(columns)])
class Node:
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right
"""


def run(cell, source):
    """Put this code in a cell, run it, and return the cell's outputs."""
    cell.get_by_role("textbox").first.fill(source)
    cell.locator(".run").click()
    expect(cell).to_have_attribute("data-state", "", timeout=90_000)
    return cell.locator(".outputs")


@pytest.fixture(scope="module")
def lesson(browser, site):
    """One page for most tests, since Python is slow to start."""
    with browser.new_context() as context:
        trouble = []
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("request", lambda sent: site.url[:17] in sent.url or trouble.append(sent.url))
        page = context.new_page()
        page.goto(f"{site.url}02_recursion.html")
        run(page.locator(".cell:has(.editor)").first, SETUP)
        yield page
        assert [each for each in trouble if not str(each).startswith("data:")] == []


@pytest.fixture
def show(lesson):
    lesson.set_viewport_size({"width": 1280, "height": 900})
    lesson.emulate_media(color_scheme="light")
    return lambda source, at=1: run(lesson.locator(".cell:has(.editor)").nth(at), source)


def test_a_verdict_unfolds_its_hints_and_steps_through_by_keyboard(lesson, show):
    shown = show('check("sum-to", sum_to)')
    expect(shown.locator("mark")).to_contain_text("return n * sum_to(n - 1)")
    expect(shown.get_by_text("Hint 2 of")).to_be_hidden()
    shown.get_by_text("Hint 1 of").press("Enter")
    expect(shown.get_by_text("Hint 2 of")).to_be_visible()
    shown.get_by_role("button", name="Step through sum_to(1)").press("Enter")
    says(shown, "Ready")
    lesson.keyboard.press("Tab")
    lesson.keyboard.press("End")
    says(shown, "sum_to(n=1) returns 0")


def test_a_solver_is_run_again_for_each_size_and_sent_in_stretches(show):
    shown = show("explore(2, solver=hanoi)")
    slider(shown, "disks (n)").fill("9")
    expect(slider(shown, "step")).to_have_attribute("max", "511")
    for move in 511, 200:
        slider(shown, "step").fill(str(move))
        says(shown, f"Move {move} of 511")
        assert drawn_state(shown) == state_at(9, move)


def test_a_game_is_judged_and_its_moves_can_be_checked(lesson, show):
    board = show("game = play(2)\ngame")
    press(board, "Peg A")
    lesson.keyboard.type("cac")
    says(board, "Not allowed")
    lesson.keyboard.type("abcb")
    says(board, "The whole tower is on peg B")
    expect(
        show('check("two-disks-by-hand", game.moves)', 2).locator(".hanoi-right")
    ).to_be_visible()


def test_the_scrubber_is_exact(show):
    shown = show("scrub(64)")
    box = shown.get_by_role("textbox", name="step")
    box.fill("2**63 + 1")
    box.press("Enter")
    press(shown, "Next")
    expect(box).to_have_value("9,223,372,036,854,775,810")
    slider(shown, "scrub").press("End")
    says(shown, "Step 18,446,744,073,709,551,615 of")
    box.fill("soon")
    box.press("Enter")
    says(shown, "Type a whole number")


EVERY_KIND = """display(
    diagnose(muddled), solution("sum-to"), progress(), progress(course=True),
    draw_nodes(Node(1, Node(2), Node(3))), trace(sum_to, 2), explore(3, solver=hanoi),
    explore_search(queens, 4, []), explore_table(sum_to, 3), play(3), scrub(8),
    explore_drawing(lambda depth: [((0, 0), (depth, 1))]))
1 / 0"""


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 360)])
def test_every_kind_is_drawn_and_fits(lesson, show, serious_findings, theme, width):
    lesson.set_viewport_size({"width": width, "height": 800})
    lesson.emulate_media(color_scheme=theme)
    shown = show(EVERY_KIND)
    expect(shown.locator(".card.dark" if theme == "dark" else ".card:not(.dark)")).to_have_count(7)
    expect(shown.locator(".hanoi-verdict svg")).to_have_count(2)
    expect(shown.get_by_role("img", name="A tree with 1")).not_to_have_js_property(
        "naturalWidth", 0
    )
    expect(shown.get_by_role("link", name="7. Binary")).to_have_attribute("href", "07_binary.html")
    assert lesson.evaluate("document.documentElement.scrollWidth") <= width
    assert serious_findings(lesson, ".outputs:has(> .shown)") == []


# The left edge of each row of an element's text, from the word "return" on.
ROWS = """line => {
  const text = [...line.childNodes].find(node => node.data?.includes("return"));
  const range = new Range();
  range.setStart(text, text.data.indexOf("return"));
  range.setEnd(text, text.length);
  return [...range.getClientRects()].filter(row => row.width > 20).map(row => row.left);
}"""


def test_on_a_phone_a_long_line_goes_on_further_in_than_it_began(lesson, show):
    lesson.set_viewport_size({"width": 360, "height": 800})
    shown = show('display(check("sum-to", sum_to), trace(sum_to, 1))')
    for line in "mark", ".source code":
        first, *rest = shown.locator(line, has_text="a remark").evaluate(ROWS)
        assert rest and min(rest) > first


def test_a_learners_text_stays_text_wherever_it_shows(lesson, show):
    shown = show("""
class Mine:
    def _repr_html_(self): return HOSTILE
    def __repr__(self): return HOSTILE
def echo(text, n=1):
    print(text)
    return echo(text, 0) if n else text
def fails(text):
    raise ValueError(text)
echo.__name__ = HOSTILE
display(Mine(), HOSTILE, trace(echo, HOSTILE), explore_table(echo, HOSTILE),
    draw_nodes(Node(HOSTILE)), explore(moves=[], start={HOSTILE: (1,), "B": (), "C": ()}),
    *(diagnose(each, like=len, cases=[(HOSTILE,)]) for each in (echo, fails)))
fails(HOSTILE)""")
    expect(shown.locator(".card")).to_have_count(3)
    for button in shown.get_by_role("button", name="Next").all():
        button.click()
    for part in ".shown-text", ".shown-stdout", ".shown-error", ".hanoi-crashed":
        expect(shown.locator(part).first).to_contain_text(HOSTILE)
    expect(shown.locator("script, img:not([src^='data:'])")).to_have_count(0)
    assert lesson.evaluate("window.hit") is None


def forged(*outputs):
    """Code that sends these as if the kit had."""
    return f"for output in {json.dumps(outputs)}: display.__self__.send(output)"


def test_forged_html_neither_runs_nor_leaves_its_box(lesson, show):
    html = f"""{HOSTILE}<style>body {{ display: none }}</style><form><input></form>
      <a href="javascript:window.hit=1">a</a><a href="//127.0.0.1/a.html">b</a><iframe></iframe>
      <svg><a href="https://127.0.0.1/"><text>c</text></a></svg><p id="file-message" class="cell">
      <p style="background: url(x)"><div popover class="hanoi-cover"
        style="position: fixed; inset: 0; z-index: 99; background: red"></div>"""
    shown = show(forged({"type": "html", "html": html}))
    banned = "script, style, form, input, iframe, [href], [src], [id], .cell, [style*=url]"
    expect(shown.locator(f"{banned}, [onerror], [popover]")).to_have_count(0)
    assert shown.locator(".hanoi-cover").bounding_box() == shown.locator(".shown").bounding_box()
    assert lesson.evaluate("window.hit") is None


@pytest.mark.parametrize("kind", ["../lesson", "unknown", "player", "board", "step_button"])
def test_a_forged_view_is_refused(show, kind):
    shown = show(forged({"type": "view", "id": "x", "kind": kind, "state": 5}))
    expect(shown).to_contain_text("This could not be drawn")


def test_views_outlive_their_python(lesson, show):
    shown = show('display(play(3), explore(2, solver=hanoi), check("sum-to", sum_to))')
    board, player, button = shown.locator(".shown-view").all()
    press(board, "Peg A")
    press(board, "Peg B")
    says(board, "Disk 1 went")
    endless = lesson.locator(".cell:has(.editor)").nth(2)
    endless.get_by_role("textbox").first.fill("print('begun', flush=True)\nwhile True: pass")
    endless.locator(".run").click()
    expect(endless.locator(".outputs")).to_contain_text("begun")
    press(lesson, "Stop")
    press(board, "Peg A")
    press(board, "Peg C")
    slider(player, "disks (n)").fill("3")
    button.get_by_role("button").click()
    for view in board, player, button:
        expect(view).to_contain_text("run the cell again", timeout=90_000)
    assert drawn_state(board) == {"A": (3, 2), "B": (1,), "C": ()}
    press(player, "Next")
    says(player, "Move 1 of 3")


def test_pieces_are_traced_under_the_lessons_figure_until_the_code_changes(site, page):
    page.goto(f"{site.url}11_smaller_pieces.html")
    cell = page.locator(".cell:has(.editor):has(.outputs img)").first
    cell.locator(".run").click()
    expect(cell).to_contain_text("count_letter('banana', 'a') returned 3", timeout=90_000)
    expect(cell).to_contain_text("Drawing the pieces takes Jupyter")
    expect(cell.locator(".outputs img")).to_be_visible()
    cell = page.locator(f".cell[data-id='{cell.get_attribute('data-id')}']")
    shown = run(cell, 'plot_pieces(count_letter, "aa", "a")')
    expect(shown.locator(".note")).to_contain_text("returned 2")
    expect(shown.locator("img")).to_have_count(0)
