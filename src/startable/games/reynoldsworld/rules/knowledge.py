"""What a seat knows: its own sheet as it is, and the others' as of the last finished phase."""

from collections.abc import Callable
from typing import Final

from startable.engine.chance import DEAL
from startable.engine.steps import Decision, Step
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.building import Build
from startable.games.reynoldsworld.rules.delivery import Deliver
from startable.games.reynoldsworld.rules.launching import Launch, Load
from startable.games.reynoldsworld.rules.ship import KINDS, Ship
from startable.games.reynoldsworld.rules.table import NEVER, Sheet, Table
from startable.games.reynoldsworld.rules.travel import Fly, Overload
from startable.games.reynoldsworld.view import Cargo, Phase, PlanetView, SheetView, SystemView, View, VisitView

PHASE_NAMES: Final[list[Phase]] = ["build", "travel", "deliver", "launch", "load"]
FIRST_DECISIONS: Final[list[type[Step[Table]]]] = [Build, Fly, Deliver, Launch, Load]
"""By phase, the decision that it begins with."""


def phase_of(table: Table) -> Phase:
    return PHASE_NAMES[table.phase] if table.ending is None else "over"


def known_sheet(table: Table, owner: int, seat: int | None) -> Sheet:
    shown = table.shown[owner]
    return table.sheets[owner] if shown is None or owner == seat or table.ending is not None else shown


def boosting_to(table: Table, seat: int) -> int:
    """The hex for which the seat is choosing a reactor, or -1."""
    step = table.lanes[seat][-1] if table.lanes and table.lanes[seat] else None
    return step.cell if isinstance(step, Overload) else -1


def view(table: Table, seat: int | None) -> View:
    space = table.box.space
    ahead = -1 if seat is None else boosting_to(table, seat)
    return View(
        seat=seat,
        map=table.box.map_id,
        round=table.round,
        phase=phase_of(table),
        choosing=[other for other, lane in enumerate(table.lanes) if lane],
        impact=table.impact or None,
        boosting_to=None if ahead < 0 else space.names[ahead],
        planets=[
            PlanetView(
                hex=space.names[cell],
                supply_rate=table.supply_rates[planet],
                first_rate=table.first_rates[planet],
                later_rate=table.later_rate(planet),
                reached=table.founded[planet] or None,
            )
            for planet, cell in enumerate(space.planets)
        ],
        first_colony_round=table.first_colony_round() or None,
        rival_rolls=table.rival_rolls.copy(),
        sheets=[_known_view(table, owner, seat) for owner in range(table.players)],
        ending=table.ending,
        winners=list(table.winners),
    )


def _known_view(table: Table, owner: int, seat: int | None) -> SheetView:
    """A sheet as `seat` knows it. A shown sheet never changes, so one view of it serves every rival for the phase."""
    sheet = known_sheet(table, owner, seat)
    if sheet is not table.shown[owner]:
        return _sheet_view(table, sheet)
    seen = sheet.cached_view
    if seen is None or seen[0] != table.founded:
        seen = sheet.cached_view = table.founded.copy(), _sheet_view(table, sheet)
    return seen[1]


def _sheet_view(table: Table, sheet: Sheet) -> SheetView:
    names = table.box.space.names
    return SheetView(
        ship={hull.NAMES[square]: _system_view(sheet.ship, square) for square in hull.each(sheet.ship.built)},
        placed=sheet.placed,
        launch_round=sheet.launch_round or None,
        speed=table.speed(sheet),
        max_boost=sheet.ship.max_boost(),
        hex=names[sheet.cell()],
        trail=[names[cell] for cell in sheet.trail],
        flown=sheet.flown,
        met_light=sheet.met_light,
        impacts=sheet.impacts.copy(),
        visits=[
            None
            if visit.round == NEVER
            else VisitView(
                visit.round,
                table.came_first(sheet, planet),
                visit.colonists,
                visit.supplies,
                table.points(sheet, planet),
            )
            for planet, visit in enumerate(sheet.visits)
        ],
        first_colony=table.first_colony(sheet),
        score=table.score(sheet),
    )


def _system_view(ship: Ship, square: int) -> SystemView:
    cargo: Cargo | None = None
    if hull.has(ship.cargo(), square):
        cargo = "colonists" if hull.has(ship.colonists, square) else "supplies"
    return SystemView(KINDS[ship.kind_at(square)], hull.has(ship.lost, square), ship.circles[square], cargo)


def redeal(table: Table, seat: int | None) -> None:
    """Replaces the rivals' secret choices. One still choosing starts the phase again; one done chooses at random."""
    if table.ending is not None:
        return
    for other, shown in enumerate(table.shown):
        if shown is None or other == seat:
            continue
        done = not table.lanes[other]
        restart_phase(table, other, shown)
        if done:
            play_phase(table, other, _at_random)


def restart_phase(table: Table, seat: int, shown: Sheet) -> None:
    table.sheets[seat] = shown.copy()
    table.lanes[seat] = [FIRST_DECISIONS[table.phase](seat)]


def play_phase(table: Table, seat: int, choose: Callable[[Table, int, list[str]], str]) -> None:
    """Makes all of a seat's choices that are left in the open phase."""
    lane = table.running = table.lanes[seat]
    while lane:
        decision = lane[-1]
        assert isinstance(decision, Decision)
        options = decision.options(table)
        action = choose(table, seat, options) if options else None
        lane.pop()
        if action is not None:
            decision.choose(table, action)
    table.running = table.stack


def _at_random(table: Table, seat: int, options: list[str]) -> str:
    return options[table.chance.between(DEAL, 0, len(options) - 1)]
