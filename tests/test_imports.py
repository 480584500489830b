"""Imports point one way, and checking and tracing need only the standard library."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import hanoi_kit

ROOT = Path(hanoi_kit.__file__).parent.parent
# Each part may import those before it. A module belongs to the longest name that it starts with.
LAYERS = [
    "recursion_tutor",
    "recursion_tutor.diagnosis",
    "recursion_tutor.feedback",
    "recursion_tutor.diagnose",
    "recursion_tutor.player",
    "recursion_tutor.exercises",
    "hanoi_kit",
    "hanoi_course",
    "hanoi_classroom",
    "hanoi_kit.cli",
    "hanoi_kit.__main__",
]
PACKAGES = [name for name in LAYERS if "." not in name]


def layer(module):
    return LAYERS.index(max((n for n in LAYERS if f"{module}.".startswith(f"{n}.")), key=len))


def imports(source, packages=PACKAGES):
    """What a source imports from these packages, in full."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "write imports in full, so that they are checked"
            for alias in node.names:
                path = f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
                if path.partition(".")[0] in packages:
                    yield path


def sources(folder):
    for file in (ROOT / folder).rglob("*.py"):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        yield module, file.read_text(encoding="utf-8")


@pytest.mark.parametrize("package", PACKAGES)
def test_no_module_imports_from_a_layer_above_it(package):
    upward = {
        (module, imported)
        for module, source in sources(package)
        for imported in imports(source)
        if layer(imported) > layer(module)
    }
    assert upward == set()


@pytest.mark.parametrize(
    "source",
    ["import hanoi_course.x", "from hanoi_course import x", "from hanoi_course.x import y"],
)
def test_every_form_of_import_is_seen(source):
    assert [layer(module) for module in imports(source)] == [LAYERS.index("hanoi_course")]


def test_the_puzzle_needs_no_diagnosis_and_no_exercises():
    used = {imported for _, source in sources("hanoi_kit") for imported in imports(source)}
    assert not {LAYERS[layer(each)].rpartition(".")[2] for each in used} & {
        "diagnosis",
        "exercises",
    }


@pytest.mark.parametrize(
    ("folder", "other"),
    [("tests", "benchmarks"), ("benchmarks", "tests"), ("tools", "tests")]
    + [(package, "tools") for package in PACKAGES],
)
def test_the_tests_and_the_benchmarks_share_only_the_tools(folder, other):
    assert [module for module, source in sources(folder) if list(imports(source, [other]))] == []


def test_checking_and_tracing_work_with_no_library_installed():
    code = """
from hanoi_kit import check, diagnose, trace
def hanoi(n, a, b, c):
    if n: hanoi(n - 1, a, b, c); print(a, '->', c); hanoi(n - 1, b, a, c)
def sum_to(n): return n and n + sum_to(n - 1)
verdict = diagnose(hanoi)
print(verdict.status, '<svg' in verdict.html())
print(check('sum-to', sum_to).status, trace(sum_to, 3).calls)
"""
    printed = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT, text=True)
    assert printed.split() == ["wrong", "True", "right", "4"]


def test_every_public_name_has_help():
    assert all(getattr(hanoi_kit, name).__doc__ for name in hanoi_kit.__all__)
