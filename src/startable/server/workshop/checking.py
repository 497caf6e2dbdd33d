"""Checks a draft as the pack that it stands for."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec

from startable.engine.errors import BadPack, Mistake
from startable.engine.packs import Pack, apply_packs
from startable.engine.packs.differences import original_tree, pack_for
from startable.engine.packs.keys import Tree, content_type
from startable.engine.packs.validation import Validation
from startable.engine.registry import find_title
from startable.engine.title import Title
from startable.server.workshop import documents
from startable.server.workshop.documents import Document


@dataclass(frozen=True)
class Checked:
    title: Title[Any, Any]
    document: Document
    tree: Tree
    pack: Pack
    unread: dict[str, str]
    """Why the rules ignore each of these keys. A draft may hold them, but its pack does not."""
    mistakes: tuple[Mistake, ...] = ()
    content: Any = None
    """None if there are mistakes."""

    def require_sound(self) -> None:
        if self.mistakes:
            raise BadPack(self.mistakes)


@lru_cache(maxsize=8)
def check(game_id: str, body: bytes) -> Checked:
    """`body` is a Document as JSON. It is cached, since a page asks again for each piece that it shows."""
    title, document = find_title(game_id), msgspec.json.decode(body, type=Document)
    tree = documents.tree_of(title, document)
    unread = _unread_keys(title, tree)
    pack = pack_for(title, tree, document.shown_name, unread)
    try:
        return Checked(title, document, tree, pack, unread, content=apply_packs(title, [pack]).content)
    except BadPack as refusal:
        return Checked(title, document, tree, pack, unread, refusal.mistakes)


def _unread_keys(title: Title[Any, Any], tree: Tree) -> dict[str, str]:
    """A game's `idle_keys` may assume sound content. For any other, this gives what it found before it failed."""
    found: dict[str, str] = {}
    if find := getattr(title.part("validation"), "idle_keys", None):
        usable = Validation().normalize(tree, content_type(title), "", original_tree(title))
        with suppress(Exception):
            for idle in find(msgspec.convert(usable, title.content_type)):
                if idle.only_if_written and idle.key in idle.void:
                    found.setdefault(idle.key, idle.problem.removesuffix(" Leave it out."))
    return found
