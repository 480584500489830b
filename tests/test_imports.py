"""Imports point one way: no stage of a function's or a submission's journey reaches back."""

import ast
from pathlib import Path

import pytest

import hanoi_kit

ROOT = Path(hanoi_kit.__file__).parent.parent
# Each part may import those before it. A module belongs to the longest name that it starts with.
LAYERS = [
    "",  # the core
    "plots",
    "jupyter",
    "saving",
    "running",
    "reading",
    "diagnosis",
    "diagnosis.calls",
    "diagnosis.hanoi",
    "feedback",
    "widgets",
    "jupyter.startup",
    "exercises",
    "lessons",
    "classroom.tables",
    "classroom.intake",
    "classroom.marking",
    "classroom.reports",
    "classroom.assign",
    "classroom",
    "website",
    "cli",
    "__main__",
]


def layer(module):
    module = hanoi_kit._HOMES.get(module, module)
    fitting = [name for name in LAYERS if not name or f"{module}.".startswith(f"{name}.")]
    return LAYERS.index(max(fitting, key=len))


def imports(source, package="hanoi_kit"):
    """What a source imports from a package, by its path inside that package."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "write imports in full, so that they are checked"
            for alias in node.names:
                path = [*getattr(node, "module", "").split("."), *alias.name.split(".")]
                first, *rest = filter(None, path)
                if first == package:
                    yield ".".join(rest)


def sources(folder):
    for file in (ROOT / folder).rglob("*.py"):
        module = ".".join(file.relative_to(ROOT / folder).with_suffix("").parts)
        yield module, file.read_text(encoding="utf-8")


def test_no_module_imports_from_a_layer_above_it():
    upward = {
        (module, imported)
        for module, source in sources("hanoi_kit")
        for imported in imports(source)
        if layer(imported) > layer(module)
    }
    assert upward == set()


@pytest.mark.parametrize(
    "source",
    [
        "import hanoi_kit.widgets.player",
        "from hanoi_kit import trace",
        "from hanoi_kit.widgets import x",
    ],
)
def test_every_form_of_import_is_seen(source):
    assert [layer(module) for module in imports(source)] == [LAYERS.index("widgets")]


@pytest.mark.parametrize(
    ("folder", "other"),
    [("tests", "benchmarks"), ("benchmarks", "tests"), ("tools", "tests"), ("hanoi_kit", "tools")],
)
def test_the_tests_and_the_benchmarks_share_only_the_tools(folder, other):
    assert [module for module, source in sources(folder) if list(imports(source, other))] == []


def test_every_public_name_has_help():
    assert all(getattr(hanoi_kit, name).__doc__ for name in hanoi_kit.__all__)
