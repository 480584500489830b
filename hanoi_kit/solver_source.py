"""A solver's true source, folded away until the reader asks for it."""

import inspect
from dataclasses import dataclass
from html import escape

from hanoi_kit.solvers import ALGORITHMS
from recursion_tutor.feedback.source_view import code_html


@dataclass(frozen=True)
class Source:
    """Code that a notebook shows behind a fold."""

    title: str
    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_html_(self) -> str:
        return (
            f'<details><summary style="cursor:pointer">{escape(self.title)}</summary>'
            f"{code_html(self.code)}</details>"
        )


def source_of_solver(solver: object) -> Source:
    """The algorithm behind one of the kit's three solvers.

    >>> from hanoi_kit import solve_tree
    >>> "stack.pop()" in str(source_of_solver(solve_tree))
    True
    """
    for known, algorithm in ALGORITHMS.items():
        if solver is known:
            title = f"Show the code behind {getattr(known, '__name__', '')}"
            return Source(title, inspect.getsource(algorithm))
    raise ValueError(
        "show_source takes solve_recursive, solve_alternating or solve_tree: "
        "the name alone, with no brackets after it."
    )
