"""Everything on the table in a game of Reynoldsworld: the shared numbers and each player's sheet."""

from typing import Final

from mypy_extensions import mypyc_attr

from startable.engine.chance import Chance
from startable.engine.steps import Step
from startable.engine.world import World
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.ship import Ship
from startable.games.reynoldsworld.rules.space import NO_PLANET, PLANETS
from startable.games.reynoldsworld.view import SheetView

# The phases in which players choose.
BUILD: Final = 0
TRAVEL: Final = 1
DELIVER: Final = 2
LAUNCH: Final = 3
LOAD: Final = 4

NEVER: Final = 0
"""In place of a round, for what has not happened."""
HOLDS_TO_FOUND: Final = 2
"""A colony needs one of colonists and one of supplies."""


@mypyc_attr(acyclic=True)
class Visit:
    """A ship's one call at a planet, and what it has delivered there. It never changes."""

    def __init__(self, round: int, colonists: int, supplies: int) -> None:
        self.round = round
        self.colonists = colonists
        self.supplies = supplies

    def is_enough_for_a_colony(self) -> bool:
        return self.colonists > 0 and self.supplies > 0


NO_VISIT: Final = Visit(NEVER, 0, 0)


@mypyc_attr(acyclic=True)
class Sheet:
    """One player's paper. Its lists are replaced and never changed, so copies share them."""

    def __init__(self, ship: Ship, trail: list[int], visits: list[Visit], impacts: list[int]) -> None:
        self.ship = ship
        self.trail = trail
        """Every hex that the ship has been on, in order."""
        self.visits = visits
        """By planet."""
        self.impacts = impacts
        """This round's nebula dice."""
        self.launch_round = NEVER
        self.placed = 0
        """Systems built this round."""
        self.flown = 0
        """Hexes entered this round."""
        self.met_light = False
        """Light nebula has already caused this round's impact."""
        self.meltdowns = 0
        self.founded_first_colony = False
        self.build_options: list[str] | None = None
        """Build's options, cached until the next placement, because every seat is asked again when any seat moves."""
        self.cached_view: tuple[list[int], SheetView] | None = None
        """On a sheet in `Table.shown`, its cached view and the `Table.founded` with which that was scored."""

    def copy(self) -> "Sheet":
        other = Sheet(self.ship.copy(), self.trail, self.visits, self.impacts)
        other.launch_round = self.launch_round
        other.placed = self.placed
        other.flown = self.flown
        other.met_light = self.met_light
        other.meltdowns = self.meltdowns
        other.founded_first_colony = self.founded_first_colony
        other.build_options = self.build_options
        return other

    def cell(self) -> int:
        return self.trail[-1]

    def launched(self) -> bool:
        return self.launch_round != NEVER

    def record(self, planet: int, visit: Visit) -> None:
        self.visits = self.visits.copy()
        self.visits[planet] = visit


def blank_sheet(box: Box) -> Sheet:
    return Sheet(Ship(), [box.space.home], [NO_VISIT] * PLANETS, [])


class Table(World):
    def __init__(self, box: Box, chance: Chance) -> None:
        super().__init__(box.players, chance)
        self.box = box
        self.round = 0
        self.phase = BUILD
        self.supply_rates: list[int] = []
        self.first_rates: list[int] = []
        self.founded: list[int] = []
        """By planet, the round in which its colony was founded."""
        self.rival_rolls: list[int] = []
        self.impact = 0
        """This round's shared die, once it is rolled."""
        self.sheets: list[Sheet] = []
        self.shown: list[Sheet | None] = []
        """For each seat that takes part in the open phase, its sheet from before. These never change."""

    def copy_pieces(self, chance: Chance) -> "Table":
        other = Table(self.box, chance)
        other.round = self.round
        other.phase = self.phase
        other.supply_rates = self.supply_rates
        other.first_rates = self.first_rates
        other.founded = self.founded.copy()
        other.rival_rolls = self.rival_rolls.copy()
        other.impact = self.impact
        other.sheets = [sheet.copy() for sheet in self.sheets]
        other.shown = self.shown.copy()
        return other

    def ask_in_secret(self, phase: int, decision: Step["Table"]) -> None:
        """Lets a seat take part in a phase. Until it closes, the others see that sheet as it is now."""
        self.phase = phase
        self.shown[decision.seat] = self.sheets[decision.seat].copy()
        self.fork(decision)

    def close_phase(self) -> list[tuple[int, Sheet]]:
        """Shows every sheet. Returns the seats that took part, each with its sheet from before."""
        before: list[tuple[int, Sheet]] = []
        for seat in range(self.players):
            sheet = self.shown[seat]
            if sheet is not None:
                before.append((seat, sheet))
                self.shown[seat] = None
        if len(before) > 1:
            self.revealed()
        return before

    def speed(self, sheet: Sheet) -> int:
        return self.box.speeds[sheet.launch_round]

    def new_planet(self, sheet: Sheet, cell: int) -> int:
        """The planet on that hex if this ship has yet to visit it, or NO_PLANET."""
        planet = self.box.space.planet_at[cell]
        return planet if planet != NO_PLANET and sheet.visits[planet].round == NEVER else NO_PLANET

    def later_rate(self, planet: int) -> int:
        """Half the first rate, rounded up."""
        return (self.first_rates[planet] + 1) // 2

    def came_first(self, sheet: Sheet, planet: int) -> bool:
        """Whether the ship has visited the planet, and found no colony there from an earlier round."""
        arrival, founded = sheet.visits[planet].round, self.founded[planet]
        return arrival != NEVER and (founded == NEVER or arrival <= founded)

    def colonist_rate(self, sheet: Sheet, planet: int) -> int:
        return self.first_rates[planet] if self.came_first(sheet, planet) else self.later_rate(planet)

    def points(self, sheet: Sheet, planet: int) -> int:
        visit = sheet.visits[planet]
        return visit.supplies * self.supply_rates[planet] + visit.colonists * self.colonist_rate(sheet, planet)

    def first_colony_round(self) -> int:
        first = NEVER
        for round in self.founded:
            if round != NEVER and (first == NEVER or round < first):
                first = round
        return first

    def first_colony(self, sheet: Sheet) -> int:
        return self.box.first_colony[self.first_colony_round()] if sheet.founded_first_colony else 0

    def score(self, sheet: Sheet) -> int:
        total = self.first_colony(sheet)
        for planet in range(PLANETS):
            total += self.points(sheet, planet)
        return total

    def census(self) -> dict[str, int]:
        """Totals that play never changes: a square is blank or has one system, and a hold is empty, lost or full."""
        squares = 0
        for sheet in self.sheets:
            ship = sheet.ship
            squares += hull.count(self.box.squares & ~ship.built) + hull.count(ship.built & hull.FOUNDATIONS)
            squares += hull.count(ship.reactors) + hull.count(ship.shields) + hull.count(ship.holds & ship.lost)
            squares += hull.count(ship.empty_holds()) + hull.count(ship.colonists) + hull.count(ship.supplies)
        return {"squares": squares, "planets": len(self.founded)}
