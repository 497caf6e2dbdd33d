"""The folder of a training's games. It is the checkpoint, and what a fit reads, so memory does not grow with them.

Like the lab's checkpoints it is a cache, with no stable format.
"""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from startable.engine import atomic
from startable.engine.errors import BadInput
from startable.engine.game import Game
from startable.training.selfplay import PlayedGame, described_again

_SUFFIX = ".games"
_LABEL = "training.json"
_GAMES_COMPARED = 30


class Part(Struct):
    """One file: some games of one generation."""

    generation: int
    first: int
    games: int
    seconds: float
    played_by: str
    """A digest of all that decided the bot's choices."""

    @property
    def name(self) -> str:
        return f"{self.generation}-{self.first}{_SUFFIX}"


class _Label(Struct):
    deals: str
    parts: list[Part]


class KeptGames:
    def __init__(self, folder: Path, deals: str) -> None:
        """`deals` is a digest of the content, the set-ups and the seed. A folder holds games of only one."""
        self._folder = folder
        self._label = _Label(deals, [])
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / _LABEL).exists():
            try:
                self._label = msgspec.json.decode((folder / _LABEL).read_bytes(), type=_Label)
            except msgspec.DecodeError:
                raise self._damaged(_LABEL) from None
        if self._label.deals != deals:
            raise BadInput(f"The games in {folder} are of another game, content, set-up or seed. Name another folder.")

    def parts(self, generation: int) -> list[Part]:
        return [part for part in self._label.parts if part.generation == generation]

    def count(self, generation: int) -> int:
        return sum(part.games for part in self.parts(generation))

    def add(self, generation: int, games: list[PlayedGame], seconds: float, played_by: str) -> None:
        part = Part(generation, self.count(generation), len(games), seconds, played_by)
        self._write(part, games)
        self._label.parts.append(part)
        self._write_label()

    def read(self, generation: int, most: int) -> Iterator[tuple[int, list[PlayedGame]]]:
        """Up to `most` games, a part at a time, each after the number of its first game."""
        for part in self.parts(generation):
            if part.first < most:
                yield part.first, self._read(part)[: most - part.first]

    def is_stale(self, games: Sequence[Game]) -> bool:
        """Whether the game's features now describe the first few games in another way."""
        sample = [played for _, some in self.read(0, _GAMES_COMPARED) for played in some]
        return any(described_again(games, played) != played for played in sample)

    def describe_again(self, games: Sequence[Game]) -> Iterator[int]:
        """Yields the games done. The first part comes last, so that after an interruption `is_stale` still holds."""
        for part in sorted(self._label.parts, key=lambda part: (part.generation, part.first), reverse=True):
            if part.generation:
                part.played_by = ""
            self._write(part, [described_again(games, played) for played in self._read(part)])
            self._write_label()
            yield part.games

    def _write(self, part: Part, games: list[PlayedGame]) -> None:
        atomic.write(self._folder / part.name, zlib.compress(msgspec.msgpack.encode(games), level=1))

    def _write_label(self) -> None:
        atomic.write(self._folder / _LABEL, msgspec.json.encode(self._label))

    def _read(self, part: Part) -> list[PlayedGame]:
        try:
            packed = zlib.decompress((self._folder / part.name).read_bytes())
            return msgspec.msgpack.decode(packed, type=list[PlayedGame])
        except (FileNotFoundError, zlib.error, msgspec.DecodeError):
            raise self._damaged(part.name) from None

    def _damaged(self, name: str) -> BadInput:
        return BadInput(f"{self._folder / name} is missing or damaged. Delete its folder, to play those games again.")
