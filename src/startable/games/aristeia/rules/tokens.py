"""Tokens on hexes: placing them, setting them off, and taking them away."""

from startable.engine.steps import Step
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import dome, effects
from startable.games.aristeia.rules.pieces import NO_ONE, Ability, Effect
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.rules.token_layout import WHOLE_MATCH, HexToken, TokenKind, TokenLayout


def can_place(table: Table, kind: TokenKind, cell: int) -> bool:
    """A hex holds one token. One that blocks movement must not shut anyone out of what is played for."""
    if table.scenario.floor[cell] != OPEN or table.hex_tokens.at(cell) is not None:
        return False
    if not kind.blocks_movement:
        return True
    site = dome.site_at(cell)
    on_site = site in dome.ZONES or (site != dome.NO_SITE and table.scenario.has_ziggurats)
    return table.is_free(cell) and not on_site and cell != table.counter


def can_change(table: Table, effect: Effect, cell: int) -> bool:
    """Whether an effect that places or removes a token would do so on that hex."""
    if effect.verb == "place":
        return can_place(table, table.box.token_kinds[effect.token], cell)
    return table.hex_tokens.at(cell) is not None


def change(table: Table, ability: Ability, effect: Effect, seat: int, cells: list[int]) -> None:
    for cell in cells:
        token = table.hex_tokens.at(cell)
        if effect.verb == "remove-token" and token is not None:
            _remove(table, token, "removed", ability.index)
        elif can_change(table, effect, cell):
            _place(table, table.box.token_kinds[effect.token], cell, seat, ability.index)


def _place(table: Table, kind: TokenKind, cell: int, seat: int, ability: int) -> None:
    alike = [token for token in table.hex_tokens.placed if token.kind is kind and token.seat == seat]
    if len(alike) >= kind.most:
        _remove(table, alike[0], "replaced", ability)
    table.hex_tokens = TokenLayout([*table.hex_tokens.placed, HexToken(kind, cell, seat, kind.rounds)])
    emit(table, events.TokenPlaced(seat, kind.index, cell, ability))


def _remove(table: Table, token: HexToken, reason: events.Removal, ability: int = NO_ONE) -> None:
    table.hex_tokens = table.hex_tokens.without(token)
    emit(table, events.TokenRemoved(token.seat, token.kind.index, token.cell, ability, reason))


def end_round(table: Table) -> None:
    if not table.hex_tokens.placed:
        return
    for token in table.hex_tokens.placed:
        if token.rounds == 1:
            _remove(table, token, "expired")
    table.hex_tokens = TokenLayout([_a_round_older(token) for token in table.hex_tokens.placed])


def _a_round_older(token: HexToken) -> HexToken:
    return token if token.rounds == WHOLE_MATCH else HexToken(token.kind, token.cell, token.seat, token.rounds - 1)


def arrive(table: Table, fighter: Fighter) -> None:
    """Call it whenever a character has come onto a hex, so that a token there is set off next."""
    token = table.hex_tokens.at(fighter.cell)
    if token is not None and token.kind.on_entering and token.affects(fighter.seat):
        table.push(SetOffToken(fighter.seat, fighter.index, fighter.cell))


def end_activation(table: Table, fighter: Fighter) -> None:
    token = table.hex_tokens.at(fighter.cell)
    if token is not None and token.kind.on_ending and token.affects(fighter.seat):
        table.push(SetOffToken(fighter.seat, fighter.index, fighter.cell))


class SetOffToken(Step[Table]):
    def __init__(self, seat: int, character: int, cell: int) -> None:
        super().__init__(seat, character, cell)
        self.character = character
        self.cell = cell

    def run(self, world: Table) -> None:
        fighter, token = world.fighters[self.character], world.hex_tokens.at(self.cell)
        if token is None or fighter.cell != self.cell:
            return
        emit(world, events.TokenSetOff(self.seat, fighter.index, self.cell, token.kind.index))
        if token.kind.once:
            _remove(world, token, "spent")
        effects.perform(world, token.kind.ability, fighter, NO_ONE, 1)
