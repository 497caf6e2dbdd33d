"""The shapes of JSON bodies. Each knows a sound value, and how to spoil it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

UNPRINTABLE = ["\0", "a\0b", "\x1b[2J", "\x7f", "\u202eabc", "\ud800", "a\udfff", "\udc80\ud800", "x" * 301, "é" * 4000]
"""No text that a person types may be one of these."""
STRANGE = [
    *("?", "%", "%00", "%s%n", "{0.__class__}", "\\", '"', "'; DROP TABLE steps; --", "<script>1</script>", "=1+1"),
    *("..", "../../tables.db", "..\\..", "/", "*", "__class__", "constructor", "None", "null", "NaN", "-", "1e999"),
    *(
        "\U0001f680" * 9,
        "\u0130\u00df",
        "\ufffe",
        "\ufeffx",
        "\u0660x",
        "e" + "\u0301" * 30,
        "upload:",
        "p99999999999.0",
    ),
]
HUGE = [b"2147483648", b"4294967296", b"9223372036854775808", b"18446744073709551616", b"9" * 400, b"9" * 5000]
NEGATIVE = [b"-1", b"-2147483649", b"-9223372036854775809", b"-" + b"9" * 400]
_NOT_JSON = [
    b"NaN",
    b"Infinity",
    b"-Infinity",
    b"1e999",
    b"01",
    b"0x10",
    b"'a'",
    b'"\xff\xfe"',
    b'"\xed\xa0\x80"',
    b",",
]
_NESTED = [b"[" * n + b"]" * n for n in (20, 300, 7000)] + [b'{"a":' * n + b"1" + b"}" * n for n in (20, 2500)]
_OF_TYPE = {
    "text": [b'"seven"', b'"[7]"'],
    "number": [b"7", *HUGE[::2]],
    "fraction": [b"0.5", b"1.5e-300"],
    "truth": [b"true", b"false"],
    "list": [b"[[7]]", b"[true,{}]"],
    "object": [b'{"":{"":7}}'],
}


class Spoiled(NamedTuple):
    json: bytes
    surely: bool = True
    """False for a value that is only odd, which a server may accept."""


class Shape(Protocol):
    def sound(self) -> bytes: ...

    def spoiled(self, random: Random) -> Spoiled: ...


def _other_than(kinds: str, random: Random) -> Spoiled:
    wrong = [value for kind, values in _OF_TYPE.items() if kind not in kinds for value in values]
    return Spoiled(random.choice(random.choice([wrong, wrong, _NOT_JSON, _NESTED])))


@dataclass(frozen=True)
class Plain:
    value: object
    bad: Sequence[object] = ()
    """Values, or as bytes their JSON."""
    odd: Sequence[object] = ()

    def sound(self) -> bytes:
        return json.dumps(self.value).encode()

    def spoiled(self, random: Random) -> Spoiled:
        values = random.choice([(), self.bad or self.odd, self.bad or self.odd, self.odd or self.bad])
        if not values:
            kinds = {str: "text", bool: "truth", int: "number", float: "number fraction"}
            return _other_than(kinds[type(self.value)], random)
        value = random.choice(values)
        return Spoiled(value if isinstance(value, bytes) else json.dumps(value).encode(), values is self.bad)


def word(value: str, *near_misses: str) -> Plain:
    """One of a few that the server knows."""
    return Plain(value, [*UNPRINTABLE, *STRANGE, *near_misses * 3])


@dataclass(frozen=True)
class Items:
    items: Sequence[Shape]
    bad: Sequence[bytes] = ()

    def sound(self) -> bytes:
        return b"[%s]" % b",".join(item.sound() for item in self.items)

    def spoiled(self, random: Random) -> Spoiled:
        if random.random() < 0.25:
            return Spoiled(random.choice(self.bad)) if self.bad else _other_than("list", random)
        texts, place = [item.sound() for item in self.items], random.randrange(len(self.items))
        texts[place], surely = self.items[place].spoiled(random)
        return Spoiled(b"[%s]" % b",".join(texts), surely)


@dataclass(frozen=True)
class Fields:
    fields: Mapping[str, Shape]
    required: Sequence[str] = ()
    closed: bool = True
    """It takes no other field."""
    unsent: Sequence[str] = ()
    """Fields that appear only when they are spoiled."""

    def sound(self) -> bytes:
        return _object(self._texts())

    def spoiled(self, random: Random) -> Spoiled:
        texts, lot, surely = self._texts(), random.random(), True
        if lot < 0.05:
            return _other_than("object", random)
        if lot < 0.12 and self.closed:
            texts[random.choice([*UNPRINTABLE, *STRANGE])] = b"1"
        elif lot < 0.2 and self.required:
            del texts[random.choice(self.required)]
        else:
            name = random.choice(list(self.fields))
            texts[name], surely = self.fields[name].spoiled(random)
        return Spoiled(_object(texts), surely)

    def _texts(self) -> dict[str, bytes]:
        return {name: shape.sound() for name, shape in self.fields.items() if name not in self.unsent}


def _object(texts: Mapping[str, bytes]) -> bytes:
    return b"{%s}" % b",".join(json.dumps(name).encode() + b":" + text for name, text in texts.items())


def garbled(sound: bytes, random: Random) -> bytes:
    """A whole body that is not JSON in UTF-8, or is too large."""
    cut = random.randrange(1, len(sound))
    ways = [
        *(b"", b"null", sound[:cut], sound + b"}", sound + sound, sound.replace(b'"', b"'"), b"a=1&b=2"),
        *(sound[:cut] + byte + sound[cut:] for byte in (b"\0", b"\xff", b"\xc0\xaf")),
        *(sound.decode().encode("utf-16"), b"\x1f\x8b" + random.randbytes(60), b"[" * 16_000, b'{"a":' * 3000),
        sound + b" " * 17_000 + b"!",
        b" " * (1_500_000 if random.random() < 0.2 else 70_000),
    ]
    return random.choice(ways)
