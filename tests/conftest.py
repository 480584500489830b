"""Fixtures that tests in several folders share."""

import os
import time
from types import SimpleNamespace

import pytest
from hypothesis import settings

from hanoi_course.exercises import learner
from hanoi_course.exercises.catalog import ADDED
from tools.browser import find_chromium, launch

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def only_the_kits_exercises():
    yield
    ADDED.clear()
    learner.record.assignment = None
    learner.record.sources.clear()


@pytest.fixture
def clock(monkeypatch):
    """The processor's clock, which stands still unless the test adds to `clock.seconds`."""
    clock = SimpleNamespace(seconds=0.0)
    monkeypatch.setattr(time, "thread_time", lambda: clock.seconds)
    return clock


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if chromium is None:
            reason = "Chromium was not found, so the browser tests can't run."
            if os.environ.get("HANOI_KIT_REQUIRE_BROWSER"):
                pytest.fail(reason)
            pytest.skip(f"{reason} Install it, or set HANOI_KIT_CHROMIUM to its path.")
        browser = launch(playwright, chromium)
        yield browser
        browser.close()


@pytest.fixture
def serious_findings():
    from axe_playwright_python.sync_playwright import Axe

    def findings(page, selector=None):
        violations = Axe().run(page, context=selector).response["violations"]
        return [
            (violation["id"], [node["html"][:200] for node in violation["nodes"]])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]

    return findings


@pytest.fixture
def fast_clocks(monkeypatch):
    """Every clock runs ten times as fast, as if the machine were that much slower."""
    for name in "perf_counter", "thread_time", "process_time", "monotonic":
        real = getattr(time, name)
        monkeypatch.setattr(time, name, lambda real=real: 10 * real())
