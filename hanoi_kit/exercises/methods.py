"""Seeing how a function got its answer: by the method asked for, and by its own work."""

from collections.abc import Collection
from typing import Any

from hanoi_kit.diagnosis.calls.method import recursion_does_the_work
from hanoi_kit.diagnosis.calls.standard import BRIEF, FULL, Function, Standard
from hanoi_kit.diagnosis.calls.values import agree, fresh
from hanoi_kit.exercises.catalog import Check
from hanoi_kit.exercises.checks import Wrong, unclear
from hanoi_kit.exercises.holdings import taken_off
from hanoi_kit.exercises.values import shown
from hanoi_kit.running import guard
from hanoi_kit.solvers import ALGORITHMS
from recursion_tutor.running.saved_state import State, codes, state_kept
from recursion_tutor.running.source_lines import code_of, name_of
from recursion_tutor.values.text import call_text

# The kit's functions that would do an exercise's work for the learner.
SOLVERS = tuple(name_of(function) for pair in ALGORITHMS.items() for function in pair)
SHORTCUTS = (*SOLVERS, "state_at", "move_at", "move_array", "best_move")
SAMPLES = 4  # cases on which to look at the method
TOWERS = Standard([(n, "A", "B", "C") for n in (1, 2, 3, 4)])


def require_method(
    function: Function,
    standard: Standard,
    recursion: bool | None,
    allow: Collection[str],
    keeps_arguments: bool,
) -> None:
    """Raise Wrong unless a function whose results are right also gets them as it should."""
    cases = standard.smallest_first
    spread = cases[:: -max(1, len(cases) // SAMPLES)]
    with state_kept(function):
        for case in cases if keeps_arguments else spread:
            outcome = guard.run(function, *(left := fresh(case)), limits=FULL)
            refuse_shortcuts(outcome.kit_calls, allow)
            if recursion is False and outcome.recursed:
                raise _by_recursion(function)
            if keeps_arguments and not agree(left, case):
                raise Wrong(
                    f"`{call_text(function, case, most=80)}` returned the right value, but it "
                    f"changed what it was given to {shown(left[0] if len(left) == 1 else left)}. "
                    "Build a new value instead.",
                    "changes-arguments",
                )
    if recursion and not recursion_does_the_work(function, standard):
        raise _without_recursion(function)


def require_solvers_method(solver: Function, recursed: bool, recursion: bool | None) -> None:
    """The same for a solver of the puzzle, whose parameters may come in any order."""
    if recursion is False and recursed:
        raise _by_recursion(solver)
    if recursion:
        with state_kept(solver):
            usual = guard.run(solver, *TOWERS.cases[-1], limits=BRIEF)
        can_tell = usual.finished and (usual.value or usual.printed)
        if not (recursion_does_the_work(solver, TOWERS) if can_tell else recursed):
            raise _without_recursion(solver)


def _by_recursion(function: Function) -> Wrong:
    return Wrong(
        f"`{name_of(function)}` gets the right results, but by recursion: a function was called "
        "while another call of it was still under way. This exercise asks you to do it without.",
        "recursion",
    )


def _without_recursion(function: Function) -> Wrong:
    return Wrong(
        f"`{name_of(function)}` gets the right results, but without recursion, which this "
        "exercise asks for: no smaller call does the work. What smaller problem could it hand "
        "to a call of itself, and how would it finish from there?",
        "no-recursion",
    )


def refuse_shortcuts(kit_calls: Collection[str], allow: Collection[str] = ()) -> None:
    """Raise Wrong if the kit did the work."""
    used = [name for name in SHORTCUTS if name in kit_calls]
    # What an allowed function calls in its turn is allowed too.
    if used and used[0] not in allow:
        raise _by_the_kit(used[0])


def without_the_kits(name: str, *case: Any) -> Check:
    """For the one exercise whose whole answer is a tool that the others may use."""

    def check(function: Any) -> None:
        if callable(function):
            with state_kept(function):
                if name in guard.run(function, *fresh(case), limits=BRIEF).kit_calls:
                    raise _by_the_kit(name, " If you have written your own, run its cell again.")

    return check


def _by_the_kit(name: str, more: str = "") -> Wrong:
    return Wrong(
        f"That gets its answer from the kit's own `{name}`. Here the work is yours to do.{more}",
        "uses-the-kit",
    )


def calls(name: str) -> Check:
    """The function, or a helper of its own, names this other function."""

    def check(function: Any) -> None:
        own = filter(None, map(code_of, State(function).functions))
        if not any(name in c.co_names + c.co_freevars for code in own for c in codes(code)):
            raise Wrong(
                f"`{name_of(function)}` gets the right results, but this exercise asks it to "
                f"call `{name}`, and it doesn't.",
                "other-method",
            )

    return check


def moves_disks(solver: Any) -> None:
    """The solver keeps track of the disks, as it must to find the only legal move."""
    if not any(isinstance(item, int | str) for item in _taken_off(solver)):
        raise Wrong(
            f"`{name_of(solver)}` gives the right moves, but not by the two rules: no disk ever "
            "leaves a stack. Rule 2 has to look at the disks, so make each move as you go.",
            "other-method",
        )


def walks_with_a_stack(solver: Any) -> None:
    """The solver puts nodes on a stack, and takes them off again."""
    taken, said = _taken_off(solver), f"`{name_of(solver)}` gives the right moves, but"
    if not taken:
        raise Wrong(
            f"{said} not by walking the tree: nothing is ever popped from a stack. Which nodes "
            "does a walk have to come back to?",
            "other-method",
        )
    if all(isinstance(item, int | str) for item in taken):
        raise unclear(
            f"{said} its lists hold bare numbers or pegs, so the check can't tell whether it "
            "walks the tree. Push each node whole, as `(n, source, spare, target)`.",
            "other-method",
        )


def _taken_off(solver: Function) -> list[Any]:
    with state_kept(solver):
        taken = taken_off(solver)
    if taken is None:
        raise unclear(
            f"`{name_of(solver)}` gives the right moves, but the check can't follow its method. "
            "Give it the parameters `(n, source, spare, target)`, in that order."
        )
    return taken
