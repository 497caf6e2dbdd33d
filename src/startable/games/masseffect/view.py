"""What a seat sees of Mass Effect. All seats see the same. Never compile this module."""

from typing import Literal

from msgspec import Struct

Phase = Literal[
    "mission", "squad", "deploy", "keep", "act", "change", "walk", "aim", "react", "activate", "strike",
    "unlock", "story", "claim", "over",
]  # fmt: skip
CargoStatus = Literal["sealed", "lying", "carried", "delivered", "destroyed"]


class MateView(Struct, frozen=True):
    id: str
    seat: int
    cell: str | None
    shields: int
    full_shields: int
    health: int
    charge: int
    drone: str | None
    xp: int
    renegade_tokens: int
    refugees: int
    due: bool
    has_hazard: bool
    hazard: str | None
    """Only once analysis has turned it over."""
    carrying: int | None
    """An index into the mission's `cargo`."""


class EnemyView(Struct, frozen=True):
    number: int
    kind: str
    cell: str
    attack: int
    damage: int
    shields_broken: int
    stunned: bool
    biotic: bool
    shrouded: bool


class ObjectiveView(Struct, frozen=True):
    role: str
    status: Literal["open", "achieved", "forfeited"]
    progress: list[int]
    step: int
    """The step that is due, from 0. A victory in order is at -1 until the preliminary objective is met."""


class CargoView(Struct, frozen=True):
    kind: str
    status: CargoStatus
    cell: str | None
    """None while it is carried."""
    destinations: list[str]
    """While it is carried, the hexes on which it would be delivered now."""


class RouteView(Struct, frozen=True):
    path: list[str]
    damage: int
    attackers: list[str]
    cut_short: bool


class OfferView(Struct, frozen=True):
    """Where a legal action leads: the hexes it can be aimed at, or the ways it can be walked."""

    targets: list[str] = []
    points: int = 0
    routes: list[RouteView] = []


class PassageView(Struct, frozen=True):
    place: int
    """Among all that its paragraph or page may say."""
    speaker: str | None
    """A squadmate's id, or None for the narrator."""
    text: str


class ParagraphView(Struct, frozen=True):
    number: int
    text: str
    """Its passages as one text."""
    choices: list[str]
    passages: list[PassageView]


class EpiloguePageView(Struct, frozen=True):
    name: str
    passages: list[PassageView]


class MissionView(Struct, frozen=True):
    id: str
    round: int
    circles: int
    escalations: int
    on_point: int
    turn: int
    squad: list[MateView]
    enemies: list[EnemyView]
    tokens: dict[str, int]
    """The work left on each hex's token. Face-down loot counts 1."""
    sealed: list[str]
    """The hexes whose tokens wait for a later step of an objective."""
    cargo: list[CargoView]
    locked_doors: list[int]
    visible_areas: list[str]
    pool: dict[str, int]
    placed: list[list[str]]
    whites_to_place: int
    inventory: dict[str, int]
    bag: dict[str, int]
    deck_size: int
    discards: list[str]
    last_hazard: str | None
    deeds: list[list[int]]
    objectives: list[ObjectiveView]
    story: list[ParagraphView]
    outcome: str | None


class View(Struct, frozen=True):
    seat: int | None
    phase: Phase
    deciding: int | None
    subject: str | None
    """The squadmate, ability, die, hex or mission that the pending decision is about."""
    offers: dict[str, OfferView]
    """By ability, or "walk" during a move. Only for the seat that decides."""
    mission: MissionView | None
    history: list[list[str]]
    squad: list[str]
    unlocked: list[str]
    unlockable: list[str]
    """The abilities of which one is about to be unlocked."""
    paragon_dice: int
    war_readiness: int
    intel: int
    code: str | None
    """Between missions, the campaign as a text code."""
    facts: list[str]
    """What the campaign remembers, in the content's order."""
    epilogue: str | None
    """Its pages as one text."""
    epilogue_pages: list[EpiloguePageView]
    ending: str | None
