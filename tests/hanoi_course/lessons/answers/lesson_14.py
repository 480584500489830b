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

RIGHT = {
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
    "forgotten-undo": [
        ("without_undo = [(0, 0), (0, 1), (0, 2)]", "all the frames share"),
        ("without_undo = [(0, 0), (1, 0)]", "only one call"),
    ],
    "maze-routes": [
        (ROUTES.format("return count_routes(maze, path)", "path.pop()"), "count_routes(['S.', "),
        (ROUTES.format(ADD, ""), "count_routes(["),
    ],
    "first-dead-end": [("stuck_at = [0, 2, 1]", "diagonals"), ("stuck_at = [1, 3]", "from 0")],
    "place-queens": [
        (PLACE.format(SAFE, "", "queens.append(column)", "found"), "a line of its own"),
        (
            PLACE.format(
                SAFE, "queens.append(column)", "queens", "queens.pop() >= 0 and found is not None"
            ),
            "taken back even when",
        ),
        (PLACE.format(SAFE, "queens.append(column)", "queens", "found"), "take back"),
        (PLACE.format(SAFE, "", "queens + [column]", "True"), "try the next column"),
        (PLACE.format("range(n)", "", "queens + [column]", "found"), "can't be finished"),
    ],
    "fix-all-queens": [
        (EVERY.format("queens[:]", "queens.pop()"), "a list of boards"),
        (EVERY.format("[queens]", "queens.pop()"), "that very list"),
        (EVERY.format("[queens[:]]", ""), "undone"),
    ],
    "what-pruning-saves": [
        ("boards_tried = [153, 6**6]", "last level"),
        ("boards_tried = [32, 55987]", "first solution"),
    ],
}
