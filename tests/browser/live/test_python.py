"""Python in a worker: what a cell shows, and that nothing hangs."""

import re
from contextlib import contextmanager
from textwrap import dedent

import pytest

from hanoi_course.exercises.catalog import find
from hanoi_course.notebook_files import notebooks, notebooks_folder
from hanoi_course.notebook_reader import label_of, read_notebook, source_of
from tools.tab import Tab

NESTED = "a, b = [], []\nfor _ in range(100_000): a, b = [a], [b]\n"
RUNAWAYS = {
    "plain": "def sum_to(n):\n    return n + sum_to(n - 1)",
    "growing chain": """
        class Link:
            def __init__(self, rest):
                self.rest = rest
        def sum_to(n, chain=None):
            return sum_to(n - 1, Link(chain))""",
    "long arguments": """
        def sum_to(n, a=[[1]] * 9, b=[(2, 3)] * 9):
            return sum(sum_to(k, a[:], b[:]) for k in [n - 1])""",
    "cache": "@cache\ndef sum_to(n):\n    return n + sum_to(n - 1)",
    "map": "def sum_to(n):\n    return n + list(map(sum_to, [n - 1]))[0]",
    "sum": "def sum_to(n):\n    return n + sum(sum_to(k) for k in [n - 1])",
    "key": "def sum_to(n):\n    return sorted([n - 1], key=sum_to)",
    "generator": "def down():\n    yield from down()\ndef sum_to(n):\n    return sum(down())",
    "__repr__": """
        class Down:
            def __repr__(self):
                return f"{Down()!r}"
        def sum_to(n):
            return len(repr(Down()))""",
    "__eq__": """
        class Down:
            def __eq__(self, other):
                return [Down()] == [other]
        def sum_to(n):
            return Down() == Down()""",
}
IMPORTS = "from functools import cache\nfrom hanoi_kit import check, diagnose, trace"


@contextmanager
def opened(browser, site, own_stack=True):
    with browser.new_context() as context:
        if not own_stack:  # as in Firefox
            script = "delete WebAssembly.promising; delete WebAssembly.Suspending;\n"
            context.route(
                re.compile(r"/worker\.js"),
                lambda route: route.fulfill(
                    body=script + route.fetch().text(), content_type="text/javascript"
                ),
            )
        yield Tab(context.new_page(), site.url, "practice/lists")


@pytest.fixture(scope="module")
def tab(browser, site):
    with opened(browser, site) as tab:
        yield tab


@pytest.fixture(scope="module", params=[True, False], ids=["own stack", "worker's stack"])
def either_tab(browser, site, request):
    with opened(browser, site, request.param) as tab:
        has_own_stack = tab.run("import js\nhasattr(js.WebAssembly, 'promising')").text
        assert has_own_stack == str(request.param)
        yield tab


@pytest.mark.parametrize(
    ("source", "status", "text"),
    [
        ("1\n2", "ok", "2"),
        ("2;", "ok", ""),
        ("print('é', end='')\ndisplay(1)\nprint(2)\n3", "ok", "é12\n3"),
        ("%time print(1)", "ok", r"1\nWall time: .* ms\n"),
        ("import csv, xml.dom.minidom\n'é'.encode('cp1252')", "ok", r"b'\\xe9'"),
        ("input('n? ')", "error", r"Line 1 .*EOFError: input\(\) can't ask .*"),
        ("exit()", "error", r"Line 1 .*SystemExit.*"),
        ("\ndef f(:", "error", r"Line 2 of this cell:.*SyntaxError.*"),
        ("import nunpy", "error", r".*No module named 'nunpy'"),
        (
            "def f():\n    return 1 / 0\n\nf()",
            "error",
            r"Line 4 of this cell:\n    f\(\)\nLine 2 of this cell, in f:\n.* / 0\nZero.*",
        ),
    ],
)
def test_what_a_cell_shows(tab, source, status, text):
    ran = tab.run(source)
    assert ran.status == status and re.fullmatch(text, ran.text, re.DOTALL), ran


