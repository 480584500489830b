"""Where to look for each mistake that is particular to pegs, in the learner's own names."""

from collections.abc import Mapping
from typing import Any

from hanoi_kit.diagnosis.finding import Finding
from hanoi_kit.diagnosis.hanoi.attempts import Attempt
from hanoi_kit.feedback.failures import line_of
from hanoi_kit.feedback.replays import nth_move
from recursion_tutor.wording import counted

Facts = Mapping[str, Any]

# For a wrong move that no step of a recursion explains.
QUESTIONS = {
    "wrong-disk": "The pegs are right. Disks are numbered from 1, the smallest: which one is that?",
    "fixed-peg": "It makes the same moves whichever pegs it is given. Where does it use them?",
    "not-shortest": "Does that disk need to go there at all?",
    "wrong-order": "All the right moves are there, in another order. What has to happen first?",
    "wrong-pegs": "Where should that disk come from, and where should it go?",
    "illegal-move": "Which disks are on top just then, and where can each one go?",
    "unfinished": "Where does that disk need to go?",
}
LOSSES = {
    "unstarted": "The call{on} makes a generator, and nothing ever asks it for its moves, so it "
    "never runs. How can a generator pass on all that another one yields?",
    "nested": "Look at what the smaller call{on} gives back. Is that added as one item, or are its "
    "moves added one by one?",
    "dropped": "The call `{step}`{on} gives back its moves, but they never reach the final answer. "
    "A result goes to the caller and no further. What does the caller do with it?",
}


def where_to_look(finding: Finding, run: Attempt) -> str:
    facts, on = finding.facts, f" on {line_of(finding.line)}" if finding.line else ""
    if finding.kind == "lost-result":
        return LOSSES[facts["cause"]].format(on=on, step=facts.get("step"))
    if "peg" in facts:
        return (
            f"Peg {facts['peg']} is used{on} whichever pegs the call was given. The pegs change "
            "roles from one call to the next. Which parameter holds the peg that is meant there?"
        )
    if "move" in facts:
        return _wrong_move(finding.kind, run, facts, on)
    if finding.kind == "wrong-base-case":
        return _wrong_base_case(facts, on)
    right = "Your base case is right. " if run.n > 1 else ""
    return right + _wrong_step(finding.kind, facts, on)


def _wrong_move(kind: str, run: Attempt, facts: Facts, on: str) -> str:
    i, by = facts["move"], f"by `{facts['blamed']}`{on}"
    if kind == "parity":
        bad, good = ("odd", "even") if run.n % 2 else ("even", "odd")
        return (
            f"That happens for every {bad} number of disks, and {good} numbers are fine. The very "
            f"first move, made {by}, already decides it. "
            "How should the way that disk 1 travels depend on the number of disks?"
        )
    if i >= len(run.moves):
        left = counted(len(run.wanted) - i, "move")
        return f"`{run.call}` ends{on} with {left} still to make. What makes it stop there?"
    move = f"{nth_move(i + 1)}, from {run.moves[i].source} to {run.moves[i].target},"
    if i == len(run.wanted) == run.first_difference:
        return f"The tower is finished when your {move} is made {by}. What should have stopped it?"
    if run.walked.rule and i + 1 == len(run.walked.states):
        return f"That move is made {by}. {QUESTIONS[kind]}"
    return f"It first goes astray at your {move} made {by}. {QUESTIONS[kind]}"


def _wrong_base_case(facts: Facts, on: str) -> str:
    call, size, made = f"`{facts['blamed']}`", facts["size"], facts["own"]
    if size == 0:
        return f"{call} has no disk to move, yet it makes a move{on}. What is there for it to do?"
    if made >= 2**size:
        return (
            f"{call} has {counted(size, 'disk')}, and makes {counted(made, 'move')}, the last{on}. "
            "Once it has done its work, what else should run?"
        )
    return (
        f"{call} is a base case, and it ends{on} with its work not done. "
        "How many disks does it have, and how many moves do they need?"
    )


def _wrong_step(kind: str, facts: Facts, on: str) -> str:
    call, size, calls = f"`{facts['blamed']}`", facts["size"], facts["calls"]
    if "asked" in facts:
        return (
            f"The call `{facts['step']}`{on} is for {counted(facts['asked'], 'disk')}. "
            f"How many disks are there on top of disk {size}?"
        )
    if kind == "missing-step" and len(calls) == 2:
        return (
            f"{call} makes its two smaller calls, but no move of its own. "
            f"What can be done after `{calls[0]}` that could not be done before?"
        )
    if kind == "missing-step":
        return (
            f"{call} ends{on} with a step missing: its only smaller call is `{calls[0]}`. Where "
            "must the smaller disks be while the largest one moves, and where must they end up?"
        )
    if "place" not in facts:
        return f"{call} has finished its work before what it does{on}. Does it need that step?"
    step = (
        f"call `{facts['step']}`" if facts["step"] else "move from {} to {}".format(*facts["got"])
    )
    if kind == "wrong-order":
        return (
            f"{call} has all three steps, but the {step}{on} comes too soon. What must come first?"
        )
    if facts["got"] is None:
        return f"The {step}{on} is given the same peg twice. Which three pegs does it need?"
    if not facts["step"] or facts["place"] == 1:
        return (
            f"The {step}{on} is the one for disk {size}. Where is that disk, and where must it go?"
        )
    return f"The {step}{on} {_misdirected(facts)}"


def _misdirected(facts: Facts) -> str:
    size, (source, target), first = facts["size"], facts["got"], facts["place"] == 0
    smaller = "disk 1" if size == 2 else f"the {size - 1} smaller disks"
    job = f"clear the way for disk {size}" if first else f"put {smaller} back on disk {size}"
    if source != facts["needed"][0]:
        did = f"looks for {smaller} on peg {source}. Which peg should that call start from?"
    else:
        needs = f", the very peg that disk {size} needs" if first else ""
        did = f"takes {smaller} to peg {target}{needs}. Which peg should be that call's target?"
    return f"was meant to {job}, but it {did}"
