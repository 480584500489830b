"""Where to look for each kind of mistake, in the learner's own names, without the answer."""

from collections.abc import Iterator
from typing import Any

from hanoi_kit.diagnosis.hanoi.anatomy import Anatomy
from hanoi_kit.diagnosis.hanoi.attempts import Attempt
from hanoi_kit.feedback.failures import line_of
from hanoi_kit.feedback.symptoms import nth_move
from hanoi_kit.running.places import Place
from hanoi_kit.running.showing import text_of
from hanoi_kit.wording import counted

IGNORES_PEGS = "It makes the same moves whichever pegs it is given. Where does it use them?"


def _on(place: Place | None) -> str:
    return f" on {line_of(place)}" if place else ""


def _the_call(anatomy: Anatomy, call: int) -> str:
    site = anatomy.site(call)
    return f"call `{anatomy.text(call)}`" + (f" on line {site.line}" if site else "")


def _made_by(anatomy: Anatomy, move: int) -> str:
    """Such as " by `hanoi(1, 'A', 'B', 'C')` on line 3"."""
    call, place = anatomy.maker(move)
    if call is None:
        return f" by `{anatomy.run.call}`"
    return f" by `{anatomy.text(call)}`{_on(place)}"


def _last_line(anatomy: Anatomy, call: int) -> Place | None:
    lines = anatomy.record.lines.get(call)
    return lines[-1] if lines else None


def _departure(anatomy: Anatomy) -> str:
    """The first move that is not in the shortest solution, and who made it."""
    run, i = anatomy.run, anatomy.run.first_difference
    if i >= len(run.moves):
        place = _last_line(anatomy, 0)
        left = counted(len(run.wanted) - i, "move")
        return f"`{run.call}` ends{_on(place)} with {left} still to make."
    _, source, target = run.moves[i]
    move, made = f"{nth_move(i + 1)}, from {source} to {target},", _made_by(anatomy, i)
    if i == len(run.wanted):
        return f"The tower is already finished when your {move} is made{made}."
    if i + 1 == len(run.replay.states) and run.replay.rule:
        return f"That move is made{made}."
    return f"It first goes astray at your {move} made{made}."


def first_wrong_move(anatomy: Anatomy) -> str:
    run, wrong = anatomy.run, anatomy.misdirected()
    if wrong and wrong.asked.n != wrong.needed.n:
        return (
            f"The {_the_call(anatomy, wrong.call)} is for {counted(wrong.asked.n, 'disk')}. "
            f"How many disks are there on top of disk {wrong.needed.n + 1}?"
        )
    if run.first_difference >= len(run.moves):
        return f"{_departure(anatomy)} What makes it stop there?"
    if run.first_difference == len(run.wanted):
        return f"{_departure(anatomy)} What should have stopped it?"
    if not run.replay.rule:
        return f"{_departure(anatomy)} Where does that disk need to go?"
    return (
        f"That move is made{_made_by(anatomy, len(run.replay.states) - 1)}. "
        "Which disks are on top just then, and where can each one go?"
    )


def wrong_pegs(anatomy: Anatomy) -> str:
    wrong = anatomy.misdirected()
    if not wrong:
        return f"{_departure(anatomy)} Where should that disk come from, and where should it go?"
    asked, needed = wrong.asked, wrong.needed
    smaller = "disk 1" if needed.n == 1 else f"the {needed.n} smaller disks"
    job = (
        f"clear the way for disk {needed.n + 1}"
        if wrong.first
        else f"put {smaller} back on disk {needed.n + 1}"
    )
    opening = f"The {_the_call(anatomy, wrong.call)} was meant to {job}, but it"
    if asked.source != needed.source:
        return (
            f"{opening} looks for {smaller} on peg {asked.source}. "
            "Which peg should that call start from?"
        )
    where = f"peg {asked.target}"
    if wrong.first and asked.target not in needed[1:]:
        where += f", the very peg that disk {needed.n + 1} needs"
    return f"{opening} takes {smaller} to {where}. Which peg should be that call's target?"


def wrong_order(anatomy: Anatomy) -> str:
    i = anatomy.run.first_difference
    _, source, target = anatomy.run.moves[i]
    return (
        f"All the right moves are there, in another order. The move from {source} to {target}, "
        f"made{_made_by(anatomy, i)}, comes too soon. What has to happen before it?"
    )


def wrong_disk(anatomy: Anatomy) -> str:
    run, i = anatomy.run, anatomy.run.first_difference
    return (
        f"The pegs are right, so look at the disk's number in the move made{_made_by(anatomy, i)}. "
        "Disks are numbered from 1, the smallest. "
        + ("Which disk is being moved there?" if run.n > 1 else "What is the only disk's number?")
    )


def fixed_peg(peg: str, place: Place | None) -> str:
    return (
        f"Peg {peg} is used{_on(place)} whichever pegs the call was given. The pegs change roles "
        "from one call to the next. Which parameter holds the peg that is meant there?"
    )


def parity(anatomy: Anatomy) -> str:
    bad, good = ("odd", "even") if anatomy.run.n % 2 else ("even", "odd")
    return (
        f"That happens for every {bad} number of disks, and {good} numbers are fine. The very "
        f"first move, made{_made_by(anatomy, 0)}, already decides it. "
        "How should the way that disk 1 travels depend on the number of disks?"
    )


