"""The layers, and the rules that keep the code plain."""

import ast
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

from bayes_arcade.core.games.registry import GAMES

ROOT = Path(__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in ("core", "tui")
    for path in sorted((ROOT / folder).rglob("*.py"))
}
# A module may import from its own layer and those above it in this list.
LAYERS = [
    "core.errors core.wording core.numbers core.draws core.options",
    "core.inference",
    "core.files",
    "core.play",
    "core.games",
    "core.storage",
    "core.casebook core.circuit",
    "core.session core.tasks core.player core.solving core",
    "tui.drawing tui.terminal tui.visit tui.routes tui.themes tui.bindings",
    "tui.ordered_app tui.app",
    "tui.widgets",
    "tui.screens tui.games tui.text tui.casebook tui.circuit",
    "tui.navigation",
    "tui.cli tui.classroom tui.__main__",
]
MOST_POSITIONAL = 5


@cache
def tree(name):
    return ast.parse(SOURCES[name].read_text(encoding="utf-8"))


def imports(name):
    """Every module that it names, in a function or for a type too."""
    found = set()
    for node in ast.walk(tree(name)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            parts = {f"{node.module}.{alias.name}" for alias in node.names}
            found |= {one for one in parts if one.removeprefix("bayes_arcade.") in SOURCES} or {node.module}
    return {one.removeprefix("bayes_arcade.") for one in found}


def layer(name):
    prefix = ".".join(name.split(".")[:2])
    return next(depth for depth, names in enumerate(LAYERS) if prefix in names.split())


def faults(is_fault):
    return [f"{name}:{node.lineno}" for name in SOURCES for node in ast.walk(tree(name)) if is_fault(node)]


def test_there_is_no_circle_of_imports():
    graph = {name: imports(name) & SOURCES.keys() for name in SOURCES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(SOURCES)


def test_no_module_reaches_down_the_layers():
    edges = [(name, other) for name in SOURCES for other in imports(name) & SOURCES.keys()]
    assert edges and not [(name, other) for name, other in edges if layer(other) > layer(name)]


def test_each_library_stays_where_it_belongs():
    def users(library):
        return {name for name in SOURCES if any(one.split(".")[0] == library for one in imports(name))}

    assert users("plotext") == {"tui.drawing.raster"}
    assert not [
        name for library in ("textual", "rich", "click") for name in users(library) if name.startswith("core")
    ]
    assert not [name for name in users("textual") if name.startswith(("tui.drawing", "tui.text"))]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_known_only_to_its_own_folders_and_the_registry(game):
    for name in SOURCES:
        if f".games.{game}" not in name and name != "core.games.registry":
            assert not any(f".games.{game}" in other for other in imports(name)), name
            compared = (
                node
                for test in ast.walk(tree(name))
                if isinstance(test, ast.Compare)
                for node in ast.walk(test)
            )
            assert not any(isinstance(node, ast.Constant) and node.value == game for node in compared), name


def test_no_conditional_is_nested_in_another():
    assert not faults(
        lambda node: (
            isinstance(node, ast.IfExp)
            and any(isinstance(part, ast.IfExp) for part in (node.body, node.test, node.orelse))
        )
    )


def test_nothing_is_multiplied_by_a_truth():
    def is_truth(node):
        is_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("bool", "any", "all")
        return is_call or isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not)

    assert not faults(
        lambda node: (
            isinstance(node, ast.BinOp)
            and isinstance(node.op, ast.Mult)
            and (is_truth(node.left) or is_truth(node.right))
        )
    )


def test_no_call_has_a_long_list_of_positional_arguments():
    assert not faults(lambda node: isinstance(node, ast.Call) and len(node.args) > MOST_POSITIONAL)


def test_every_public_name_says_what_it_is_for():
    """A method may leave that to the one that it overrides, and a handler or action to its event or key."""
    silent = []
    for name in SOURCES:
        for node in tree(name).body:
            if (
                isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
                and node.name[0] != "_"
            ):
                silent += [] if ast.get_docstring(node) else [f"{name}:{node.name}"]
                if isinstance(node, ast.ClassDef):
                    bases = getattr(import_module(f"bayes_arcade.{name}"), node.name).__mro__[1:]
                    silent += [
                        f"{name}:{node.name}.{method.name}"
                        for method in node.body
                        if isinstance(method, ast.FunctionDef | ast.AsyncFunctionDef)
                        and not (ast.get_docstring(method) or method.name.startswith(("_", "on_", "action_")))
                        and not any(hasattr(base, method.name) for base in bases)
                    ]
    assert not silent
