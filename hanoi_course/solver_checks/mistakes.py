"""Names the mistake in a solver, with the call and the line, from the smallest run that fails."""

from collections import Counter
from dataclasses import replace
from functools import cache
from typing import Any

from hanoi_course.solver_checks import lost_moves
from hanoi_course.solver_checks.attempts import Attempt, Pair, pairs_of
from hanoi_course.solver_checks.callings import Calling
from hanoi_course.solver_checks.judge import general_kind
from hanoi_course.solver_checks.mended_line import mended_line
from hanoi_course.solver_checks.move_origins import TracedRun, traced_run
from hanoi_course.solver_checks.solver_output import attempt
from hanoi_course.solver_checks.three_steps import Fault, SolverCalls, recursion_in
from hanoi_course.solver_checks.trials import fresh_attempt
from hanoi_kit.rules import start_state, walk
from recursion_tutor.diagnosis.finding import Finding
from recursion_tutor.diagnosis.shared_state import likeliest_first
from recursion_tutor.running.budgets import BRIEF, TRACE
from recursion_tutor.running.saved_state import State, Variable
from recursion_tutor.running.source_lines import code_of, start_of

SEEN_ON_THE_LINE = ("unstarted", "dropped", "returns-too-soon")  # causes that need no search


def spoiled_run(calling: Calling, state: State, failed: Attempt) -> tuple[Attempt, Any] | None:
    """If a run fails for what an earlier one left behind: such a run, and the variable if known."""

    def changed() -> Variable | None:
        return next(iter(likeliest_first(state.changed())), None)

    state.restore()
    first = attempt(calling, failed.n)
    variable = changed()
    if first.right:
        again = attempt(calling, 1)
        return (failed if again.right else again), variable
    if first.pairs != failed.pairs or attempt(calling, failed.n).pairs != first.pairs:
        return failed, variable
    state.restore()
    for memo in state.filled():  # from before we were called
        memo.get().clear()
        is_right = attempt(calling, failed.n).right
        state.restore()
        if is_right:
            return failed, memo
    # A memo may spoil even a first run. That shows with one disk on other pegs.
    for _ in range(5 if calling.roles else 0):
        if not (again := attempt(calling, 1)).right:
            variable = changed()
            return (again, variable) if fresh_attempt(calling, state, 1).right else None
        calling = calling.turned()
    return None


