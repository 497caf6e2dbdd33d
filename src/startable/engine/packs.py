"""Reads TOML content, lays users' packs over the built-in one, and validates the result."""

import codecs
import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from startable.engine.errors import BadInput, quote, suggestion, unknown
from startable.engine.title import Title

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_FILES = 100
MOST_NESTING = 12

ContentT = TypeVar("ContentT")
Tree = dict[str, Any]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@dataclass(frozen=True)
class Pack:
    """Changes to a game's content."""

    name: str
    origin: str
    """The path or flag that it came from, for messages."""
    game: str
    changes: Tree


def read_pack(path: str | os.PathLike[str]) -> Pack:
    """A pack is one TOML file, or a folder whose TOML files are read in the order of their names."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise BadInput(f"A pack is the path of a TOML file or a folder, not {quote(path)}.")
    place = Path(path)
    tree: Tree = {}
    try:
        for file in _files_of(place):
            tree = _merge(tree, _parse(file.read_bytes(), str(file)))
    except OSError as error:
        raise BadInput(f"Cannot read the pack {place}: {error.strerror}.") from None
    game, version, name = tree.pop("game", None), tree.pop("format", None), tree.pop("name", place.stem)
    if not isinstance(game, str) or type(version) is not int or version < 1:
        raise BadInput(f'{place}: a pack begins with two lines, game = "ID" and format = {FORMAT}.')
    if version > FORMAT:
        raise BadInput(f"{place} is in pack format {version}, from a newer startable. Upgrade to use it.")
    return Pack(str(name), str(place), game.strip().lower(), tree)


def read_setting(game_id: str, key: str, value: str) -> Pack:
    """One changed value, such as `costs.survey` and `1`. Text needs no quotes."""
    origin = f"--set {key}"
    try:
        tree = _parse(f"value = {value}".encode(errors="replace"), origin)["value"]
    except BadInput:
        tree = value
    for part in reversed(key.lower().split(".")[: MOST_NESTING + 1]):
        tree = {part: tree}
    return Pack(origin, origin, game_id, tree)


def content_of(title: Title[Any, ContentT], packs: Sequence[Pack] = ()) -> ContentT:
    """The built-in content with each pack laid over it. Tables merge key by key; other values replace."""
    tree = _built_in(title)
    for pack in packs:
        if pack.game != title.id:
            raise BadInput(f"{pack.origin} is a pack for {quote(pack.game)}, not for {title.id!r}.")
        tree = _merge(tree, pack.changes)
    try:
        return _convert(tree, title.content_type, inspect.type_info(title.content_type))
    except BadInput as error:
        origin = ", ".join(pack.origin for pack in packs) or f"The content of {title.name}"
        raise BadInput(f"{origin}: {error}") from None


@cache
def _built_in(title: Title[Any, Any]) -> Tree:
    tree: Tree = {}
    for file in sorted((title.folder / "content").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            tree = _merge(tree, _parse(file.read_bytes(), file.name))
    return tree


def _files_of(place: Path) -> list[Path]:
    files = [place]
    if place.is_dir():
        # Hidden files are editors' backups and macOS's "._" companions.
        files = sorted(f for f in place.iterdir() if f.suffix.lower() == ".toml" and f.name[0] != ".")
        if not 0 < len(files) <= MOST_FILES:
            raise BadInput(f"{place} holds {len(files)} .toml files; a pack has 1 to {MOST_FILES}.")
        for file in files:
            if file.resolve().parent != place.resolve():
                raise BadInput(f"{file} is a link to a file outside the pack.")
    if sum(file.stat().st_size for file in files) > MOST_BYTES:
        raise BadInput(f"{place} is larger than a pack may be, {MOST_BYTES:,} bytes.")
    for file in files:
        if not file.is_file():
            raise BadInput(f"{file} is not an ordinary file.")
    return files


def _parse(data: bytes, origin: str) -> Tree:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8-sig")
    try:
        text = data.decode(encoding)
        if "\0" in text:
            raise UnicodeError
    except UnicodeError:
        raise BadInput(f"{origin} is not text in UTF-8. Save it again with that encoding.") from None
    text = re.sub(r"\r+\n?", "\n", text)
    try:
        tree: Tree = _tidy(tomllib.loads(text), origin, 0)
    except RecursionError:
        raise _too_deep(origin) from None
    except BadInput:
        raise
    except ValueError as error:
        raise BadInput(f"{origin} is not valid TOML: {error}.{_likely_cause(text)}") from None
    return tree


def _likely_cause(text: str) -> str:
    if re.search("=\\s*[“”‘’„]", text):
        return ' It has curly quotes where TOML needs straight ones (").'
    if "\xa0" in text:
        return " It has a no-break space where TOML needs a plain one."
    return ""


def _too_deep(origin: str) -> BadInput:
    return BadInput(f"{origin} nests values more than {MOST_NESTING} deep.")


def _tidy(value: Any, origin: str, depth: int) -> Any:
    """Keys are read in any letter case."""
    if depth > MOST_NESTING:
        raise _too_deep(origin)
    if isinstance(value, list):
        return [_tidy(item, origin, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    tree: Tree = {}
    for key, item in value.items():
        if key.lower() in tree:
            raise BadInput(f"{origin} has the key {quote(key)} twice, in different letter cases.")
        tree[key.lower()] = _tidy(item, origin, depth + 1)
    return tree


def _merge(base: Tree, changes: Tree) -> Tree:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merge(base[key], value) if both_tables else value
    return merged


def _convert(tree: Tree, content_type: type[ContentT], info: inspect.Type) -> ContentT:
    try:
        return msgspec.convert(_check(tree, info, ""), content_type)
    except msgspec.ValidationError as error:
        raise BadInput(_restate(error, "")) from None


def _check(value: Any, info: inspect.Type, path: str) -> Any:
    """Names the mistakes that msgspec would place only as `[...]`, and reads choices in any case."""
    if isinstance(info, inspect.Metadata):
        return _check(value, info.type, path)
    if isinstance(info, inspect.LiteralType) and isinstance(value, str):
        if value.strip().lower() not in info.values:
            raise unknown(f"value of {path}", value, map(str, info.values))
        return value.strip().lower()
    if isinstance(info, inspect.DictType) and isinstance(value, dict):
        for key in value:
            if isinstance(info.key_type, inspect.StrType) and not re.search(info.key_type.pattern or "", key):
                raise BadInput(f"{quote(key)} in {path} is not an id: use up to 24 letters and digits.")
        return {key: _check_entry(key, value, info.value_type, path) for key in value}
    if isinstance(info, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in info.fields}
        for key in value:
            if key not in fields:
                raise unknown(f"key in [{path}]:" if path else "key", key, fields)
        checked = {key: _check(item, fields[key], f"{path}.{key}".lstrip(".")) for key, item in value.items()}
        try:
            return msgspec.convert(checked, info.cls)
        except msgspec.ValidationError as error:
            raise BadInput(_restate(error, path)) from None
    return value


def _check_entry(key: str, entries: Tree, info: inspect.Type, path: str) -> Any:
    """A new piece that lacks required keys is most often a misspelling of one that exists."""
    try:
        return _check(entries[key], info, f"{path}.{key}")
    except BadInput as error:
        hint = suggestion(key, set(entries) - {key}) if "missing required" in str(error) else ""
        raise BadInput(f"{error}{hint}") from None


def _restate(error: msgspec.ValidationError, path: str) -> str:
    problem, _, place = str(error).replace("`", "").partition(" - at $")
    key = (path + place).lstrip(".")
    return f"{key}: {problem}." if key else f"{problem}."
