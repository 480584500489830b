"""`trace`, which also knows the kit's solvers."""

from collections.abc import Callable
from typing import Any

from hanoi_kit.solvers import ALGORITHMS
from recursion_tutor.player import tracing
from recursion_tutor.running.source_trees import signature_of


def trace(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> tracing.Trace:
    """Run `function(*args)` and record every call and return. In a notebook it shows as a player.

    `.result` is what the function returned, and `.calls` is how many calls ran.
    """
    algorithm = next((ALGORITHMS[solver] for solver in ALGORITHMS if solver is function), None)
    if algorithm is None:
        return tracing.trace(function, *args, **kwargs)
    # A solver makes its moves only on demand, so follow the algorithm behind it.
    function(*args, **kwargs)  # which checks the arguments
    bound = signature_of(function).bind(*args, **kwargs)
    bound.apply_defaults()
    return tracing.trace(algorithm, *bound.args)
