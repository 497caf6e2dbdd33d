"""The line that says what to do, and the buttons beside it, with a warning on each likely slip."""

from collections.abc import Sequence

from startable.games.reynoldsworld.judgement.click_routes import FlightGraph
from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.scene import ship_grid, words
from startable.games.reynoldsworld.scene.context import SceneContext, aboard, empty_holds, working
from startable.games.reynoldsworld.scene.routes import RouteOffers
from startable.games.reynoldsworld.view import View
from startable.kit.drawing.controls import Choice
from startable.kit.drawing.phrases import CLICK, CLICK_CAPITAL, counted, listed

Button = tuple[Choice, bool]
"""A choice, and whether it is the likely one."""

_DOING = {
    "build": "building",
    "travel": "flying",
    "deliver": "delivering",
    "launch": "deciding whether to launch",
    "load": "loading",
}


def waiting(view: View, rounds: int, names: Sequence[str]) -> str:
    """The headline of a viewer with nothing to choose."""
    if view.phase == "over":
        return "The game is over."
    who = listed([names[seat] for seat in view.choosing])
    return f"{_round(view, rounds)}: {who} {'is' if len(view.choosing) == 1 else 'are'} {_DOING[view.phase]}."


def _round(view: View, rounds: int) -> str:
    return "Last round" if view.round == rounds else f"Round {view.round} of {rounds}"


def prompt(ctx: SceneContext, graph: FlightGraph, offers: RouteOffers | None) -> tuple[str, list[Button]]:
    view = ctx.view
    if view.boosting_to:
        return f"Boosting to {view.boosting_to}: {CLICK} the reactor to overload.", []
    if offers:
        text, buttons = _travel(ctx, offers)
    elif ctx.task == "launch":
        text, buttons = _launch(ctx, graph)
    else:
        text, buttons = {"build": _build, "deliver": _deliver, "load": _load}[view.phase](ctx)
    return f"{_round(view, ctx.box.rounds)}: {text}", buttons


def _build(ctx: SceneContext) -> tuple[str, list[Button]]:
    box, built = ctx.box, ctx.built()
    left = min(box.systems_a_round - ctx.sheet.placed, hull.count(box.squares & ~built))
    last = ctx.view.round == box.last_launch
    text = f"pick a system and {CLICK} squares. {left} left."
    if not built:
        task = "all build arks at once" if box.players > 1 else "build a cargo ark"
        text = f"{task}. {CLICK_CAPITAL} up to {left} squares."
    elif not left:
        text = "that is all for this round. Finish, or undo."
    text += " Then you must launch." * last

    buttons: list[Button] = []
    if missing := hull.missing_foundations(built):  # after an undo or a hint; a click brings them along
        actions = ship_grid.foundations(missing)
        buttons.append((Choice("Add engines and tanks", actions, "Every column that you use needs both."), True))
    if moves.FINISH_BUILDING not in ctx.legal:
        why = "A column lacks its engine or tank." if missing else "Every system must touch another."
        return f"{why.lower()} {left} left.", [*buttons, (Choice("Finish building", note=why), False)]
    warning = f"You can still build {counted(left, 'system')} in this round." if left else ""
    if last and not built:
        warning = "With no ship you will sit out the game."
    return text, [(Choice("Finish building", (moves.FINISH_BUILDING,), warning=warning, hotkey="e"), not left)]


def _launch(ctx: SceneContext, graph: FlightGraph) -> tuple[str, list[Button]]:
    box, round = ctx.box, ctx.view.round
    now, later = box.speeds[round], box.speeds[round + 1]
    lacks = [f"no {kind}s" for kind in ("hold", "shield") if not working(ctx.sheet, kind)]
    warning = f"Your ship has {listed(lacks)}, and cannot be added to after the launch." if lacks else ""
    note = f"{counted(box.rounds - round, 'round')} of flight."
    if distances := list(filter(None, map(graph.from_home, box.space.planets))):
        note += f" The nearest planet is {counted(min(distances), 'hex')} away."
    launch = Choice(f"Launch at speed {now}", (moves.LAUNCH,), note, warning)
    room = min(box.systems_a_round, hull.count(box.squares & ~ctx.built()))
    full = "" if room else "Your ship has no blank square left, so waiting only makes it slower."
    wait = Choice("Keep building", (moves.KEEP_BUILDING,), f"Up to {counted(room, 'more system')}.", full)
    return f"launch now, or build for another round and fly at speed {later}?", [(launch, not room), (wait, False)]


