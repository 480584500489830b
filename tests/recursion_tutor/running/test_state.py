from recursion_tutor.running.saved_state import state_kept

SOURCE = """
from functools import cache
count, board = 0, {"A": [2, 1], "B": []}

@cache
def helper(n):
    return n

def make():
    calls = 0
    def f(n, seen=[7], *, marks={1}):
        global count
        nonlocal calls
        count, calls, f.best = count + 1, calls + 1, n
        board["B"].append(board["A"].pop())
        seen.append(n), marks.add(n), helper(n)
        return count, calls, seen[:], set(marks), board["A"][:]
    f.best = None
    return f
"""


def test_every_kind_of_state_is_noticed_and_put_back():
    exec(SOURCE, names := {"__name__": "__main__"})
    function = names["make"]()
    with state_kept(function) as state:
        assert state.changed() == []
        function(5)
        changed = {variable.name for variable in state.changed()}
    assert changed == {"count", "calls", "best", "board", "seen", "marks"}
    assert (function.best, names["helper"].cache_info().currsize) == (None, 0)
    assert function(3) == (1, 1, [7, 3], {1, 3}, [2])
