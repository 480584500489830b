import builtins
import gc
import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hanoi_kit import solve_recursive
from recursion_tutor.feedback.failures import failure
from recursion_tutor.running import backstops
from recursion_tutor.running.backstops import Backstops
from recursion_tutor.running.budgets import Budget
from recursion_tutor.running.runner import run

SMALL = Budget(steps=20_000, output=5_000, yields=500, spare_seconds=0.5)


@pytest.fixture(autouse=True)
def near_backstops(monkeypatch):
    monkeypatch.setattr(backstops, "MEMORY_GROWTH", 30 * 2**20)


def define(body):
    names = {}
    header = "import contextlib, functools, itertools, sys, hanoi_kit\ndef f():\n"
    exec(header + textwrap.indent(body, "    "), names)
    return names["f"]


RUNAWAYS = [
    ("f()", "depth"),
    ("try: f()\nexcept: f()", "depth"),
    ("try: f()\nfinally: f()", "depth"),
    ("sys.setrecursionlimit(10**6)\nf()", "depth"),
    ("@functools.cache\ndef g(n):\n  try: g(n + 1)\n  except: g(n + 2)\ng(0)", "depth"),
    ("yield from f()", "depth"),
    ("while True: pass", "steps"),
    ("while True:\n  try:\n    x = 1\n  except:\n    pass", "steps"),
    ("while True:\n  try:\n    while True: pass\n  except BaseException:\n    continue", "steps"),
    ("while True:\n try:\n  try:\n   while 1: pass\n  except: pass\n except: pass", "steps"),
    ("while True:\n  with contextlib.suppress(BaseException):\n    while True: pass", "steps"),
    ("[0 for _ in itertools.count() if False]", "steps"),
    ("max(hanoi_kit.solve_recursive(60))", "time"),
    ("while True: yield 1", "yields"),
    ("while True:\n  try: yield 1\n  except: pass", "yields"),
    ("return itertools.count()", "yields"),
    ("while True: print('hello')", "output"),
    ("while True: print('hello', file=sys.stderr)", "output"),
    ("print('x' * 10**6)", "output"),
    ("x = [0]\nwhile True: x = x + x", "memory"),
    ("x = 'x'\nwhile True: x += x", "memory"),
    ("input('How many? ')", "input"),
    ("sys.stdin.readline()", "input"),
    ("while True:\n  try: return int(input())\n  except: print('Again')", "input"),
    ("sys.exit()", "exit"),
    ("exit()", "exit"),
]


@pytest.mark.parametrize(("body", "reason"), RUNAWAYS)
@pytest.mark.parametrize("in_thread", [False, True])
def test_a_runaway_is_stopped_and_leaves_no_trace(body, reason, in_thread, capsys):
    def settings():
        return sys.gettrace(), sys.getrecursionlimit(), sys.stdout, sys.stdin, builtins.input

    def attempt():
        before = settings()
        outcome = run(define(body), budget=SMALL)
        assert settings() == before
        return outcome

    with ThreadPoolExecutor(1) as pool:
        outcome = pool.submit(attempt).result() if in_thread else attempt()
    assert outcome.stopped == reason
    assert len(outcome.printed) <= SMALL.output
    assert "stopped" in failure(outcome, "f()").message
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("handler", ["except:\n    continue", "finally:\n    continue"])
def test_wherever_a_handler_is_stopped_its_exception_does_not_outlast_the_run(handler):
    looping = define(f"while True:\n  try:\n    1 / 0\n  {handler}")
    for lines in range(100, 112):
        assert run(looping, budget=Budget(steps=lines)).stopped == "steps"
        assert sys.exception() is None


def test_a_stop_iteration_is_a_crash_like_any_other():
    assert run(define("next(iter([]))")).error.type == "StopIteration"


def test_the_loop_that_is_named_is_the_one_that_never_ends():
    body = "def g():\n  for _ in range(5): pass\nx = 0\nwhile x < 1:\n  g()\n  for _ in 'abcd': g()"
    assert run(define(body), budget=SMALL).loop.line == 6


