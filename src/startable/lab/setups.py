"""A game as the command line describes it, and the changes to it that `compare` and `tune` try."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from startable.engine import packs
from startable.engine.errors import BadInput, quote
from startable.engine.options import describe_options
from startable.engine.registry import assemble
from startable.engine.title import Title
from startable.lab.spec import Run


@dataclass(frozen=True)
class Setup:
    title: Title[Any, Any]
    players: int | str | None
    options: Mapping[str, str]
    packs: Sequence[packs.Pack]
    bots: tuple[str, ...]

    def run(self, games: int, seed: int) -> Run:
        players = len(self.bots) if self.players is None and len(self.bots) > 1 else self.players
        game = assemble(self.title, players, self.options, self.content())
        run = Run(game, self.bots, games, seed, pack=", ".join(pack.name for pack in self.packs))
        run.check()
        return run

    def content(self) -> Any:
        return packs.content_of(self.title, self.packs)

    def with_setting(self, key: str, value: str) -> "Setup":
        return replace(self, packs=[*self.packs, packs.read_setting(self.title.id, key, value)])

    def changed(self, key: str, value: str) -> "Setup":
        """A copy with one change. `key` is `bots`, `players`, `pack`, an option or else a key of the content."""
        if key == "bots":
            return replace(self, bots=bot_names(value))
        if key == "players":
            return replace(self, players=int(value) if value.isdecimal() and len(value) < 9 else value)
        if key == "pack":
            return replace(self, packs=[*self.packs, packs.read_pack(value)])
        if key in (option.name for option in describe_options(self.title)):
            return replace(self, options={**self.options, key: value})
        return self.with_setting(key, value)

    def varied(self, text: str) -> "Setup":
        """A copy with the changes of one `--vs`: packs' paths and KEY=VALUE pairs, separated by semicolons."""
        setup = self
        for change in split(text, ";"):
            is_path = "=" not in change or os.path.exists(change)  # noqa: PTH110 - this one never raises
            setup = setup.changed("pack", change) if is_path else setup.changed(*pair("--vs", change))
        return setup


def bot_names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


def pair(flag: str, text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise BadInput(f"{flag} takes KEY=VALUE, not {quote(text)}.")
    return key.strip().lower(), value.strip()


def split(text: str, separator: str) -> list[str]:
    """Splits at each separator that is outside brackets and double quotes."""
    parts, depth, quoted = [""], 0, False
    for letter in text:
        quoted ^= letter == '"'
        depth += 0 if quoted else (letter in "[{") - (letter in "]}")
        if letter == separator and not depth and not quoted:
            parts.append("")
        else:
            parts[-1] += letter
    if not all(part.strip() for part in parts):
        raise BadInput(f"Something is missing in {quote(text)}: there is an empty place in the list.")
    return [part.strip() for part in parts]


def values_of(text: str, most: int) -> list[str]:
    """Reads a comma-separated list of at most `most` values, in which 1..4 stands for 1,2,3,4."""
    values: list[str] = []
    for part in split(text, ","):
        ends = whole_range(part)
        values += [part] if ends is None else map(str, ends[: most + 1])
    if len(values) > most:
        raise BadInput(f"{quote(text)} is more than {most} values.")
    return list(dict.fromkeys(values))


def whole_range(text: str) -> range | None:
    low, dots, high = text.partition("..")
    try:
        numbers = range(int(low), int(high) + 1) if dots else None
    except ValueError:
        return None
    if numbers is not None and not numbers:
        raise BadInput(f"A range runs from low to high, as in 1..4, not {quote(text)}.")
    return numbers
