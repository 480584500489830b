"""The practice bank: its answers against independent ones, its prompts, and its notebooks."""

import ast
import re
from copy import deepcopy
from functools import reduce
from itertools import combinations, groupby, pairwise, product, zip_longest
from math import comb, prod

import pytest

from hanoi_course.exercises.cells import starter
from hanoi_course.lessons.practice_6_nodes import Link
from hanoi_course.notebook_files import notebooks_folder, practice
from recursion_tutor.values.equality import equal
from tests.hanoi_course.exercises.support import run, verdict_on
from tools.practice import notebook_for, problems, topics

BANK = {problem.id: problem for topic in topics() for problem in problems(topic)}
every = pytest.mark.parametrize("id", BANK)


def selections(items):
    return [kept for size in range(len(items) + 1) for kept in combinations(items, size)]


def numbers_in(data):
    return [int(number) for number in re.findall(r"-?\d+", repr(data))]


def hailstones(n):
    while n != 1:
        yield (n := 3 * n + 1 if n % 2 else n // 2)


def factors(n):
    for trial in range(2, n + 1):
        while n % trial == 0:
            n //= trial
            yield trial


def circle(people, count):
    seats, at = list(range(people)), 0
    while len(seats) > 1:
        del seats[at := (at + count - 1) % len(seats)]
    return seats[0]


def edits(old, new):
    row = list(range(len(new) + 1))
    for i, a in enumerate(old, 1):
        above, row = row, [i]
        for j, b in enumerate(new):
            row.append(min(above[j] + (a != b), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def ways_down(tree):
    found = [("", tree)]
    for way, node in found:
        found += [(way + "L", node[0]), (way + "R", node[2])] if node else []
    return {node[1]: way for way, node in found if node}


def paths(folder):
    entries = list(folder.items())
    while entries:
        name, contents = entries.pop(0)
        if isinstance(contents, dict):
            entries[:0] = [(f"{name}/{inner}", value) for inner, value in contents.items()]
        else:
            yield name


def mirrored(tree):
    tokens = re.findall(r"-?\w+|\S", repr(tree))[::-1]
    return ast.literal_eval("".join(tokens).translate(str.maketrans("()", ")(")))


def open_brackets(text):
    return [text[:end].count(text[0]) - text[:end].count(text[-1]) for end in range(len(text) + 1)]


def rises(numbers):
    return all(a < b for a, b in pairwise(numbers))


def balanced(pairs):
    texts = ("(" + "".join(middle) + ")" for middle in product("()", repeat=max(0, 2 * pairs - 2)))
    found = [text for text in texts if min(open_brackets(text)) == 0 == open_brackets(text)[-1]]
    return found if pairs else [""]


def spacing(text, words):
    for cuts in selections(range(1, len(text))):
        pieces = [text[a:b] for a, b in pairwise([0, *cuts, len(text)]) if text]
        if set(pieces) <= set(words):
            return pieces


def items_in(link):
    while link:
        item, link = vars(link).values()
        yield item


def linked(items):
    return reduce(lambda rest, item: Link(item, rest), reversed(items), None)


def lines_down(tree):
    """Each node of a tree of objects, with the labels on the way to it."""
    found = [(tree, [])]
    for node, above in found:
        label, branches = vars(node).values()
        above.append(label)
        found += [(branch, above[:]) for branch in branches]
    return found


def raised(tree, amount):
    for node, _ in lines_down(tree := deepcopy(tree)):
        node.label += amount
    return tree, amount


def trimmed(tree, levels):
    for node, line in lines_down(tree := deepcopy(tree)):
        if len(line) >= levels:
            node.branches.clear()
    return tree, levels


# None of these recurses, so none can share a mistake with the model answer.
OTHER_WAYS = {
    "add-up-copies": lambda a, times: a * times,
    "how-many-digits": lambda n: len(str(n)),
    "skip-product": lambda n: prod(range(n, 0, -2)),
    "in-base-two": lambda n: f"{n:b}",
    "hailstone-steps": lambda n: len(list(hailstones(n))),
    "pascal-entry": comb,
    "into-primes": lambda n: list(factors(n)),
    "last-seat": circle,
    "say-twice": lambda text: "".join(letter * 2 for letter in text),
    "letter-tally": str.count,
    "strike-out": lambda text, letter: text.replace(letter, ""),
    "spell-up": lambda word: [word[: end + 1] for end in range(len(word))],
    "squeeze-runs": lambda text: "".join(letter for letter, _ in groupby(text)),
    "with-commas": lambda digits: f"{int(digits):,}",
    "hides-word": lambda text, word: bool(re.search(".*".join(word), text)),
    "edits-between": edits,
    "multiply-all": prod,
    "keep-alternate": lambda items: items[::2],
    "highest-of": max,
    "never-falls": lambda numbers: numbers == sorted(numbers),
    "take-turns": lambda a, b: [x for pair in zip_longest(a, b) for x in pair if x is not None],
    "evens-only": lambda numbers: [number for number in numbers if number % 2 == 0],
    "runs-of": lambda items: [(item, len(list(run))) for item, run in groupby(items)],
    "longest-climb": lambda numbers: max(map(len, filter(rises, selections(numbers)))),
    "add-up-tree": lambda tree: sum(numbers_in(tree)),
    "numbers-inside": lambda items: len(numbers_in(items)),
    "in-a-mirror": mirrored,
    "levels-deep": lambda items: max(open_brackets(repr(items))),
    "paths-in": lambda folder: list(paths(folder)),
    "work-out": lambda formula: eval(re.sub("[',]", "", repr(formula))),
    "way-down": lambda tree, wanted: ways_down(tree).get(wanted),
    "fit-to-search": lambda tree: rises(numbers_in(tree)),
    "ways-upstairs": lambda n: sum(comb(n - 2 * long, long) for long in range(n // 3 + 1)),
    "routes-across": lambda east, north: comb(east + north, east),
    "coin-outcomes": lambda n: list(map("".join, product("TH", repeat=n))),
    "can-weigh": lambda weights, total: total in map(sum, selections(weights)),
    "pick-teams": lambda players, size: list(map("".join, combinations(players, size))),
    "best-bagful": lambda things, room: max(
        sum(value for _, value in bag)
        for bag in selections(things)
        if sum(weight for weight, _ in bag) <= room
    ),
    "put-in-spaces": spacing,
    "balanced-strings": balanced,
    "end-of-chain": lambda link: [*items_in(link)][-1],
    "leaves-on": lambda tree: sum(not node.branches for node, _ in lines_down(tree)),
    "put-last": lambda link, item: linked([*items_in(link), item]),
    "full-price": lambda part: sum(line[-1] for _, line in lines_down(part)),
    "has-size": lambda bead, wanted: wanted in items_in(bead),
    "raise-labels": raised,
    "echo-links": lambda link: (linked([item for item in items_in(link) for _ in "12"]),),
    "trim-to": trimmed,
    "paths-worth": lambda tree, total: [
        line for node, line in lines_down(tree) if not node.branches and sum(line) == total
    ],
}
OTHER_STYLES = {
    "put-last": "def put_last(link, item):\n"
    "    is_link = isinstance(link, Link)\n"
    "    return Link(link.item, put_last(link.rest, item)) if is_link else Link(item)",
    "echo-links": "def echo_links(link):\n    if link:\n"
    "        echo_links(link.rest)\n        link.rest = Link(link.item, link.rest)",
    "trim-to": "def trim_to(tree, levels):\n"
    "    if levels == 1:\n        tree.branches.clear()\n"
    "    for branch in tree.branches:\n        trim_to(branch, levels - 1)\n    return tree",
    "add-up-copies": "def add_up_copies(a, n, so_far=0):\n"
    "    return add_up_copies(a, n - 1, so_far + a) if n else so_far",
    "letter-tally": "def letter_tally(text, letter):\n"
    "    def on(i):\n"
    "        return 0 if i == len(text) else (text[i] == letter) + on(i + 1)\n"
    "    return on(0)",
    "keep-alternate": "def keep_alternate(x): return (x[0], *keep_alternate(x[2:])) if x else ()",
    "multiply-all": "def multiply_all(x):\n    return x.pop() * multiply_all(x) if x else 1",
    "evens-only": "def evens_only(x, found=None):\n"
    "    found = [] if found is None else found\n"
    "    return evens_only(x[1:], found + [x[0]] * (x[0] % 2 == 0)) if x else found",
    "routes-across": "from functools import cache\n@cache\ndef routes_across(e, n):\n"
    "    if e < 0 or n < 0:\n        return 0\n"
    "    return 1 if e == n == 0 else routes_across(e - 1, n) + routes_across(e, n - 1)",
    "coin-outcomes": "def coin_outcomes(n, so_far=''):\n"
    "    if n == 0:\n        yield so_far\n        return\n"
    "    for side in 'TH':\n        yield from coin_outcomes(n - 1, so_far + side)",
    "fit-to-search": "def values(t):\n"
    "    return values(t[0]) + [t[1]] + values(t[2]) if t else []\n"
    "def fit_to_search(t):\n    return values(t) == sorted(set(values(t)))",
    "never-falls": "def never_falls(x):\n    if len(x) < 2:\n        return True\n"
    "    half = len(x) // 2\n"
    "    return x[half - 1] <= x[half] and never_falls(x[:half]) and never_falls(x[half:])",
}


@every
def test_an_independent_answer_agrees_on_every_case(id):
    check = BANK[id].check
    for case, model in check.results:
        mine = OTHER_WAYS[id](*case)
        if check.accepts:
            assert check.accepts(mine, *case) and check.accepts(model, *case), case
            assert not check.accepts(["?"], *case)
        else:
            assert equal(mine, model, any_order=check.any_order), case


@every
def test_the_solution_passes_and_the_starter_is_untried(id):
    assert verdict_on(id, BANK[id].code).passed
    assert verdict_on(id, starter(id)).status == "untried"


@pytest.mark.parametrize("id", OTHER_STYLES)
def test_answers_in_other_styles_pass(id):
    verdict = verdict_on(id, OTHER_STYLES[id])
    assert verdict.passed, verdict.message


@every
def test_what_a_prompt_quotes_is_true(id):
    problem, names = BANK[id], run(id, BANK[id].code)
    quoted = re.findall(r"`([^`]+\))`\s+returns\s+`([^`]+)`", problem.prompt)
    changes = re.findall(r"(?:(\d+)\D+)?`([^`]+)`\s+becomes\s+`([^`]+)`", problem.prompt)
    assert quoted or changes or id == "spell-up"
    for call, result in quoted:
        assert equal(eval(call, names), eval(result, names))
    for number, before, after in changes:
        names[problem.name](changed := eval(before, names), *map(int, number.split()))
        assert equal(changed, eval(after, names))
    assert "?" in problem.hints[0] and len(problem.hints) in (2, 3) and problem.reasoning


@pytest.mark.parametrize("topic", topics(), ids=lambda topic: topic.__name__)
def test_a_topic_climbs_mixes_kinds_and_matches_its_notebook(topic):
    points = [problem.points for problem in problems(topic)]
    assert points == sorted(points) and (points[0], points[-1]) == (1, 5)
    assert {problem.kind for problem in problems(topic)} == {"write", "fix"}
    path = notebooks_folder() / f"{problems(topic)[0].lesson}.ipynb"
    assert path.read_text("utf-8") == notebook_for(topic), "run: python -m tools.practice"
    assert len(practice()) == len(topics())
