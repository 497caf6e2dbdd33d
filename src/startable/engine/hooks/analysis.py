"""What a game tells the lab about itself: its roles, its content and the places on its boards.

A game's optional `analysis` module has a function `analysis(rules)` that returns an `Analysis`. Every method
has a default, so the lab reports what it can on a game without one. Watching must never change a game.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from startable.engine.journal import Event


@dataclass(frozen=True)
class Role:
    id: str
    """It names a measure, as in `win_rate.ID`."""
    name: str
    piece: str = ""
    """The key of the `Usable` that is this role's special ability. Its uses show whether the bots exploit it."""


@dataclass(frozen=True)
class RoleSet:
    """Roles that ought to do equally well, such as the places in the turn order."""

    id: str
    name: str
    """It completes "Wins by ..."."""
    roles: Sequence[Role]
    chosen: bool = False
    """Players pick these, so a difference may come from who picks them and when."""
    seating: bool = False
    """These roles are just the seats under other names, so a target of even seats covers them."""
    matched: bool = False
    """The lab tabulates how each does against each other, and in each set-up."""


@dataclass(frozen=True)
class Usable:
    """A piece of content whose uses are counted."""

    key: str
    """Its dotted key in the content."""
    name: str
    group: str


@dataclass(frozen=True)
class Alternative:
    """The piece that takes another's place, with the options and choices that put it there."""

    name: str
    options: Mapping[str, object]
    choices: tuple[str, ...] = ()
    piece: object = None
    """Content to put under the other's key, if options and choices are not enough."""


@dataclass(frozen=True)
class Subject:
    """A piece that the lab can judge on its own, and how to bring it into play. Its uses are counted under its key."""

    key: str
    name: str
    kind: str
    """Such as "character"."""
    scope: Literal["role", "hand", "table", "setting"] = "table"
    """Whom it is for: one player, where every player has such a piece; one player, besides others; all alike; or all
    alike, as the place where the game is played.
    """
    options: Mapping[str, object] = field(default_factory=dict)
    choices: tuple[str, ...] = ()
    """The actions that lead up to having it, each taken whenever it is legal."""
    take: str = ""
    """The action by which a player gets it."""
    role: str = ""
    """The role's id, if chance deals it. `Analysis.holders` must then know a fresh deal."""
    instead: Alternative | None = None
    """What it is set against, if a game cannot just leave it out."""
    measures: tuple[str, ...] = ()
    """Metrics to compare besides the headlines, unless one player holds it."""
    absent: str = ""
    """Why no game can show its worth, if none can."""
    dealt_with: Mapping[str, object] | None = None
    """The options, if any, with which a fresh deal can put it into a hand. `Analysis.in_hand` then tells if it did."""

    @property
    def is_held(self) -> bool:
        return self.scope in ("role", "hand")


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    """It grows downward. Neighbours' centres are 1 apart."""
    name: str
    mark: str = ""
    """A character or two to print on it."""
    blocked: bool = False


@dataclass(frozen=True)
class Board:
    """The places of one heat map: flat-topped hexes, or else squares under labelled columns and rows."""

    id: str
    title: str
    spots: Sequence[Spot]
    columns: Sequence[str] = ()
    rows: Sequence[str] = ()
    legend: str = ""
    """What the marks mean."""


def hex_spot(place: tuple[int, int], name: str, mark: str = "", blocked: bool = False) -> Spot:
    """The spot of a hex, from its axial coordinates."""
    q, r = place
    return Spot(q * 3**0.5 / 2, r + q / 2, name, mark, blocked)


@dataclass
class Notes:
    """Counts the uses of pieces and the visits to spots in one game."""

    uses: Counter[str] = field(default_factory=Counter)
    visits: Counter[tuple[str, int]] = field(default_factory=Counter)

    def use(self, key: str) -> None:
        self.uses[key] += 1

    def visit(self, board: str, spot: int) -> None:
        self.visits[board, spot] += 1


class Analysis:
    def yardstick(self) -> tuple[str, str] | None:
        """If win rates mislead: the measure to use instead, `score` or a metric, and a sentence that says why."""
        return None

    def headlines(self) -> Sequence[str]:
        """The few metrics that a comparison looks at first."""
        return ()

    def labels(self) -> Mapping[str, str]:
        """Plain words for metrics, and for endings under `ending.NAME`."""
        return {}

    def breakdowns(self) -> Mapping[str, Mapping[str, str]]:
        """Groups of metrics to chart together: each chart's title, then a short label for each of its metrics."""
        return {}

    def can_end(self, ending: str) -> bool:
        """Whether these options allow that ending."""
        return True

    def role_sets(self) -> Sequence[RoleSet]:
        return ()

    def holders(self, world: Any) -> Iterable[tuple[str, int]]:
        """In a finished game, each role's id with a seat that held it."""
        return ()

    def usables(self) -> Sequence[Usable]:
        """The pieces whose uses are counted: only those that can come into play with these options."""
        return ()

    def subjects(self) -> Sequence[Subject]:
        """Every piece that the lab can judge on its own, whether or not these options bring it into play."""
        return ()

    def present(self, world: Any) -> Iterable[str]:
        """In a finished game, the keys of the subjects that count as used just by being there, such as its map."""
        return ()

    def in_hand(self, world: Any, seat: int) -> Iterable[str]:
        """In a fresh deal, the keys of the subjects that a seat holds."""
        return ()

    def lots(self) -> Mapping[str, str]:
        """The options that draw the set-up by lot, so that pieces meet all kinds of game."""
        return {}

    def lot_verbs(self) -> Sequence[str]:
        """The verbs of decisions that pick pieces. While it judges a piece, the lab answers them by lot."""
        return ()

    def set_ups(self) -> RoleSet | None:
        """The set-ups that these options draw by lot. Each one's `piece` is `present` in its games."""
        return None

    def boards(self) -> Sequence[Board]:
        return ()

    def kind_of(self, action: str) -> str:
        return action.partition(" ")[0]

    def round_of(self, world: Any) -> int | None:
        """The round, from 1, or 0 in set-up. The lab notes who leads after each round, or each action if None."""
        return None

    def before(self, world: Any, seat: int, action: str, notes: Notes) -> None:
        """Called before a seat takes an action, unless its decision had only one option."""

    def after(self, world: Any, event: Event, notes: Notes) -> None:
        """Called for each event, once the whole action that caused it is done."""
