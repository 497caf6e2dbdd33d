"""What a draft holds: the pieces that differ from the built-in content, each whole and unchecked."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import inspect

from startable.engine.packs.differences import original_tree
from startable.engine.packs.keys import Tree, bare, type_at
from startable.engine.packs.reading import MAX_NAME_LENGTH
from startable.engine.title import Title

MAX_BYTES = 500_000
UNNAMED = "My pack"


class Document(msgspec.Struct, forbid_unknown_fields=True):
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME_LENGTH)]
    pieces: dict[str, Any] = {}
    """By key, such as "cards.pit" or "costs". None stands for a piece that is removed."""
    order: dict[str, list[str]] = {}
    """The ids of each table whose pieces are not in the built-in order, with new ones last. Order decides the deal."""

    @property
    def shown_name(self) -> str:
        return "".join(filter(str.isprintable, " ".join(self.name.split()))).strip() or UNNAMED


def pieces_of(title: Title[Any, Any], tree: Tree) -> Tree:
    """Each entry of a table of pieces is a piece, and so is any other top-level value."""
    return dict(_pieces(title, tree))


def _pieces(title: Title[Any, Any], tree: Tree) -> Iterator[tuple[str, Any]]:
    for section, value in tree.items():
        if _holds_pieces(title, section):
            yield from ((f"{section}.{word}", piece) for word, piece in value.items())
        else:
            yield section, value


def _holds_pieces(title: Title[Any, Any], section: str) -> bool:
    kind = type_at(title, section)
    return isinstance(kind, inspect.DictType) and isinstance(bare(kind.value_type), inspect.StructType)


def document_of(title: Title[Any, Any], tree: Tree, name: str) -> Document:
    original = original_tree(title)
    old, new = pieces_of(title, original), pieces_of(title, tree)
    encode = msgspec.json.encode  # unlike ==, it tells the order of a piece's own tables
    pieces = {key: new.get(key) for key in old | new if encode(new.get(key)) != encode(old.get(key))}
    tables = {section: list(value) for section, value in tree.items() if _holds_pieces(title, section)}
    merged = tree_of(title, Document(name, pieces))
    return Document(name, pieces, {key: ids for key, ids in tables.items() if ids != list(merged.get(key, ()))})


def tree_of(title: Title[Any, Any], document: Document) -> Tree:
    """The whole content. It shares its unchanged pieces with the built-in tree, so it must not be changed."""
    original = original_tree(title)
    tree: Tree = {section: {} for section in original if _holds_pieces(title, section)}
    ordered = dict.fromkeys(f"{section}.{word}" for section, ids in document.order.items() for word in ids)
    for key, piece in (ordered | pieces_of(title, original) | document.pieces).items():
        section, _, word = key.partition(".")
        if piece is not None and word and _holds_pieces(title, section):
            tree.setdefault(section, {})[word] = piece
        elif piece is not None and not _holds_pieces(title, key):
            tree[key] = piece
    return tree
