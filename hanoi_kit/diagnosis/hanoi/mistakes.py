"""Names the kind of a solver's mistake from what it does, and says where to look.

Each finder looks for one kind. It gives a pointer for the learner, or None if that is not it.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from itertools import permutations

from hanoi_kit.diagnosis.hanoi.anatomy import Anatomy
from hanoi_kit.diagnosis.hanoi.attempts import Attempt
from hanoi_kit.diagnosis.hanoi.origins import Pairs
from hanoi_kit.feedback import pointers
from hanoi_kit.reading.items import name_text
from hanoi_kit.running.places import Place


class Evidence:
    """The smallest run that fails. One run fits many mistakes, so larger ones are made too."""

    def __init__(self, run: Attempt) -> None:
        self.run = run
        self.at: Callable[[int], Attempt] = cache(lambda n: run.again(n, record=n <= 4))
        size = max(run.n, 3)
        self.sizes = size, size + 1
        self.anatomy = Anatomy(run, self.at(3))

    def count(self, n: int) -> int:
        return 0 if self.at(n).strays else len(self.at(n).moves)

    def counts_follow(self, rule: Callable[[int], int]) -> bool:
        """Whether one more disk always turns `count` moves into `rule(count)`."""
        return all(self.count(n) == rule(self.count(n - 1)) for n in self.sizes)

    @cached_property
    def recursive(self) -> bool:
        return self.anatomy.recursive or any(self.at(n).outcome.recursed for n in self.sizes)

    @cached_property
    def self_similar(self) -> bool:
        """Whether each run is two copies of the one before, on other pegs, around one move."""
        smaller, larger = (self.at(n).pairs for n in self.sizes)
        halves = larger[: len(smaller)], larger[len(smaller) + 1 :]
        return all(_is_renaming(smaller, half) for half in halves)


def _is_renaming(old: Pairs, new: Pairs) -> bool:
    names = {both for a, b in zip(old, new, strict=False) for both in zip(a, b, strict=True)}
    return len(old) == len(new) and len(names) == len(dict(names))


def lost_result(evidence: Evidence) -> str | None:
    run, anatomy = evidence.run, evidence.anatomy
    if run.strays:
        return pointers.stray_item(anatomy, run.strays[0])
    if len(run.moves) >= len(run.wanted) or not any(map(evidence.count, (1, *evidence.sizes))):
        return None
    if place := anatomy.unstarted_generator():
        return pointers.unstarted_generator(place)
    call = anatomy.dropped_result()
    return None if call is None else pointers.dropped_result(anatomy, call)


def no_moves(evidence: Evidence) -> str | None:
    if any(map(evidence.count, (1, 2, *evidence.sizes))):
        return None
    return pointers.no_moves(evidence.anatomy, evidence.at(3))


def wrong_disk(evidence: Evidence) -> str | None:
    run, larger = evidence.run, evidence.at(evidence.sizes[0])
    if run.pairs == run.wanted_pairs and (run.n == 1 or larger.replay_of_pegs.gathered_on()):
        return pointers.wrong_disk(evidence.anatomy)
    return None


def fixed_peg(evidence: Evidence) -> str | None:
    run = evidence.run
    if run.setup.peg_count == 3 and run.names:
        found = _peg_that_stays(run, evidence.sizes[0])
    else:
        found = Anatomy(evidence.at(4)).constant_peg()
    return pointers.fixed_peg(*found) if found else None


def _peg_that_stays(run: Attempt, n: int) -> tuple[str, Place | None] | None:
    """Pass in new names. Any other name in the moves is written in the code."""
    fresh = (7, 8, 9) if isinstance(run.setup.names[0], int) else ("P", "Q", "R")
    other = Attempt(replace(run.setup, names=fresh), n, record=True)
    strangers = [
        (i, peg) for i, pair in enumerate(other.pairs) for peg in pair if peg not in other.names
    ]
    if not strangers or (isinstance(fresh[0], int) and strangers[0][1] not in run.names):
        return None
    (move, peg), anatomy = strangers[0], Anatomy(other)
    if peg.isdecimal() != run.names[0].isdecimal():  # n, where a peg belongs
        return None
    call, place = anatomy.maker(move)
    for each in anatomy.lineage(call):  # out to the call that was first handed it
        if peg in map(name_text, anatomy.record.values[each][1:]):
            place = anatomy.site(each)
    return peg, place


def parity(evidence: Evidence) -> str | None:
    runs = [evidence.at(n) for n in range(1, 5)]
    ends = [run.replay_of_pegs.gathered_on() for run in runs]
    if None not in ends and ends[0] == ends[2] != ends[1] == ends[3]:
        return pointers.parity(evidence.anatomy)
    return None


def not_shortest(evidence: Evidence) -> str | None:
    run = evidence.run
    if run.replay_of_pegs.gathered_on() == run.pegs[2] and len(run.moves) > len(run.wanted):
        larger = evidence.at(evidence.sizes[0])
        if not (larger.replay_of_pegs.rule and evidence.counts_follow(lambda count: 2 * count + 1)):
            return pointers.not_shortest(evidence.anatomy)
    return None


def wrong_base_case(evidence: Evidence) -> str | None:
    """The recursion doubles the count and adds one, as it should, but from the wrong start."""
    run = evidence.run
    doubles = all(evidence.count(n + 1) == 2 * evidence.count(n) + 1 for n in (3, 4))
    if doubles and run.n <= 3 and len(run.moves) != len(run.wanted):
        stops_early = all(evidence.at(n).first_difference == evidence.count(n) for n in (3, 4))
        if evidence.recursive or not stops_early and evidence.self_similar:
            return pointers.wrong_base_case(evidence.anatomy)
    return None


def missing_step(evidence: Evidence) -> str | None:
    if not evidence.recursive or evidence.run.n > 2:
        return None
    if evidence.counts_follow(lambda count: 2 * count):
        return pointers.missing_move(evidence.anatomy)
    one_more = evidence.counts_follow(lambda count: count + 1)
    if one_more or evidence.counts_follow(lambda count: count):
        return pointers.missing_call(evidence.anatomy)
    return None


def wrong_order(evidence: Evidence) -> str | None:
    runs = [evidence.run, *map(evidence.at, evidence.sizes)]
    if all(Counter(run.pairs) == Counter(run.wanted_pairs) for run in runs):
        return pointers.wrong_order(evidence.anatomy)
    return None


def wrong_pegs(evidence: Evidence) -> str | None:
    runs = [evidence.run, *map(evidence.at, evidence.sizes)]
    if all(len(run.moves) == len(run.wanted) for run in runs) and (
        evidence.recursive or evidence.self_similar or all(map(_is_right_on_other_pegs, runs))
    ):
        return pointers.wrong_pegs(evidence.anatomy)
    return None


def _is_right_on_other_pegs(run: Attempt) -> bool:
    ways = (dict(zip(run.pegs, order, strict=True)) for order in permutations(run.pegs))
    renamed = ([(new[a], new[b]) for a, b in run.wanted_pairs] for new in ways)
    return any(run.pairs in (pairs, [pair[::-1] for pair in pairs]) for pairs in renamed)


# The first that fits is the mistake, so the more particular kinds come first.
FINDERS = {
    "lost-result": lost_result,
    "no-moves": no_moves,
    "wrong-disk": wrong_disk,
    "parity": parity,
    "fixed-peg": fixed_peg,
    "not-shortest": not_shortest,
    "wrong-base-case": wrong_base_case,
    "missing-step": missing_step,
    "wrong-order": wrong_order,
    "wrong-pegs": wrong_pegs,
}


def mistake_in(run: Attempt) -> tuple[str, str]:
    """The kind of mistake in a recorded run that finished, and where to look for it."""
    evidence = Evidence(run)
    for kind, finder in FINDERS.items():
        if pointer := finder(evidence):
            return kind, pointer
    if run.replay.rule:
        return "illegal-move", pointers.first_wrong_move(evidence.anatomy)
    return "unfinished", pointers.first_wrong_move(evidence.anatomy)
