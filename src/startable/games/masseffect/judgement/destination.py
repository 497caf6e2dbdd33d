"""Where a squadmate should be heading, read from the mission's objectives."""

from typing import Final

from startable.games.masseffect.rules import abilities, cargo, missions, objectives, order
from startable.games.masseffect.rules.box import SHEPARD
from startable.games.masseffect.rules.missions import Objective, Task
from startable.games.masseffect.rules.table import DELIVERED, LYING, Mate, Table
from startable.games.masseffect.rules.things import Thing
from startable.kit.hexes import UNREACHABLE

_TAKEN: Final = 5
"""How much further a goal seems when an ally is nearer to it."""
_REVIVE_WITHIN: Final = 5
_DELIVERY_FIRST: Final = 6
"""How much nearer an exit seems to a squadmate whom refugees follow."""
_ENOUGH_FOR_A_STEP: Final = 2
"""How many allies must be nearer to a token for a squadmate to leave it to them."""
_ERRAND_FIRST: Final = 10
"""How much nearer a token seems to the one who is sent for it."""


def pursued(table: Table, aim: str) -> Objective:
    """The objective to go for: the preliminary one, then the victory in `aim`, or else the easier victory."""
    first = table.mission.preliminary
    if first is not None and not objectives.preliminary_done(table):
        return first
    return pursued_victory(table, aim)


def pursued_victory(table: Table, aim: str) -> Objective:
    victories = [objective for objective in table.mission.victories if table.is_open(objective)]
    for objective in victories:
        if objective.role == aim:
            return objective
    return victories[-1] if victories else table.mission.victories[-1]


def work_left(table: Table, objective: Objective) -> int:
    """The count that its tasks still lack. A refugee or a thing counts once to fetch and once to bring."""
    left = 0
    for task in objective.tasks:
        missing = max(0, task.count - objectives.progress(table, task))
        unfetched = max(0, missing - sum(mate.refugees for mate in table.mates))
        left += missing + (unfetched if task.goal == missions.ESCORT else 0)
        left += to_fetch(table, task) if task.goal == missions.DELIVER else 0
    return left


def to_fetch(table: Table, task: Task) -> int:
    """How many more things must be picked up for a task."""
    holders = [cargo.holder_of(table, thing) for thing in task.things]
    return max(0, task.count - len([holder for holder in holders if holder >= 0 or holder == DELIVERED]))


