"""What the tests and the benchmarks share."""

import subprocess
import sys

import pytest

from tools.browser import stop

DEAF_SERVER = """
import signal, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
print("listening", flush=True)
time.sleep(60)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="there a process can't refuse to stop")
def test_a_server_that_will_not_stop_is_killed_with_a_warning():
    with subprocess.Popen([sys.executable, "-c", DEAF_SERVER], stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        with pytest.warns(UserWarning, match="did not stop"):
            stop(server, seconds=0.1)
        assert server.returncode == -9
