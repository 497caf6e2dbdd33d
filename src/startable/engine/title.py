"""`Title`: a game's description and its factories. A `startable.games` entry point names a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from types import ModuleType
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from startable.engine.rules import Rules
from startable.engine.scene import Artist

OptionsT = TypeVar("OptionsT")
ContentT = TypeVar("ContentT")


class Judgement(Protocol):
    """A game's heuristic for rating actions, which the bots use."""

    def rate(self, world: Any, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        """A number for each action; higher is better.

        `world` has been resampled for `seat`. `wishes` are the shared settings that people at the table have set.
        """


@dataclass(frozen=True)
class Setting:
    """Something that a player sets at the table, outside the rules."""

    values: tuple[str, ...]
    shared: bool = False
    """A shared setting holds for the whole table, and bots follow it. Otherwise each seat has a secret one."""


@dataclass(frozen=True)
class ReactionWindow:
    """A decision that the table answers with `action` after `seconds`, unless its player answers or holds it."""

    seconds: float
    action: str


class Title(ABC, Generic[OptionsT, ContentT]):
    id: ClassVar[str]
    name: ClassVar[str]
    blurb: ClassVar[str]
    credit: ClassVar[str]
    player_counts: ClassVar[range]
    default_players: ClassVar[int]
    endings: ClassVar[tuple[str, ...]]
    cooperative: ClassVar[bool] = False
    _offers_solo: ClassVar[bool] = False
    """The home page offers a game for one, besides one for `default_players`."""
    _slow_options: ClassVar[Mapping[str, object]] = {}
    """The options that a table must have if each move may take hours or days."""

    options_type: type[OptionsT]
    """A msgspec struct whose every field has a default."""
    content_type: type[ContentT]
    """A msgspec struct that the files in `content/` fill."""

    @property
    def folder(self) -> Traversable:
        """Holds `content/*.toml`, `guide.md`, `rulings.md` and `scene/scene.css`."""
        return files(self._package)

    def part(self, name: str) -> ModuleType | None:
        """A module that the game may have in its folder, such as `observation`. It is imported only when asked for."""
        path = f"{self._package}.{name}"
        return import_module(path) if find_spec(path) else None

    @property
    def _package(self) -> str:
        return import_module(type(self).__module__).__package__ or ""

    @abstractmethod
    def rules(self, players: int, options: OptionsT, content: ContentT) -> Rules[Any]:
        """Raises BadInput if the content cannot serve these players and options."""

    @abstractmethod
    def judgement(self, rules: Any) -> Judgement: ...

    @abstractmethod
    def artist(self, rules: Any) -> Artist: ...

    def browser_options(self, people_here: int) -> Mapping[str, object]:
        """Where the new-table page should differ from the options' defaults, for that many people at one screen.

        With 0, bots play alone.
        """
        return {}

    def settings(self, rules: Any) -> Mapping[str, Setting]:
        return {}

    def reflex(self, rules: Any, world: Any, seat: int, actions: list[str], settings: Mapping[str, str]) -> str | None:
        """The answer that a person's settings give to a decision, or None to ask them.

        It is consulted only in a game that has settings of a seat's own. `world` has been resampled for
        `seat`, and `settings` holds only what the person has set.
        """
        return None

    def _may_have_reflex(self, world: Any) -> bool:
        """False spares the resampling for `reflex`. `world` is the true one, so read only the kind of its decision."""
        return True

    def _settings_in_force(self, settings: Mapping[str, str], between_people: bool, slow: bool) -> Mapping[str, str]:
        """A seat's settings as `reflex` and the scene get them, with any defaults that depend on the table.

        At a `slow` one, each move may take hours or days.
        """
        return settings

    def _reaction_window(self, world: Any, settings: Mapping[str, str]) -> ReactionWindow | None:
        """The pending decision's time limit, if any. It must depend only on public facts and `settings`."""
        return None

    def _choice_pictures(self, content: ContentT) -> Mapping[str, Mapping[str, str]]:
        """For set-up forms: by an option's name, an SVG picture for any of its choices or its lineup's members."""
        return {}
