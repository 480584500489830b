from pathlib import Path
from typing import NamedTuple

import pytest

from tests.browser.live.homework import RELEASED, write_homework
from tests.browser.live.support import build, served
from tools.browser import PATIENCE


class Site(NamedTuple):
    folder: Path
    url: str  # ends in a slash
    private: Path  # the instructor's own folder


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    host = tmp_path_factory.mktemp("host")
    write_homework(private := tmp_path_factory.mktemp("private"))
    options = [f"--assignment={path}" for path in (private / "Week 1.ipynb", RELEASED)]
    build(folder := host / "under" / "a path", *options)
    with served(host) as address:
        yield Site(folder, f"{address}under/a%20path/", private)


@pytest.fixture
def context(browser, site):
    """A fresh browser profile. It must end with no script error, and no request to another host."""
    trouble, own = [], ("http://127.0.0.1:", "blob:", "data:", "file:")
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(own) or trouble.append(sent.url))
        yield context
    assert trouble == []


@pytest.fixture
def page(context):
    return context.new_page()
