"""Imports run one way, and private names stay in their package. See book/developing.md."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from book.tools.chapters import ROOT

# A module may import from its own layer and those before it.
LAYERS = [
    r"gamemath(\.(_fast|_inputs|_views)\b.*)?$",
    r"gamemath\.(distribution|measuring|session)\b",
    r"gamemath\.(crash|evidence|fairdrum|fairness|slot)\b",
    r"gamemath\.simulation\b",
    r"gamemath\.passport\b",
    r"gamemath\.files\b",
    r"gamemath\.(audit|explore)\b",
    r"gamemath\.(__main__|cli)\b|book\b|benchmarks\b",
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in ("gamemath", "book", "benchmarks")
    for path in (ROOT / folder).rglob("*.py")
}


def layer(module):
    return next(n for n, pattern in enumerate(LAYERS) if re.match(pattern, module))


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


def package_of(module):
    return module if MODULES[module].name == "__init__.py" else module.rpartition(".")[0]


def faults(module, source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and not module.startswith("gamemath"):
            if is_private(node.attr) and getattr(node.value, "id", "") != "self":
                yield f"{node.attr} is private"
        elif isinstance(node, ast.Import):
            for each in node.names:
                yield from judge(module, each.name)
        elif isinstance(node, ast.ImportFrom):
            if node.level:
                yield "a relative import hides its target"
            for each in node.names:
                yield from judge(module, f"{node.module}.{each.name}")


def judge(module, name):
    target = name if name in MODULES else name.rpartition(".")[0]
    if target not in MODULES:
        return
    # The top of the library hands on two names from just below it.
    if module != "gamemath" and layer(target) > layer(module):
        yield f"{name} runs backwards"
    parts = name.split(".")
    for index in (i for i, part in enumerate(parts) if is_private(part)):
        home = package_of(".".join(parts[:index]))
        if not f"{module}.".startswith(f"{home}."):
            yield f"{name} is private"


def test_no_import_runs_backwards_or_reaches_into_another_package():
    found = {name: list(faults(name, path.read_text("utf-8"))) for name, path in MODULES.items()}
    assert {name: listed for name, listed in found.items() if listed} == {}


def imported(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            for each in node.names:
                name = f"{node.module}.{each.name}"
                yield name if name in MODULES else node.module


def test_no_files_import_each_other_in_a_circle():
    graph = {module: set(imported(module)) & set(MODULES) for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


@pytest.mark.parametrize(
    ("module", "source", "fault"),
    [
        ("gamemath.session", "def f():\n from gamemath import crash", "backwards"),
        ("gamemath.files", "import gamemath.explore", "backwards"),
        ("gamemath.slot", "from gamemath.cli import main", "backwards"),
        ("gamemath.passport", "from gamemath.slot._play import play", "private"),
        ("gamemath.passport", "from gamemath.slot.counting import _chain", "private"),
        ("book.site", "from gamemath._inputs import whole", "private"),
        ("book.site", "explainer._run({})", "private"),
    ],
)
def test_each_kind_of_fault_is_seen(module, source, fault):
    assert fault in next(faults(module, source))
