"""The line that says what to do, and the buttons beside it."""

from collections.abc import Iterator, Sequence

from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import DRAIN, PIT
from startable.games.void.scene import words
from startable.games.void.scene.choices import walk_to
from startable.games.void.scene.context import SceneContext
from startable.games.void.view import View
from startable.kit.drawing.controls import Choice
from startable.kit.drawing.phrases import CLICK, CLICK_CAPITAL, listed

_LEAST_ROLL = 2
_ANYWHERE = (moves.SURVEY, moves.LAY, moves.JUMP)
"""The artifacts' powers that reach beyond the cards beside the pawn."""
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


def headline(ctx: SceneContext) -> str:
    view = ctx.view
    if view.phase == "act":
        return f"You have {ctx.energy} energy. {_advice(ctx)}"
    if view.phase == "hazard":
        kind = ctx.kind_at(grid.cell_named(str(view.focus)))
        return f"{kind.name if kind else 'A hazard'}! {ctx.artifact.name} lets you ignore it."
    if view.phase == "lay" and not ctx.energy:
        return "With no energy, you are outside. Finish your turn: pick a card from your hand, then its place."
    if view.phase == "place":
        side = "up" if view.board[str(view.focus)].face_up else "down"
        return f"Turn or move your card, and put it down at {view.focus}, face {side}."
    return {
        "orient": f"Choose which way {view.focus} lies.",
        "hide": f"Boulders! {CLICK_CAPITAL} a face-up card to bury it again.",
        "lay": f"Finish your turn: pick a card from your hand, then {CLICK} its place.",
    }[view.phase]


def _advice(ctx: SceneContext) -> str:
    corner, outside = grid.NAMES[ctx.corner], ctx.here == grid.OUTSIDE
    if _can_win(ctx):
        return "The way is open: walk to the centre and win!"
    if outside and ctx.offers(moves.DISCOVER):
        return f"To start for the centre, discover {corner} {_discovery_price(ctx)}."
    if ctx.view.charges and ctx.offers(moves.RECHARGE):
        return f"{ctx.artifact.name} gives you {words.power(ctx.artifact)}."
    if ctx.view.charges and ctx.artifact.power in _ANYWHERE and ctx.offers(ctx.artifact.power):
        return f"{CLICK_CAPITAL} the board to use {ctx.artifact.name}: {words.power(ctx.artifact)}."
    if outside and _is_pit(ctx, ctx.corner) and not ctx.charges(moves.FILTER):
        return f"A pit at {corner} keeps you out. End your actions, and lay a card on it."
    if outside and not ctx.walks and _can_bore_face_up(ctx) and ctx.corner not in ctx.pawns:
        return f"Bore {corner}, so that it opens toward you."
    if not _can_go_on(ctx):
        return "You are outside. End your actions." if outside else "Save it, and end your actions."
    if outside and ctx.offers(moves.ADVANCE):
        return f"You are outside: {CLICK} {corner} to walk in."
    return _openings(ctx)


def _discovery_price(ctx: SceneContext) -> str:
    return "for free" if ctx.charges(moves.DISCOVER) else f"for {ctx.box.discover_cost}"


def _openings(ctx: SceneContext) -> str:
    """What can be done beside the pawn."""
    hidden = sorted(grid.NAMES[cell] for cell in ctx.beside(ctx.here) if _worth_discovering(ctx, cell))
    deeds = ["walk"] * ctx.offers(moves.ADVANCE) + ["discover"] * bool(hidden) + ["bore"] * _can_bore_face_up(ctx)
    if deeds == ["discover"]:
        return f"{CLICK_CAPITAL} {listed(hidden, 'or')} to discover it, {_discovery_price(ctx)}."
    if deeds:
        return f"{CLICK_CAPITAL} a lit square to {listed(deeds, 'or')}."
    return f"{CLICK_CAPITAL} a square beside you, or end your actions."


def _worth_discovering(ctx: SceneContext, cell: int) -> bool:
    """Whether the pawn's path leads to a hidden card that is not a known trap."""
    if not (ctx.offered(moves.DISCOVER, cell) and ctx.opens_toward(cell)):
        return False
    kind = ctx.kind_at(cell)
    return kind is None or kind.effect not in (DRAIN, PIT)


def _is_pit(ctx: SceneContext, cell: int) -> bool:
    kind = ctx.kind_at(cell)
    return ctx.cells[cell].face_up and kind is not None and kind.effect == PIT


def _can_win(ctx: SceneContext) -> bool:
    return grid.CENTRE in ctx.walks and bool(walk_to(ctx, grid.CENTRE, ctx.charges(moves.ADVANCE)).actions)


def _can_bore_face_up(ctx: SceneContext) -> bool:
    return any(ctx.cells[cell].face_up for cell in ctx.turnable())


def _can_go_on(ctx: SceneContext) -> bool:
    """Whether the player can make progress, and still have the energy to stay inside."""
    if ctx.here == grid.OUTSIDE and (ctx.offers(moves.DISCOVER) or _can_bore_face_up(ctx)):
        return True
    verbs = [moves.ADVANCE, moves.DISCOVER] + [moves.BORE] * bool(ctx.turnable())
    return any(ctx.offers(verb) and (ctx.charges(verb) or ctx.box.costs[verb] < ctx.energy) for verb in verbs)


def buttons(ctx: SceneContext) -> Iterator[tuple[Choice, bool]]:
    """The choices shown as buttons, each with whether it is the likely one."""
    if moves.IGNORE_HAZARD in ctx.allowed:
        yield Choice("Ignore it", (moves.IGNORE_HAZARD,), f"Uses {ctx.artifact.name}."), True
        yield Choice("Suffer it", (moves.ACCEPT_HAZARD,), f"Saves {ctx.artifact.name} for this turn."), False
    if moves.END_ACTIONS not in ctx.allowed:
        return
    cap, going, warning = ctx.box.energy_cap, _can_go_on(ctx), ""
    if going and ctx.energy + _LEAST_ROLL > cap:
        wasted = "your next roll" if ctx.energy == cap else "some of your next roll"
        warning = f"You have {ctx.energy} energy and can keep only {cap}, so {wasted} will go to waste."
    if ctx.here == grid.OUTSIDE and (entering := ctx.offered(moves.DISCOVER, ctx.corner)):
        yield Choice(f"Discover {grid.NAMES[ctx.corner]}", (entering[0],), "Turns over your corner card."), True
    if moves.TAKE_ENERGY in ctx.allowed:
        gift = min(ctx.artifact.amount, cap - ctx.energy)
        warning = f"{ctx.artifact.name} still has {gift} energy for you."
        yield Choice(f"Take {gift} energy", (moves.TAKE_ENERGY,), f"From {ctx.artifact.name}."), True
    if _can_win(ctx):
        warning = "You can reach the technology right now and win."
    note = "Keeps the energy that you have left. You then lay a card."
    yield Choice("End actions", (moves.END_ACTIONS,), note, warning, hotkey="e"), not (going or warning)