def not_shortest(anatomy: Anatomy) -> str:
    return f"{_departure(anatomy)} Does that disk need to go there at all?"


def wrong_base_case(anatomy: Anatomy) -> str:
    run = anatomy.run
    leaves = [call for call in anatomy.core if not anatomy.children(call)]
    if len(run.moves) > len(run.wanted):
        extra = next((i for i in range(len(run.moves)) if _disks_of_maker(anatomy, i) < 1), None)
        if extra is not None:
            return (
                f"A move is made{_made_by(anatomy, extra)}. That call has no disk to move. "
                "What is there to do in the base case?"
            )
        return (
            f"That is {counted(len(run.moves), 'move')} where {len(run.wanted)} will do. "
            f"{_departure(anatomy)} Once the base case has done its work, what else should run?"
        )
    if not leaves:
        return "The smallest case leaves out a move. How many moves does it need?"
    return (
        f"The {_the_call(anatomy, leaves[0])} is a base case, and it ends"
        f"{_on(_last_line(anatomy, leaves[0]))} with its work not done. "
        "How many disks does it have, and how many moves do they need?"
    )


def _disks_of_maker(anatomy: Anatomy, move: int) -> int:
    call, _ = anatomy.maker(move)
    task = anatomy.task(call) if call is not None and call in anatomy.core else None
    return task.n if task else 1


def missing_move(anatomy: Anatomy) -> str:
    calls = anatomy.children(anatomy.core[0]) if anatomy.core else []
    between = f" after the {_the_call(anatomy, calls[0])}" if calls else ""
    return (
        f"`{anatomy.run.call}` makes its two smaller calls, but no move of its own. "
        f"What can be done{between} that could not be done before?"
    )


def missing_call(anatomy: Anatomy) -> str:
    calls = anatomy.children(anatomy.core[0]) if anatomy.core else []
    only = f": only the {_the_call(anatomy, calls[0])} happens" if len(calls) == 1 else ""
    ends = _on(_last_line(anatomy, anatomy.core[0])) if anatomy.core else ""
    return (
        f"`{anatomy.run.call}` ends{ends} with a step missing{only}. "
        "Where must the smaller disks be while the largest one moves, and where must they end up?"
    )


def dropped_result(anatomy: Anatomy, call: int) -> str:
    return (
        f"The {_the_call(anatomy, call)} gives back its moves, but they never reach the final "
        "answer. A result goes to the caller and no further. What does the caller do with it?"
    )


def unstarted_generator(place: Place) -> str:
    return (
        f"The call{_on(place)} makes a generator, and nothing ever asks it for its moves, so it "
        "never runs. How can a generator pass on all that another one yields?"
    )


def stray_item(anatomy: Anatomy, item: Any) -> str:
    if isinstance(item, Iterator):
        return (
            "That item is a whole generator, which has not been run"
            f"{_on(anatomy.unstarted_generator())}. How can you pass on its moves one by one?"
        )
    calls = anatomy.children(anatomy.core[0]) if anatomy.core else []
    call = f"the {_the_call(anatomy, calls[0])}" if calls else "a smaller call"
    return (
        f"Look at what {call} gives back. "
        "Is that added as one item, or are its moves added one by one?"
    )


def no_moves(anatomy: Anatomy, larger: Attempt) -> str:
    run = anatomy.run
    if name := anatomy.unreturned_list():
        return f"It adds moves to the list `{name}`, but how would its caller get hold of them?"
    if (call := anatomy.dropped_result()) is not None:
        return dropped_result(anatomy, call)
    if line := (run.outcome.printed or larger.outcome.printed).strip():
        gave = f"It prints `{line.splitlines()[0][:60]}`."
    else:
        gave = f"It prints nothing and gives back `{text_of(run.outcome.value)}`."
    return (
        f"{gave} Print each move, like `Move disk 1 from A to C` or `A -> C`, or return a list of "
        "pairs, like `[('A', 'C')]`."
    )


def shared_state(anatomy: Anatomy) -> str:
    if name := anatomy.shared_list():
        return (
            f"The list `{name}` still holds the moves of an earlier run. A default value or a "
            "global is made only once. Where could each new run get an empty list?"
        )
    return (
        "An earlier run leaves something behind, such as a global, a default value or a cache. "
        "What does this function change that is still there after it returns?"
    )


def endless_recursion(anatomy: Anatomy) -> str:
    """The first calls of the chain that never came back."""
    chain = [*anatomy.lineage(len(anatomy.record.calls) - 1)][::-1] if anatomy.core else []
    chain = [call for call in chain if call in anatomy.core]
    if len(chain) < 4:
        return "Which call should be the last, and what keeps that one from calling again?"
    first, *rest = (f"`{anatomy.text(call)}`" for call in chain[:4])
    story = f"{first} calls {', which calls '.join(rest)}, and so on."
    if site := anatomy.site(chain[-1]):
        story += f" The calls come from {line_of(site)}."
    tasks = [anatomy.task(call) for call in chain[1:4]]
    sizes = [task.n for task in tasks if task]
    if sizes and sizes[-1] >= sizes[0]:
        return f"{story} The number of disks never gets smaller. How will it reach the base case?"
    return f"{story} Which of these calls should be the last, and what would keep it from going on?"
