"""Abilities that are aimed at a hex."""

from collections.abc import Iterator

from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import dome, effects, moves, pieces, targeting
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.table import AbilityQuestion, Table
from startable.games.aristeia.rules.teams import Fighter


def candidates(table: Table, ability: Ability, user: Fighter) -> Iterator[int]:
    """The open hexes in range and sight on which one of its effects would do something."""
    if not user.in_arena():
        return
    distances, farthest = dome.DISTANCES[user.cell], targeting.farthest(ability, user)
    on_hex = [e for e in ability.effects if e.who in pieces.AT_HEX or e.on_tokens]
    for cell in range(dome.CELLS):
        if not ability.nearest <= distances[cell] <= farthest or table.scenario.floor[cell] != OPEN:
            continue
        useful = any(targeting.has_work(table, ability, effect, user, NO_ONE, cell) for effect in on_hex)
        if useful and (not ability.needs_sight or targeting.sees_hex(table, user, cell)):
            yield cell


def has_one(table: Table, ability: Ability, user: Fighter) -> bool:
    for _ in candidates(table, ability, user):
        return True
    return False


class AimAtHex(AbilityQuestion):
    """`count` is the successes behind the ability."""

    def __init__(self, seat: int, subject: int, target: int, ability: int, count: int) -> None:
        super().__init__(seat, subject, target, ability, count)
        self.count = count

    def options(self, world: Table) -> list[str]:
        ability, user = world.box.abilities[self.ability], world.fighters[self.subject]
        return [moves.PLACE[cell] for cell in candidates(world, ability, user)]

    def choose(self, world: Table, action: str) -> None:
        user, cell = world.fighters[self.subject], moves.CELL_OF[action]
        emit(world, events.AimedAtHex(self.seat, user.index, user.cell, self.ability, cell))
        effects.perform_at(world, world.box.abilities[self.ability], user, self.count, cell)
