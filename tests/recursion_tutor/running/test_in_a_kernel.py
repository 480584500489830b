"""A real kernel has its own input(), exit(), streams and way of interrupting."""

import pytest
from jupyter_client.manager import start_new_kernel

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel(startup_timeout=120)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def printed(client, code, on_output=lambda: None):
    texts = []

    def collect(message):
        if message["msg_type"] == "stream":
            texts.append(message["content"]["text"])
            on_output()

    reply = client.execute_interactive(code, output_hook=collect, allow_stdin=False, timeout=120)
    return "".join(texts) + reply["content"].get("ename", "")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("exit()", "end the whole program"),
        ("quit()", "end the whole program"),
        ("input('n? ')", "waited for someone to type"),
        ("hanoi(n - 1)", "line 2 (`hanoi(n - 1)`)"),
        ("while True: print(n)", "printed far more"),
        ("while True: display(n)", "stopped"),
        ("print(m)", "line 2 (`print(m)`): `NameError"),
    ],
)
def test_the_kernel_lives(kernel, body, words):
    _, client = kernel
    printed(client, f"def hanoi(n):\n    {body}")
    assert words in printed(client, "from hanoi_kit import diagnose\nprint(diagnose(hanoi))")
    assert printed(client, "print('still here')") == "still here\n"


def test_interrupt_ends_a_sleep_even_inside_a_bare_except(kernel):
    manager, client = kernel
    code = (
        "import sys, time\n"
        "from hanoi_kit import diagnose\n"
        "notebook = sys.stdout\n"
        "def hanoi(n):\n"
        "    while True:\n"
        "        try:\n"
        "            notebook.write('!'); time.sleep(600)\n"
        "        except:\n"
        "            pass\n"
        "diagnose(hanoi)"
    )
    assert printed(client, code, manager.interrupt_kernel) == "!KeyboardInterrupt"
    assert printed(client, "print(sys.gettrace(), sys.stdout is notebook)") == "None True\n"
