GRAY = """
def gray(n):
    smaller = gray(n - 1) if n > 1 else [""]
    return ["{}" + code for code in smaller] + ["{}" + code for code in smaller[::{}]]
"""

SO_FAR = """
def moves_so_far(state, source="A", spare="B", target="C", n=None):
    n = sum(map(len, state.values())) if n is None else n
    if n == 0:
        return 0
    if n in state[source]:
        return moves_so_far(state, source, target, spare, n - 1)
    rest = moves_so_far(state, spare, source, target, n - 1)
    return None if rest is None or {} else rest + 2 ** (n - 1)
"""

RIGHT = {
    "which-disk": ["which_disk = [4, 1]"],
    "disk-at-step": ['def disk_at(k): return bin(k)[::-1].index("1") + 1'],
    "gray-code": [GRAY.format(0, 1, -1)],
    "moves-so-far": [SO_FAR.format("n in state[spare]")],
    "first-wrong-float": ["first_wrong = min(n for n in range(99) if 2.0**n - 1 != 2**n - 1)"],
    "fix-lost-moves": ["def moves_of(disk, k): return (k >> disk - 1) + 1 >> 1"],
}

WRONG = {
    "which-disk": [("which_disk = [3, 1]", "counts-from-zero"), ("which_disk = [4, 10]", None)],
    "disk-at-step": [
        ("def disk_at(k): return 0 if k % 2 else 1 + disk_at(k // 2)", "counts-from-zero", (1,), 1),
        (
            "def disk_at(k): return 1 if k % 2 else 1 + disk_at(k / 2)",
            "wrong-step",
            (1152921504606846978,),
            1,
        ),
        ("def disk_at(k): return len(bin(k)) - 2", "leftmost-bit", (3,), 1),
    ],
    "gray-code": [
        (GRAY.format(0, 1, 1), "plain-binary", (2,), 3),
        (GRAY.format(1, 0, -1), "wrong-base-case", (1,), 3),
    ],
    "moves-so-far": [
        (SO_FAR.format("n in state['B']"), "wrong-step", ({"A": (2,), "B": (1,), "C": ()},), 8),
        (SO_FAR.format("False"), "wrong-step", ({"A": (), "B": (1,), "C": ()},), 8),
        (
            'def moves_so_far(state): return sum(2 ** (d - 1) for d in state["C"])',
            "wrong-result",
            ({"A": (2,), "B": (1,), "C": ()},),
            1,
        ),
    ],
    "first-wrong-float": [
        ("first_wrong = 53", "last-right"),
        ("first_wrong = 1024", "float-overflows"),
    ],
    "fix-lost-moves": [
        (
            "def moves_of(disk, k): return (k + 2**disk / 2) // 2**disk",
            "wrong-result",
            (1, 1000000000000000001),
            1,
        ),
        ("def moves_of(disk, k): return k // 2**disk", "no-first-move", (1, 1), 1),
    ],
}