def _load(ctx: SceneContext) -> tuple[str, list[Button]]:
    empty = empty_holds(ctx.sheet)
    colonists, supplies = aboard(ctx.sheet)
    warning = f"You are leaving {counted(empty, 'hold')} empty." if empty else ""
    if not empty and ctx.view.first_colony_round is None:
        if colonists > supplies:
            warning = "No planet has a colony yet, and a new one needs a supply for each colonist."
        elif not colonists and supplies > 1:
            warning = "With no colonist aboard you cannot found the First Colony."
    depart = (Choice("Depart", (moves.DEPART,), warning=warning, hotkey="e"), not empty)
    if not empty:
        return f"you carry {words.cargo(colonists, supplies)}. Depart, or undo.", [depart]
    evenly = Choice("Half each", (moves.FILL_EVENLY,), "Fills every empty hold, with a supply for each colonist.")
    return f"load {counted(empty, 'empty hold')}. {CLICK_CAPITAL} them, or fill them all at once.", [
        (evenly, True),
        depart,
    ]


def _travel(ctx: SceneContext, offers: RouteOffers) -> tuple[str, list[Button]]:
    sheet, space = ctx.sheet, ctx.box.space
    boosts = counted(offers.boosts, "boost")
    left = counted(offers.free, "hex") + (f" and {boosts}" if offers.boosts else "") if offers.free else boosts
    text = f"{'fly further, or end your move' if sheet.flown else f'{CLICK} a hex to fly there'}. {left} left."
    if not offers.free:
        text = f"end your move, or boost on. {left} left."
    if offers.here == space.home and empty_holds(sheet) and ctx.view.round < ctx.box.rounds:
        return text, [(Choice("Stop and load", (moves.STOP,), "Ends your move at Reynoldsworld."), bool(sheet.flown))]
    if empty_holds(sheet) and not any(aboard(sheet)) and ctx.view.round < ctx.box.rounds:
        text = f"fly home to R for more cargo, or end your move. {left} left."

    warning = "You have not moved in this round." if not sheet.flown and any(aboard(sheet)) else ""
    if ctx.view.round == ctx.box.rounds:
        reach = offers.routes
        open_planets = [p for p, cell in enumerate(space.planets) if cell in reach and sheet.visits[p] is None]
        paying = [planet for planet in open_planets if ctx.most_delivered(planet)[2]]
        warning = f"This is the last round, and you can still reach planet {paying[0] + 1}." if paying else ""
    return text, [(Choice("End move", (moves.STOP,), warning=warning, hotkey="e"), not offers.free)]


def _deliver(ctx: SceneContext) -> tuple[str, list[Button]]:
    planet = ctx.planet_here()
    visit = ctx.sheet.visits[planet]
    assert visit is not None
    colonists, supplies, points = ctx.most_delivered(planet)
    text = f"you are at planet {planet + 1}. Deliver all, or {CLICK} holds."
    if ctx.can_found(planet):
        text = f"found a colony on planet {planet + 1}! Deliver all, or {CLICK} holds."
    everything = Choice(f"Deliver all: +{points}", (moves.UNLOAD_ALL,), f"Lands {words.cargo(colonists, supplies)}.")
    keep = "Keep the rest" if visit.points else "Keep it all"
    finish = Choice(keep, note="Deliver a supply for each colonist first.")
    if moves.FINISH_DELIVERY in ctx.legal:
        wasted = ctx.view.round == ctx.box.rounds or not visit.points
        warning = f"You cannot visit this planet again, and could score {points} more here." if wasted else ""
        if ctx.bonus_now() and ctx.can_found(planet) and not visit.colonists:
            warning = f"A colonist and a supply would found the First Colony, for {counted(ctx.bonus_now(), 'point')}."
        finish = Choice(keep, (moves.FINISH_DELIVERY,), "For another planet.", warning)
    return text, [(everything, True), (finish, False)]
