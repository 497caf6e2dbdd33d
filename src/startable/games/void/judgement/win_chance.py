"""The plain value, for content that no learned weights fit: each player's chance to win when one is about to lay."""

import math
from typing import Final

from startable.games.void.judgement.costs import ONE_ENERGY, CostModel, blocks
from startable.games.void.judgement.race import chance_to_afford, mean_after_roll, route_of
from startable.games.void.judgement.route import Route
from startable.games.void.rules import grid
from startable.games.void.rules.box import PIT
from startable.games.void.rules.table import Explorer, Table

# For the player about to lay, and for the next to roll. A logistic regression on greedy's two-player games.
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
_MAX_DETOUR: Final = 85
_LAYING: Final[list[float]] = [pair[0] for pair in WEIGHTS.values()]
_ROLLING: Final[list[float]] = [pair[1] for pair in WEIGHTS.values()]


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
    unknown = to_replace = 0
    for cell, sides in zip(route.cells, route.sides, strict=True):
        if grid.has(known, cell):
            to_replace += blocks(table.kind_at(cell), sides)
        else:
            unknown += 1
    ahead = route.cells[0] if route.cells else grid.OUTSIDE
    open_ahead = ahead != grid.OUTSIDE and grid.has(table.face_up, ahead)
    blocked = ahead == grid.OUTSIDE or (grid.has(known, ahead) and blocks(table.kind_at(ahead), route.sides[0]))
    detour = _detour(route, ahead)
    cost = route.cost / ONE_ENERGY
    can_go_round = not to_replace and detour < _MAX_DETOUR
    return [
        1.0,
        cost / 10,
        math.sqrt(cost / 10),
        mean_after_roll(explorer.energy, table.box.energy_cap) / 10,
        float(explorer.progress()),
        float(open_ahead),
        float(blocked),
        float(to_replace),
        float(unknown),
        detour / ONE_ENERGY / 10,
        0.0 if to_replace else _chance_to_finish(table, explorer, cost, unknown),
        _chance_to_finish(table, explorer, cost + detour / ONE_ENERGY, unknown) if can_go_round else 0.0,
        float(PIT in [table.box.kinds[kind].effect for kind in explorer.hand]),
    ]


def _detour(route: Route, ahead: int) -> int:
    if ahead == grid.OUTSIDE or ahead == grid.CENTRE:
        return 0
    return route.detour(ahead, _MAX_DETOUR)


def _chance_to_finish(table: Table, explorer: Explorer, cost: float, unknown: int) -> float:
    return chance_to_afford(mean_after_roll(explorer.energy, table.box.energy_cap) - cost, unknown)
