"""Makes the cards clickable for the player who is due, and puts a menu behind each."""

from startable.engine.scene import Scene
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import Box
from startable.games.void.scene import art, cards, choices
from startable.games.void.scene.cards import Card
from startable.games.void.scene.choices import Terms
from startable.games.void.scene.context import SceneContext
from startable.kit.drawing import controls
from startable.kit.drawing.controls import Choice, Menu
from startable.kit.drawing.memo import memoized

_FOCUS_MENU = "choose"
_HAND_MENUS = {(False, False): "down", (False, True): "down-ahead", (True, False): "up", (True, True): "up-ahead"}
"""By whether the place is face up, and whether it is ahead of the player's pawn."""

_Offer = tuple[str, str]
"""A card's spot and its menu, which is empty if no choice can be taken."""


def draw(look: SceneContext, drawn: list[Card], scene: Scene) -> None:
    view = look.view
    if view.phase == "act":
        _spending(look, drawn, scene)
    elif view.phase in ("lay", "hide"):
        _picking(look, drawn, scene)
    elif view.focus:
        cell = grid.cell_named(view.focus)
        menu = None if view.phase == "hazard" else _FOCUS_MENU
        scene.board[view.focus] = cards.spot(drawn[cell], accent="focus", menu=menu)
        if view.phase == "place":
            scene.menus[_FOCUS_MENU] = _hand_menu(
                look.box, look.view.hand, look.cells[cell].face_up, cell in look.ahead(), True
            )
        elif view.phase == "orient":
            scene.menus[_FOCUS_MENU] = controls.menu(choices.flip_menu(look, cell))


def _spending(look: SceneContext, drawn: list[Card], scene: Scene) -> None:
    terms = choices.terms_of(look)
    near = choices.within_reach(look, terms)
    for name, card in zip(grid.NAMES, drawn, strict=True):
        spot, menu = _within_reach(look.box, card, near[card.cell]) if card.cell in near else _from_afar(terms, card)
        scene.board[name] = spot
        if menu:
            scene.menus[name] = menu


@memoized
def _within_reach(box: Box, card: Card, offered: tuple[Choice, ...]) -> _Offer:
    return _offer(box, card, offered)


@memoized
def _from_afar(terms: Terms, card: Card) -> _Offer:
    return _offer(terms.box, card, choices.from_afar(terms, card.cell, card.standing))


def _offer(box: Box, card: Card, offered: tuple[Choice, ...]) -> _Offer:
    prospects = tuple([f"{c.label}: {c.note}. {c.warning}".strip() for c in offered if c.picture is None])
    prospects += ("You can bore it.",) * any(choice.picture for choice in offered)
    if not any(choice.actions for choice in offered):
        return cards.spot(card, prospects), ""
    accent, price = "available", ""
    for choice in offered:
        steps = [moves.MOVES[action] for action in choice.actions]
        if steps and steps[0].verb not in (moves.SURVEY, moves.LAY):
            cost = sum([box.costs[step.verb] for step in steps if not step.free])
            accent = "doubtful" if choice.warning else "inviting"
            price = art.price(steps[0].verb, cost, bool(choice.warning), card.standing == choices.UNKNOWN)
            break
    menu = controls.menu(Menu(card.title, card.text, offered, art.CARD_BOX))
    return cards.spot(card, prospects, accent, grid.NAMES[card.cell], price=price), menu


def _picking(look: SceneContext, drawn: list[Card], scene: Scene) -> None:
    """While a card is being chosen to replace or to bury."""
    actions, ahead = moves.LAY_AT if look.view.phase == "lay" else moves.HIDE_AT, look.ahead()
    board, allowed, places = scene.board, look.allowed, set()
    for cell, (name, action, card) in enumerate(zip(grid.NAMES, actions, drawn, strict=True)):
        place = card.face_up, cell in ahead
        if action in allowed:
            places.add(place)
        board[name] = _pickable(card, action if action in allowed else None, cell in ahead)
    for place in sorted(places) if look.view.phase == "lay" else ():
        scene.menus[_HAND_MENUS[place]] = _hand_menu(look.box, look.view.hand, *place, False)


@memoized
def _pickable(card: Card, action: str | None, ahead: bool) -> str:
    if action is None:
        why = "Nothing can change it." if card.cell == grid.CENTRE else "A card under a pawn cannot be changed."
        return cards.spot(card, [why if card.face_up else "It is face down already."])
    if moves.MOVES[action].verb == moves.HIDE:
        return cards.spot(card, ["Turn it face down."], "inviting", actions=(action,))
    prospect = "Replace it, face up." if card.face_up else "Replace it, face down."
    return cards.spot(card, [prospect], "replaceable", _HAND_MENUS[card.face_up, ahead], action)


@memoized
def _hand_menu(box: Box, hand: list[str], face_up: bool, ahead: bool, insistent: bool) -> str:
    return controls.menu(choices.laying_menu(box, hand, face_up, ahead, insistent))
