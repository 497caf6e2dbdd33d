"""A mission's page: its map, forces, objectives and paragraphs."""

from typing import Final

from startable.games.masseffect import schema
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.pieces import Faction
from startable.games.masseffect.rules.terrain import Terrain
from startable.games.masseffect.rules.things import Thing, things_of

# What a task asks for. The first five are done by clearing tokens off the map.
HACK: Final = 0
SEARCH: Final = 1
FREE: Final = 2
DISABLE: Final = 3
LOOT: Final = 4
ESCORT: Final = 5
HUNT: Final = 6
KILL: Final = 7
CLEAR: Final = 8
REACH: Final = 9
ENTER: Final = 10
HOLD: Final = 11
ROUND: Final = 12
CARRY: Final = 13
DELIVER: Final = 14
GOALS: Final[list[str]] = [
    *("hack", "search", "free", "disable", "loot", "escort", "hunt", "kill", "clear", "reach", "enter", "hold"),
    *("round", "carry", "deliver"),
]
MARKS: Final[dict[int, str]] = {
    HACK: terrain.TERMINAL,
    SEARCH: terrain.INTEREST,
    FREE: terrain.REFUGEE,
    DISABLE: terrain.TURRETS,
    LOOT: terrain.LOOT,
    ESCORT: terrain.REFUGEE,
    HUNT: terrain.ELITE,
    REACH: terrain.EXIT,
    HOLD: terrain.ZONE,
}

PRELIMINARY: Final = "preliminary"
PARAGON: Final = "paragon"
RENEGADE: Final = "renegade"
LOYALTY: Final = "loyalty"
SECONDARY: Final = "secondary"
SHEPARD_DOWN: Final = "shepard_down"
TIME: Final = "time"
OBJECTIVE_FAILED: Final = "objective_failed"
VICTORIES: Final[list[str]] = [PARAGON, RENEGADE, LOYALTY]
ROLES: Final[list[str]] = [PRELIMINARY, *VICTORIES, SECONDARY]
OUTCOMES: Final[list[str]] = [*VICTORIES, SHEPARD_DOWN, TIME, OBJECTIVE_FAILED]

UNORDERED: Final = -1
FINAL_STAGE: Final = 3
_PARAGRAPHS_A_MISSION: Final = 10


def areas_of(letters: str) -> int:
    areas = 0
    for letter in letters.upper():
        areas |= terrain.area_bit(letter)
    return areas


class Task:
    def __init__(self, data: schema.Task, land: Terrain, things: list[Thing]) -> None:
        self.data = data
        self.goal = GOALS.index(data.goal)
        self.count: int = data.count
        self.areas = areas_of(data.areas) or -1
        marked = land.marked(MARKS[self.goal]) if self.goal in MARKS else list(range(land.size))
        self.cells = [cell for cell in marked if land.area[cell] & self.areas]
        self.things: list[Thing] = []
        if self.goal == CARRY or self.goal == DELIVER:
            self.things = [thing for thing in things if data.cargo is None or data.cargo == thing.kind]
            ends = {cell for thing in self.things for cell in thing.destinations}
            self.cells = sorted(ends) if self.goal == DELIVER else []
        self.objective = UNORDERED
        """The index of its objective, if that has several steps."""
        self.step = 0


class Objective:
    def __init__(self, role: str, index: int, data: schema.Objective, mission: "Mission", extra_rounds: int) -> None:
        self.role = role
        self.index = index
        self.bit = 1 << index
        self.area_names: dict[str, str] = {letter.upper(): name for letter, name in mission.data.areas.items()}
        self.tasks = [Task(task, mission.land, mission.things) for task in data.tasks]
        self.steps: list[list[Task]] = []
        for task in self.tasks:
            if task.data.then or not self.steps:
                self.steps.append([])
            task.step = len(self.steps) - 1
            self.steps[-1].append(task)
        self.in_order = len(self.steps) > 1
        for task in self.tasks:
            task.objective = index if self.in_order else UNORDERED
        self.by_round: int = data.by_round + extra_rounds if data.by_round else 0
        self.text: str = data.text.replace("{round}", str(self.by_round))
        self.nobody_down: bool = data.nobody_down
        self.readiness: int = data.readiness


class Paragraph:
    def __init__(self, index: int, number: int, data: schema.Paragraph, land: Terrain, things: list[Thing]) -> None:
        self.index = index
        self.number = number
        self.data = data
        self.when = None if data.when is None else Task(data.when, land, things)
        self.after: str = data.after or ""


class Mission:
    def __init__(self, index: int, key: str, data: schema.Mission, faction: Faction, extra_rounds: int) -> None:
        self._extra_rounds = extra_rounds
        self.index = index
        self.id = key
        self.data = data
        self.name: str = data.name
        self.stage: int = data.stage
        self.loyalty_of: str = data.loyalty_of or ""
        self.faction = faction
        self.choose = f"mission {key}"
        land = self.land = terrain.terrain_of(data.map)
        self.step_to = [f"step {name}" for name in land.names]
        self.target = [f"target {name}" for name in land.names]
        self.activate = [f"activate {name}" for name in land.names]
        self.fire = [f"fire {name}" for name in land.names]
        self.opens_doors = "doors" in data.allows
        self.bag = _fill_bag(data, faction)
        self.minion_cells = land.marked(terrain.MINION)
        self.loot_cells = land.marked(terrain.LOOT)
        self.elite_cells = land.marked(terrain.ELITE)
        self.elites = [faction.elites[name] for name in data.elites]
        worked = terrain.TERMINAL + terrain.INTEREST
        self.tokens = [
            int(data.effort) if mark in worked else int(mark in terrain.REFUGEE + terrain.TURRETS)
            for mark in land.marks
        ]
        worked += terrain.REFUGEE + (terrain.TURRETS if "turrets" in data.allows else "")
        self.workable = [mark in worked for mark in land.marks]
        """Whether the Mission action can be used on each hex's token."""

        self.things = things_of(data, land)

        self.objectives: list[Objective] = []
        self.preliminary = self._objective(PRELIMINARY, data.preliminary)
        self.paragon = self._objective(PARAGON, data.paragon)
        self.renegade = self._objective(RENEGADE, data.renegade)
        self.loyalty = self._objective(LOYALTY, data.loyalty)
        self.secondary = self._objective(SECONDARY, data.secondary)
        self.victories = [objective for objective in self.objectives if objective.role in VICTORIES]
        self.escorts = any(task.goal == ESCORT for objective in self.objectives for task in objective.tasks)
        self.in_order = any(objective.in_order for objective in self.objectives)
        self.zone = land.marked(terrain.ZONE)
        first = (index + 1) * _PARAGRAPHS_A_MISSION
        self.story = [Paragraph(n, first + n, paragraph, land, self.things) for n, paragraph in enumerate(data.story)]

    def _objective(self, role: str, data: schema.Objective | None) -> Objective | None:
        if data is None:
            return None
        self.objectives.append(Objective(role, len(self.objectives), data, self, self._extra_rounds))
        return self.objectives[-1]


def _fill_bag(data: schema.Mission, faction: Faction) -> list[int]:
    """Each level's tokens are shared out among the types in turn."""
    bag: list[int] = []
    for level, count in data.bag.items():
        kinds = [kind.index for kind in faction.minions if kind.level == level]
        bag += [kinds[token % len(kinds)] for token in range(count)]
    return sorted(bag)
