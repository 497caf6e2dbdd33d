"""Discovering a card, and what the special cards do."""

from typing import Final

from startable.engine.steps import Decision, Step
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import BOULDERS, DRAIN, PIT, REFRESH, card_of, kind_of
from startable.games.void.rules.table import Table, actions_at


def discover(table: Table, seat: int, cell: int, free: bool) -> None:
    knew = grid.has(table.known_to(seat), cell)
    if not grid.has(table.remembered, cell):
        table.revealed()
    if grid.has(table.dealt, cell):
        table.dealt_discoveries[kind_of(table.cards[cell])] += 1
    table.forget(cell)
    table.face_up |= 1 << cell
    table.tell("discover", seat, cell, table.cards[cell], int(free))
    table.push(TakeEffect(seat, cell))
    if knew:
        table.push(ChooseFlip(seat, cell))


class ChooseFlip(Decision[Table]):
    """A card flips along either axis, so a player who knew it may add a half turn."""

    def options(self, table: Table) -> list[str]:
        exits = table.exits_at(self.numbers[0])
        turned = grid.half_turn(exits)
        return [] if turned == exits else [moves.ORIENT_TO[exits], moves.ORIENT_TO[turned]]

    def choose(self, table: Table, action: str) -> None:
        cell = self.numbers[0]
        exits = moves.MOVES[action].exits
        if exits != table.exits_at(cell):
            table.cards[cell] = card_of(kind_of(table.cards[cell]), exits)
            table.tell("half_turn", self.seat, cell, table.cards[cell])


class TakeEffect(Step[Table]):
    """A special card acts each time that it is discovered."""

    def run(self, table: Table) -> None:
        cell = self.numbers[0]
        kind = table.kind_at(cell)
        if kind.effect == REFRESH:
            table.tell("refresh", self.seat, table.gain_energy(table.explorers[self.seat], kind.amount))
        elif kind.effect == BOULDERS:
            table.push(HideCard(self.seat))
        elif kind.effect == DRAIN or kind.effect == PIT:
            meet_hazard(table, self.seat, cell)


def meet_hazard(table: Table, seat: int, cell: int) -> None:
    harmless = table.kind_at(cell).effect == PIT and table.explorers[seat].cell == grid.OUTSIDE
    if harmless:
        return
    if table.awake(moves.FILTER):
        table.push(UseFilter(seat, cell))
    else:
        _suffer(table, seat, cell)


def _suffer(table: Table, seat: int, cell: int) -> None:
    kind = table.kind_at(cell)
    if kind.effect == PIT:
        table.tell("fall", seat)
        table.send_outside(seat)
    else:
        explorer = table.explorers[seat]
        lost = min(kind.amount, explorer.energy)
        explorer.energy -= lost
        table.tell("drain", seat, lost)


class UseFilter(Decision[Table]):
    """An artifact's owner may always decline to use it."""

    def options(self, table: Table) -> list[str]:
        return [moves.IGNORE_HAZARD, moves.ACCEPT_HAZARD]

    def choose(self, table: Table, action: str) -> None:
        cell = self.numbers[0]
        if action == moves.IGNORE_HAZARD:
            table.charges -= 1
            table.tell("filter", self.seat, table.cards[cell])
        else:
            _suffer(table, self.seat, cell)


class HideCard(Decision[Table]):
    """Boulders: the discoverer turns a card face down, which may be the boulders themselves."""

    def options(self, table: Table) -> list[str]:
        options: list[str] = []
        actions_at(table.free_path_cards(), moves.HIDE_AT, options)
        return options

    def choose(self, table: Table, action: str) -> None:
        cell = moves.MOVES[action].cell
        table.face_up &= ~(1 << cell)
        table.remembered |= 1 << cell
        table.tell("hide", self.seat, cell, table.cards[cell])


STEPS: Final[list[type[Step[Table]]]] = [ChooseFlip, TakeEffect, UseFilter, HideCard]
