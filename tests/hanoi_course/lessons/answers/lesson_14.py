from tests.hanoi_course.lessons.answers.lines import OrAGuess

ROUTES = """
def count_routes(maze, path):
    total = 0
    if at_exit(maze, path):
        return 1
    for square in open_neighbours(maze, path):
        path.append(square)
        {}
        {}
    return total
"""
ADD = "total = total + count_routes(maze, path)"
PLACE = """
def place_queens(n, queens):
    if len(queens) == n:
        return queens
    for column in {}:
        {}
        found = place_queens(n, {})
        if {}:
            return found
"""
SAFE = "safe_columns(n, queens)"
EVERY = """
def all_queens(n, queens):
    if len(queens) == n:
        return {}
    boards = []
    for column in reversed(safe_columns(n, queens)):
        queens.append(column)
        boards += all_queens(n, queens)
        {}
    return boards
"""

REACH = '''reach_calls = """
reach(4, []) -> True
  reach(4, [3]) -> False
    reach(4, [3, 3]) -> False
    reach(4, [3, 2]) -> False
    reach(4, [3, 4]) -> False
  reach(4, [2]) -> True
    reach(4, [2, 3]) -> False
    reach(4, [2, 2]) -> True
"""'''

RIGHT = {
    "trace-reach": [REACH],
    "forgotten-undo": ["without_undo = [[0, 0], [1, 0], [0, 1], [0, 2]]"],
    "maze-routes": [ROUTES.format(ADD, "path.pop()")],
    "first-dead-end": ["stuck_at = (0, 2)"],
    "place-queens": [
        PLACE.format(SAFE, "", "queens + [column]", "found"),
        PLACE.format(f"reversed({SAFE})", "", "[*queens, column]", "found != None"),
    ],
    "fix-all-queens": [
        EVERY.format("[queens[:]]", "queens.pop()"),
        EVERY.format("[tuple(queens)]", "del queens[-1]"),
    ],
    "what-pruning-saves": ["boards_tried = [153, (6**7 - 1) // 5]"],
}
WRONG = {
    "trace-reach": [
        (REACH.replace("[3, 2]", "[3, 3, 2]"), "wrong-argument"),
        (REACH.replace('2]) -> True\n"', '2]) -> True\n  reach(4, [4]) -> True\n"'), "never-made"),
    ],
    "forgotten-undo": [
        ("without_undo = [(0, 0), (0, 1), (0, 2)]", "return-undoes"),
        ("without_undo = [(0, 0), (1, 0)]", "dead-end-ends-all"),
    ],
    "maze-routes": [
        (
            ROUTES.format("return count_routes(maze, path)", "path.pop()"),
            "wrong-step",
            (["S.", ".E"], [(0, 0)]),
            7,
        ),
        (ROUTES.format(ADD, ""), "wrong-step", (["S.", ".E"], [(0, 0)]), 6),
    ],
    "first-dead-end": [
        ("stuck_at = [0, 2, 1]", "forgets-diagonals"),
        ("stuck_at = [1, 3]", "counts-from-one"),
    ],
    "place-queens": [
        (PLACE.format(SAFE, "", "queens.append(column)", "found"), "crash", (1, []), 6),
        (
            PLACE.format(
                SAFE, "queens.append(column)", "queens", "queens.pop() >= 0 and found is not None"
            ),
            "not-full",
            (1, []),
            3,
        ),
        (PLACE.format(SAFE, "queens.append(column)", "queens", "found"), "no-way", (2, []), 5),
        (PLACE.format(SAFE, "", "queens + [column]", "True"), "gives-up", (4, []), 8),
        (
            PLACE.format("range(n)", "", "queens + [column]", "found"),
            "no-way",
            (2, [0]),
            OrAGuess(4),
        ),
    ],
    "fix-all-queens": [
        (EVERY.format("queens[:]", "queens.pop()"), "wrong-base-case", (1, [0]), 3),
        (EVERY.format("[queens]", "queens.pop()"), "shared-state", (1, []), 3),
        (EVERY.format("[queens[:]]", ""), "wrong-step", (2, []), 6),
    ],
    "what-pruning-saves": [
        ("boards_tried = [153, 6**6]", "last-level"),
        ("boards_tried = [32, 55987]", "first-only"),
    ],
}
