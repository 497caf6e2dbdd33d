"""What the viewer works with: the active character's actions, the dice and the hand."""

from markupsafe import Markup

from startable.games.aristeia.rules import moves, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import deeds, figures, hand, tray
from startable.games.aristeia.scene.catalogue import Catalogue
from startable.games.aristeia.scene.context import WALKING, SceneContext
from startable.games.aristeia.scene.deeds import Deed
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h

_BUDGET = "Action points pay for Moves and actions. Each movement point walks one hex."


def draw(look: SceneContext, offered: list[Deed]) -> str:
    return h.div(".desk")[not look.view.ending and [_console(look, offered), tray.draw(look), hand.draw(look)]]


def _console(look: SceneContext, offered: list[Deed]) -> Markup | None:
    arena, catalogue = look.arena, look.catalogue
    if look.asked == "deploy":
        return _panel("Who deploys?", [_named(catalogue, moves.noun_of(action), look.seat) for action in look.legal])
    if "target" in look.verbs or "plan" in look.verbs:
        picks = ((member, figures.picked_by(look, member.id)) for member in look.members)
        buttons = [_named(catalogue, member.id, member.seat, pick[0]) for member, pick in picks if pick]
        turn = len(look.view.own.plan) + 1 if look.view.own else 0
        return _panel(f"Who acts in Turn {turn}?" if look.asked == "plan" else "Choose one", buttons)
    if look.asked == "recover":
        cards = [hand.tactic_card(catalogue, look.box.tactic_in(action), action) for action in look.legal]
        return h.section(".panel.hand")[h.h2["Your discards"], h.div(".cards")[cards]]
    if arena.active is None:
        return None
    points = f"{arena.action_points} AP · {sum(arena.movement_points)} MP"
    return _panel(look.name(arena.active), _actions(look, offered) if look.asked else [], points)


def _panel(title: str, buttons: list[Markup], points: str = "") -> Markup:
    budget = points and h.b(".budget", controls.explained(f"{points}\n{_BUDGET}"))[points]
    return h.section(".panel.console")[h.header[h.h2[title], budget], buttons and h.div(".actions")[buttons]]


def _named(catalogue: Catalogue, key: str, seat: int, action: str | None = None) -> Markup:
    """Without an action, the character is a tool."""
    character, does = catalogue.characters[key], {"data-act": action} if action else controls.tool(key)
    return h.button(".named", does, type="button")[catalogue.portrait(character, seat), character.name]


def _actions(look: SceneContext, offered: list[Deed]) -> list[Markup]:
    found = [_aimed(deed, number, deed.verb in look.verbs) for number, deed in enumerate(offered, start=1)]
    if look.asked != "act":
        return found
    box, fighter = look.box, look.table.fighters[look.table.active]
    for action in fighter.character.actions:
        if action.aim == "none":
            why = "" if action.move in look.allowed else deeds.hindrance(look, action) or "no use now"
            found.append(_unaimed(box, action, why))
    found.insert(0, _walk(box.move_cost, fighter.speed(), _why_not_walk(look, fighter)))
    if moves.MOVE in look.allowed:
        found.append(_move(box.move_cost))
    return found


def _action(name: str, note: str, tip: str, does: controls.Attributes) -> Markup:
    return h.button(does, type="button", data_tip=f"{name}\n{tip}")[h.span[name], h.small[note]]


def _aimed(deed: Deed, number: int, usable: bool) -> Markup:
    note = f"{deed.cost} AP · {deed.span}" if usable else deed.hindrance or "no target"
    does = controls.tool(deed.verb, str(number)) | {"class": None if usable else "idle"}
    return _action(deed.name, note, deed.text, does)


def _unaimed(box: Box, action: Ability, why_not: str) -> Markup:
    does: controls.Attributes = {"aria-disabled": "true"} if why_not else {"data-act": action.move}
    return _action(action.name, why_not or f"{action.cost} AP", deeds.explain(box, action), does)


def _walk(cost: int, speed: int, why_not: str) -> Markup:
    tip = f"Click a lit hex. Each Move that the walk needs costs {cost} AP and gives {speed} MP."
    does = controls.tool(WALKING, "w") | {"class": "idle" if why_not else None}
    return _action("Walk", why_not or f"{cost} AP · {speed} MP", tip, does)


def _move(cost: int) -> Markup:
    tip = "Buy movement points before you need them. A click on a hex buys them too."
    return _action("+ Move", f"{cost} AP", tip, {"data-act": moves.MOVE, "class": "minor"})


def _why_not_walk(look: SceneContext, fighter: Fighter) -> str:
    if look.reach.cells:
        return ""
    if fighter.has(states.IMMOBILIZED):
        return "Immobilized"
    if look.arena.movement_points or moves.MOVE in look.legal:
        return "hemmed in"
    return f"needs {look.box.move_cost} AP" if fighter.speed() else "no Speed"
