"""A position as the learned value reads it: a seat's standing, that of its nearest rival, and a word on the others."""

from typing import Final

from startable.engine.features import Names, Row
from startable.games.void.judgement import standing
from startable.games.void.judgement.costs import ONE_ENERGY, CostModel
from startable.games.void.judgement.race import route_of
from startable.games.void.judgement.route import Route
from startable.games.void.judgement.standing import Standing
from startable.games.void.rules.box import Box
from startable.games.void.rules.table import Table

_SIDES: Final = ("own", "rival")
_ROLES: Final = ("laying", "waiting")
_SEATS: Final = 4
_LAST_ROUNDS: Final = 4
"""From this many rounds before the round limit, it counts."""


class Describer:
    def __init__(self, box: Box, model: CostModel) -> None:
        self._model = model
        self.names = names = Names()
        self._standings = names.block("standing", _SIDES, _ROLES, standing.NAMES.indices)
        self._artifacts = names.block("artifact", _SIDES, [artifact.id for artifact in box.artifacts])
        self._waits = names.block("turns to wait", _SIDES, range(_SEATS))
        self._others = names.block("other rival", range(_SEATS - 2), ("here", "shortfall", "lead", "steps", "wait"))
        self._limit = names.block("rounds left", range(_LAST_ROUNDS), ("here", "lead in steps", "ahead", "moves again"))

    def describe(self, table: Table, seat: int, row: Row) -> None:
        routes = [route_of(self._model, table, player, player) for player in range(table.players)]
        shortfalls = [route.cost / ONE_ENERGY - table.explorers[p].energy for p, route in enumerate(routes)]
        rivals = [(seat + offset) % table.players for offset in range(1, table.players)]
        if len(rivals) > 1:
            rivals.sort(key=shortfalls.__getitem__)
        self._describe_player(table, 0, seat, routes[seat], row)
        self._describe_player(table, 1, rivals[0], routes[rivals[0]], row)
        for rank, other in enumerate(rivals[1:]):
            lead = max(0.0, shortfalls[seat] - shortfalls[other])
            steps = table.explorers[other].progress()
            amounts = [1.0, shortfalls[other], lead, float(steps), float(_wait(table, other))]
            row.extend(self._others + rank * len(amounts), amounts)
        self._describe_limit(table, seat, rivals, row)

    def _describe_player(self, table: Table, side: int, player: int, route: Route, row: Row) -> None:
        block = side * len(_ROLES) + (player != table.turn)
        Standing(table, player, route, row, self._standings + block * len(standing.NAMES.indices)).write()
        artifacts = table.box.artifacts
        row.mark(self._artifacts + side * len(artifacts) + artifacts.index(table.explorers[player].artifact))
        row.mark(self._waits + side * _SEATS + _wait(table, player))

    def _describe_limit(self, table: Table, seat: int, rivals: list[int], row: Row) -> None:
        left = table.box.round_limit - table.round
        if 0 <= left < _LAST_ROUNDS:
            lead = table.explorers[seat].progress() - max([table.explorers[rival].progress() for rival in rivals])
            moves_again = (seat - table.first) % table.players > (table.turn - table.first) % table.players
            amounts = [1.0, float(lead), float(max(-1, min(1, lead))), float(moves_again)]
            row.extend(self._limit + left * len(amounts), amounts)


def _wait(table: Table, player: int) -> int:
    """How many others roll before the player does."""
    return (player - table.turn - 1) % table.players
