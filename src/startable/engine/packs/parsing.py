"""Turns one file's bytes, as any editor saves them, into a tree of TOML values."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from startable.engine.encoding import NOT_TEXT, decode_text
from startable.engine.errors import Mistake
from startable.engine.packs.files import File
from startable.engine.packs.keys import Tree, join
from startable.engine.packs.outline import MAX_NESTING, LimitExceeded, Spot, outline
from startable.engine.packs.syntax import explain

_MAX_BAD_LINES = 20
_MAX_REREAD = 100_000
"""The size, in characters, up to which a file is parsed again after each bad line, to find the next."""
_SAVE_AGAIN = "Save it again as plain text in UTF-8."


@dataclass
class Document:
    tree: Tree = field(default_factory=dict)
    spots: dict[str, Spot] = field(default_factory=dict)
    mistakes: list[Mistake] = field(default_factory=list)
    readable: bool = False
    """Whether `tree` holds all of the file but the keys that `mistakes` name."""


def parse(file: File) -> Document:
    text = _decode(file)
    if isinstance(text, Mistake):
        return Document(mistakes=[text])
    try:
        document = Document(spots=outline(text))
        _load(text.split("\n"), file.name, document)
    except LimitExceeded as past:
        return Document(mistakes=[Mistake("", past.problem, file.name, past.line)])
    except RecursionError:
        return Document(mistakes=[Mistake("", f"values are nested more than {MAX_NESTING} deep.", file.name)])
    return document


def unprintable(text: str) -> str:
    """The first character that no page or PDF can hold."""
    suspects = re.findall("[^\n\t -~]", text)
    return next((c for c in suspects if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff"), "")


def _lower_keys(value: Any, twice: list[str], key: str = "") -> Any:
    """Puts every key in lower case. Those that then coincide are added to `twice`."""
    if isinstance(value, list):
        return [_lower_keys(item, twice, join(key, str(index))) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    tree: Tree = {}
    for given, item in value.items():
        name = given.strip().lower()
        item = _lower_keys(item, twice, join(key, name))
        tree[name] = _merge(tree[name], item, twice, join(key, name)) if name in tree else item
    return tree


def _merge(one: Any, other: Any, twice: list[str], key: str) -> Any:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        twice.append(key)
        return other
    for name, item in other.items():
        one[name] = _merge(one[name], item, twice, join(key, name)) if name in one else item
    return one


def _decode(file: File) -> str | Mistake:
    data = file.data
    if data.startswith((b"{\\rtf", b"%PDF", b"PK\3\4")):
        return Mistake("", f"this is a formatted document or an archive, not TOML. {_SAVE_AGAIN}", file.name)
    try:
        text = decode_text(data)
    except UnicodeDecodeError as error:
        return Mistake("", f"this {NOT_TEXT}.", file.name, data.count(b"\n", 0, error.start) + 1)
    if "\0" in text:
        return Mistake("", f"this is not text in UTF-8. {_SAVE_AGAIN}", file.name)
    lines = unicodedata.normalize("NFC", text).rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n")
    return "\n".join(line.rstrip() for line in re.split("[\r\n]", lines))


def _load(lines: list[str], name: str, document: Document) -> None:
    """Parses TOML into `document`. A bad one-line entry is dropped and the rest parsed again, to find more errors."""
    tries = _MAX_BAD_LINES if sum(map(len, lines)) <= _MAX_REREAD else 1
    for _ in range(tries):
        try:
            loaded = tomllib.loads("\n".join(lines) + "\n")
        except ValueError as error:
            number, problem = explain(str(error), lines)
            key = max((key for key, spot in document.spots.items() if spot.line == number), key=len, default="")
            document.mistakes.append(Mistake(_own_key(key, number, lines), problem, name, number))
            if not number or not _stands_alone(lines[number - 1]):
                return
            lines[number - 1] = ""
        else:
            twice: list[str] = []
            document.tree, document.readable = _lower_keys(loaded, twice), True
            for key in twice:
                line = document.spots.get(key, Spot(0)).line
                document.mistakes.append(Mistake(key, "it is set twice, in different letter cases.", name, line))
            return


def _own_key(deepest: str, number: int, lines: list[str]) -> str:
    """The key that a line sets, from the deepest one that is mentioned on it."""
    if not deepest or "=" not in lines[number - 1]:
        return ""
    last = lines[number - 1].partition("=")[0].rpartition(".")[2].strip(" \t\"'").lower()
    words = deepest.split(".")
    return ".".join(words[: len(words) - words[::-1].index(last)]) if last in words else ""


def _stands_alone(line: str) -> bool:
    balanced = line.count("[") == line.count("]") and line.count("{") == line.count("}")
    return balanced and re.match(r"\s*[\w.-]+\s*[=:]", line) is not None and not re.search("'''|\"\"\"|,$", line)
