"""The line that says what to do, and the buttons beside it."""

from collections.abc import Iterator, Sequence

from startable.games.void.rules import grid, moves
from startable.games.void.scene import words
from startable.games.void.scene.choices import walk_to
from startable.games.void.scene.context import SceneContext
from startable.games.void.view import View
from startable.kit.drawing.controls import Choice

_LEAST_ROLL = 2
_DOING = {
    "act": "is exploring",
    "orient": "is flipping a card",
    "hazard": "has met a hazard",
    "hide": "is burying a card",
    "lay": "is laying a card",
    "place": "is laying a card",
}


def waiting(view: View, names: Sequence[str]) -> str:
    return "The game is over." if view.phase == "over" else f"{names[view.turn]} {_DOING[view.phase]}."


def headline(look: SceneContext) -> str:
    view = look.view
    if view.phase == "act":
        return f"Your turn, with {look.energy} energy. {_nudge(look)}"
    if view.phase == "hazard":
        kind = look.kind_at(grid.cell_named(str(view.focus)))
        return f"{kind.name if kind else 'A hazard'}! {look.artifact.name} lets you ignore it."
    if view.phase == "lay" and not look.energy:
        return "With no energy, you are outside. Finish your turn: click a card to replace it."
    return {
        "orient": f"Choose which way {view.focus} lies.",
        "hide": "Boulders! Click a face-up card to bury it again.",
        "lay": "Finish your turn: click a card on the board to replace it with one of yours.",
        "place": f"Choose the card to lay at {view.focus}.",
    }[view.phase]


def _nudge(look: SceneContext) -> str:
    corner, outside = grid.NAMES[look.corner], look.here == grid.OUTSIDE
    if _can_win(look):
        return "The way is open: walk to the centre and win!"
    if outside and look.offers(moves.DISCOVER):
        return f"Discover your corner card, {corner}, to get in."
    if look.view.charges:
        return f"{look.artifact.name} is awake: {words.power(look.artifact)}."
    if outside and not look.walks and look.offers(moves.BORE) and look.corner not in look.pawns:
        return f"Bore {corner}, so that it opens toward you."
    if not _can_go_on(look):
        return "You are outside. End your actions." if outside else "Save it, and end your actions."
    return "You are outside: click a card to walk in." if outside else "Click a card, or end your actions."


def _can_win(look: SceneContext) -> bool:
    return grid.CENTRE in look.walks and bool(walk_to(look, grid.CENTRE, look.charges(moves.ADVANCE)).actions)


def _can_go_on(look: SceneContext) -> bool:
    """Whether the player can make way, and still have the energy to stay inside."""
    if look.here == grid.OUTSIDE and (look.offers(moves.DISCOVER) or look.offers(moves.BORE)):
        return True
    verbs = (moves.ADVANCE, moves.DISCOVER, moves.BORE)
    return any(look.offers(verb) and (look.charges(verb) or look.box.costs[verb] < look.energy) for verb in verbs)


def buttons(look: SceneContext) -> Iterator[tuple[Choice, bool]]:
    """The choices that belong to no card, and the way in, and whether each is the likely one."""
    if moves.IGNORE_HAZARD in look.allowed:
        yield Choice("Ignore it", (moves.IGNORE_HAZARD,), f"Uses {look.artifact.name}."), True
        yield Choice("Suffer it", (moves.ACCEPT_HAZARD,), f"Saves {look.artifact.name} for this turn."), False
    if moves.END_ACTIONS not in look.allowed:
        return
    cap, going, warning = look.box.energy_cap, _can_go_on(look), ""
    if going and look.energy + _LEAST_ROLL > cap:
        wasted = "your next roll" if look.energy == cap else "some of your next roll"
        warning = f"You have {look.energy} energy and can keep only {cap}, so {wasted} will go to waste."
    if look.here == grid.OUTSIDE and (entering := look.offered(moves.DISCOVER, look.corner)):
        yield Choice(f"Discover {grid.NAMES[look.corner]}", (entering[0],), "Turns over your corner card."), True
    if moves.TAKE_ENERGY in look.allowed:
        gift = min(look.artifact.amount, cap - look.energy)
        warning = f"{look.artifact.name} still has {gift} energy for you."
        yield Choice(f"Take {gift} energy", (moves.TAKE_ENERGY,), f"From {look.artifact.name}."), True
    if _can_win(look):
        warning = "You can reach the technology right now and win."
    note = "Keeps the energy that you have left. You then lay a card."
    yield Choice("End actions", (moves.END_ACTIONS,), note, warning, hotkey="e"), not (going or warning)
