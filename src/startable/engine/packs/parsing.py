"""Turns one file's bytes, as any editor saves them, into a tree of TOML values."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from startable.engine.encoding import NOT_TEXT, decode_text
from startable.engine.errors import Mistake, quote
from startable.engine.packs.files import File
from startable.engine.packs.keys import Tree, join
from startable.engine.packs.outline import MAX_NESTING, LimitExceeded, Spot, outline

_MAX_BAD_LINES = 20
_MAX_REREAD = 100_000
"""The size, in characters, up to which a file is parsed again after each bad line, to find the next."""
_SAVE_AGAIN = "Save it again as plain text in UTF-8."

_LIKELY_CAUSES = (
    ("[=\\[,]\\s*[“”‘’„]", 'It has curly quotes where TOML needs straight ones (").'),
    ("[\xa0\u202f\u200b\ufeff]", "It has a no-break or invisible space where TOML needs a plain one."),
    (r"=\s*[−–]\d", "It has a dash where TOML needs a plain minus (-)."),
    (r"=\s*\d+,\d", "Write a number without a comma, and a list in square brackets."),
    (r"(?i)=\s*(true|false|yes|no)\s*(#|$)", "Write true or false, in small letters."),
    (r"=\s*(#|$)", "The key has no value."),
    (r"=\s*(?!true|false)[^\W\d]", 'Text needs quotes, as in name = "Pit".'),
    (r"^\s*[\w.-]+\s*:", "Write = between a key and its value, not a colon."),
    ("^```", "Leave out the ``` lines, which came along from a web page or a chat."),
    (r"^\s*(//|;)", "A comment begins with #."),
    (r'^[^=#"]*[^\0-\x7f]', "A key or an id has only plain letters and digits; accents are for names and texts."),
)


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
            number, problem = _explain(str(error), lines)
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


def _explain(message: str, lines: list[str]) -> tuple[int, str]:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message, re.DOTALL)
    if not found:
        if "digits" in message:
            return 0, "it has a number that is far too long."
        return 0, "this is not valid TOML: it ends inside a text or a list. Look for a missing quote or bracket."
    reason, number = found[1][:120], min(int(found[2]), len(lines))
    line = lines[number - 1]
    if re.match("Cannot (overwrite|declare|mutate|redefine)|Duplicate", reason):
        return number, f"{quote(line.strip())} sets something twice: an earlier line has the same key or heading."
    cause = next((f" {cause}" for sign, cause in _LIKELY_CAUSES if re.search(sign, line[:500])), "")
    return number, f"{quote(line.strip())} is not valid TOML: {reason[0].lower()}{reason[1:]}.{cause}"
