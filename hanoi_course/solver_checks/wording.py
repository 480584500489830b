"""Where to look for each mistake that is particular to pegs, in the learner's own names."""

from hanoi_course.solver_checks.attempts import Attempt
from hanoi_course.solver_checks.judge import WAYS_TO_MOVE
from hanoi_course.solver_checks.symptoms import nth_move
from recursion_tutor.diagnosis.finding import Finding
from recursion_tutor.feedback.failures import line_of
from recursion_tutor.wording import counted

# For each cause. `call` is the call to blame, and `step` is a smaller call that it made.
POINTERS = {
    "no-disk": "`{call}` has no disk to move, yet it makes a move on {line}. What is there for it "
    "to do?",
    "too-many": "`{call}` has {disks}, and makes {own_moves}, the last on {line}. Once it has done "
    "its work, what else should run?",
    "too-few": "`{call}` ends on {line} with its work not done. How many disks does it have, and "
    "how many moves do they need?",
    "runs-on": "`{call}` makes its one move on {line}, and then goes on to call `{step}`. A base "
    "case has to end the call. What keeps the lines below it from running?",
    "size": "The call `{step}` on {line} is for {asked_disks}. How many disks are there on top of "
    "disk {size}?",
    "no-own-move": "`{call}` makes its two smaller calls, but no move of its own. What can be done "
    "after `{first}` that could not be done before?",
    "one-call": "`{call}` ends on {line} with a step missing: only one smaller call moves any "
    "disk, `{first}`. Where must the smaller disks be while the largest one moves, and where must "
    "they end up?",
    "no-calls": "`{call}` ends on {line} with a step missing: no smaller call moves any disk. What "
    "has to happen before disk {size} can move?",
    "extra-step": "`{call}` has finished its work before what it does on {line}. Does it need that "
    "step?",
    "call-too-soon": "`{call}` has all three steps, but the call `{step}` on {line} comes too "
    "soon. What must come first?",
    "move-too-soon": "`{call}` has all three steps, but the move from {source} to {target} on "
    "{line} comes too soon. What must come first?",
    "own-move": "`{call}` makes a move from {source} to {target} on {line}. Where is disk {size} "
    "just then, and where must it go?",
    "middle-call": "The call `{step}` on {line} comes where disk {size} should move. Where is that "
    "disk, and where must it go?",
    "same-peg-twice": "The call `{step}` on {line} is given the same peg twice. Which three pegs "
    "does it need?",
    "first-source": "The call `{step}` on {line} was meant to clear the way for disk {size}, but "
    "it looks for {smaller} on peg {source}. Which peg should that call start from?",
    "first-target": "The call `{step}` on {line} was meant to clear the way for disk {size}, but "
    "it takes {smaller} to peg {target}, the very peg that disk {size} needs. Which peg should be "
    "that call's target?",
    "second-source": "The call `{step}` on {line} was meant to put {smaller} back on disk {size}, "
    "but it looks for {smaller} on peg {source}. Which peg should that call start from?",
    "second-target": "The call `{step}` on {line} was meant to put {smaller} back on disk {size}, "
    "but it takes {smaller} to peg {target}. Which peg should be that call's target?",
    "fixed-peg": "Peg {peg} is used on {line} whichever pegs the call was given. The pegs change "
    "roles from one call to the next. Which parameter holds the peg that is meant there?",
    "unstarted": "The call on {line} makes a generator, and nothing ever asks it for its moves, so "
    "it never runs. How can a generator pass on all that another one yields?",
    "nested": "Look at what the smaller call on {line} gives back. Is that added as one item, or "
    "are its moves added one by one?",
    "dropped": "The call `{step}` on {line} gives back its moves, but they never reach the final "
    "answer. A result goes to the caller and no further. What does the caller do with it?",
    "kept-unused": "The call `{step}` gives back its moves, and they are put in `{name}`. But they "
    "are not in the result when `{call}` ends on {line}. Where should `{name}` be used?",
    "not-passed-on": "The call `{step}` on {line} gives back its moves, but they are not all in "
    "the result of `{call}`. What happens to them on the way?",
    "returns-too-soon": "The `return` on {line} ends the call, so line {skipped} never runs. Does "
    "the call have more to do at that point?",
    "kept-inside": "It adds moves to the list `{name}`, but how would its caller get hold of them?",
    "never-runs": "Even with 3 disks, {line} never runs. What keeps the calls from reaching it?",
    "silent": "With up to 4 disks, nothing that it prints or gives back reads as a move. "
    + WAYS_TO_MOVE,
    "odd": "That happens with 1 and 3 disks, and not with 2 or 4. The very first move, made on "
    "{line}, already decides it. How should the way that disk 1 travels depend on the number of "
    "disks?",
    "even": "That happens with 2 and 4 disks, and not with 1 or 3. The very first move, made on "
    "{line}, already decides it. How should the way that disk 1 travels depend on the number of "
    "disks?",
    "ends-early": "`{call}` ends on {line} with {moves_left} still to make. What makes it stop "
    "there?",
    "goes-on": "The tower is finished when your {nth_move}, from {source} to {target}, is made by "
    "`{call}` on {line}. What should have stopped it?",
    "refused": "That move is made by `{call}` on {line}. {question}",
    "astray": "It first goes astray at your {nth_move}, from {source} to {target}, made by "
    "`{call}` on {line}. {question}",
}
# For a wrong move that no step of a recursion explains.
QUESTIONS = {
    "wrong-disk": "The pegs are right. Disks are numbered from 1, the smallest: which one is that?",
    "fixed-peg": "Where does it use the pegs that it is given?",
    "not-shortest": "Does that disk need to go there at all?",
    "wrong-order": "All the right moves are there, in another order. What has to happen first?",
    "wrong-pegs": "Where should that disk come from, and where should it go?",
    "illegal-move": "Which disks are on top just then, and where can each one go?",
    "unfinished": "Where does that disk need to go?",
}
OTHER_LINE = "A small change to {line} is enough to mend it for 1 to 4 disks."
GUESS = "Line {number} is only our guess at where the mistake is."


def where_to_look(finding: Finding, run: Attempt) -> str:
    facts = dict(finding.facts)
    cause, seen_on, size = facts["cause"], facts["line"], facts.get("size", 0)
    if cause == "move":
        i = facts["move"]
        cause = _cause_at_move(run, i)
        facts["source"], facts["target"] = run.pairs[i] if i < len(run.moves) else ("", "")
        facts["nth_move"], facts["question"] = nth_move(i + 1), QUESTIONS[finding.kind]
        facts["moves_left"] = counted(len(run.wanted) - i, "move")
    facts |= {
        "call": finding.call,
        "line": line_of(seen_on) if seen_on else "a line that we can't see",
        "disks": counted(size, "disk"),
        "asked_disks": counted(facts.get("asked", 0), "disk"),
        "own_moves": counted(facts.get("own", 0), "move"),
        "smaller": "disk 1" if size == 2 else f"the {size - 1} smaller disks",
    }
    sentences = [POINTERS[cause].format_map(facts)]
    if finding.line and not finding.certain:
        sentences.append(GUESS.format(number=finding.line.line))
    elif finding.line and finding.line != seen_on:
        sentences.append(OTHER_LINE.format(line=line_of(finding.line)))
    return " ".join(sentences)


def _cause_at_move(run: Attempt, i: int) -> str:
    if i >= len(run.moves):
        return "ends-early"
    if i == len(run.wanted) == run.first_difference:
        return "goes-on"
    return "refused" if run.walked.rule and i + 1 == len(run.walked.states) else "astray"
