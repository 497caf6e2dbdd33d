"""What one seat sees of Aristeia!. Never compile this module: it declares msgspec types.

Characters and Tactics go by their ids, other abilities by their place in the content, and hexes and sites by name.
"""

from msgspec import Struct


class FighterView(Struct, frozen=True, gc=False, omit_defaults=True):
    id: str
    place: str
    """A hex, or "waiting", "bench" or "infirmary"."""
    damage: int
    harm: int
    """Damage that is pending."""
    states: list[str]
    blue_states: list[str]
    poison: int
    taunter: str | None
    boons: list[str]
    """The Tactics that are lending it skills."""
    tokens: int
    """Victory Point tokens or Hunter's Trophies."""
    counters: dict[str, int] = {}
    """Those of a pack's own. It is left out when there are none."""


class TeamView(Struct, frozen=True, gc=False):
    fighters: list[FighterView]
    home: list[int]
    points: int
    frags: int
    round_points: int
    round_frags: int
    earnings: dict[str, int]
    revealed: list[str]
    """Its plan, as far as it has been revealed."""
    planned: int
    boost: int
    kept_count: int
    hand_size: int
    deck_size: int
    discards: list[str]
    shown: list[str]
    """Cards that everyone knows to be in its hand."""
    seen: list[str]
    """Cards that everyone knows it kept."""
    flag: str | None
    """The zone where its flag lies."""
    bearer: str | None
    """Its character that carries the rival's flag."""


class DieView(Struct, frozen=True, gc=False):
    id: str
    face: int
    """Its place among the die's faces."""


class SideView(Struct, frozen=True, gc=False):
    fighter: str
    extra: str
    dice: list[DieView]
    cancelled: list[DieView]
    picked: list[DieView]
    symbols: list[str]
    used: list[str]
    stunned: bool
    """It has yet to lose a success for being Stunned."""


class RollView(Struct, frozen=True, gc=False):
    kind: str
    """attack, action, leave, pass or catch."""
    seat: int
    first: SideView
    second: SideView | None
    action: str | None
    goal: str | None
    """The character aimed at or, when leaving, the hex."""
    repeated: bool
    covered: bool
    """The defender has cover."""
    attacker_covered: bool
    answered: bool
    thrown: bool
    done: bool


class TokenView(Struct, frozen=True, gc=False):
    id: str
    place: str
    seat: int
    """Of the team that placed it."""
    rounds: int
    """How many it has left, counting this one. 20 is the whole match."""


class Arena(Struct, frozen=True, gc=False, omit_defaults=True):
    """All that everyone knows."""

    round: int
    turn: int
    underdog: int | None
    first_underdog: int | None
    teams: list[TeamView]
    active: str | None
    activated: list[str]
    action_points: int
    movement_points: list[int]
    """What is left from each Move, oldest first."""
    spent: list[str]
    roll: RollView | None
    attack_from: str | None
    site: str | None
    scored: bool
    scorched: list[str]
    owners: dict[str, int]
    counter: str | None
    holder: str | None
    tokens: list[TokenView] = []
    """Those on hexes, oldest first. It is left out when there are none."""


class Secrets(Struct, frozen=True, gc=False):
    """What only a team's own player knows."""

    kept: list[str]
    hand: list[str]
    plan: list[str]


class QuestionView(Struct, frozen=True):
    kind: str
    seat: int
    subject: str | None
    target: str | None
    ability: str | None
    trigger: str | None
    """For a window, the moment that opened it."""
    count: int
    """For a displacement or a push, the hexes left; for placing a character, how far."""


class View(Struct, frozen=True):
    seat: int | None
    scenario: str
    arena: Arena
    own: Secrets | None
    questions: list[QuestionView]
    """One for each seat that is due."""
    ending: str | None
    winners: list[int]
