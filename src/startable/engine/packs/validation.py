"""Checks a tree against a game's content types, and finds every mistake instead of the first."""

import re
from collections.abc import Collection
from typing import Any

from msgspec import ValidationError, inspect

from startable.engine.content import BadNotation
from startable.engine.errors import MAX_MISTAKES, Mistake, choose_from, nearest, quote, suggestion
from startable.engine.packs.keys import Tree, bare, is_within, join, notes
from startable.engine.packs.parsing import unprintable
from startable.engine.packs.reading import DIRECTIVES

UNUSABLE: Any = object()


def expected(info: inspect.Type) -> str:
    """What a key of this type takes, in words."""
    kind = bare(info)
    if "description" in notes(info):
        return str(notes(info)["description"])
    if isinstance(kind, inspect.BoolType):
        return "true or false"
    if isinstance(kind, inspect.IntType):
        return "a whole number" + _span(" from {} to {}", " of {} or more", " up to {}", kind.ge, kind.le)
    if isinstance(kind, inspect.FloatType):
        return "a number" + _span(" from {} to {}", " of {} or more", " up to {}", kind.ge, kind.le)
    if isinstance(kind, inspect.LiteralType):
        return "one of " + ", ".join(map(str, kind.values))
    if isinstance(kind, inspect.StrType):
        sizes = " of {} to {} characters", " of {} characters or more", " of up to {} characters"
        return "text" + _span(*sizes, kind.min_length, kind.max_length)
    if isinstance(kind, inspect.TupleType):
        return f"a list of {len(kind.item_types)}, each {expected(kind.item_types[0])}"
    if isinstance(kind, inspect.CollectionType):
        return f"a list{_size(kind)}, each {expected(kind.item_type)}"
    if isinstance(kind, inspect.DictType):
        entries = _size(kind) and f"{_size(kind)} entries"
        if isinstance(bare(kind.value_type), inspect.StructType):
            return f"a table{entries}"
        choice = isinstance(bare(kind.key_type), inspect.LiteralType)
        keys = f" whose keys are each {expected(kind.key_type)}, and" if choice else ","
        return f"a table{entries}{keys} each value {expected(kind.value_type)}"
    return "a table" if isinstance(kind, inspect.StructType) else "a value"


def refusal_of(error: ValidationError) -> Mistake:
    """A mistake that only msgspec found: in a type that `Validation` does not know, or by a `__post_init__`."""
    problem, _, place = str(error).partition(" - at `$")
    key = ".".join(re.findall(r"[^.\[\]`]+", place.partition("[...]")[0]))
    return Mistake(key, f"{problem.rstrip('.')}." if error.__cause__ else "this is not a value that the key can take.")


def _size(kind: inspect.CollectionType | inspect.DictType) -> str:
    if kind.min_length and kind.min_length == kind.max_length:
        return f" of {kind.min_length}"
    return _span(" of {} to {}", " of {} or more", " of up to {}", kind.min_length, kind.max_length)


def _span(both: str, only_least: str, only_most: str, least: float | None, most: float | None) -> str:
    if least is None:
        return "" if most is None else only_most.format(most)
    return only_least.format(least) if most is None else both.format(least, most)


def _between(number: float, least: float | None, most: float | None) -> bool:
    return (least is None or number >= least) and (most is None or number <= most)


