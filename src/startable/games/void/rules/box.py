"""A game's content and options, as the lookup tables that the rules use."""

from typing import Final

from startable.engine.errors import BadInput
from startable.games.void import schema
from startable.games.void.rules import grid, moves

NO_EFFECT: Final = 0
DRAIN: Final = 1
REFRESH: Final = 2
PIT: Final = 3
BOULDERS: Final = 4

TECHNOLOGY: Final = 0
"""The technology card's index among the kinds."""
DIE_SIDES: Final = 6

_EFFECTS: Final = {"none": NO_EFFECT, "drain": DRAIN, "refresh": REFRESH, "pit": PIT, "boulders": BOULDERS}
_SHAPES: Final = {"cross": "nesw", "tee": "esw", "straight": "ns", "bend": "ne"}
_POWERS: Final = {
    "advance": moves.ADVANCE,
    "survey": moves.SURVEY,
    "bore": moves.BORE,
    "discover": moves.DISCOVER,
    "energy": moves.RECHARGE,
    "lay": moves.LAY,
    "jump": moves.JUMP,
    "filter": moves.FILTER,
}


def card_of(kind: int, exits: int) -> int:
    """Packs a kind and its exits into one number, as the grid holds cards. Hands and piles hold only kinds."""
    return kind << 4 | exits


def kind_of(card: int) -> int:
    return card >> 4


def exits_of(card: int) -> int:
    return card & grid.ALL_EXITS


class Kind:
    def __init__(self, index: int, id: str, card: schema.CardKind) -> None:
        self.index = index
        self.id = id
        self.name: str = card.name
        self.text: str = card.text
        self.image: str = card.image
        self.count: int = card.count
        self.effect = _EFFECTS[card.effect]
        self.amount: int = card.amount
        self.exits = grid.EXIT_NAMES.index(_SHAPES[card.shape])
        """Its exits when it is not turned."""
        self.orientations = grid.ORIENTATIONS[self.exits]
        self.cards = [card_of(index, exits) for exits in self.orientations]
        self.placements = [
            f"place {id}" if exits == grid.ALL_EXITS else f"place {id} {grid.EXIT_NAMES[exits]}"
            for exits in self.orientations
        ]


class Artifact:
    def __init__(self, id: str, artifact: schema.Artifact) -> None:
        self.id = id
        self.name: str = artifact.name
        self.text: str = artifact.text
        self.image: str = artifact.image
        self.power = _POWERS[artifact.power]
        self.amount: int = artifact.amount
        self.uses = 1 if self.power in (moves.RECHARGE, moves.JUMP) else self.amount
        self._sums: int = sum(1 << total for total in set(artifact.sums))
        self._doubles: bool = artifact.doubles

    def wakes_on(self, one: int, other: int) -> bool:
        return grid.has(self._sums, one + other) or (self._doubles and one == other)


class Box:
    def __init__(self, players: int, options: schema.Options, content: schema.Content) -> None:
        _check_enough(players, content)
        self.players = players
        self.round_limit: int = options.round_limit
        self.corners = list(grid.CORNERS_CLOCKWISE)[:: 2 if players == 2 else 1][:players]
        self.advance_cost: int = content.costs.advance
        self.survey_cost: int = content.costs.survey
        self.bore_cost: int = content.costs.bore
        self.discover_cost: int = content.costs.discover
        self.costs = [self.advance_cost, self.survey_cost, self.bore_cost, self.discover_cost]
        """Indexed by the verbs in `moves`."""
        self.starting_energy: int = content.energy.start
        self.head_starts: list[int] = list(content.energy.head_start) + [0] * players
        """Extra starting energy, in the order of play."""
        self.energy_cap: int = content.energy.cap
        self.hand_size: int = content.hand.size
        self.artifacts = [Artifact(id, artifact) for id, artifact in content.artifacts.items()]
        goal = content.technology
        self.kinds = [
            Kind(TECHNOLOGY, "technology", schema.CardKind(name=goal.name, count=0, text=goal.text, image=goal.image))
        ]
        self.deck: list[int] = []
        """Every card but the technology card, sorted."""
        self.placements: dict[str, int] = {}
        """The card that each `place` action puts down."""
        for id, card in content.cards.items():
            kind = Kind(len(self.kinds), id, card)
            self.kinds.append(kind)
            self.deck.extend([kind.index] * kind.count)
            for exits, action in zip(kind.orientations, kind.placements, strict=True):
                self.placements[action] = card_of(kind.index, exits)
        self.counts = [kind.count for kind in self.kinds]
        self.kind_named = {kind.id: kind for kind in self.kinds}
        self.artifact_named = {artifact.id: artifact for artifact in self.artifacts}


def cards_needed(players: int, hand_size: int) -> int:
    """The fewest cards that fill the grid around the technology card, the hands, and a pile of one."""
    return grid.CELLS - 1 + players * hand_size + 1


def _check_enough(players: int, content: schema.Content) -> None:
    """Refuses content with too few cards or artifacts. A valid pack may have enough for two players and not four."""
    cards, needed = sum(card.count for card in content.cards.values()), cards_needed(players, content.hand.size)
    if cards < needed:
        raise BadInput(f"The grid, {players} hands and a pile need {needed} cards, but the pack leaves {cards}.")
    if len(content.artifacts) < players:
        raise BadInput(f"{players} players need an artifact each, but the pack leaves {len(content.artifacts)}.")