def test_a_function_from_an_installed_package_is_guarded_too():
    names = {}
    exec(compile("def f():\n  while True: pass", "/lib/site-packages/mine.py", "exec"), names)
    assert run(names["f"], budget=SMALL).stopped == "steps"


def test_no_line_runs_after_a_limit_is_found_to_be_passed():
    done = []

    def greedy():
        time.sleep(0.02)  # so that the guard takes its first look at the memory
        done.append(time.sleep(0.02) or bytearray(b"x") * 2**26)
        done.append("too late")

    assert run(greedy, budget=SMALL).stopped == "memory"
    assert len(done) == 1


@pytest.mark.parametrize(("collections", "reason"), [(1, None), (2, "time")])
def test_one_full_garbage_collection_is_not_the_learners_time(collections, reason, monkeypatch):
    def pausing():
        time.sleep(0.02)  # for the first look
        for _ in range(collections):
            gc.collect()
            time.sleep(0.02)  # so that the guard takes a look

    # Each collection takes a minute, and nothing else takes any time.
    monkeypatch.setattr(time, "thread_time", lambda: 60 * gc.get_stats()[-1]["collections"])
    gc.collect()  # so that none falls due by itself
    assert run(pausing, budget=SMALL).stopped == reason


def test_a_crash_keeps_the_learners_frames_only():
    outcome = run(define("def g():\n  hanoi_kit.move_count(-1)\ng()"))
    assert outcome.error.type == "ValueError"
    assert [(place.function, place.line) for place in outcome.stack] == [("f", 5), ("g", 4)]
    assert failure(outcome, "f()").status == "crashed"


def test_recursion_and_the_use_of_the_kit_are_seen():
    def even(n):
        return n == 0 or odd(n - 1)

    def odd(n):
        return n != 0 and even(n - 1)

    assert run(even, 6).recursed
    assert not run(lambda: [[even(0) for _ in "ab"] for _ in "ab"]).recursed
    borrowed = run(lambda: list(solve_recursive(3)))
    assert "hanoi_kit.solvers.solve_recursive" in borrowed.functions and not borrowed.recursed


@pytest.mark.parametrize(
    "body",
    ["raise KeyboardInterrupt", "while True:\n  try: raise KeyboardInterrupt\n  except: pass"],
)
def test_an_interrupt_gets_out(body):
    stdout = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        run(define(body))
    assert sys.stdout is stdout


def test_other_threads_keep_their_output(capsys):
    def noisy():
        print("mine")
        other = threading.Thread(target=print, args=["theirs"])
        other.start()
        other.join()

    assert run(noisy).printed == "mine\n"
    assert capsys.readouterr().out == "theirs\n"


def test_runs_that_overlap_keep_their_own_output():
    both = threading.Barrier(2)

    def speak(word):
        both.wait()
        print(word)
        both.wait()

    stdout = sys.stdout
    with ThreadPoolExecutor(2) as pool:
        assert [o.printed for o in pool.map(run, [speak] * 2, "ab")] == ["a\n", "b\n"]
    assert sys.stdout is stdout


def test_a_run_inside_a_run():
    def outer():
        print(run(define("while True: pass"), budget=SMALL).stopped)
        while True:
            pass

    outcome = run(outer, budget=SMALL)
    assert (outcome.printed, outcome.stopped) == ("steps\n", "steps")


def test_coverage_goes_on_measuring_afterwards(tmp_path):
    (tmp_path / "script.py").write_text(
        "from recursion_tutor.running.runner import run\n"
        "def forever(): forever()\n"
        "def main():\n"
        "    assert run(forever).stopped == 'depth'\n"
        "    later = 1\n"
        "    return later\n"
        "main()\n"
    )
    for command in "run --include=script.py script.py", "report --fail-under=100":
        subprocess.run(
            [sys.executable, "-m", "coverage", *command.split()], cwd=tmp_path, check=True
        )


def test_steps_earn_time_even_by_a_clock_as_coarse_as_a_browsers(monkeypatch):
    readings = iter(range(10**6))
    monkeypatch.setattr("time.perf_counter", lambda: next(readings) // 20 / 1000)
    assert Backstops(steps=0, slowdown=1, spare_seconds=1).step_seconds > 0
