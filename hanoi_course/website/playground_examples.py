"""Code for a visitor to start from."""

MISTAKE = """\
def backwards(word):
    if word == "":
        return ""
    return word[0] + backwards(word[1:])"""

FIBONACCI = '''\
def fib(n):
    """
    >>> fib(1)
    1
    >>> fib(6)
    8
    """
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)'''

DIGITS = '''\
def digit_sum(n):
    """
    >>> digit_sum(7)
    7
    >>> digit_sum(4096)
    19
    """
    if n < 10:
        return n
    n % 10 + digit_sum(n // 10)'''

SUBSETS = '''\
def subsets(items):
    """
    >>> subsets([])
    [[]]
    >>> subsets([1, 2])
    [[], [2], [1], [1, 2]]
    """
    if not items:
        return [[]]
    rest = subsets(items[1:])
    return [[items[0]] + each for each in rest]'''

SOLVER = """\
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, spare, target)
        print("Move disk", n, "from", source, "to", target)
        hanoi(n - 1, spare, source, target)"""

# `task` is what Shift+Enter does at first.
EXAMPLES = [
    {"title": "Fibonacci numbers", "code": FIBONACCI, "call": "fib(4)", "task": "trace"},
    {"title": "Digits, with a bug", "code": DIGITS, "call": "digit_sum(42)", "task": "doctests"},
    {
        "title": "Subsets, with a bug",
        "code": SUBSETS,
        "call": "subsets([1, 2])",
        "task": "doctests",
    },
    {
        "title": "A Hanoi solver, with a bug",
        "code": SOLVER,
        "call": 'hanoi(2, "A", "B", "C")',
        "task": "solver",
    },
]
