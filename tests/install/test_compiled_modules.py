"""The patterns by which setup.py picks modules to compile. A stale one would build them plain without a word."""

import ast
from importlib import import_module
from pathlib import Path

import msgspec
import pytest

from startable import game_ids

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "src/startable"
# Importing setup.py would run the build.
(PATTERNS,) = (
    ast.literal_eval(node.value)
    for node in ast.parse((ROOT / "setup.py").read_text("utf-8")).body
    if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "COMPILED"
)


def files(pattern):
    return [file for file in PACKAGE.glob(pattern) if file.name != "__init__.py"]


def msgspec_types(module):
    classes = (value for value in vars(module).values() if isinstance(value, type))
    return [kind for kind in classes if issubclass(kind, msgspec.Struct) and kind.__module__ == module.__name__]


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_pattern_matches_some_module_and_in_every_game(pattern):
    for game_id in game_ids():
        assert files(pattern.replace("games/*", f"games/{game_id}")), game_id


@pytest.mark.parametrize("pattern", [pattern for pattern in PATTERNS if pattern.startswith("games/")])
def test_no_module_of_a_game_is_missed_for_lying_in_a_subpackage(pattern):
    assert set(files(pattern.replace("*.py", "**/*.py"))) == set(files(pattern))


def test_no_compiled_module_declares_a_msgspec_type():
    """mypyc erases the annotations that msgspec validates by."""
    paths = [file.relative_to(PACKAGE.parent).with_suffix("") for pattern in PATTERNS for file in files(pattern)]
    assert [kind for path in paths for kind in msgspec_types(import_module(".".join(path.parts)))] == []
    assert msgspec_types(import_module("startable.engine.events")), "The check must be able to find one."