class Destination:
    def __init__(self, table: Table, mate: Mate, aim: str) -> None:
        self._layout = table.land.layout(0) if table.mission.opens_doors else table.layout
        """Doors that anyone can unlock count as open."""
        self._table = table
        self._mate = mate
        self.objective = pursued(table, aim)
        self._step = self.objective.steps[max(0, order.step_of(table, self.objective))]
        self.tasks = [task for task in self._step if not objectives.is_done(table, task)]
        self.load = cargo.carried_by(table, mate)
        self.hunting = any(task.goal == missions.HUNT for task in self.tasks)
        self.distances = [0] * table.land.size
        """Movement points from each hex to where the squadmate is wanted."""
        self.post: list[int] = []
        """Hexes on which it should stand."""
        self._least = UNREACHABLE
        self._choose()

    def wants(self, cell: int) -> bool:
        """Whether working on that token brings the pursued objective nearer."""
        return any(task.goal <= missions.ESCORT and cell in task.cells for task in self.tasks)

    def sites(self) -> list[int]:
        """The tokens that it wants, and that can be worked on now."""
        worked = [task for task in self.tasks if task.goal <= missions.ESCORT]
        return [cell for task in worked for cell in task.cells if abilities.is_site(self._table, cell)]

    def fetches(self, thing: Thing) -> bool:
        """Whether picking it up brings the pursued objective nearer."""
        return any(thing in task.things and to_fetch(self._table, task) > 0 for task in self.tasks)

    def _choose(self) -> None:
        table, mate = self._table, self._mate
        standing = sum(ally.health > 0 for ally in table.mates)
        too_few = any(task.goal == missions.REACH and task.count > standing for task in self.tasks)
        for ally in table.mates:
            if not ally.health and (too_few or self._layout.distances_to(ally.cell, True)[mate.cell] <= _REVIVE_WITHIN):
                self._consider(ally.cell, True, 0, _TAKEN * 2)
        for task in self.tasks:
            if task.goal != missions.REACH:
                self._consider_task(task)
        if self._least < UNREACHABLE:
            if self.objective.in_order:
                self._go_ahead()
            return
        for task in self._step:
            if task.goal == missions.REACH:
                self._consider_posts(task.cells)
        if self._least == UNREACHABLE:
            for cell in [enemy.cell for enemy in table.enemies] or table.land.spawns:
                self._consider(cell, True, 0, 0)

    def _go_ahead(self) -> None:
        """One who is not needed for a step's tokens goes on to the next step's tokens and things."""
        table, steps = self._table, self.objective.steps
        following = order.step_of(table, self.objective) + 1
        if following == len(steps) or self.load is not None or any(task.goal > missions.LOOT for task in self.tasks):
            return
        far = self.distances[self._mate.cell]
        if len([ally for ally in table.mates if ally.health and self.distances[ally.cell] < far]) < _ENOUGH_FOR_A_STEP:
            return
        self._least = UNREACHABLE
        for task in steps[following]:
            if task.goal <= missions.ESCORT:
                self._consider_tokens(task)
            for thing in task.things:
                if cargo.holder_of(table, thing) == LYING:
                    self._consider(cargo.cell_of(table, thing), True, 0, 0)

    def _consider_task(self, task: Task) -> None:
        table, goal = self._table, task.goal
        if goal == missions.ESCORT:
            following = sum(mate.refugees for mate in table.mates)
            if table.delivered + following < task.count:
                self._consider_tokens(task)
            if self._mate.refugees:
                for cell in table.land.exits:
                    if table.is_empty(cell):
                        self._consider(cell, False, -_DELIVERY_FIRST, 0)
            for mate in table.mates:
                if not self._mate.refugees and mate.refugees:
                    self._consider(mate.cell, True, _TAKEN * 4, 0)
        elif task.things:
            self._consider_cargo(task)
        elif goal <= missions.LOOT and any(other.goal == missions.HOLD for other in self.tasks):
            self._consider_errands(task)
        elif goal <= missions.LOOT:
            self._consider_tokens(task)
        elif goal == missions.HOLD:
            self._consider_posts(task.cells)
        elif goal == missions.ENTER:
            for cell in task.cells:
                self._consider(cell, False, 0, 0)
        elif goal != missions.ROUND:
            for enemy in table.enemies:
                wanted = (
                    enemy.cell in task.cells if goal == missions.CLEAR else enemy.kind.elite == (goal == missions.HUNT)
                )
                if wanted:
                    self._consider(enemy.cell, True, 0, 0)

    def _consider_cargo(self, task: Task) -> None:
        """A carrier heads for a drop-off. The others fetch what is still wanted, or else keep a carrier company."""
        table, load = self._table, self.load
        if load is not None and load in task.things and task.goal == missions.DELIVER:
            for cell in cargo.accepting(table, load):
                self._consider(cell, False, -_DELIVERY_FIRST + (0 if table.is_empty(cell) else 2), 0)
            return
        if to_fetch(table, task) and (load is None or load not in task.things):
            for thing in cargo.loose_things(table):
                if thing in task.things:
                    self._consider(cargo.cell_of(table, thing), True, -2, _TAKEN)
        for thing in task.things:
            if thing is not load and cargo.holder_of(table, thing) >= 0:
                self._consider(cargo.cell_of(table, thing), True, _TAKEN * 4, 0)

    def _consider_tokens(self, task: Task) -> None:
        for cell in task.cells:
            if self._table.tokens[cell]:
                self._consider(cell, task.goal != missions.LOOT, -2, _TAKEN)

    def _consider_errands(self, task: Task) -> None:
        """While a zone is held, each token is for the one nearest to it, however far. Shepard goes only if alone."""
        table, beside = self._table, task.goal != missions.LOOT
        runners = [ally for ally in table.mates if ally.health and ally.place != SHEPARD] or [self._mate]
        for cell in task.cells:
            if table.tokens[cell]:
                distances = self._layout.distances_to(cell, beside)
                walks = [distances[runner.cell] for runner in runners]
                if runners[walks.index(min(walks))] is self._mate:
                    self._consider(cell, beside, -_ERRAND_FIRST, 0)

    def _consider_posts(self, cells: list[int]) -> None:
        self.post = cells
        extra = _TAKEN if len(self.tasks) > 1 else 0
        for cell in cells:
            if cell == self._mate.cell or self._table.mate_at(cell) is None:
                self._consider(cell, False, extra + (0 if self._table.enemy_at[cell] is None else 1), 0)

    def _consider(self, goal: int, beside: bool, extra: int, if_taken: int) -> None:
        distances = self._layout.distances_to(goal, beside)
        far = distances[self._mate.cell]
        if far >= UNREACHABLE:
            return
        nearer = sum(ally.health > 0 and distances[ally.cell] < far for ally in self._table.mates) if if_taken else 0
        cost = far + extra + if_taken * max(0, nearer - (if_taken <= _TAKEN)) + (2 if nearer and if_taken else 0)
        if cost < self._least:
            self._least = cost
            self.distances = distances
