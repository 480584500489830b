"""Numbers

A number gets smaller in many ways: take one away, halve it, or drop its last digit. In each
problem, ask first which of those leaves the same problem, only smaller.
"""

from recursion_tutor.exercises.authoring import exercise


@exercise(
    cases=[(a, times) for times in (0, 1, 2, 3, 7, 20) for a in (0, 1, 4, -3)],
    points=1,
    minutes=2,
    hints=[
        "If you knew what 4 times 6 is, how would you get 4 times 7?",
        "Adding `a` no times at all gives 0. Otherwise add one `a` to the answer for `times - 1`.",
    ],
    why="`a` is only carried along. It is `times` that shrinks, so the base case tests `times`.",
)
def add_up_copies(a, times):
    """Multiply by adding

    Write `add_up_copies(a, times)`, which adds up `times` copies of `a`. `times` is a whole number
    from 0 up. So `add_up_copies(4, 3)` returns `12`.
    """
    if times == 0:
        return 0
    return a + add_up_copies(a, times - 1)


@exercise(
    cases=[(n,) for n in (0, 1, 7, 9, 10, 11, 42, 99, 100, 101, 999, 1000, 90210, 10**20 - 1)],
    points=1,
    minutes=3,
    hints=[
        "Which numbers can you answer for at a glance?",
        "Any number below 10 has one digit. Any other has one more than `n // 10` has.",
    ],
    why="Stopping below 10, and not at 0, gives 0 its one digit with no special case.",
)
def how_many_digits(n):
    """How many digits?

    Write `how_many_digits(n)` for a whole number from 0 up. `n // 10` is `n` without its last
    digit. So `how_many_digits(2048)` returns `4`, and `how_many_digits(0)` returns `1`.
    """
    if n < 10:
        return 1
    return 1 + how_many_digits(n // 10)


@exercise(
    cases=[(n,) for n in range(13)],
    starter="""
        def skip_product(n):
            if n == 0:
                return 1
            return n * skip_product(n - 2)
    """,
    points=2,
    minutes=3,
    hints=[
        "Which calls does `skip_product(3)` make, one after another?",
        "Steps of 2 jump over 0 from every odd number. The base case must catch those too.",
    ],
    why="A recursion that steps down by 2 needs a base case for both the odd and even numbers.",
)
def skip_product(n):
    """Every other factor

    `skip_product(n)` should multiply `n`, `n - 2`, `n - 4` and so on, for as long as they are
    above 0. Once it is fixed, `skip_product(7)` returns `105`, which is 7 × 5 × 3 × 1, and
    `skip_product(0)` returns `1`. It works for only half of the numbers. Fix it.
    """
    if n <= 0:
        return 1
    return n * skip_product(n - 2)


@exercise(
    cases=[(n,) for n in (*range(12), 27, 97, 2**60 - 1)],  # the last is too long for a float
    points=2,
    minutes=5,
    hints=[
        "`n % 2` is one of the binary digits of `n`. Which one?",
        "It is the last. The digits before it are those of `n // 2`.",
        "Below 2, return `str(n)`. Otherwise put `str(n % 2)` after the smaller call's string.",
    ],
    why="The last digit is found first and written last. The waiting calls do the reversing.",
)
def in_base_two(n):
    """Write it in binary

    Write `in_base_two(n)`, which gives the binary digits of a whole number from 0 up, as a string.
    From the right, the digits are worth 1, 2, 4, 8 and so on, and each is 0 or 1. So
    `in_base_two(6)` returns `"110"`, for 4 + 2, and `in_base_two(0)` returns `"0"`.
    """
    if n < 2:
        return str(n)
    return in_base_two(n // 2) + str(n % 2)


@exercise(
    cases=[(n,) for n in (*range(1, 13), 16, 27)],
    starter="""
        def hailstone_steps(n):
            if n == 1:
                return 0
            if n % 2 == 0:
                return 1 + hailstone_steps(n // 2)
            return hailstone_steps(3 * n + 1)
    """,
    points=2,
    minutes=4,
    hints=[
        "It is right for 2, 4 and 8. What is different about 5?",
        "Each call takes one step itself, whichever rule it uses. Does each `return` count it?",
    ],
    why="Each branch adds its own step. Here the argument can grow, and nobody has proved that "
    "this recursion ends for every `n`.",
)
def hailstone_steps(n):
    """Hailstones

    Halve a number if it is even. If it is odd, multiply it by 3 and add 1. `hailstone_steps(n)`
    should count how many such steps lead from `n` to 1. From 5 they go 16, 8, 4, 2, 1, so once it
    is fixed, `hailstone_steps(5)` returns `5`. It counts too few. Fix it.
    """
    if n == 1:
        return 0
    if n % 2 == 0:
        return 1 + hailstone_steps(n // 2)
    return 1 + hailstone_steps(3 * n + 1)


@exercise(
    cases=[(row, place) for row in (0, 1, 2, 3, 4, 5, 9) for place in range(row + 1)],
    points=3,
    minutes=6,
    hints=[
        "Which entries don't have two entries above them?",
        "Both ends of a row are 1: where `place` is 0, and where it equals `row`.",
        "Any other entry adds two from `row - 1`: those at `place - 1` and at `place`.",
    ],
    why="Each edge of the triangle is a base case, and every way up reaches one of them.",
)
def pascal_entry(row, place):
    """Pascal's triangle

    Each row starts and ends with 1, and every other entry is the sum of the two above it.

    ```
    row 0        1
    row 1       1 1
    row 2      1 2 1
    row 3     1 3 3 1
    ```

    Write `pascal_entry(row, place)`. Places count from 0 too, so `pascal_entry(4, 2)` returns `6`.
    """
    if place == 0 or place == row:
        return 1
    return pascal_entry(row - 1, place - 1) + pascal_entry(row - 1, place)


@exercise(
    cases=[(n,) for n in (*range(1, 13), 25, 30, 49, 97, 121, 360, 1001, 1024)],
    points=3,
    minutes=8,
    hints=[
        "Once you have found one factor of `n`, what problem is left?",
        "The smallest factor above 1 is always a prime. The rest are those of `n // factor`.",
        "For 1, return `[]`. Otherwise count up from 2 to the first number that divides `n`, and "
        "put it in front of the smaller call's list.",
    ],
    why="A loop finds one piece, and the recursion does the rest. A function can use both.",
)
def into_primes(n):
    """Prime factors

    Write `into_primes(n)`, which lists the primes that multiply to make `n`, smallest first. `n` is
    a whole number from 1 up. So `into_primes(60)` returns `[2, 2, 3, 5]`, and `into_primes(1)`
    returns `[]`. You may use a loop as well as recursion.
    """
    if n == 1:
        return []
    factor = 2
    while n % factor != 0:
        factor += 1
    return [factor] + into_primes(n // factor)


@exercise(
    cases=[(people, count) for people in (1, 2, 3, 4, 5, 7, 41) for count in (1, 2, 3, 10)],
    points=5,
    minutes=15,
    hints=[
        "After the first person has left, how is the circle like a new game?",
        "It is the game for `people - 1`, but its seat 0 is the old seat `count`, round the "
        "circle. Trust the smaller call for the winner's seat in that game.",
        "Alone, seat 0 wins. Otherwise add `count` to the smaller call's seat, and wrap round "
        "with `% people`.",
    ],
    why="The smaller problem numbers its seats differently, so the step translates its answer. "
    "The tower's solver does the same when it gives the pegs new roles.",
)
def last_seat(people, count):
    """The last one in the circle

    `people` sit in a circle, in seats numbered from 0. Starting at seat 0 they count aloud from 1,
    and whoever says `count` leaves. The next person starts again at 1, until one is left.

    Write `last_seat(people, count)`, which gives that person's seat. With five people counting to
    2, seats 1, 3, 0 and 4 leave in turn, so `last_seat(5, 2)` returns `2`. You need no list.
    """
    if people == 1:
        return 0
    return (last_seat(people - 1, count) + count) % people
