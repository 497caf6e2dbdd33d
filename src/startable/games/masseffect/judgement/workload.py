"""What is left of an objective: the work, the fighting, the walking and the waiting."""

from functools import lru_cache
from typing import Final

from startable.games.masseffect.rules import cargo, missions, objectives, order, terrain
from startable.games.masseffect.rules.missions import Objective, Task
from startable.games.masseffect.rules.table import LYING, Enemy, Table
from startable.games.masseffect.rules.things import Thing
from startable.kit.hexes import UNREACHABLE

_MAX_LEG: Final = 40
"""The most that one leg of a walk counts for."""
_DOOR: Final = 3
"""The cost of a locked door in hexes: unlocking takes a die, which could have moved this far."""
_FIRING_RANGE: Final = 2
_TO_REVIVE: Final = 6
_FIT_HEALTH: Final = 5
_FRAILTY: Final = 2
"""The hexes that each point of health below that counts for."""
_GUARDING_RANGE: Final = 2
_STEP_WORK: Final = 2
"""The Mission actions that each step still to begin counts for, so that finishing a step is always a gain."""
_CARRYING: Final = 3
"""What a hex that a thing must be carried counts for, in hexes of escort. Only one squadmate's dice can move it."""


class Waypoint:
    """A hex that some squadmate has to go to."""

    def __init__(self, table: Table, cell: int, as_locked: list[int], as_open: list[int], reach: int) -> None:
        self.cell = cell
        self._as_locked = as_locked
        self._as_open = as_open
        self._reach = reach
        self.sealed = not table.mission.opens_doors and as_locked[table.mates[0].cell] >= UNREACHABLE
        """Whether it is behind a door that only the story can open."""
        self._door = _DOOR if table.mission.opens_doors else 0 if self.sealed else _MAX_LEG
        self.nearest = _MAX_LEG
        """The distance from the nearest standing squadmate."""
        for mate in table.mates:
            if mate.health:
                self.nearest = min(self.nearest, self.far(mate.cell))
        self.rank = int(self.sealed)
        """Waypoints of a lower rank are visited first."""
        self.work = 0
        self.onward = 0
        """The distance from here through all the other waypoints, to the post."""

    def far(self, cell: int) -> int:
        return min(_MAX_LEG, max(0, min(self._as_locked[cell], self._as_open[cell] + self._door) - self._reach))


@lru_cache(maxsize=128)
def _to_any(layout: terrain.Layout, goals: tuple[int, ...]) -> list[int]:
    """The movement points from each hex to the nearest of `goals`."""
    to_each = [layout.distances_to(goal, False) for goal in goals]
    return [min([to_one[cell] for to_one in to_each]) for cell in range(len(layout.steps))]


