"""How much a run may do. These are counts, so the same code is stopped alike on every machine."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Budget:
    steps: int = 6_000_000  # calls and lines: enough for fib(27) by two calls, in any usual style
    depth: int = 2_500  # calls, one inside another
    output: int = 1_000_000  # characters printed
    yields: int = 200_000
    recorded_calls: int = 3_000  # where the run is recorded
    spare_seconds: float = 1.5  # a backstop: processor time beyond what the steps account for


CASE = Budget()  # a run that decides a verdict
BRIEF = Budget(steps=60_000)  # a run that only explains one
TRACE = Budget(steps=1_000_000, output=10_000_000, recorded_calls=160_000)  # for the player
RUNAWAY = replace(TRACE, steps=10_000)  # for a run that is known to go past that

MODEL_MULTIPLE = 10  # an answer may take this many times the steps of the model answer
MODEL = Budget(steps=3 * CASE.steps)  # the model answer's own run: an endless one ends in seconds
SEARCH_STEPS = 1_000_000  # all the runs of one search, for a smaller case or for a line
SEARCH_CHANGES = 1_500  # the small changes that one search for a line tries
CHANGED = Budget(steps=3_000, depth=50, output=100_000, spare_seconds=0.1)  # a changed function

# Time and memory are backstops for what counts can't see, such as a list that doubles on each line.
# Reaching one is a fact about the machine, so it never makes an answer wrong.
MEMORY_GROWTH = 250 * 2**20  # bytes


def budget_for(model_steps: int) -> Budget:
    """The budget of an answer, on a case for which the model answer takes so many steps."""
    return replace(CASE, steps=max(CASE.steps, MODEL_MULTIPLE * model_steps))
