"""Builds a live site quickly, and serves it as a plain static host would."""

import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

# Most of a build's time goes on running the lessons for their saved players.
QUICK_BUILD = """
import collections, sys
from hanoi_kit.cli import main
from hanoi_course.website import building
building.players_in = lambda notebook: collections.defaultdict(list)
sys.exit(main(sys.argv[1:]))
"""


def build(folder, *options):
    """`hanoi-kit site`, with stills in place of the saved players."""
    command = [sys.executable, "-c", QUICK_BUILD, "site", folder, *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def served(folder):
    """The address of the folder, ending in a slash."""
    handler = partial(QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
