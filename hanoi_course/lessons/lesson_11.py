"""Smaller pieces: strings, remainders, linked lists, helpers and tail calls."""

from itertools import product
from typing import Any

from hanoi_course.exercises.blocks import (
    ANOTHER_THOUSAND,
    BAD_JOIN,
    THOUSAND,
    equals,
    prose,
    returns,
)
from recursion_tutor.exercises.exercise import Exercise, Likely
from recursion_tutor.exercises.tips import Tip

LESSON = "11_smaller_pieces"

WORDS = [
    *("".join(letters) for size in range(5) for letters in product("on", repeat=size)),
    *("level", "lever", "label", "redder", "reader", "racecar", "racebar", "abcdefxdcba"),
]
LISTS = [[], [7], [0], [7, 7], [4, 9], [4, 9, 2], [5, 0, 5, 1], [3, 1, 4, 1, 5, 9, 2, 6, 1]]


def linked(items: list[Any], chain: Any = None) -> Any:
    for item in reversed(items):
        chain = item, chain
    return chain


def items_of(chain: Any) -> list[Any]:
    items = []
    while chain is not None:
        first, chain = chain
        items.append(first)
    return items


def first_place(items: list[int], target: int, start: int) -> int | None:
    if not 0 <= start <= len(items):
        raise ValueError("No right search starts outside the list.")
    return items.index(target, start) if target in items[start:] else None


