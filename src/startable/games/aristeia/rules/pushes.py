"""Shifts that are not the player's free choice of a neighbouring hex: straight pushes and drags, and placing."""

from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import dome, moves, pieces, reactions, tokens
from startable.games.aristeia.rules.table import AbilityQuestion, Table
from startable.kit.hexes import DIRECTIONS, NO_CELL


def straight_steps(table: Table, origin: int, cell: int, towards: bool) -> list[int]:
    """The free hexes beside `cell` that lie most nearly on the line from `origin`. Two may tie."""
    if cell < 0 or origin < 0 or cell == origin:
        return []
    (q0, r0), (q1, r1) = dome.GRID.places[origin], dome.GRID.places[cell]
    q, r = (q0 - q1, r0 - r1) if towards else (q1 - q0, r1 - r0)
    alignments = [2 * (q * dq + r * dr) + q * dr + r * dq for dq, dr in DIRECTIONS]  # dot products, in axial terms
    best = max(alignments)
    ahead = [onward for way, onward in enumerate(dome.GRID.around[cell]) if alignments[way] == best]
    return [onward for onward in ahead if onward != NO_CELL and table.is_free(onward)]


def free_within(table: Table, cell: int, hexes: int) -> list[int]:
    if cell < 0:
        return []
    distances = dome.DISTANCES[cell]
    return [other for other in range(dome.CELLS) if distances[other] <= hexes and table.is_free(other)]


class Push(AbilityQuestion):
    """Shifts the target by one hex, away from `origin` or towards it, and goes on while `hexes` are left."""

    def __init__(
        self, seat: int, subject: int, target: int, ability: int, hexes: int, origin: int, towards: int, may: int
    ) -> None:
        super().__init__(seat, subject, target, ability, hexes, origin, towards, may)
        self.hexes = hexes
        self.origin = origin
        self.towards = towards
        self.may = may

    def options(self, world: Table) -> list[str]:
        cells = straight_steps(world, self.origin, world.fighters[self.target].cell, self.towards > 0)
        return [moves.PLACE[cell] for cell in cells] + [moves.SKIP] * self.may

    def choose(self, world: Table, action: str) -> None:
        if action == moves.SKIP:
            return
        fighter = world.fighters[self.target]
        start, fighter.cell = fighter.cell, moves.CELL_OF[action]
        emit(world, events.Pushed(self.seat, self.target, fighter.cell, self.ability, start, self.towards > 0))
        if self.hexes > 1:
            left = self.hexes - 1
            world.push(
                Push(self.seat, self.subject, self.target, self.ability, left, self.origin, self.towards, self.may)
            )
        reactions.open_window(world, pieces.AFTER_DISPLACING, world.fighters[self.subject], self.target)
        tokens.arrive(world, fighter)


class Teleport(AbilityQuestion):
    """Puts the target on any free hex within `hexes` of it. Nothing in between matters."""

    def __init__(self, seat: int, subject: int, target: int, ability: int, hexes: int, may: int) -> None:
        super().__init__(seat, subject, target, ability, hexes, may)
        self.hexes = hexes
        self.may = may

    def options(self, world: Table) -> list[str]:
        cells = free_within(world, world.fighters[self.target].cell, self.hexes)
        return [moves.PLACE[cell] for cell in cells] + [moves.SKIP] * self.may

    def choose(self, world: Table, action: str) -> None:
        if action != moves.SKIP:
            fighter = world.fighters[self.target]
            start, fighter.cell = fighter.cell, moves.CELL_OF[action]
            emit(world, events.Teleported(self.seat, self.target, fighter.cell, self.ability, start))
            tokens.arrive(world, fighter)
