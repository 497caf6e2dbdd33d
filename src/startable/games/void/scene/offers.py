"""Makes the cards clickable for the player who is due, and puts a menu behind each."""

from functools import lru_cache

from startable.engine.scene import Scene
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import Box
from startable.games.void.scene import art, cards, choices
from startable.games.void.scene.cards import Card, Mould
from startable.games.void.scene.choices import Terms
from startable.games.void.scene.outlook import Outlook
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import Choice
from startable.kit.drawing.memo import remembered

_FOCUS_MENU = "choose"
_HAND_MENUS = {(False, False): "down", (False, True): "down-ahead", (True, False): "up", (True, True): "up-ahead"}
"""By whether the place is face up, and whether it is ahead of the player's pawn."""

_Offer = tuple[Mould, str]
"""A card's spot and the rest of its menu, which is empty if no choice can be taken."""


def draw(look: Outlook, drawn: list[Card], scene: Scene) -> None:
    view = look.view
    if view.phase == "act":
        _spending(look, drawn, scene)
    elif view.phase in ("lay", "hide"):
        _picking(look, drawn, scene)
    elif view.focus:
        cell = grid.cell_named(view.focus)
        menu = None if view.phase == "hazard" else _FOCUS_MENU
        scene.board[view.focus] = drawn[cell].spot_in(cards.mould(cell, (), "focus", menu))
        if view.phase == "place":
            scene.menus[_FOCUS_MENU] = _hand_menu(look, look.cells[cell].face_up, cell in look.ahead(), True)
        elif view.phase == "orient":
            scene.menus[_FOCUS_MENU] = controls.menu(choices.flip_menu(look, cell))


def _spending(look: Outlook, drawn: list[Card], scene: Scene) -> None:
    terms = choices.terms_of(look)
    offers = [_from_afar(terms, cell, card.standing) for cell, card in enumerate(drawn)]
    for cell, offered in choices.within_reach(look, terms).items():
        offers[cell] = _offer(look.box, cell, drawn[cell].standing == choices.UNKNOWN, offered)
    board, menus = scene.board, scene.menus
    for name, card, (mould, rest) in zip(grid.NAMES, drawn, offers, strict=True):
        board[name] = card.label.join(mould)
        if rest:
            menus[name] = card.heading + rest


@remembered
def _from_afar(terms: Terms, cell: int, standing: int) -> _Offer:
    return _offer(terms.box, cell, standing == choices.UNKNOWN, choices.from_afar(terms, cell, standing))


@remembered
def _offer(box: Box, cell: int, blank: bool, offered: tuple[Choice, ...]) -> _Offer:
    prospects = tuple([f"{c.label}: {c.note}. {c.warning}".strip() for c in offered if c.picture is None])
    prospects += ("You can bore it.",) * any(choice.picture for choice in offered)
    if not any(choice.actions for choice in offered):
        return cards.mould(cell, prospects), ""
    accent, price = "available", ""
    for choice in offered:
        steps = [moves.MOVES[action] for action in choice.actions]
        if steps and steps[0].verb not in (moves.SURVEY, moves.LAY):
            cost = sum([box.costs[step.verb] for step in steps if not step.free])
            accent = "doubtful" if choice.warning else "inviting"
            price = art.price(steps[0].verb, cost, bool(choice.warning), blank)
            break
    return cards.mould(cell, prospects, accent, grid.NAMES[cell], price=price), cards.entries(offered) + cards.MENU_END


def _picking(look: Outlook, drawn: list[Card], scene: Scene) -> None:
    """While a card is being chosen to replace or to bury."""
    actions, ahead = moves.LAY_AT if look.view.phase == "lay" else moves.HIDE_AT, look.ahead()
    board, allowed, places = scene.board, look.allowed, set()
    for cell, (name, action, card) in enumerate(zip(grid.NAMES, actions, drawn, strict=True)):
        place = card.seen.face_up, cell in ahead
        if action in allowed:
            places.add(place)
        board[name] = card.label.join(_pickable(cell, action if action in allowed else None, *place))
    for place in sorted(places) if look.view.phase == "lay" else ():
        scene.menus[_HAND_MENUS[place]] = _hand_menu(look, *place, False)


@lru_cache(maxsize=1024)
def _pickable(cell: int, action: str | None, face_up: bool, ahead: bool) -> Mould:
    if action is None:
        why = "Nothing can change it." if cell == grid.CENTRE else "A card under a pawn cannot be changed."
        return cards.mould(cell, (why if face_up else "It is face down already.",))
    if moves.MOVES[action].verb == moves.HIDE:
        return cards.mould(cell, ("Turn it face down.",), "inviting", actions=(action,))
    prospect = "Replace it, face up." if face_up else "Replace it, face down."
    return cards.mould(cell, (prospect,), "replaceable", _HAND_MENUS[face_up, ahead], action)


def _hand_menu(look: Outlook, face_up: bool, ahead: bool, insistent: bool) -> str:
    held = [_placements(look.box, key, face_up, ahead) for key in dict.fromkeys(look.view.hand)]
    return h.spliced(_hand_heading(face_up, insistent), *held, cards.MENU_END)


@lru_cache(maxsize=4)
def _hand_heading(face_up: bool, insistent: bool) -> str:
    return cards.heading(choices.laying_menu(face_up, insistent))


@remembered
def _placements(box: Box, kind: str, face_up: bool, ahead: bool) -> str:
    return cards.entries(choices.placements(box, box.kind_named[kind], face_up, ahead))
