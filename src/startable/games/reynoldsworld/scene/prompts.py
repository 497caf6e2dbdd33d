"""The line that says what to do, and the buttons beside it, with a warning on each likely slip."""

from collections.abc import Iterator, Sequence

from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.rules.ship import kinds_for
from startable.games.reynoldsworld.scene import words
from startable.games.reynoldsworld.scene.outlook import Outlook, aboard, empty_holds, working
from startable.games.reynoldsworld.scene.routes import Navigator, Skyways
from startable.games.reynoldsworld.scene.words import counted
from startable.games.reynoldsworld.view import View
from startable.kit.drawing.controls import Choice
from startable.kit.drawing.phrases import listed

Button = tuple[Choice, bool]
"""A choice, and whether it is the likely one."""

_DOING = {
    "build": "building",
    "travel": "flying",
    "deliver": "delivering",
    "launch": "deciding whether to launch",
    "load": "loading",
}


def waiting(view: View, names: Sequence[str]) -> str:
    """The headline of a viewer with nothing to choose."""
    if view.phase == "over":
        return "The game is over."
    who = listed([names[seat] for seat in view.choosing])
    return f"Round {view.round}: {who} {'is' if len(view.choosing) == 1 else 'are'} {_DOING[view.phase]}."


def prompt(look: Outlook, skyways: Skyways) -> tuple[str, list[Button]]:
    view = look.view
    if view.boosting_to:
        return f"Boosting to {view.boosting_to}: click the reactor to overload.", []
    if look.task == "travel":
        text, buttons = _travel(look, Navigator(look, skyways))
    else:
        text, buttons = {"build": _build, "deliver": _deliver, "launch": _launch, "load": _load}[view.phase](look)
    return f"Round {view.round}: {text}", buttons


def _build(look: Outlook) -> tuple[str, list[Button]]:
    box, built = look.box, look.built()
    left = min(box.systems_a_round - look.sheet.placed, hull.count(box.squares & ~built))
    last = look.view.round == box.last_launch
    text = f"pick a system and click squares. {left} left."
    if not built:
        text = f"draw up to {left} systems. Start a column with an engine and a tank."
    elif not left:
        text = "that is all for this round. Finish, or undo."
    text += " Then you must launch." * last

    buttons: list[Button] = []
    if missing := hull.each(hull.missing_foundations(built)):
        actions = tuple(moves.BUILD[kinds_for(square)[0]][square] for square in missing)
        buttons.append((Choice("Add engines and tanks", actions, "Every column that you use needs both."), True))
    if moves.FINISH_BUILDING not in look.legal:
        why = "A column lacks its engine or tank." if missing else "Every system must touch another."
        return text, [*buttons, (Choice("Finish building", note=why), False)]
    warning = f"You can still build {counted(left, 'system')} in this round." if left else ""
    if last and not built:
        warning = "With no ship you will sit out the game."
    return text, [(Choice("Finish building", (moves.FINISH_BUILDING,), warning=warning), not left)]


def _weaknesses(look: Outlook) -> Iterator[str]:
    sheet = look.sheet
    if not working(sheet, "hold"):
        yield "no holds"
    if not working(sheet, "shield"):
        yield "no shields"


def _launch(look: Outlook) -> tuple[str, list[Button]]:
    box, round = look.box, look.view.round
    now, later = box.speeds[round], box.speeds[round + 1]
    lacks = list(_weaknesses(look))
    warning = f"Your ship has {listed(lacks)}, and cannot be added to after the launch." if lacks else ""
    launch = Choice(f"Launch at speed {now}", (moves.LAUNCH,), f"{box.rounds - round} rounds of flight.", warning)
    wait = Choice("Keep building", (moves.KEEP_BUILDING,), f"Up to {box.systems_a_round} more systems.")
    return f"launch now, or build for another round and fly at speed {later}?", [(launch, False), (wait, False)]


def _load(look: Outlook) -> tuple[str, list[Button]]:
    empty = empty_holds(look.sheet)
    colonists, supplies = aboard(look.sheet)
    warning = f"You are leaving {counted(empty, 'hold')} empty." if empty else ""
    if not empty and colonists > supplies and all(planet.reached is None for planet in look.view.planets):
        warning = "Nobody has reached a planet yet, and a first arrival needs a supply for each colonist."
    depart = (Choice("Depart", (moves.DEPART,), warning=warning), not empty)
    if not empty:
        return f"you carry {words.cargo(colonists, supplies)}. Depart, or undo.", [depart]
    fills = [
        (Choice("Half each", (moves.FILL_EVENLY,)), True),
        (Choice("Colonists", (moves.FILL_COLONISTS,)), False),
        (Choice("Supplies", (moves.FILL_SUPPLIES,)), False),
    ]
    return f"load {counted(empty, 'empty hold')}. Click them one by one, or fill them all:", [*fills, depart]


def _travel(look: Outlook, navigator: Navigator) -> tuple[str, list[Button]]:
    sheet, space = look.sheet, look.box.space
    boosts = counted(navigator.boosts, "boost")
    left = counted(navigator.free, "hex") + (f" and {boosts}" if navigator.boosts else "") if navigator.free else boosts
    text = f"{'fly on' if sheet.flown else 'click a hex to fly there'}. You have {left} left."
    if navigator.here == space.home and empty_holds(sheet) and look.view.round < look.box.rounds:
        return text, [(Choice("Stop and load", (moves.STOP,), "Ends your move at Reynoldsworld."), bool(sheet.flown))]

    warning = "You have not moved in this round." if not sheet.flown and any(aboard(sheet)) else ""
    if look.view.round == look.box.rounds:
        reach = navigator.within_reach()
        open_planets = [p for p, cell in enumerate(space.planets) if cell in reach and sheet.visits[p] is None]
        paying = [planet for planet in open_planets if look.most_delivered(planet)[2]]
        warning = f"This is the last round, and you can still reach planet {paying[0] + 1}." if paying else ""
    return text, [(Choice("End move", (moves.STOP,), warning=warning, hotkey="e"), not navigator.free)]


def _deliver(look: Outlook) -> tuple[str, list[Button]]:
    planet = look.planet_here()
    visit = look.sheet.visits[planet]
    assert visit is not None
    colonists, supplies, points = look.most_delivered(planet)
    text = f"you are at planet {planet + 1}. Deliver everything, or click holds."
    if visit.first:
        text = f"you are first to planet {planet + 1}! Each colonist needs a supply. Deliver all, or click holds."
    everything = Choice(f"Deliver all: +{points}", (moves.UNLOAD_ALL,), f"Lands {words.cargo(colonists, supplies)}.")
    finish = Choice("Keep the rest", note="Deliver a supply for each colonist first.")
    if moves.FINISH_DELIVERY in look.legal:
        wasted = look.view.round == look.box.rounds or not visit.points
        warning = f"You cannot visit this planet again, and could score {points} more here." if wasted else ""
        finish = Choice("Keep the rest", (moves.FINISH_DELIVERY,), "For another planet.", warning)
    return text, [(everything, True), (finish, False)]