class Workload:
    """What an objective still takes. No measure grows when a task is finished, or a bot would put that off."""

    def __init__(self, table: Table, objective: Objective) -> None:
        self._table = table
        self._waypoints: list[Waypoint] = []
        self._post: Waypoint | None = None
        """Where the squad must end up: an exit, an area or a zone."""
        self._wanted_at_post = 0
        self._rank = 0
        """That of the step that is being added."""
        self._is_last_step = True
        self.turns_due = len([mate for mate in table.mates if mate.due])
        self.work = 0
        """Mission actions."""
        self.damage = 0
        """Damage to deal to particular enemies."""
        self.kills = 0
        self.waiting = 0
        """Turns that must pass."""
        self.outnumbered = 0
        """How many more it takes to hold the zone."""
        self.escorting = 0
        """Hexes that refugees have yet to be led, and things to be carried."""
        first = table.mission.preliminary
        if first is not None and first is not objective and not objectives.preliminary_done(table):
            self._add_steps(first, not objective.in_order)
        self._add_steps(objective, True)
        self.split_walk = self._span([waypoint.nearest for waypoint in self._waypoints])
        """Hexes to walk if the squad splits up."""
        for waypoint in self._waypoints:
            waypoint.onward = self._tour(waypoint)
        walks = sorted([self._walk(mate.cell) + (0 if mate.health else _TO_REVIVE) for mate in table.mates])
        self.group_walk = sum(walks) / len(walks)
        """Hexes to walk if it keeps together."""
        self.exit_walk = sum(walks[: self._wanted_at_post])
        """Hexes to walk for those who must get out."""

    def walks_of_the_standing(self) -> list[int]:
        """The hexes that each would have to walk alone, the fewest first."""
        return sorted([self._walk(mate.cell) for mate in self._table.mates if mate.health])

    def split_walk_in_pairs(self) -> int:
        """`split_walk`, if nobody goes anywhere alone."""
        gaps: list[int] = []
        for waypoint in self._waypoints:
            gaps.append(sorted([waypoint.far(mate.cell) for mate in self._table.mates if mate.health])[:2][-1])
        return self._span(gaps)

    def split_walk_of_the_fit(self) -> int:
        """`split_walk`, if a squadmate who may soon fall counts as further away."""
        gaps = [_MAX_LEG] * len(self._waypoints)
        for mate in self._table.mates:
            if mate.health:
                frailty = _FRAILTY * max(0, _FIT_HEALTH - mate.health)
                for index, waypoint in enumerate(self._waypoints):
                    gaps[index] = min(gaps[index], waypoint.far(mate.cell) + frailty)
        return self._span(gaps)

    def guards(self) -> int:
        """The attack of the enemies, awake or not, that are near a waypoint."""
        attack = 0
        for enemy in self._table.enemies:
            for waypoint in self._waypoints:
                if waypoint.far(enemy.cell) <= _GUARDING_RANGE:
                    attack += enemy.kind.attack
                    break
        return attack

    def _add_steps(self, objective: Objective, is_last: bool) -> None:
        due = order.step_of(self._table, objective)
        for step in range(max(0, due), len(objective.steps)):
            if step > due:
                self._rank += 2
                self.work += _STEP_WORK
            self._is_last_step = is_last and step + 1 == len(objective.steps)
            for task in objective.steps[step]:
                self._add(task)

    def _add(self, task: Task) -> None:
        table, goal = self._table, task.goal
        waits = order.is_waiting(table, task)
        is_kept = goal <= missions.HUNT or goal >= missions.ROUND  # what is done before its step counts then
        missing = task.count - (objectives.tally(table, task) if is_kept else objectives.progress(table, task))
        if goal == missions.REACH or goal == missions.ENTER:
            if not self._is_last_step:
                self._add_stop(task.cells, 0)
            elif missing > 0 or goal == missions.REACH:
                self._post = self._region(task.cells)
                self._wanted_at_post = task.count
        elif missing <= 0:
            return
        elif goal <= missions.LOOT:
            self._add_tokens(task, missing)
        elif goal == missions.ESCORT:
            self._add_escort(task, missing)
        elif task.things:
            self._add_cargo(task, missing)
        elif goal == missions.HUNT:
            self._add_waypoints([self._at_enemy(enemy) for enemy in table.enemies if enemy.kind.elite], missing, True)
        elif goal == missions.CLEAR:
            inside = [self._at_enemy(enemy) for enemy in table.enemies if table.land.area[enemy.cell] & task.areas]
            self._add_waypoints(inside, len(inside), True)
        elif goal == missions.KILL:
            self.kills += missing
        elif goal == missions.HOLD and waits:
            self.waiting += missing * len(table.mates)
            self._add_zone(task)
        else:
            self.waiting = max(self.waiting, (missing - 1) * len(table.mates) + self.turns_due)
            if goal == missions.HOLD:
                self._add_zone(task)

    def _waypoint(self, cell: int, beside: bool, reach: int) -> Waypoint:
        table = self._table
        as_open = table.land.layout(0).distances_to(cell, beside)
        return Waypoint(table, cell, table.layout.distances_to(cell, beside), as_open, reach)

    def _region(self, cells: list[int]) -> Waypoint:
        table, goals = self._table, tuple(cells)
        return Waypoint(table, cells[0], _to_any(table.layout, goals), _to_any(table.land.layout(0), goals), 0)

    def _add_stop(self, cells: list[int], later: int) -> None:
        """Adds hexes of which the squad must come by one before it goes on."""
        spaces = self._table.land.layout(0).spaces(self._table.land.starts[0])
        stop = self._region(sorted(cells, key=spaces.__getitem__))
        stop.rank += self._rank + later
        self._waypoints.append(stop)

    def _end_at(self, cells: list[int]) -> None:
        if self._is_last_step:
            self._post = self._region(cells)
        else:
            self._add_stop(cells, 1)

    def _at_enemy(self, enemy: Enemy) -> Waypoint:
        waypoint = self._waypoint(enemy.cell, True, _FIRING_RANGE)
        waypoint.work = sum(enemy.kind.shields[enemy.broken :])
        return waypoint

    def _add_waypoints(self, waypoints: list[Waypoint], count: int, fighting: bool) -> list[Waypoint]:
        if len(waypoints) > count:
            waypoints = sorted(waypoints, key=lambda waypoint: waypoint.nearest + _MAX_LEG * waypoint.sealed)[:count]
        for waypoint in waypoints:
            if not any(other.cell == waypoint.cell for other in self._waypoints):
                waypoint.rank += self._rank
                self._waypoints.append(waypoint)
                if fighting:
                    self.damage += waypoint.work
                else:
                    self.work += waypoint.work
        return waypoints

    def _add_tokens(self, task: Task, count: int) -> list[Waypoint]:
        tokens, picked_up = self._table.tokens, task.goal == missions.LOOT
        waypoints = [self._waypoint(cell, not picked_up, 0) for cell in task.cells if tokens[cell]]
        for waypoint in waypoints:
            waypoint.work = 0 if picked_up else tokens[waypoint.cell]
        return self._add_waypoints(waypoints, count, False)

    def _add_escort(self, task: Task, missing: int) -> None:
        exits = self._table.land.marked(terrain.EXIT)
        way_out = self._region(exits)
        self._end_at(exits)
        walks = sorted([way_out.far(mate.cell) for mate in self._table.mates for _ in range(mate.refugees)])
        self.escorting += sum(walks[:missing])
        for waypoint in self._add_tokens(task, max(0, missing - len(walks))):
            self.escorting += way_out.far(waypoint.cell) + 1

    def _add_cargo(self, task: Task, missing: int) -> None:
        table, delivers = self._table, task.goal == missions.DELIVER
        things = [thing for thing in task.things if not delivers or cargo.free_destinations(table, thing)]
        in_hand = [thing for thing in things if delivers and cargo.holder_of(table, thing) >= 0]
        lying = {cargo.cell_of(table, thing): thing for thing in things if cargo.holder_of(table, thing) == LYING}
        waypoints = [self._waypoint(cell, True, 0) for cell in lying]
        for waypoint in waypoints:
            waypoint.work = 1
        fetched = self._add_waypoints(waypoints, max(0, missing - len(in_hand)), False)
        if delivers:
            hauls = sorted([self._haul(thing) for thing in in_hand])[:missing]
            hauls += [self._haul(lying[waypoint.cell]) + 1 for waypoint in fetched]
            self.escorting += _CARRYING * sum(hauls)
            self.work += missing
            self._add_stop(task.cells, 1)

    def _haul(self, thing: Thing) -> int:
        return self._region(cargo.free_destinations(self._table, thing)).far(cargo.cell_of(self._table, thing))

    def _add_zone(self, task: Task) -> None:
        table = self._table
        self._end_at(task.cells)
        ours = len([mate for mate in table.mates if mate.health and mate.cell in task.cells])
        theirs = len([enemy for enemy in table.enemies if enemy.cell in task.cells])
        may_hold = objectives.preliminary_done(table) and not order.is_waiting(table, task)
        self.outnumbered = max(0, min(2, theirs + 1 - ours)) if may_hold else 2

    def _span(self, gaps: list[int]) -> int:
        """The length of the shortest tree that joins every waypoint to the squad. It uses up their `gaps` from it."""
        waypoints = self._waypoints.copy()
        total = 0
        while waypoints:
            index = gaps.index(min(gaps))
            total += gaps.pop(index)
            cell = waypoints.pop(index).cell
            for other in range(len(waypoints)):
                gaps[other] = min(gaps[other], waypoints[other].far(cell))
        return total

    def _tour(self, first: Waypoint) -> int:
        """The length of a walk that always goes on to the nearest waypoint, rank by rank."""
        waypoints = [waypoint for waypoint in self._waypoints if waypoint is not first]
        cell, total = first.cell, 0
        while waypoints:
            gaps = [waypoint.far(cell) + _MAX_LEG * waypoint.rank for waypoint in waypoints]
            waypoint = waypoints.pop(gaps.index(min(gaps)))
            total += waypoint.far(cell)
            cell = waypoint.cell
        return total + (0 if self._post is None else self._post.far(cell))

    def _walk(self, cell: int) -> int:
        if not self._waypoints:
            return 0 if self._post is None else self._post.far(cell)
        first = min([waypoint.rank for waypoint in self._waypoints])
        return min([waypoint.far(cell) + waypoint.onward for waypoint in self._waypoints if waypoint.rank == first])
