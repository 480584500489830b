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
        (EACH.format(""), "2 disks"),
        (HANOI.format(name="each_move", first="source, target, spare"), "prints the right moves"),
        (
            """
            def each_move(n, a, b, c):
                return each_move(n - 1, a, c, b) + [(a, c)] + each_move(n - 1, b, a, c) if n else []
            """,
            "with `yield`",
        ),
    ],
    "count-up-order": [
        ("def count_up(n):\n if n == 0: return\n print(n)\n count_up(n - 1)", "counts down"),
        ("def count_up(n):\n if n == 0: return\n count_up(n + 1)\n print(n)", "`count_up(2)`"),
        ("def count_up(n):\n print(n)\n if n == 0: return\n count_up(n - 1)", "base case"),
        ("def count_up(n):\n for i in range(n): print(i + 1)", "without recursion"),
    ],
    "sum-to": [
        ("def sum_to(n): return n + sum_to(n - 1) if n else 1", "1 too large"),
        ("def sum_to(n): return 1 + sum_to(n - 1) if n else 0", "its own `n`"),
        ("def sum_to(n): return n + (n - 1) if n else 0", "whole sum"),
        ("def sum_to(n): return sum(range(n + 1))", "without recursion"),
    ],
    "who-is-source": [
        ("predicted_moves = [('A', 'B'), ('A', 'C'), ('B', 'C')]", "not another name for peg A"),
        ("predicted_moves = [('B', 'A'), ('B', 'C'), ('A', 'C')]", "which peg comes last"),
    ],
    "three-disks": [
        (THREE.format("source, spare, target", "spare, source, target"), "The first step"),
        (THREE.format("source, target, spare", "source, spare, target"), "The last step"),
        (THREE.format("'A', 'C', 'B'", "'B', 'A', 'C'"), "Is a peg's name written"),
        ("def three_disks(a, b, c): two_disks(a, c, b)", "printed 3 moves"),
    ],
    "recursive-solver": [
        (HANOI.format(name="hanoi", first="source, spare, target"), "2 disks"),
        (
            """
            def hanoi(n, source, spare, target):
                pegs = [source, spare, target] if n % 2 else [source, target, spare]
                for k in range(1, 2**n):
                    print(pegs[(k & k - 1) % 3], "->", pegs[((k | k - 1) + 1) % 3])
            """,
            "without recursion",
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
            "Is every piece a list",
        ),
        (HANOI.format(name="hanoi_moves", first="source, target, spare"), "returned list"),
        (
            """
            def hanoi_moves(n, source, spare, target):
                if n > 1:
                    hanoi_moves(n - 1, source, target, spare)
                    hanoi_moves(n - 1, spare, source, target)
                return [(source, target)]
            """,
            "2 disks",
        ),
    ],
}
