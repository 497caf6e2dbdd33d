"""What the viewer works with: the active character's actions, the dice and the hand."""

from markupsafe import Markup

from startable.games.aristeia.rules import moves, states
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import deeds, figures, hand, tray, words
from startable.games.aristeia.scene.deeds import Deed
from startable.games.aristeia.scene.outlook import WALKING, Catalogue, Outlook
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered

_BUDGET = "Action points pay for Moves and actions. Each movement point walks one hex."


def draw(look: Outlook, offered: list[Deed]) -> str:
    playing = look.view.ending is None
    return (
        f'<div class="desk">{h.fragment[playing and [_console(look, offered), tray.draw(look), hand.draw(look)]]}</div>'
    )


def _console(look: Outlook, offered: list[Deed]) -> h.Node:
    arena, catalogue = look.arena, look.catalogue
    if look.asked == "deploy":
        waiting = map(moves.noun_of, look.legal)
        return _panel("Who deploys?", "", [_named(catalogue, key, look.seat, controls.tool(key)) for key in waiting])
    if look.verbs & {"target", "plan"}:
        picks = ((member, figures.picked_by(look, member.seen.id)) for member in look.members)
        buttons = [
            _named(catalogue, member.seen.id, member.seat, {"data-act": pick[0]}) for member, pick in picks if pick
        ]
        turn = len(look.view.own.plan) + 1 if look.view.own else 0
        return _panel(f"Who acts in Turn {turn}?" if look.asked == "plan" else "Choose one", "", buttons)
    if look.asked == "recover":
        cards = [hand.tactic_card(catalogue, look.box.tactic_in(action), action) for action in look.legal]
        return h.section(".panel.hand")[h.h2["Your discards"], h.div(".cards")[cards]]
    if arena.active is None:
        return None
    points = f"{arena.action_points} AP · {sum(arena.movement_points)} MP"
    return _panel(look.name(arena.active), points, _actions(look, offered))


def _panel(title: str, points: str, buttons: list[Markup]) -> Markup:
    actions = f'<div class="actions">{"".join(buttons)}</div>' if buttons else ""
    return h.trusted(f'<section class="panel console">{_heading(title, points)}{actions}</section>')


@remembered
def _heading(title: str, points: str) -> Markup:
    return h.header[h.h2[title], points and h.b(".budget", controls.explained(f"{points}\n{_BUDGET}"))[points]]


@remembered
def _named(catalogue: Catalogue, key: str, seat: int, does: controls.Attributes) -> Markup:
    character = catalogue.characters[key]
    return h.button(".named", does, type="button")[catalogue.portrait(character, seat), character.name]


@remembered
def _action(name: str, note: str, tip: str, does: controls.Attributes) -> Markup:
    return h.button(does, type="button", data_tip=f"{name}\n{tip}")[h.span[name], h.small[note]]


def _actions(look: Outlook, offered: list[Deed]) -> list[Markup]:
    box, found = look.box, []
    for number, deed in enumerate(offered, start=1):
        why = deeds.obstacle(look, deed)
        note = why or f"{deed.cost if look.asked == 'act' else 0} AP · {words.span(deed.nearest, deed.farthest)}"
        does = controls.tool(deed.verb, str(number)) | {"class": "idle" if why else None}
        found.append(_action(deed.name, note, deed.text, does))
    if look.asked != "act":
        return found
    fighter = look.table.fighters[look.table.active]
    for action in fighter.character.actions:
        if action.aim == "none":
            why = "" if action.move in look.legal else deeds.hindrance(look, action) or "no use now"
            does = {"aria-disabled": "true"} if why else {"data-act": action.move}
            found.append(_action(action.name, why or f"{action.cost} AP", deeds.explain(box, action), does))
    walking = f"Click a lit hex. Each Move that the walk needs costs {box.move_cost} AP and gives {fighter.speed()} MP."
    why = _why_not_walk(look, fighter)
    does = controls.tool(WALKING, "w") | {"class": "idle" if why else None}
    found.insert(0, _action("Walk", why or f"{box.move_cost} AP · {fighter.speed()} MP", walking, does))
    if moves.MOVE in look.legal:
        tip = "Buy movement points before you need them. A click on a hex buys them too."
        found.append(_action("+ Move", f"{box.move_cost} AP", tip, {"data-act": moves.MOVE, "class": "minor"}))
    return found


def _why_not_walk(look: Outlook, fighter: Fighter) -> str:
    if look.reach.cells:
        return ""
    if fighter.has(states.IMMOBILIZED):
        return "Immobilized"
    if look.arena.movement_points or moves.MOVE in look.legal:
        return "hemmed in"
    return f"needs {look.box.move_cost} AP" if fighter.speed() else "no Speed"
