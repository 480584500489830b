"""`draw_nodes`, and lesson 15's cells on every sort of answer."""

import ast
import re
import subprocess
import sys
from base64 import b64decode
from dataclasses import dataclass
from itertools import combinations, count
from pathlib import Path
from textwrap import dedent
from xml.etree import ElementTree

import pytest

import hanoi_kit
from hanoi_course.exercises.catalog import find, mark
from hanoi_course.exercises.cells import starter
from hanoi_course.exercises.lesson_files import read_lesson
from hanoi_course.notebook_reader import label_of, source_of
from hanoi_kit import draw_nodes
from tests.hanoi_course.exercises.support import run, run_cell, verdict_on
from tests.hanoi_course.lessons.answers.lesson_15 import RIGHT, WRONG

LESSON = "15_trees_and_grammars"
ROOT = Path(hanoi_kit.__file__).parent.parent


class Node:
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right

    def size(self):
        return 1 + sum(side.size() for side in (self.left, self.right) if side)


@dataclass(slots=True)
class Bush:
    twigs: list
    name: str


def insert(tree, value):
    if tree is None:
        return Node(value)
    side = "left" if value < tree.value else "right"
    setattr(tree, side, insert(getattr(tree, side), value))
    return tree


def lines(picture):
    return repr(picture).splitlines()


def drawings(picture):
    found = re.findall(r'base64,([^"]+)"', picture._repr_html_())
    return [ElementTree.fromstring(b64decode(each)) for each in found]


def test_a_missing_child_keeps_its_place_unless_the_node_is_a_leaf():
    assert lines(draw_nodes(Node(5, None, Node(9)))) == ["5", "    None", "    9"]


def test_children_may_be_a_list_in_any_field():
    bush = Bush([Bush([], "a"), Bush([], "7")], "top")
    assert lines(draw_nodes(bush)) == ["top", "    a", "    '7'"]


def test_a_folder_is_drawn_by_its_names_alone(tmp_path):
    (tmp_path / "top" / "empty").mkdir(parents=True)
    (tmp_path / "top" / "a.txt").write_text("abc")

    def size(path):
        return sum(map(size, path.iterdir())) if path.is_dir() else path.stat().st_size

    assert lines(draw_nodes(size, tmp_path / "top")) == [
        *("size(top) returned 3.", "top/  ↑ 3", "    a.txt  ↑ 3", "    empty/  ↑ 0")
    ]


def test_a_folder_that_may_not_be_read_is_not_drawn_as_empty(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError

    monkeypatch.setattr(Path, "iterdir", refuse)
    assert lines(draw_nodes(tmp_path))[1:] == ["    …"]


def test_a_method_is_drawn_with_or_without_its_object():
    tree = Node("a", Node("b"), Node("c"))
    wanted = ["size(Node('a', …)) returned 3.", "a  ↑ 3", "    b  ↑ 1", "    c  ↑ 1"]
    assert lines(draw_nodes(tree.size)) == lines(draw_nodes(Node.size, tree)) == wanted


def test_each_step_marks_its_own_new_node_and_the_real_tree_stays():
    tree = Node(4)
    frames = draw_nodes(insert, tree, each=[2, 6, 3]).frames
    assert [[box.label for box in f.boxes if box.style == "new"] for f in frames] == [
        *(["2"], ["6"], ["3"])
    ]
    assert [box.label for box in frames[-1].boxes if box.style == "called"] == ["4", "2"]
    assert tree.left is tree.right is None


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda tree, value: None, "returned None. So there is no tree"),
        (lambda tree, value: [value], "returned [0]. So there is no tree"),
        (lambda tree, value: tree.value, "AttributeError"),
        (lambda tree: tree, "TypeError"),
        (insert, "Only the first 16 values"),
    ],
)
def test_growth_ends_with_the_reason(function, words):
    assert words in draw_nodes(function, None, each=count()).frames[-1].caption


@pytest.mark.parametrize(
    ("value", "words"),
    [(None, "empty tree"), (..., "no tree yet"), ([1], "not a node"), (Path("?"), "no file")],
)
def test_what_is_no_tree_is_named(value, words):
    assert words in repr(draw_nodes(value)) and words in draw_nodes(value)._repr_html_()


