"""How a game introduces itself. A `startable.games` entry point names a subclass of `Title`."""

from abc import ABC, abstractmethod
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from startable.engine.rules import Rules
from startable.engine.scene import Artist

OptionsT = TypeVar("OptionsT")
ContentT = TypeVar("ContentT")


class Judgement(Protocol):
    """A game's own sense of what is good, for bots."""

    def rate(self, world: Any, seat: int, actions: list[str]) -> list[float]:
        """A number for each action; higher is better. `world` has been resampled for `seat`."""


class Title(ABC, Generic[OptionsT, ContentT]):
    id: ClassVar[str]
    name: ClassVar[str]
    blurb: ClassVar[str]
    credit: ClassVar[str]
    player_counts: ClassVar[range]
    default_players: ClassVar[int]
    endings: ClassVar[tuple[str, ...]]
    cooperative: ClassVar[bool] = False

    options_type: type[OptionsT]
    """A msgspec struct whose every field has a default."""
    content_type: type[ContentT]
    """A msgspec struct that the files in `content/` fill."""

    @property
    def folder(self) -> Traversable:
        """Holds `content/*.toml`, `guide.md`, `rulings.md` and `scene/scene.css`."""
        return files(type(self).__module__.rpartition(".")[0])

    @abstractmethod
    def rules(self, players: int, options: OptionsT, content: ContentT) -> Rules[Any]:
        """Raises BadInput if the content cannot serve these players and options."""

    @abstractmethod
    def judgement(self, rules: Any) -> Judgement: ...

    @abstractmethod
    def artist(self, rules: Any) -> Artist: ...