class MistakeSearch:
    """One small run fits many mistakes, so this records runs with other numbers of disks too."""

    def __init__(self, calling: Calling, state: State, n: int) -> None:
        def afresh(n: int) -> TracedRun:
            state.restore()
            return traced_run(calling, n, TRACE if n > 4 else BRIEF)

        self.calling, self.state, self.traced = calling, state, cache(afresh)
        self.run, self.larger = self.at(n), self.at(max(n, 3))
        self.recursion = recursion_in(self.traced(self.larger.n)) or recursion_in(self.traced(n))
        self.calls = SolverCalls(self.traced(n), self.recursion)

    def at(self, n: int) -> Attempt:
        return self.traced(n).attempt

    def fault(self) -> Fault:
        """Of a run that finished. The more particular kinds come first."""
        found = self.lost_result() or self.no_moves() or self.wrong_disk() or self.parity()
        found = found or self.fixed_peg() or self.not_shortest() or self.calls.fault()
        if found and found.kind == "missing-step" and found.call:
            early = lost_moves.returns_too_soon(found.call)
            return early._replace(kind=found.kind) if early else found
        return found or self.wrong_moves()

    def finding(self, fault: Fault) -> Finding:
        """The fault as plain data. Its line is certain if a small change there mends every run."""
        while fault.call and fault.call.parent and fault.call.name in self.calling.given:
            fault = fault._replace(call=fault.call.parent, line=fault.call.site)
        call, line = fault.call, fault.line
        certain = fault.cause in SEEN_ON_THE_LINE
        if not certain:
            ran = {each.at(number) for each in self.calls.all for number in each.lines}
            line, certain = mended_line(self.calling, self.state, self.run.n, line, ran)
        facts = {"cause": fault.cause, "line": fault.line, **fault.facts}
        if fault.step:
            facts["step"] = fault.step.text
        # A helper is known by the outer call, whose arguments the solver takes.
        own = code_of(self.calling.function)
        is_own = call and call.parent and own and call.defined == start_of(own)
        arguments = self.calling.arguments(self.run.n)[0]
        if call and is_own and not any(isinstance(each, list) for each in call.args):
            arguments = list(call.args)[hasattr(self.calling.function, "__self__") :]
        return Finding(
            kind=fault.kind or general_kind(self.run),
            call=call.text if call and call.parent else self.run.call,
            arguments=tuple(list(each) if isinstance(each, list) else each for each in arguments),
            line=line,
            certain=certain,
            facts=facts,
            tree=self.calls.rows(fault),
            lines_run=tuple(call.lines) if call and line and call.at(line.line) == line else (),
        )

    def at_move(self, kind: str, move: int | None = None) -> Fault:
        move = self.run.first_difference if move is None else move
        return Fault(kind, "move", *self.calls.maker(move), {"move": move})

    def lost_result(self) -> Fault | None:
        run, traced = self.run, self.traced(self.run.n)
        short = len(run.moves) < len(run.wanted) and (self.at(1).moves or self.larger.moves)
        lost = short or run.stray
        if lost and (fault := lost_moves.unstarted_generator(traced, self.calling, self.state)):
            return fault
        if run.stray and (root := self.calls.root) and root.children:
            return Fault("lost-result", "nested", root, root.children[0].site, {})
        return lost_moves.dropped_result(traced) if short else None

    def no_moves(self) -> Fault | None:
        if any(self.at(n).moves for n in (1, 2, 3, 4)):
            return None
        fault = lost_moves.no_moves(self.traced(3))
        return fault._replace(call=self.calls.maker(0)[0])

    def wrong_disk(self) -> Fault | None:
        if not self.run.has_right_pegs or self.run.stray:
            return None
        # With one disk, a bare number was taken for a step's. Now we know that it is the disk's.
        if (one := self.at(1)).found and one.found[0].move.disk not in (1, None):
            self.run = replace(one, moves=[one.found[0].move])
            self.calls = SolverCalls(self.traced(1), self.recursion)
        return self.at_move("wrong-disk")

    def parity(self) -> Fault | None:
        ends = [_tower(self.at(n)) for n in (1, 2, 3, 4)]
        _, spare, target = self.run.pegs
        if ends != ([spare, target] if self.run.n % 2 else [target, spare]) * 2:
            return None
        return self.at_move("parity", 0)._replace(cause="odd" if self.run.n % 2 else "even")

    def fixed_peg(self) -> Fault | None:
        if not (found := SolverCalls(self.traced(4), self.recursion).fixed_peg()):
            return None
        peg, line = found
        fault = self.calls.fault()
        call, step = (fault.call, fault.step) if fault else (self.calls.root, None)
        return Fault("fixed-peg", "fixed-peg", call, line, {"peg": peg}, step)

    def not_shortest(self) -> Fault | None:
        fault = self.calls.fault()
        if _tower(self.run) != self.run.pegs[2] or (fault and fault.cause == "no-disk"):
            return None
        return self.at_move("not-shortest")

    def wrong_moves(self) -> Fault:
        """With no calls to judge, as in a loop, only the moves themselves can tell."""
        runs = [self.run, self.larger, self.at(self.larger.n + 1)]
        if all(Counter(run.pairs) == Counter(pairs_of(run.wanted)) for run in runs):
            return self.at_move("wrong-order")
        if all(len(run.moves) == len(run.wanted) for run in runs):
            smaller, larger = runs[1].pairs, runs[2].pairs
            halves = larger[: len(smaller)], larger[len(smaller) + 1 :]
            if all(_is_renaming(smaller, half) for half in halves):  # it has the right structure
                return self.at_move("wrong-pegs")
        illegal = len(self.run.walked.states) - 1 if self.run.walked.rule else None
        return self.at_move(general_kind(self.run), illegal)

    def before_empty_peg(self) -> Fault | None:
        """On lists, wrong pegs often end in taking a disk from an empty one. They are the cause."""
        fault = self.calls.fault()
        return fault if fault and ("source" in fault.facts or fault.cause == "no-disk") else None

    def runs_past_base_case(self) -> Fault | None:
        """In a recursion that never ends: the call for one disk made its move, and went on."""
        one = SolverCalls(self.traced(1), self.recursion)
        call, line = one.maker(0)
        if not (one.origins and call and call is one.root and one.children[call]):
            return None
        first = one.children[call][0]
        began = next(i for i, e in enumerate(self.traced(1).tree.events) if e.call is first)
        same_block = line and first.site and line.indent <= first.site.indent
        if one.run.first_difference != 1 or one.origins[0].step > began or same_block:
            return None
        self.run, self.calls = one.run, one
        return Fault("endless-recursion", "runs-on", call, line, {}, first)


def _tower(run: Attempt) -> Any:
    """Where the moves leave the tower, with no heed to the disks' numbers."""
    return walk(start_state(run.n, run.pegs), run.pairs).tower


def _is_renaming(old: list[Pair], new: list[Pair]) -> bool:
    names = {both for a, b in zip(old, new, strict=False) for both in zip(a, b, strict=True)}
    return len(old) == len(new) and len(names) == len(dict(names))
