"""What placing and removing tokens is worth, by the attacks that they screen and the harm that they threaten."""

from typing import Final

from startable.games.aristeia.judgement import ground_value
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.rules import tokens
from startable.games.aristeia.rules.pieces import Effect
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.token_layout import HexToken, TokenLayout

_SHOOTS_NOW: Final = 0.6
_SHOOTS_LATER: Final = 0.2
"""The share of an attack that is lost to a screen, in this Round and in the next. The shooter may walk round it."""


def of_change(appraisal: Appraisal, seat: int, effect: Effect, cells: list[int]) -> float:
    """What `seat` gains if the effect places or removes tokens on those hexes."""
    table = appraisal.table
    before = table.hex_tokens
    changed = [cell for cell in cells if tokens.can_change(table, effect, cell)]
    if effect.verb == "place":
        kind = table.box.token_kinds[effect.token]
        placed = before.placed + [HexToken(kind, cell, seat, kind.rounds) for cell in changed]
        pushed_out = [token for token in placed if token.kind is kind and token.seat == seat][: -kind.most]
        placed = [token for token in placed if token not in pushed_out]
    else:
        placed = [token for token in before.placed if token.cell not in changed]
    return _of_layout(appraisal, seat, TokenLayout(placed)) - _of_layout(appraisal, seat, before)


def _of_layout(appraisal: Appraisal, seat: int, layout: TokenLayout) -> float:
    table = appraisal.table
    standing, table.hex_tokens = table.hex_tokens, layout
    value = 0.0
    for token in layout.placed:
        value += (1 if token.seat == seat else -1) * ground_value.of_lying(table, token)
        for fighter in table.cast:
            if fighter.cell == token.cell:
                value += (1 if fighter.seat == seat else -1) * ground_value.suffered(table, fighter, token.cell)
    table.hex_tokens = standing
    return value + _of_screens(appraisal, seat, layout) if layout.opaque else value


def _of_screens(appraisal: Appraisal, seat: int, layout: TokenLayout) -> float:
    """Each character's best shot counts, less the best that the tokens leave it."""
    table, value = appraisal.table, 0.0
    lasts = any(token.kind.blocks_sight and token.rounds > 1 for token in layout.placed)
    for shooter in table.cast:
        share = _SHOOTS_NOW if _may_still_shoot(table, shooter.index) else _SHOOTS_LATER * int(lasts)
        shots = appraisal.shots(shooter) if share else []
        left = [gain for gain, cell in shots if not ground_value.is_screened(table, shooter.cell, cell, layout.opaque)]
        lost = max([0.0] + [gain for gain, _ in shots]) - max([0.0, *left])
        value += share * (-lost if shooter.seat == seat else lost)
    return value


def _may_still_shoot(table: Table, index: int) -> bool:
    if index == table.active:
        return table.action_points > table.fighters[index].character.attack().cost
    return index not in table.activated
