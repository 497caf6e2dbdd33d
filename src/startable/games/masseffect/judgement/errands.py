"""What is left of an objective: the work, the fighting, the walking and the waiting."""

from functools import lru_cache
from typing import Final

from startable.games.masseffect.rules import missions, objectives, terrain
from startable.games.masseffect.rules.missions import Objective, Task
from startable.games.masseffect.rules.table import Enemy, Table
from startable.kit.hexes import UNREACHABLE

_FAR: Final = 40
"""The most that one leg of a walk counts for."""
_DOOR: Final = 3
"""Unlocking takes a die, which could have moved this far."""
_FIRING_RANGE: Final = 2
_TO_REVIVE: Final = 6


class Stop:
    """A place that somebody has to go to."""

    def __init__(self, table: Table, cell: int, as_locked: list[int], as_open: list[int], reach: int) -> None:
        self.cell = cell
        self._as_locked = as_locked
        self._as_open = as_open
        self._reach = reach
        self.sealed = not table.mission.opens_doors and as_locked[table.mates[0].cell] >= UNREACHABLE
        """It has to wait until the story opens a door."""
        self._door = _DOOR if table.mission.opens_doors else 0 if self.sealed else _FAR
        self.nearest = _FAR
        """From the nearest standing squadmate."""
        for mate in table.mates:
            if mate.health:
                self.nearest = min(self.nearest, self.far(mate.cell))
        self.work = 0
        self.onward = 0
        """From here through all the other stops, to the post."""

    def far(self, cell: int) -> int:
        return min(_FAR, max(0, min(self._as_locked[cell], self._as_open[cell] + self._door) - self._reach))


def _nearest(stop: Stop) -> int:
    return stop.nearest + (_FAR if stop.sealed else 0)


@lru_cache(maxsize=128)
def _to_any(layout: terrain.Layout, goals: tuple[int, ...]) -> list[int]:
    """The movement points from each hex to the nearest of `goals`."""
    to_each = [layout.distances_to(goal, False) for goal in goals]
    return [min([to_one[cell] for to_one in to_each]) for cell in range(len(layout.steps))]


