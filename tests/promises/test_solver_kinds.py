"""The kinds of mistake that commit f1c2259 named in a solver, each with its smallest n.

That commit gave these very results. A kind keeps its name and its meaning.
"""

import pytest

from hanoi_kit import diagnose

HEAD = "def hanoi(n, source, spare, target, kept=[]):\n"
FIRST, SECOND = "hanoi(n - 1, source, target, spare)", "hanoi(n - 1, spare, source, target)"
MOVE = "print('Move disk', n, 'from', source, 'to', target)"
BITS = "[(pegs[(k & k - 1) % 3], pegs[((k | k - 1) + 1) % 3]) for k in range(1, {})]"
TURNED = "pegs = [source, spare, target] if n % 2 else [source, target, spare]"

RELEASED = {
    (None, None): f"if n: {FIRST}; {MOVE}; {SECOND}",
    ("endless-recursion", 1): f"{FIRST}; {MOVE}; {SECOND}",
    ("endless-loop", 1): f"while n: {MOVE}",
    ("wrong-base-case", 1): f"if n > 1: {FIRST}; {MOVE}; {SECOND}",
    ("wrong-pegs", 2): f"if n: {FIRST}; {MOVE}; {FIRST}",
    ("fixed-peg", 3): f"if n: {FIRST.replace('spare', repr('B'))}; {MOVE}; {SECOND}",
    ("wrong-order", 2): f"if n: {FIRST}; {SECOND}; {MOVE}",
    ("missing-step", 2): f"if n: {MOVE}; {SECOND}",
    (
        "lost-result",
        2,
    ): f"if n:\n        {FIRST}\n        yield source, target; yield from {SECOND}",
    ("shared-state", 1): f"if n: {FIRST}; kept.append((source, target)); {SECOND}; return kept",
    ("parity", 2): "pegs = source, spare, target; return " + BITS.format("2**n"),
    ("wrong-disk", 1): f"if n: {FIRST}; {MOVE.replace(' n,', ' n + 1,')}; {SECOND}",
    ("not-shortest", 1): "return [(source, spare), (spare, target)]",
    ("no-moves", 1): "return 2**n - 1",
    ("crash", 1): f"if n: {FIRST}; print('disk ' + n); {SECOND}",
    ("illegal-move", 2): "return [(source, target)] * n",
    ("unfinished", 3): f"{TURNED}; return " + BITS.format("2 * n"),
}


@pytest.mark.parametrize(("mistake", "n"), RELEASED)
def test_a_released_kind_keeps_its_meaning(mistake, n):
    names = {}
    exec(HEAD + "    " + RELEASED[mistake, n], names)
    verdict = diagnose(names["hanoi"])
    status = {None: "right", "crash": "crashed"}.get(mistake, "wrong")
    assert (verdict.status, verdict.mistake, verdict.n) == (status, mistake, n)