def test_only_using_a_missing_library_needs_jupyter(tab):
    assert tab.run("from hanoi_kit import plot_tree, check\nimport numpy as np").status == "ok"
    assert tab.run("plot_tree(3)") == ("needs-jupyter", "matplotlib", [])
    assert tab.run("zeros = np.zeros(3)\nkept = 1") == ("needs-jupyter", "NumPy", [])
    assert tab.run("len(zeros)").needs == "NumPy"
    assert tab.run("kept").text == "1"
    assert tab.run("from hanoi_kit import *\ndiagnose.__name__").text == "'diagnose'"
    assert tab.run("plot_states(2)").status == "needs-jupyter"
    assert tab.run("import tkinter\ntkinter.Tk()").needs == "tkinter"
    for body in "", "import numpy as np; ":
        tab.run(f"def sum_to(n): {body}return n and np.add(n, sum_to(n - 1))")
        assert tab.run("check('sum-to', sum_to)") == ("needs-jupyter", "NumPy", [])


def test_progress_goes_to_the_page_and_comes_from_it(tab):
    entry = {"exercise": "first-check", "lesson": "00_start_here", "status": "right", "score": 1}
    tab.run("from hanoi_kit import check, progress\ncheck('first-check', 5)")
    assert entry in tab.page.evaluate("entries")
    other = entry | {"exercise": "sum-to", "lesson": "02_recursion"}
    tab.page.evaluate("other => entries.push(other, {exercise: 3})", other)
    shown = tab.run("progress(course=True)").text
    assert "<strong>2 of " in shown and 'href="../02_recursion.html"' in shown


def test_a_check_knows_that_the_answers_cell_failed(tab):
    tab.run(find("sum-to").code)
    tab.run("def sum_to(n)\n    return 0")
    assert tab.run("from hanoi_kit import check\ncheck('sum-to', sum_to).mistake").text == (
        "'cell-failed'"
    )


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_gets_its_verdict(either_tab, name):
    tab = either_tab
    tab.run(IMPORTS, "imports")
    tab.run(dedent(RUNAWAYS[name]), "answer")
    ran = tab.run("sum_to(3)")
    assert ran.status == "error" and "RecursionError" in ran.text and len(ran.text) < 1000, ran
    for call in "check('sum-to', sum_to)", "diagnose(sum_to, like=lambda n: n, cases=[(3,)])":
        assert tab.run(f"{call}.mistake").text == "'endless-recursion'"
    assert tab.run("trace(sum_to, 3)").status == "ok"


def test_a_runaway_under_a_raised_limit_ends_in_an_error(either_tab):
    tab = either_tab
    tab.run(f"import sys\nsys.setrecursionlimit(20_000)\n{RUNAWAYS['plain']}")
    ran = tab.run("sum_to(3)")
    assert ran.status == "error" and re.search(r"19,9\d\d similar.*\nRecursionError", ran.text)
    assert tab.run("import gc\ngc.collect()\nsys.setrecursionlimit(1000)").status == "ok"


@pytest.mark.parametrize("smaller", ["sum(f(k) for k in [n - 1])", "max(map(f, [n - 1]))"])
def test_a_right_recursion_with_no_room_is_not_called_endless(either_tab, smaller):
    tab = either_tab
    tab.run(f"{IMPORTS}\ndef f(n): return n and 1 + {smaller}")
    tab.run("verdict = diagnose(f, like=abs, cases=[(3,), (2000,)])")
    assert tab.run("verdict.status, verdict.mistake").text == "('unclear', 'too-deep')"
    assert "than Python has room for" in tab.run("trace(f, 2000).timeline.note").text


def test_a_long_linked_list_is_judged(either_tab):
    source = """
        class Link:
            def __init__(self, rest):
                self.rest = rest
        def build(n): return Link(build(n - 1)) if n else None
        def length(link): return 1 + length(link.rest) if link else 0
        tried = (build, 900), (length, build(900))
        [diagnose(f, like=f, cases=[(case,)]).status for f, case in tried]"""
    assert either_tab.run(IMPORTS + dedent(source)).text == "['right', 'right']"


