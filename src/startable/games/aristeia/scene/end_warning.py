"""Warns a player who is ending an activation with something useful left to do."""

from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.scene import aiming, forecasts
from startable.games.aristeia.scene.aiming import AimedAction
from startable.games.aristeia.scene.context import SceneContext
from startable.kit.drawing.phrases import counted, percent

_GOOD_ODDS = 0.5


def warning(ctx: SceneContext, offered: list[AimedAction]) -> str:
    """The warning, or an empty string."""
    table = ctx.table
    fighter = table.fighters[table.active]
    name, scores = fighter.character.name, dome.NAMES[fighter.cell] in ctx.scoring_places
    if moves.CAPTURE in ctx.allowed or moves.PICK_UP in ctx.allowed:
        return f"{name} could still take the {'flag' if moves.CAPTURE in ctx.allowed else 'counter'}."
    if not scores and not ctx.scoring_places.isdisjoint(map(dome.NAMES.__getitem__, ctx.reach.cells)):
        return f"{name} could still walk to a hex that scores."
    for aimed in offered:
        attacks = aimed.verb in ctx.verbs and aimed.ability is not None and aimed.ability.is_attack
        for enemy in table.teams[1 - fighter.seat].fighters if attacks else ():
            odds = aiming.odds_on(ctx, aimed, enemy) if aimed.on(enemy) in ctx.allowed else None
            if odds and odds.chance >= max(_GOOD_ODDS, odds.hit_back):
                chance = f"{percent(odds.chance)} to wound {forecasts.LEFT_OUT}"
                return f"{name} could still attack {enemy.character.name}, with {chance}."
    if not scores and table.action_points >= fighter.energy() and moves.MOVE in ctx.allowed:
        return f"{name} still has all {counted(table.action_points, 'action point')}."
    return ""
