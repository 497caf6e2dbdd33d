"""Writes a pack as one TOML file, laid out as people write one by hand."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import inspect

from startable.engine.packs.differences import fields_in_order, pack_for, type_within
from startable.engine.packs.glossary import WIDTH
from startable.engine.packs.idle import idle_keys
from startable.engine.packs.keys import Tree, bare, content_type, notes
from startable.engine.packs.layers import apply_packs
from startable.engine.packs.reading import FORMAT, LENIENT_FORMAT, Pack
from startable.engine.title import Title

_HEADED_DEPTH = 2
"""Down to a piece, such as [cards.pit], every table has a heading. A deeper one stands on one line if it fits."""


def write_pack(
    title: Title[Any, Any], packs: Sequence[Pack], name: str = "Tuned", files: Mapping[str, str] | None = None
) -> str:
    """Several packs and settings as one file, which holds only what differs from the built-in content.

    `files` names the file of each picture, by its id.
    """
    import tomlkit  # loading a game never needs it

    result = apply_packs(title, packs)
    left_idle = () if result.idle else {idle.key for idle in idle_keys(title, result.content)}
    pack = pack_for(title, result.tree, name, left_idle)
    header: Tree = {"game": title.id, "format": LENIENT_FORMAT if result.idle else FORMAT, "name": name}
    header |= {word: list(keys) for word, keys in (("remove", pack.remove), ("replace", pack.replace)) if keys}
    return tomlkit.dumps(_laid_out(header | in_notation(pack.changes, content_type(title), files or {}), 0))


def in_notation(value: Any, info: inspect.Type | None, files: Mapping[str, str]) -> Any:
    """Spells values as people do, such as a hex by its name and a picture by its file's."""
    noted = {} if info is None else notes(info)
    if "picture" in noted:
        return files.get(value, value)
    if write := noted.get("write"):
        return write(value)
    if isinstance(value, dict):
        kind = info and bare(info)
        words = [f.encode_name for f in fields_in_order(kind)] if isinstance(kind, inspect.StructType) else value
        return {word: in_notation(value[word], type_within(info, word), files) for word in words if word in value}
    if isinstance(value, list):
        return [in_notation(item, type_within(info, place), files) for place, item in enumerate(value)]
    return value


def _laid_out(table: Tree, depth: int) -> Tree:
    return {word: _placed(word, value, depth + 1) for word, value in table.items()}


def _placed(word: str, value: Any, depth: int) -> Any:
    import tomlkit

    if isinstance(value, str) and value.endswith("\n") and "'''" not in value and " \n" not in value:
        return tomlkit.value(f"'''\n{value}'''")  # a map stays as lines that can be edited
    if not isinstance(value, dict | list):
        return value
    inline = _inline(value)
    fits = len(f"{word} = {inline.as_string()}") <= WIDTH
    if isinstance(value, dict):
        is_plain = not any(isinstance(item, dict) for item in value.values())
        return inline if fits and is_plain and depth > _HEADED_DEPTH else _laid_out(value, depth)
    if fits:
        return inline
    tables = [item for item in value if isinstance(item, dict)]
    if any(len(_inline(table).as_string()) > WIDTH for table in tables):
        return [_laid_out(item, depth) for item in value]
    return inline.multiline(bool(tables))


def _inline(value: Any) -> Any:
    import tomlkit

    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({word: _inline(item) for word, item in value.items()})
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_inline, value))
        return items
    return value
