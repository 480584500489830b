THREE = """
def three_disks(source, spare, target):
    two_disks({})
    print("Move disk 3 from", source, "to", target)
    two_disks({})
"""
HANOI = """
def {name}(n, source, spare, target):
    if n > 0:
        {name}(n - 1, {first})
        print(source, "->", target)
        {name}(n - 1, spare, source, target)
"""
EACH = """
def each_move(n, a, b, c):
    if n == 1:
        yield a, c
        return
    {}each_move(n - 1, a, c, b)
    yield a, c
    for move in each_move(n - 1, b, a, c):
        yield move
"""

RIGHT = {
    "yield-the-moves": [EACH.format("yield from ")],
    "count-up-order": [
        """
        def count_up(k):
            if k > 0:
                count_up(k - 1)
                print(k)
        """
    ],
    "sum-to": ["def sum_to(k, total=0): return sum_to(k - 1, total + k) if k else total"],
    "who-is-source": [
        "predicted_moves = (['b', 'c'], ['b', 'a'], ['c', 'a'])",
        "predicted_moves = ['BC', 'BA', 'CA']",
        "predicted_moves = ['Move disk 1 from B to C', 'Move disk 2 from B to A', 'C to A']",
    ],
    "three-disks": [
        """
        def three_disks(a, b, c):
            for x, y in (a, c), (a, b), (c, b), (a, c), (b, a), (b, c), (a, c):
                print(x, "->", y)
        """
    ],
    "recursive-solver": [
        HANOI.format(name="hanoi", first="source, target, spare"),
        """
        def hanoi(disks, start, end, helper):
            if disks:
                yield from hanoi(disks - 1, start, helper, end)
                yield disks, start, end
                yield from hanoi(disks - 1, helper, end, start)
        """,
        """
        def hanoi(n, *, source="A", spare="B", target="C"):
            if n:
                hanoi(n - 1, source=source, spare=target, target=spare)
                print(source, "to", target)
                hanoi(n - 1, source=spare, spare=source, target=target)
        """,
    ],
    "return-the-moves": [
        """
        def hanoi_moves(n, a, b, c):
            if n == 0:
                return ()
            return (*hanoi_moves(n - 1, a, c, b), [a, c], *hanoi_moves(n - 1, b, a, c))
        """,
        """
        def hanoi_moves(n, a, b, c):
            if n == 0:
                return []
            before = hanoi_moves(n - 1, a, c, b)
            print("Move disk", n, "from", a, "to", c)
            return before + [(a, c)] + hanoi_moves(n - 1, b, a, c)
        """,
    ],
}

WRONG = {
    "yield-the-moves": [
        (EACH.format(""), "lost-result", (2, "A", "B", "C"), 5),
        (HANOI.format(name="each_move", first="source, target, spare"), "prints-instead"),
        (
            """
            def each_move(n, a, b, c):
                return each_move(n - 1, a, c, b) + [(a, c)] + each_move(n - 1, b, a, c) if n else []
            """,
            "returns-instead",
        ),
    ],
    "count-up-order": [
        (
            "def count_up(n):\n if n == 0: return\n print(n)\n count_up(n - 1)",
            "prints-before-call",
            (2,),
            3,
        ),
        (
            "def count_up(n):\n if n == 0: return\n count_up(n + 1)\n print(n)",
            "endless-recursion",
            (1,),
            3,
        ),
        (
            "def count_up(n):\n print(n)\n if n == 0: return\n count_up(n - 1)",
            "base-case-late",
            (0,),
            2,
        ),
        ("def count_up(n):\n for i in range(n): print(i + 1)", "no-recursion"),
    ],
    "sum-to": [
        ("def sum_to(n): return n + sum_to(n - 1) if n else 1", "base-value", (0,), 1),
        ("def sum_to(n): return 1 + sum_to(n - 1) if n else 0", "adds-one", (2,), 1),
        ("def sum_to(n): return n + (n - 1) if n else 0", "no-smaller-call", (3,), 1),
        ("def sum_to(n): return sum(range(n + 1))", "no-recursion"),
    ],
    "who-is-source": [
        ("predicted_moves = [('A', 'B'), ('A', 'C'), ('B', 'C')]", "source-is-a"),
        ("predicted_moves = [('B', 'A'), ('B', 'C'), ('A', 'C')]", "target-second"),
    ],
    "three-disks": [
        (
            THREE.format("source, spare, target", "spare, source, target"),
            "wrong-result",
            ("A", "B", "C"),
            2,
        ),
        (
            THREE.format("source, target, spare", "source, spare, target"),
            "wrong-result",
            ("A", "B", "C"),
            4,
        ),
        (THREE.format("'A', 'C', 'B'", "'B', 'A', 'C'"), "fixed-peg", ("B", "C", "A"), 4),
        ("def three_disks(a, b, c): two_disks(a, c, b)", "wrong-result", ("A", "B", "C"), 1),
    ],
    "recursive-solver": [
        (
            HANOI.format(name="hanoi", first="source, spare, target"),
            "wrong-pegs",
            (2, "A", "B", "C"),
            3,
        ),
        (
            """
            def hanoi(n, source, spare, target):
                pegs = [source, spare, target] if n % 2 else [source, target, spare]
                for k in range(1, 2**n):
                    print(pegs[(k & k - 1) % 3], "->", pegs[((k | k - 1) + 1) % 3])
            """,
            "no-recursion",
        ),
    ],
    "return-the-moves": [
        (
            """
            def hanoi_moves(n, a, b, c):
                if n == 0:
                    return []
                return hanoi_moves(n - 1, a, c, b) + (a, c) + hanoi_moves(n - 1, b, a, c)
            """,
            "crash",
            (1, "A", "B", "C"),
            4,
        ),
        (HANOI.format(name="hanoi_moves", first="source, target, spare"), "prints-instead"),
        (
            """
            def hanoi_moves(n, source, spare, target):
                if n > 1:
                    hanoi_moves(n - 1, source, target, spare)
                    hanoi_moves(n - 1, spare, source, target)
                return [(source, target)]
            """,
            "lost-result",
            (2, "A", "B", "C"),
            3,
        ),
    ],
}