def test_a_cycle_and_a_bare_value_are_shown_for_what_they_are():
    tree = Node(1, 7, Node(2))
    tree.right.left = tree
    assert [(box.label, box.style) for box in draw_nodes(tree).frames[0].boxes[1:4]] == [
        *(("7", "value"), ("2", "node"), ("↺ 1", "again"))
    ]
    tree.left = None
    assert "kept making calls" in repr(draw_nodes(tree.size))


def full(levels):
    return Node(10**levels, full(levels - 1), full(levels - 1)) if levels else None


def chain(length, tree=None):
    for value in range(length):
        tree = Node(value, None, tree)
    return tree


@pytest.mark.parametrize(
    "make",
    [
        lambda: full(12),
        lambda: chain(50_000),
        lambda: Bush([Bush([], "w" * 99) for _ in range(5000)], "top"),
    ],
    ids=["full", "deep", "wide"],
)
def test_a_huge_tree_is_cut_short_says_so_and_has_no_overlaps(make):
    picture = draw_nodes(make())
    assert "left out" in picture.legend and len(picture._repr_html_()) < 60_000
    (svg,) = drawings(picture)
    boxes = [[float(r.get(k)) for k in ("x", "width", "y")] for r in svg.findall("{*}rect")]
    assert all(x >= 0 and x + width <= float(svg.get("width")) for x, width, _ in boxes)
    for (x, width, y), (other_x, _, other_y) in combinations(sorted(boxes), 2):
        assert y != other_y or x + width < other_x


@pytest.mark.parametrize("text", ['"><b onclick=x>', "a&b</text>", "\x00\n", "\ud800", "木"])
def test_a_label_stays_text(text):
    picture = draw_nodes(lambda tree: text, Node(text))
    assert "<b " not in picture._repr_html_().encode().decode()
    (svg,) = drawings(picture)
    assert svg.find("{*}text").text in (text, repr(text))


def test_arguments_with_no_function_are_refused():
    with pytest.raises(TypeError, match="put its name first"):
        draw_nodes(Node(1), 5)
    with pytest.raises(TypeError, match="tree to start from"):
        draw_nodes(insert, each=[1])


def test_it_needs_no_library():
    code = "import hanoi_kit, pathlib; hanoi_kit.draw_nodes(pathlib.Path('docs'))._repr_html_()"
    subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT, check=True)


def pictures_with(answers):
    """Run the lesson with these answers, and the model ones elsewhere, but none of its checks."""
    names, pictures = {"__name__": "__main__"}, []
    for cell in read_lesson(LESSON)["cells"]:
        label, source = label_of(cell), source_of(cell)
        if label.get("role") == "answer":
            source = answers.get(label["exercise"], find(label["exercise"]).code)
        if cell["cell_type"] != "code" or source.startswith(("check(", "trace(", "progress(")):
            continue
        *before, last = map(ast.unparse, ast.parse(dedent(source)).body)
        if last.startswith("draw_nodes("):
            pictures.append(eval(last, run_cell("\n".join(before), names)))
        else:
            run_cell(source, names)
    names["place"].cleanup()
    return pictures


def test_the_solved_lesson_shows_what_its_text_says():
    captions = [picture.frames[-1].caption for picture in pictures_with({})]
    assert [each for each in captions if re.search(r"returned \w+\.", each)] == [
        "tree_total(Node(8, …)) returned 42.",
        "tree_has(Node(8, …), 7) returned False.",
        "ask_flo() returned 4.",
        "bytes_in(attic) returned 25.",
        "calculate('2 * (3 + 4)') returned 14.",
    ]


@pytest.mark.parametrize("id", RIGHT)
def test_the_lesson_draws_every_answer_right_or_wrong(id):
    for answer in starter(id), *RIGHT[id], *(wrong[0] for wrong in WRONG[id]):
        pictures = pictures_with({id: answer})
        assert len(pictures) == 13
        assert all(repr(each) and each._repr_html_() for each in pictures)


def test_an_object_in_place_of_its_class_is_named():
    person = run("generations", find("generations").code)["Person"]("Ann")
    assert mark("generations", person).mistake == "not-a-class"


def test_a_check_in_a_folder_leaves_us_where_we_were(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    verdict = verdict_on("bytes-in", "def bytes_in(path): return 1 / 0")
    assert verdict.status == "crashed" and verdict.function is None
    assert "`note.txt` (5 bytes)" in verdict.message
    assert Path.cwd() == tmp_path and not list(tmp_path.iterdir())
