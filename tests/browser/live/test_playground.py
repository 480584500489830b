"""The front page's example, and the page for any recursion."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

MINE = "def twice(n):\n    return n and 2 + twice(n - 1)  # é & 50% + #1 😀"
LOUD = """\
import js
js.fetch("../was-run")
print("<img src=x onerror=alert(1)>")
def shout(n):
    return "<b>loud</b>"
"""


def type_in(page, code):
    page.locator(".cm-content").press("Control+A")
    page.keyboard.insert_text(code)


def press(page, words):
    page.get_by_role("button", name=words).click()


def link(site, **fields):
    usual = {"v": 1, "code": LOUD, "call": "shout(1)", "task": "trace"}
    return f"{site.url}playground.html#{urlencode(usual | fields)}"


def test_the_front_page_fetches_python_only_when_asked_and_gives_a_real_verdict(page, site):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(site.url, wait_until="networkidle")
    expect(page.get_by_role("textbox")).to_contain_text("def backwards")
    assert not [url for url in fetched if url.endswith((".wasm", ".zip"))]
    type_in(page, "def backwards(word):\n    return word and backwards(word[1:]) + word[0]")
    expect(page.locator(".out-of-date")).to_be_visible()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".hanoi-right")).to_be_visible(timeout=120_000)
    expect(page.locator(".out-of-date")).to_be_hidden()
    assert [url for url in fetched if url.endswith(".wasm")]
    assert page.request.get(
        site.url + page.get_by_text("the kit", exact=True).get_attribute("href")
    ).ok


def test_it_traces_and_diagnoses_on_a_phone_in_both_themes(page, site, serious_findings):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{site.url}playground.html")
    page.locator(".cm-content").wait_for()
    page.get_by_label("A call").clear()
    page.get_by_label("A call").press_sequentially("fib(5)\n")
    expect(page.get_by_text("fib(5) returned 5").first).to_be_visible(timeout=120_000)
    page.get_by_label("Start from").select_option(label="Digits, with a bug")
    page.locator(".cm-content").press("Shift+Enter")
    expect(page.locator(".hanoi-wrong")).to_contain_text("digit_sum")
    page.get_by_label("Start from").select_option(label="A Hanoi solver, with a bug")
    press(page, "Hanoi solver")
    expect(page.locator(".hanoi-wrong")).to_contain_text("With 2 disks")
    for name in "playground.html", "index.html":
        if not page.url.endswith(name):
            page.goto(site.url + name)
            page.get_by_role("textbox").wait_for()
        for theme in "light", "dark":
            page.emulate_media(color_scheme=theme)
            assert serious_findings(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_links_code_waits_to_be_run_prints_only_text_and_replaces_no_work(page, site):
    ran = []
    page.context.route("**/was-run", lambda route: (ran.append(1), route.fulfill(body="")))
    page.goto(f"{site.url}playground.html")
    type_in(page, MINE)
    page.goto(link(site, code=LOUD.replace("../", site.url)))
    page.reload()
    expect(page.locator("#link-message")).to_contain_text("has not been run")
    expect(page.locator(".python-state")).to_contain_text("ready", timeout=120_000)
    assert (ran, page.locator(".outputs").inner_text()) == ([], "")
    press(page, "Trace the call")
    expect(page.get_by_text("returned '<b>loud</b>'").first).to_be_visible()
    expect(page.locator(".shown-stdout")).to_have_text("<img src=x onerror=alert(1)>")
    assert ran == [1]

    type_in(page, "def another():\n    pass")
    expect(page).to_have_url(f"{site.url}playground.html")
    page.reload()
    expect(page.locator(".cm-content")).to_contain_text("def another")
    page.get_by_label("Start from").select_option(index=5)
    expect(page.locator(".cm-line")).to_have_text(MINE.split("\n"))


def test_a_link_brings_the_code_whole_and_two_tabs_keep_both_versions(context, page, site):
    page.goto(f"{site.url}playground.html")
    type_in(page, MINE)
    page.get_by_label("A call").fill("twice(2)")
    press(page, "Make a link")
    other = context.new_page()
    other.goto(page.get_by_label("Link to copy").input_value())
    expect(other.locator(".cm-line")).to_have_text(MINE.split("\n"))
    expect(other.get_by_label("A call")).to_have_value("twice(2)")

    other.get_by_label("Start from").select_option(index=5)
    type_in(page, "def first(): pass")
    other.wait_for_function("() => Object.values(localStorage).join().includes('first')")
    type_in(other, "def second(): pass")
    expect(other.locator("optgroup option")).to_contain_text(["second", "first"])

    type_in(page, "#" * 20_000)
    press(page, "Make a link")
    expect(page.locator("#link-message")).to_contain_text("too much code")


@pytest.mark.parametrize(
    ("fields", "cut", "words"),
    [
        ({}, 1, "cut short"),
        ({}, 60, "cut short"),
        ({"v": 2}, 0, "newer version"),
        ({"code": "x" * 40_000}, 0, "too long"),
    ],
)
def test_a_bad_link_gets_a_message(page, site, fields, cut, words):
    page.goto(link(site, **fields)[: -cut or None])
    expect(page.locator("#link-message")).to_contain_text(words)
    expect(page.locator(".cm-content")).to_contain_text("def fib")
