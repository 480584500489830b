"""Reads a stored format: the hidden tests that Hanoi Kit 1.1 wrote for nbgrader.

hidden = Hidden(name=..., results=..., visible=..., partial=..., judge=..., prints=...)
verdict = hidden.settle(verdict, try_hidden(answer, hidden.questions))
"""

from typing import Any

import hanoi_kit


class Hidden:
    questions = None

    def __init__(self, name: str, visible: int, **cases: Any) -> None:
        self.id, self.cases = name.strip("_").replace("_", "-").lower(), cases

    def settle(self, verdict: Any, answer: Any) -> Any:
        return hanoi_kit.check_hidden(self.id, answer, verdict, **self.cases)


def try_hidden(answer: Any, questions: None) -> Any:
    """Hands the answer on to `settle`, which tries it."""
    return answer
