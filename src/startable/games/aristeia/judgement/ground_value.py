"""What tokens, auras and skills that watch a neighbourhood make of a hex, roughly in Victory Points."""

from typing import Final

from startable.games.aristeia.judgement import marker_value
from startable.games.aristeia.rules import counters, dome, pieces, reactions, sight
from startable.games.aristeia.rules.pieces import Ability, Effect
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.rules.token_layout import HexToken

_MAY_LEAVE: Final = 0.3
"""The share of a hex's harm that a character suffers if it can still walk away."""
_FIGHT_NEAR: Final = 8
"""An aura counts while an enemy of the roller is within this many hexes."""
_DETOUR: Final = 0.15
"""What it is worth to stand a barrier in an enemy's way."""


def of_standing(table: Table, fighter: Fighter, cell: int) -> float:
    """What the character's team gains by its standing there, apart from objectives and attacks."""
    value = suffered(table, fighter, cell)
    if table.box.has_auras or table.box.watches_activations:
        for other in table.cast:
            if other is not fighter and other.in_arena():
                given = _radiated(table, fighter, other, dome.DISTANCES[cell][other.cell])
                value += given if other.seat == fighter.seat else -given
    return value


def suffered(table: Table, fighter: Fighter, cell: int) -> float:
    """What the token there, and the skills of those around it, would do for the character itself."""
    value = 0.0
    token = table.hex_tokens.at(cell)
    if token is not None and token.kind.on_ending:
        value += _share(table, fighter) * _of_setting_off(table, token, fighter)
    if table.box.has_auras or table.box.watches_activations:
        for other in table.cast:
            if other is not fighter and other.in_arena():
                value += _radiated(table, other, fighter, dome.DISTANCES[cell][other.cell])
    return value


def of_entering(table: Table, fighter: Fighter, cell: int) -> float:
    """What a token there would do for the character as it arrives."""
    token = table.hex_tokens.at(cell)
    if token is None or not token.kind.on_entering or cell == fighter.cell:
        return 0.0
    return _of_setting_off(table, token, fighter)


def _share(table: Table, fighter: Fighter) -> float:
    """The chance that it ends its next activation where it is put."""
    return 1.0 if fighter.index == table.active else _MAY_LEAVE


def _of_setting_off(table: Table, token: HexToken, fighter: Fighter) -> float:
    if not token.affects(fighter.seat):
        return 0.0
    return sum([marker_value.of_effect(table.box, e, fighter) for e in token.kind.ability.effects if e.who == "self"])


def _radiated(table: Table, source: Fighter, fighter: Fighter, distance: int) -> float:
    """What the source's skills do for a character at that distance."""
    value = 0.0
    for skill in source.skills(pieces.BEFORE_ROLL):
        for effect in skill.effects:
            if effect.is_aura and _covers(effect, source, fighter, distance) and _may_fight(table, fighter):
                value += marker_value.of_effect(table.box, effect, fighter)
    for skill in source.skills(pieces.ACTIVATION_END):
        for effect in skill.effects if counters.can_pay(skill, source) else []:
            if effect.who == "target" and _watches(skill, source, fighter, distance):
                value += _share(table, fighter) * marker_value.of_effect(table.box, effect, fighter)
            elif skill.follows == "own" and _covers(effect, source, fighter, distance):
                value += _share(table, source) * marker_value.of_effect(table.box, effect, fighter)
    return value


def _covers(effect: Effect, source: Fighter, fighter: Fighter, distance: int) -> bool:
    if effect.who == "beside":
        return distance == 1
    team = "allies" if fighter.seat == source.seat else "enemies"
    return effect.who == team and effect.nearest <= distance <= effect.farthest


def _watches(skill: Ability, source: Fighter, fighter: Fighter, distance: int) -> bool:
    marked = not skill.against or fighter.has(skill.against)
    return marked and skill.nearest <= distance <= skill.farthest and reactions.follows(skill, source, fighter)


def _may_fight(table: Table, fighter: Fighter) -> bool:
    if not fighter.in_arena():
        return False
    return any(e.in_arena() and fighter.range_to(e) <= _FIGHT_NEAR for e in table.teams[1 - fighter.seat].fighters)


def of_lying(table: Table, token: HexToken) -> float:
    """What a trap, a boon or a barrier may yet do for the team that placed it. Sight is judged apart."""
    value, scores = 0.0, table.on_site(token.cell)
    for fighter in table.cast:
        if not fighter.in_arena() or (token.rounds == 1 and fighter.index in table.activated):
            continue
        distance = dome.DISTANCES[token.cell][fighter.cell]
        sign = 1 if fighter.seat == token.seat else -1
        if token.kind.blocks_movement:
            value -= sign * _DETOUR * int(distance == 1 and _is_ahead(table, fighter, token.cell))
        elif distance:
            chance = 0.12 if scores and not table.on_site(fighter.cell) else 0.08 if distance <= 2 else 0.01
            value += sign * chance * _of_setting_off(table, token, fighter)
    return value


def _is_ahead(table: Table, fighter: Fighter, cell: int) -> bool:
    """Whether the hex lies on the character's way to what scores."""
    ranges = dome.DISTANCES[dome.SITE_CELLS[dome.CENTRE if table.site == dome.NO_SITE else table.site][1]]
    return ranges[cell] < ranges[fighter.cell]


def is_screened(table: Table, one: int, other: int, opaque: list[int]) -> bool:
    """Whether those tokens take away sight between two hexes that the walls leave."""
    if dome.DISTANCES[one][other] <= 1:
        return False
    if one in opaque or other in opaque:
        return True
    walls = table.scenario.walls
    return walls.corners_seen(one, other, opaque) < sight.LIMITED <= walls.corners_seen(one, other, [])
