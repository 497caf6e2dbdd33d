"""When ending an activation looks like a slip."""

from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.scene import deeds
from startable.games.aristeia.scene.deeds import Deed
from startable.games.aristeia.scene.outlook import Outlook
from startable.kit.drawing.phrases import counted, percent

_GOOD_ODDS = 0.5


def of_ending(look: Outlook, offered: list[Deed]) -> str:
    """A warning, or nothing."""
    table = look.table
    fighter = table.fighters[table.active]
    name, scores = fighter.character.name, dome.NAMES[fighter.cell] in look.scoring_places
    if moves.CAPTURE in look.legal or moves.PICK_UP in look.legal:
        return f"{name} could still take the {'flag' if moves.CAPTURE in look.legal else 'counter'}."
    if not scores and any(dome.NAMES[cell] in look.scoring_places for cell in look.reach.cells):
        return f"{name} could still walk to a hex that scores."
    for deed in offered:
        for enemy in table.teams[1 - fighter.seat].fighters:
            roll = deeds.roll_for(look, deed, enemy) if look.if_legal(deed.on(enemy)) else None
            if roll and roll.kind == "attack":
                odds = deeds.odds_of(look, roll)
                if odds.deals(1) >= max(_GOOD_ODDS, odds.takes(1)):
                    return f"{name} could still attack {enemy.character.name}, with {percent(odds.deals(1))} to wound."
    if not scores and table.action_points >= fighter.energy() and moves.MOVE in look.legal:
        return f"{name} still has all {counted(table.action_points, 'action point')}."
    return ""