class Errands:
    """No measure grows when a task is finished, or a bot would put off finishing it."""

    def __init__(self, table: Table, objective: Objective) -> None:
        self._table = table
        self._stops: list[Stop] = []
        self._post: Stop | None = None
        self._wanted_at_post = 0
        self.turns_due = len([mate for mate in table.mates if mate.due])
        self.work = 0
        """Mission actions."""
        self.armour = 0
        """Damage to deal to particular enemies."""
        self.kills = 0
        self.waiting = 0
        """Turns that must pass."""
        self.outnumbered = 0
        """How many more it takes to hold the zone."""
        self.escorting = 0
        """Hexes that refugees have yet to be led."""
        first = table.mission.preliminary
        if first is not None and first is not objective and not objectives.preliminary_done(table):
            for task in first.tasks:
                self._add(task)
        for task in objective.tasks:
            self._add(task)
        self.scouting = self._span()
        """Hexes to walk if the squad splits up."""
        for stop in self._stops:
            stop.onward = self._tour(stop)
        walks = sorted([self._walk(mate.cell) + (0 if mate.health else _TO_REVIVE) for mate in table.mates])
        self.marching = sum(walks) / len(walks)
        """Hexes to walk if it keeps together."""
        self.leaving = sum(walks[: self._wanted_at_post])
        """Hexes to walk for those who must get out."""

    def _add(self, task: Task) -> None:
        table, goal = self._table, task.goal
        missing = task.count - objectives.progress(table, task)
        if goal == missions.REACH or goal == missions.ENTER:
            if missing > 0 or goal == missions.REACH:
                self._post = self._region(task.cells)
                self._wanted_at_post = task.count
        elif missing <= 0:
            return
        elif goal <= missions.LOOT:
            self._add_tokens(task, missing)
        elif goal == missions.ESCORT:
            self._add_escort(task, missing)
        elif goal == missions.HUNT:
            self._add_stops([self._quarry(enemy) for enemy in table.enemies if enemy.kind.elite], missing, True)
        elif goal == missions.CLEAR:
            inside = [self._quarry(enemy) for enemy in table.enemies if table.land.area[enemy.cell] & task.areas]
            self._add_stops(inside, len(inside), True)
        elif goal == missions.KILL:
            self.kills += missing
        else:
            self.waiting = max(self.waiting, (missing - 1) * len(table.mates) + self.turns_due)
            if goal == missions.HOLD:
                self._add_zone(task)

    def _stop(self, cell: int, beside: bool, reach: int) -> Stop:
        table = self._table
        as_open = table.land.layout(0).distances_to(cell, beside)
        return Stop(table, cell, table.layout.distances_to(cell, beside), as_open, reach)

    def _region(self, cells: list[int]) -> Stop:
        table, goals = self._table, tuple(cells)
        return Stop(table, cells[0], _to_any(table.layout, goals), _to_any(table.land.layout(0), goals), 0)

    def _quarry(self, enemy: Enemy) -> Stop:
        stop = self._stop(enemy.cell, True, _FIRING_RANGE)
        stop.work = sum(enemy.kind.shields[enemy.broken :])
        return stop

    def _add_stops(self, stops: list[Stop], count: int, fighting: bool) -> list[Stop]:
        if len(stops) > count:
            stops = sorted(stops, key=_nearest)[:count]
        for stop in stops:
            if not any(other.cell == stop.cell for other in self._stops):
                self._stops.append(stop)
                if fighting:
                    self.armour += stop.work
                else:
                    self.work += stop.work
        return stops

    def _add_tokens(self, task: Task, count: int) -> list[Stop]:
        tokens, picked_up = self._table.tokens, task.goal == missions.LOOT
        stops = [self._stop(cell, not picked_up, 0) for cell in task.cells if tokens[cell]]
        for stop in stops:
            stop.work = 0 if picked_up else tokens[stop.cell]
        return self._add_stops(stops, count, False)

    def _add_escort(self, task: Task, missing: int) -> None:
        way_out = self._post = self._region(self._table.land.marked(terrain.EXIT))
        walks = sorted([way_out.far(mate.cell) for mate in self._table.mates for _ in range(mate.refugees)])
        self.escorting += sum(walks[:missing])
        for stop in self._add_tokens(task, max(0, missing - len(walks))):
            self.escorting += way_out.far(stop.cell) + 1

    def _add_zone(self, task: Task) -> None:
        table = self._table
        self._post = self._region(task.cells)
        ours = len([mate for mate in table.mates if mate.health and mate.cell in task.cells])
        theirs = len([enemy for enemy in table.enemies if enemy.cell in task.cells])
        self.outnumbered = max(0, min(2, theirs + 1 - ours)) if objectives.preliminary_done(table) else 2

    def _span(self) -> int:
        """The shortest tree that joins every stop to some squadmate."""
        stops = self._stops.copy()
        gaps = [stop.nearest for stop in stops]
        total = 0
        while stops:
            index = gaps.index(min(gaps))
            total += gaps.pop(index)
            cell = stops.pop(index).cell
            for other in range(len(stops)):
                gaps[other] = min(gaps[other], stops[other].far(cell))
        return total

    def _tour(self, first: Stop) -> int:
        """Always on to the nearest stop, with the sealed ones last."""
        stops = [stop for stop in self._stops if stop is not first]
        cell, total = first.cell, 0
        while stops:
            gaps = [stop.far(cell) + (_FAR if stop.sealed else 0) for stop in stops]
            stop = stops.pop(gaps.index(min(gaps)))
            total += stop.far(cell)
            cell = stop.cell
        return total + (0 if self._post is None else self._post.far(cell))

    def _walk(self, cell: int) -> int:
        if not self._stops:
            return 0 if self._post is None else self._post.far(cell)
        firsts = [stop for stop in self._stops if not stop.sealed] or self._stops
        return min([stop.far(cell) + stop.onward for stop in firsts])