class Validation:
    """Normalizes valid values, and records a mistake for each invalid one.

    An invalid value falls back to the built-in one or its default, so that the game's own checks can still run.
    """

    def __init__(self, replaced: Collection[str] = ()) -> None:
        self.mistakes: list[Mistake] = []
        self._invalid_keys: set[str] = set()
        self._dropped: set[str] = set()
        self._replaced = replaced

    def mark_invalid(self, key: str) -> None:
        self._invalid_keys.add(key)

    def follows_from_another(self, mistake: Mistake) -> bool:
        """Whether a mistake from the game's own checks may only result from a value that had to be left out."""
        return any(
            is_within(mistake.key, key) or mistake.key == key.rpartition(".")[0] for key in self._invalid_keys
        ) or any(repr(name) in mistake.problem for name in self._dropped)

    def normalize(self, value: Any, info: inspect.Type, key: str = "", built_in: Any = None) -> Any:
        """The value as the content type wants it, or UNUSABLE."""
        kind = bare(info)
        if len(self.mistakes) > MAX_MISTAKES:
            return UNUSABLE
        if read := notes(info).get("read"):
            try:
                value = read(value)
            except BadNotation as error:
                self._report(key, str(error))
                return UNUSABLE
        if isinstance(kind, inspect.StructType | inspect.DictType) and isinstance(value, dict):
            known = built_in if isinstance(built_in, dict) else {}
            if isinstance(kind, inspect.StructType):
                return self._section(value, kind, key, known)
            return self._entries(value, kind, key, known)
        if isinstance(kind, inspect.TupleType | inspect.CollectionType) and isinstance(value, list):
            return self._items(value, info, key)
        normalized = _scalar(value, kind)
        if normalized is UNUSABLE:
            self._report(key, f"expected {expected(info)}, not {_shown(value)}.{_hint(value, kind)}")
        return normalized

    def _report(self, key: str, problem: str) -> None:
        if key not in self._invalid_keys:
            self.mistakes.append(Mistake(key, problem))
        self.mark_invalid(key)

    def _section(self, table: Tree, kind: inspect.StructType, key: str, built_in: Tree) -> Any:
        fields = {field.encode_name: field for field in kind.fields}
        for word in [word for word in table if word not in fields][: MAX_MISTAKES + 1]:
            hint = choose_from(word, fields)
            if word in DIRECTIVES:
                hint = f" `{word}` belongs at the top of a file, above any [heading], and lists dotted keys."
            self._report(join(key, word), f"there is no such key.{hint}")
            self.mark_invalid(join(key, nearest(word, fields) or word))
        normalized = {}
        for word, field in fields.items():
            inner = join(key, word)
            value = UNUSABLE
            if table.get(word) is not None:
                value = self.normalize(table[word], field.type, inner, built_in.get(word))
            elif field.required:
                self._report(inner, f"it is missing. Give {expected(field.type)}.{self._why_missing(inner)}")
            if value is UNUSABLE and inner in self._invalid_keys and word in built_in:
                value = built_in[word]
            if value is not UNUSABLE:
                normalized[word] = value
        if any(field.required and word not in normalized for word, field in fields.items()):
            self.mark_invalid(key)
            return UNUSABLE
        return normalized

    def _why_missing(self, key: str) -> str:
        outer = next((outer for outer in self._replaced if is_within(key, outer)), None)
        return f" Since `replace` lists {outer!r}, nothing in it is taken from the built-in content." if outer else ""

    def _entries(self, table: Tree, kind: inspect.DictType, key: str, built_in: Tree) -> Any:
        if not _between(len(table), kind.min_length, kind.max_length):
            self._report(key, f"expected {expected(kind)}, but it has {len(table)}.")
            return UNUSABLE
        normalized = {}
        for word, value in table.items():
            inner, before = join(key, word), len(self.mistakes)
            if _scalar(word, bare(kind.key_type)) != word:
                hint = _hint(word, bare(kind.key_type))
                self._report(inner, f"expected {expected(kind.key_type)}, not {quote(word)}.{hint}")
            elif (entry := self.normalize(value, kind.value_type, inner, built_in.get(word))) is not UNUSABLE:
                normalized[word] = entry
            elif word in built_in:
                normalized[word] = built_in[word]
            else:
                self._suspect_misspelling(inner, before, suggestion(word, built_in))
            if word not in normalized:
                self._dropped.add(word)
            if len(self.mistakes) > MAX_MISTAKES:
                return UNUSABLE
        return normalized if _between(len(normalized), kind.min_length, None) else UNUSABLE

    def _suspect_misspelling(self, key: str, first: int, hint: str) -> None:
        """A new piece that lacks keys is most often a misspelling of one that exists."""
        own = self.mistakes[first:]
        missing = [m for m in own if m.key.rpartition(".")[0] == key and m.problem.startswith("it is missing")]
        if hint and missing:
            lacks = ", ".join(mistake.key.rpartition(".")[2] for mistake in missing)
            rest = [mistake for mistake in own if mistake not in missing]
            self.mistakes[first:] = [Mistake(key, f"it is new, and lacks {lacks}.{hint}"), *rest]

    def _items(self, items: list[Any], info: inspect.Type, key: str) -> Any:
        kind = bare(info)
        if isinstance(kind, inspect.TupleType):
            types, fits = kind.item_types, len(items) == len(kind.item_types)
        else:
            assert isinstance(kind, inspect.CollectionType)
            types, fits = (kind.item_type,) * len(items), _between(len(items), kind.min_length, kind.max_length)
        if not fits:
            self._report(key, f"expected {expected(info)}; this list has {len(items)}.")
            return UNUSABLE
        normalized = [self.normalize(item, types[index], join(key, str(index))) for index, item in enumerate(items)]
        if any(item is UNUSABLE for item in normalized):
            self.mark_invalid(key)
            return UNUSABLE
        return normalized


