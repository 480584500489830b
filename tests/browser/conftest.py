import pytest
from playwright.sync_api import expect

from tools.browser import PATIENCE, Notebook, serve

expect.set_options(timeout=PATIENCE / 3)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):  # asks for the browser, to skip before anything starts
    with serve(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture
def run(browser, server):
    """Run some cells in Jupyter. The page must end with no error and no outside request."""
    opened = []

    def run(*cells, **options):
        name = server.write("from hanoi_kit import *", *cells)
        opened.append(Notebook(browser, server, name, **options))
        return opened[-1].run_all()

    yield run
    for notebook in opened:
        complaints = notebook.errors + notebook.outside
        notebook.close()
        assert complaints == []
