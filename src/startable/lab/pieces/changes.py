"""Finds the pieces in which two contents differ, and makes contents that differ in only one."""

from dataclasses import dataclass
from typing import Any, Literal

from startable.engine.hooks.analysis import Subject
from startable.engine.packs.keys import Tree

Kind = Literal["added", "changed", "reworded"]

_LOOKS = {"name", "text", "image", "emblem", "blurb", "summary"}


@dataclass(frozen=True)
class Change:
    subject: Subject
    kind: Kind


def changes(subjects: list[Subject], before: Tree, after: Tree) -> list[Change]:
    """The `subjects`, which are pieces of `after`, that are new or otherwise in it."""
    found = []
    for subject in subjects:
        old, new = piece_at(before, subject.key), piece_at(after, subject.key)
        if old is None:
            found.append(Change(subject, "added"))
        elif without_sources(old) != without_sources(new):
            found.append(Change(subject, "reworded" if plays_alike(old, new) else "changed"))
    return found


def piece_at(tree: Tree, key: str) -> Any:
    piece: Any = tree
    for word in key.split("."):
        piece = (piece or {}).get(word)
    return piece


def with_piece(tree: Tree, key: str, piece: object) -> Tree:
    """A copy with another piece at that key, or with none if `piece` is None."""
    word, _, rest = key.partition(".")
    value = with_piece(tree[word], rest, piece) if rest else piece
    return {name: item for name, item in (tree | {word: value}).items() if name != word or item is not None}


def exchanged(tree: Tree, one: str, other: str) -> Tree:
    """A copy in which two pieces of a table have changed places, so that a shuffle deals each where the other lay."""
    table, first, second = one.rpartition(".")[0], one.rpartition(".")[2], other.rpartition(".")[2]
    pieces = piece_at(tree, table)
    order = [{first: second, second: first}.get(name, name) for name in pieces]
    return with_piece(tree, table, {name: pieces[name] for name in order})


def without_sources(value: object) -> object:
    """Drops the keys that name a source, since a pack changes those even where it sets the same value."""
    if not isinstance(value, dict):
        return value
    return {key: without_sources(item) for key, item in value.items() if not key.endswith("source")}


def plays_alike(one: object, other: object) -> bool:
    """Whether two contents or pieces differ in nothing but names, wording and pictures."""
    return _rules_of(without_sources(one)) == _rules_of(without_sources(other))


def _rules_of(value: object) -> object:
    if isinstance(value, list):
        return list(map(_rules_of, value))
    if not isinstance(value, dict):
        return value
    return {key: _rules_of(item) for key, item in value.items() if key not in _LOOKS or isinstance(item, dict)}