def test_deep_recursions_that_end(either_tab):
    source = """
        from functools import cache
        def plain(n): return n and 1 + plain(n - 1)
        @cache
        def cached(n): return n and 1 + cached(n - 1)
        def summed(n): return n and 1 + sum(summed(k) for k in [n - 1])
        def yielded(n):
            if n: yield from yielded(n - 1)
            yield n
        plain(950), cached(480), summed(250), len(list(yielded(900)))"""
    assert either_tab.run(dedent(source)).text == "(950, 480, 250, 901)"


@pytest.mark.parametrize("loop", ["print(n)\nwhile True: pass", "while True: print(n)"])
def test_stop_ends_a_cell_and_it_is_not_run_again_unasked(tab, loop):
    cells = {"a": "n = 1", "loop": f"m = n\n{loop}", "b": "print(m)", "c": "print(n)"}
    tab.run(cells["a"], "a")
    start = "cells => { window.running = Promise.all(cells.map(run).reverse()) }"
    tab.page.evaluate(start, [{"id": "loop", "source": cells["loop"]}])
    tab.page.evaluate("() => { window.queued = python.run({ id: 'c', source: '1' }) }")
    last = "too much output" if loop.endswith("(n)") else "1"
    tab.page.wait_for_function("last => outputs.at(-1)?.text.includes(last)", arg=last)
    tab.page.evaluate("python.stop()")
    ((status, _, outputs),) = tab.page.evaluate("running")
    assert (status, tab.page.evaluate("queued")) == ("stopped", {"status": "stopped"})
    assert sum(len(each["text"]) for each in outputs) < 20_000
    assert tab.first(cells, "c") == tab.first(cells, "b") == ["a"]
    assert 'the cell above that begins "m = n"' in tab.run(cells["b"], "b").text
    assert tab.first(cells | {"loop": "m = n"}, "b") == ["a", "loop"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("kept = []\nwhile True: kept.append(' ' * 10**7)", "out of memory"),
        ("import os\nos.abort()", "stopped working"),
        *((NESTED + use, "data went deeper") for use in ("a == b", "repr(a)", "del a")),
    ],
)
def test_a_worker_that_dies_is_replaced(tab, source, words):
    ran = tab.run(source)
    assert ran.status == "died" and words in ran.text
    assert tab.run("1 + 1").text == "2"


def test_messages_of_the_wrong_shape_are_dropped(tab):
    source = """
        import js, json
        for message in [None, 3, {"output": {"type": "text", "text": 1}}, {"output": {"type": "x"}},
                        {"progress": {"exercise": "x", "score": 9}}]:
            js.postMessage(js.JSON.parse(json.dumps(message)))"""
    before = tab.page.evaluate("entries")
    assert tab.run(dedent(source)) == ("ok", "", [])
    assert tab.page.evaluate("entries") == before


def test_python_that_cannot_be_downloaded_says_so_and_is_tried_again(page, site):
    page.context.route("**/kit-*", lambda route: route.fulfill(status=404))
    tab = Tab(page, site.url)
    ran = tab.run("1")
    assert ran.status == "died" and "could not be loaded" in ran.text
    page.context.unroute("**/kit-*")
    assert tab.run("1").text == "1"


@pytest.mark.slow
def test_every_cell_of_the_course_runs_unsolved_and_solved(page, site):
    tab, faults = Tab(page, site.url), []
    for path in notebooks():
        cells = read_notebook(path.read_bytes())["cells"]
        for solved in False, True:
            tab.forget_variables()
            for cell in (each for each in cells if each["cell_type"] == "code"):
                label, source = label_of(cell), source_of(cell)
                if solved and label.get("role") == "answer":
                    source = find(label["exercise"]).code
                ran = tab.run(source, cell["id"])
                allowed = ["ok"] if label else ["ok", "needs-jupyter"]
                if "raises-exception" in cell["metadata"].get("tags", []):
                    allowed.append("error")
                is_check = solved and label.get("role") == "check"
                passed = not is_check or re.search("hanoi-(right|unmarked)", ran.text)
                if ran.status not in allowed or not passed:
                    faults.append((path.relative_to(notebooks_folder()), source, ran))
    assert faults == []
