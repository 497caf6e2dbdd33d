"""For the search: sees where the rivals are heading, and keeps what has been worked out for the latest positions."""

from typing import Final

from cachetools import LRUCache

from startable.games.reynoldsworld.judgement.blueprints import DrawingOffice
from startable.games.reynoldsworld.judgement.charts import HOME
from startable.games.reynoldsworld.judgement.legs import Atlas
from startable.games.reynoldsworld.judgement.navigator import navigator_of
from startable.games.reynoldsworld.judgement.race import Heading, Race
from startable.games.reynoldsworld.judgement.timetable import Outlook
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.knowledge import known_sheet
from startable.games.reynoldsworld.rules.space import NO_PLANET
from startable.games.reynoldsworld.rules.table import BUILD, DELIVER, TRAVEL, Sheet, Table

_POSITIONS_KEPT: Final = 12


class Lookout:
    def __init__(self, box: Box) -> None:
        self._atlas = Atlas(box.space)
        self._kept: LRUCache[tuple[int, ...], tuple[Outlook, DrawingOffice]] = LRUCache(_POSITIONS_KEPT)

    def survey(self, table: Table, seat: int) -> tuple[Outlook, DrawingOffice]:
        rivals = [known_sheet(table, other, seat) for other in range(table.players) if other != seat]
        return self._position(table, [self._heading(table, rival) for rival in rivals])

    def _heading(self, table: Table, rival: Sheet) -> Heading:
        """Where we would take that ship next."""
        if not rival.launched():
            return NO_PLANET, max(table.round + 1, table.box.last_launch)
        navigator = navigator_of(self._position(table, [])[0], table, rival, rival.ship)
        moved = table.round - 1 if table.phase in (BUILD, TRAVEL) else table.round
        if rival.cell() == table.box.space.home and not rival.ship.cargo():
            course = navigator.best_trip(moved)
        elif table.phase == DELIVER and table.box.space.planet_at[rival.cell()] != NO_PLANET:
            course = navigator.course_to(HOME, rival.cell(), moved, navigator.fuel, 0.0)
        else:
            course = navigator.best_course(rival.cell(), moved, 0.0)
        if course.leg is None:
            return NO_PLANET, table.box.rounds + 1
        arrival = moved + course.leg.rounds
        return (NO_PLANET, arrival + 1) if course.port == HOME else (course.port, arrival)

    def _position(self, table: Table, headings: list[Heading]) -> tuple[Outlook, DrawingOffice]:
        """The key is all that these read of the table, so what is kept changes no choice."""
        courses = [number for heading in headings for number in heading]
        key = tuple(table.supply_rates + table.first_rates + table.reached + [table.round] + courses)
        kept = self._kept.get(key)
        if kept is None:
            outlook = Outlook(table, self._atlas, Race(table, headings))
            kept = self._kept[key] = (outlook, DrawingOffice(outlook))
        return kept
