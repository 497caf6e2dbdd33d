"""When ending an activation looks like a slip."""

from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.scene import deeds, forecasts
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.scene.deeds import Deed
from startable.kit.drawing.phrases import counted, percent

_GOOD_ODDS = 0.5


def of_ending(look: SceneContext, offered: list[Deed]) -> str:
    """A warning, or nothing."""
    table = look.table
    fighter = table.fighters[table.active]
    name, scores = fighter.character.name, dome.NAMES[fighter.cell] in look.scoring_places
    if moves.CAPTURE in look.allowed or moves.PICK_UP in look.allowed:
        return f"{name} could still take the {'flag' if moves.CAPTURE in look.allowed else 'counter'}."
    if not scores and not look.scoring_places.isdisjoint(map(dome.NAMES.__getitem__, look.reach.cells)):
        return f"{name} could still walk to a hex that scores."
    for deed in offered:
        attacks = deed.verb in look.verbs and deed.ability is not None and deed.ability.is_attack
        for enemy in table.teams[1 - fighter.seat].fighters if attacks else ():
            odds = deeds.prospect(look, deed, enemy) if deed.on(enemy) in look.allowed else None
            if odds and odds.chance >= max(_GOOD_ODDS, odds.hit_back):
                chance = f"{percent(odds.chance)} to wound {forecasts.LEFT_OUT}"
                return f"{name} could still attack {enemy.character.name}, with {chance}."
    if not scores and table.action_points >= fighter.energy() and moves.MOVE in look.allowed:
        return f"{name} still has all {counted(table.action_points, 'action point')}."
    return ""