EXERCISES = [
    Exercise(
        id="same-both-ways",
        lesson=LESSON,
        title="The same both ways",
        kind="write",
        points=3,
        minutes=6,
        name="same_both_ways",
        check=returns(
            lambda word: word == word[::-1],
            WORDS,
            recursion=True,
            look="Two things must hold: one about the two ends, and one about the middle.",
            likely=[
                Likely(
                    "ends-only",
                    lambda word: word[:1] == word[-1:],
                    "Only the two ends get a say. What does the smaller call say about the middle?",
                )
            ],
        ),
        hints=(
            "Which two letters could settle it at once? What is left if they agree?",
            "Each call drops two letters, so a word can end up with one letter or with none.",
            "With fewer than two letters, return `True`. If the ends differ, return `False`. "
            "Otherwise return what the smaller call says about `word[1:-1]`.",
        ),
        solution="""
            def same_both_ways(word):
                if len(word) < 2:
                    return True
                if word[0] != word[-1]:
                    return False
                return same_both_ways(word[1:-1])
        """,
        reasoning="The word shrinks by two, so odd lengths end at 1 and even lengths at 0. The "
        "base case has to catch both. Ends that differ are a second way to stop.",
        misconception="any-base-case",
    ),
    Exercise(
        id="euclid-calls",
        lesson=LESSON,
        title="A long corridor",
        kind="predict",
        points=1,
        minutes=3,
        name="calls_for_tiles",
        check=equals(
            5,
            "Write down each call's two sides. The second call is `largest_tile(70, 40)`.",
            Likely("forgets-base-call", 4, "Close. The last call, whose short side is 0, counts."),
            Likely("result-for-calls", 10, "That is the size of the tile. Count the calls."),
            *(
                Likely("one-square-a-call", n, "`%` cuts off all the squares that fit, at once.")
                for n in (28, 29, 33, 34)
            ),
        ),
        hints=(
            "What is left of 2000 when you have taken away as many 70s as you can?",
            "`2000 % 70` is 40, so the second call is `largest_tile(70, 40)`. Go on until the "
            "short side is 0.",
        ),
        solution="""
            sides = [(2000, 70), (70, 40), (40, 30), (30, 10), (10, 0)]
            calls_for_tiles = len(sides)
        """,
        reasoning="One call cuts off 28 squares at once. A remainder is always less than the "
        "number that you divide by, so the short side falls in every call and must reach 0.",
    ),
    Exercise(
        id="linked-length",
        lesson=LESSON,
        title="Count the links",
        kind="write",
        points=2,
        minutes=3,
        name="linked_length",
        check=returns(
            lambda chain: len(items_of(chain)),
            [(linked(items),) for items in LISTS],
            recursion=True,
            look="How much longer is a chain than the rest of it?",
            tips=[
                Tip(
                    "The smaller chain is the pair's second item, as it stands. "
                    "`first, rest = chain` gets it, and a slice doesn't.",
                    mistake="endless-recursion",
                    code=("Slice",),
                )
            ],
            likely=[
                Likely(
                    "adds-items",
                    lambda chain: sum(items_of(chain)),
                    "That adds up the items. Each should count as 1, whatever it is.",
                )
            ],
        ),
        hints=(
            "How long is `None`? And if you knew the length of `rest`, how would you finish?",
            "Return 0 for `None`. Otherwise unpack the pair, and add 1 to the length of the rest.",
        ),
        solution="""
            def linked_length(chain):
                if chain is None:
                    return 0
                first, rest = chain
                return 1 + linked_length(rest)
        """,
        reasoning="A linked list is one of two things, so the function has two cases. `len` is "
        "no help: every chain but the empty one is a pair.",
    ),
    Exercise(
        id="fix-find-from",
        lesson=LESSON,
        title="Off the end",
        kind="fix",
        points=2,
        minutes=4,
        name="find_from",
        check=returns(
            first_place,
            [
                (items, target, start)
                for items in ([7], [4, 7], [], [7, 0, 7], [3, 1, 4, 1, 5])
                for target in [*dict.fromkeys(items), 8]
                for start in range(len(items) + 1)
            ]
            + [([4, THOUSAND], ANOTHER_THOUSAND, 0)],
            recursion=True,
            look="Every call looks at the same whole list. So what does the smaller call's "
            "answer already mean?",
        ),
        hints=(
            "The smaller call says that the target is at index 2. Is that true for this call too?",
            "There is no slice, so every call counts from the same place. And there is no "
            "`items[start]` once `start` has reached `len(items)`.",
            "Test for the end of the list first, and return the smaller call's answer as it is.",
        ),
        solution="""
            def find_from(items, target, start):
                if start == len(items):
                    return None
                if items[start] == target:
                    return start
                return find_from(items, target, start + 1)
        """,
        reasoning="The base case must come before the line that it protects. Adding 1 would be "
        "right after a slice, which moves every item one place down, but here nothing moves.",
        misconception="any-base-case",
    ),
    Exercise(
        id="linked-backwards",
        lesson=LESSON,
        title="Turn the chain round",
        kind="write",
        points=4,
        minutes=7,
        name="linked_backwards",
        check=returns(
            lambda chain, done: linked(items_of(chain)[::-1], done),
            [(linked(items), linked(done)) for items in LISTS for done in ([], [8], [6, 8])],
            recursion=True,
            look="Each call moves one item, from the front of `chain` to the front of `done`.",
            tips=[
                Tip(
                    "A chain is `None` or a pair. To put an item on the front of one, "
                    "make a new pair, in brackets of its own: `(item, chain)`.",
                    error=f"{BAD_JOIN}|takes 2 positional arguments but 3",
                )
            ],
            likely=[
                Likely(
                    "drops-accumulator",
                    lambda chain, done: None,
                    "When `chain` is used up, where is everything that the calls have built?",
                ),
                Likely(
                    "same-order",
                    lambda chain, done: linked(items_of(chain), done),
                    "The order is unchanged. Put the item on `done` before the smaller call, "
                    "as its argument.",
                ),
            ],
        ),
        hints=(
            "Think of two stacks of disks. If you move them one by one, what happens to the order?",
            "`(first, done)` is the chain `done` with `first` put on its front.",
            "If `chain` is `None`, return `done`. Otherwise return the smaller call, on `rest` "
            "and `(first, done)`.",
        ),
        solution="""
            def linked_backwards(chain, done):
                if chain is None:
                    return done
                first, rest = chain
                return linked_backwards(rest, (first, done))
        """,
        reasoning="The first item to be moved ends up deepest in `done`, as on a peg. The answer "
        "is built on the way down, so the base case returns it, and not an empty chain.",
        misconception="lost-return",
    ),
    Exercise(
        id="tail-to-loop",
        lesson=LESSON,
        title="From tail call to loop",
        kind="write",
        points=2,
        minutes=4,
        name="times_in",
        check=returns(
            lambda chain, item: items_of(chain).count(item),
            [(linked(items), item) for items in LISTS for item in (7, 0, 5, 1)]
            + [(linked([THOUSAND, 7]), ANOTHER_THOUSAND)],
            recursion=False,
            look="What should `so_far` hold before the loop, and after each turn of it?",
            tips=[
                Tip(
                    "A chain is `None` or a pair, so `for` can't go along it. Use `while`, "
                    "and take one pair apart each time round.",
                    error="not iterable|has no len",
                    code=("For",),
                )
            ],
        ),
        hints=(
            "What are `chain` and `so_far` in the next call? Could you give them those values?",
            "The loop goes on while the base case's test is false.",
            "Set `so_far` to 0. While `chain is not None`, unpack it, count the item if it "
            "matches, and set `chain` to `rest`. Then return `so_far`.",
        ),
        solution="""
            def times_in(chain, item):
                so_far = 0
                while chain is not None:
                    first, rest = chain
                    if first == item:
                        so_far = so_far + 1
                    chain = rest
                return so_far
        """,
        reasoning="The parameters have become the loop's variables, and the base case its test. "
        "One frame does all the work, so the chain can be as long as you like.",
    ),
    Exercise(
        id="why-overflow",
        lesson=LESSON,
        title="Nothing left to do",
        kind="explain",
        points=2,
        minutes=3,
        name="overflow_reply",
        check=prose(),
        hints=(
            "What does Python put on the stack for a call? When does it take it off again?",
            "After the tower's first smaller call, what has its frame still to do, and to know?",
        ),
        solution='''
            overflow_reply = """
            Python keeps a frame for every call until it returns, even if that call has nothing
            left to do, so 5,000 links need 5,001 frames. A loop can replace a tail call because
            the old values are never needed again. The tower's solver still has a move and a
            second call to make after its first call, so its n and its pegs must be kept.
            """
        ''',
        reasoning="A good answer says that each call keeps its frame until it returns, and that "
        "the solver needs its own variables again after its first smaller call.",
        misconception="nothing-after-call",
    ),
]