def _scalar(value: Any, kind: inspect.Type) -> Any:
    if isinstance(kind, inspect.BoolType):
        return value if isinstance(value, bool) else UNUSABLE
    if isinstance(kind, inspect.IntType):
        number = int(value) if isinstance(value, float) and value.is_integer() else value
        return number if type(number) is int and _between(number, kind.ge, kind.le) else UNUSABLE
    if isinstance(kind, inspect.FloatType):
        return value if type(value) in (int, float) and _between(value, kind.ge, kind.le) else UNUSABLE
    if isinstance(kind, inspect.LiteralType):
        wanted = value.strip().lower() if isinstance(value, str) else value
        same = (choice for choice in kind.values if wanted == (choice.lower() if isinstance(choice, str) else choice))
        return next(same, UNUSABLE)
    if isinstance(kind, inspect.StrType):
        if not isinstance(value, str) or not _between(len(value), kind.min_length, kind.max_length):
            return UNUSABLE
        if unprintable(value):
            return UNUSABLE
        spellings = (value, value.strip(), value.strip().lower(), value.strip().upper())
        return next((text for text in spellings if re.search(kind.pattern or "", text)), UNUSABLE)
    containers = inspect.StructType | inspect.DictType | inspect.TupleType | inspect.CollectionType
    return UNUSABLE if isinstance(kind, containers) else value


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return quote(value) if isinstance(value, str | int | float) else f"the date or time {value}"


def _hint(value: object, kind: inspect.Type) -> str:
    if isinstance(kind, inspect.LiteralType):
        return suggestion(value, map(str, kind.values)) if isinstance(value, str) else ""
    if isinstance(kind, inspect.StrType) and isinstance(value, str):
        if control := unprintable(value):
            return f" It has the control character {control!r}."
        return "" if _between(len(value), None, kind.max_length) else f" It has {len(value):,} characters."
    if isinstance(value, dict | list):
        return ""
    if isinstance(kind, inspect.StrType):
        return " Put it in quotes."
    if isinstance(kind, inspect.IntType | inspect.BoolType) and isinstance(value, str):
        return " Leave out the quotes." if re.fullmatch(r"-?\d+|true|false", value) else ""
    if not isinstance(kind, inspect.TupleType | inspect.CollectionType):
        return ""
    if str(value).startswith("["):
        return ' Write a list as [1, 2] or ["a", "b"], with quotes only around each text in it.'
    return " Put it in square brackets."
