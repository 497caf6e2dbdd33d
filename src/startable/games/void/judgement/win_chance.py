"""Each player's chance to win, judged at the moment when one of them is about to lay a card."""

import math
from typing import Final

from startable.games.void.judgement.costs import ONE_ENERGY, REPLACE_WITHOUT_CARD, CostModel, can_connect
from startable.games.void.judgement.race import MEAN_ROLL, route_of
from startable.games.void.judgement.route import Route
from startable.games.void.rules import grid
from startable.games.void.rules.box import DIE_SIDES, PIT
from startable.games.void.rules.table import Explorer, Table

# For the player about to lay, and for the next to roll. Fitted to bots' games by tests/games/void/fit.py.
WEIGHTS: Final[dict[str, tuple[float, float]]] = {
    "turn order": (0.20, -0.20),
    "cost of the route": (-0.14, -0.16),
    "root of the cost": (-1.76, -1.34),
    "energy after a roll": (0.35, 0.30),
    "steps made": (-0.08, -0.07),
    "next card is face up": (-0.15, -0.12),
    "next card must be replaced": (0.46, -0.52),
    "cards to replace": (-0.66, -0.82),
    "unknown cards": (-0.00, -0.03),
    "cost of going round the next card": (-0.19, -0.24),
    "chance to finish next turn": (0.69, 0.93),
    "the same, round the next card": (0.44, 0.63),
    "holds a pit": (0.30, 0.32),
}
_LAYING: Final[list[float]] = [pair[0] for pair in WEIGHTS.values()]
_ROLLING: Final[list[float]] = [pair[1] for pair in WEIGHTS.values()]
_BASE_UNCERTAINTY: Final = 1.5
_CARD_UNCERTAINTY: Final = 0.5
"""The uncertainty of a roll and a route's cost, in energy, and what each unknown card adds to it."""


def chance_to_win(model: CostModel, table: Table, seat: int) -> float:
    if table.ending is not None:
        return 1 / len(table.winners) if seat in table.winners else 0.0
    strengths: list[float] = []
    for player in range(table.players):
        wait = (player - table.turn - 1) % table.players / (table.players - 1)
        strength = 0.0
        for place, feature in enumerate(features(model, table, player)):
            strength += feature * (wait * _LAYING[place] + (1 - wait) * _ROLLING[place])
        strengths.append(strength)
    best = max(strengths)
    return math.exp(strengths[seat] - best) / sum([math.exp(strength - best) for strength in strengths])


def features(model: CostModel, table: Table, player: int) -> list[float]:
    """The inputs of the regression, in the order of WEIGHTS. Energy and costs are in tens of points."""
    explorer, route = table.explorers[player], route_of(model, table, player, player)
    known = table.known_to(player)
    unknown = blocks = 0
    for cell, sides in zip(route.cells, route.sides, strict=True):
        if grid.has(known, cell):
            blocks += _blocks(table, cell, sides)
        else:
            unknown += 1
    ahead = route.cells[0] if route.cells else grid.OUTSIDE
    open_ahead = ahead != grid.OUTSIDE and grid.has(table.face_up, ahead)
    blocked = ahead == grid.OUTSIDE or (grid.has(known, ahead) and _blocks(table, ahead, route.sides[0]))
    detour = _detour(route, ahead)
    cost = route.cost / ONE_ENERGY
    can_go_round = not blocks and detour < REPLACE_WITHOUT_CARD
    return [
        1.0,
        cost / 10,
        math.sqrt(cost / 10),
        _mean_after_roll(explorer.energy, table.box.energy_cap) / 10,
        float(explorer.progress()),
        float(open_ahead),
        float(blocked),
        float(blocks),
        float(unknown),
        detour / ONE_ENERGY / 10,
        0.0 if blocks else _chance_to_finish(table, explorer, cost, unknown),
        _chance_to_finish(table, explorer, cost + detour / ONE_ENERGY, unknown) if can_go_round else 0.0,
        float(PIT in [table.box.kinds[kind].effect for kind in explorer.hand]),
    ]


def _blocks(table: Table, cell: int, sides: int) -> bool:
    kind = table.kind_at(cell)
    return kind.effect == PIT or not can_connect(kind.exits, sides)


def _detour(route: Route, ahead: int) -> int:
    if ahead == grid.OUTSIDE or ahead == grid.CENTRE:
        return 0
    return min(REPLACE_WITHOUT_CARD, route.cost_avoiding(ahead) - route.cost)


def _mean_after_roll(energy: int, cap: int) -> float:
    total = 0
    for roll in range(2, 2 * DIE_SIDES + 1):
        total += (DIE_SIDES - abs(roll - MEAN_ROLL)) * min(energy + roll, cap)
    return total / (DIE_SIDES * DIE_SIDES)


def _chance_to_finish(table: Table, explorer: Explorer, cost: float, unknown: int) -> float:
    spare = _mean_after_roll(explorer.energy, table.box.energy_cap) - cost
    return 1 / (1 + math.exp(min(50.0, -spare / (_BASE_UNCERTAINTY + _CARD_UNCERTAINTY * unknown))))
