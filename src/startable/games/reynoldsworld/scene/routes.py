"""What a click on a hex flies: the route, its actions, and its risks."""

from array import array
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import factorial, prod

from msgspec import Struct
from msgspec.structs import replace

from startable.games.reynoldsworld.judgement.charts import HOME, Charts, Way, impacts_of_step
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.box import DIE_SIDES
from startable.games.reynoldsworld.rules.space import DARK, LIGHT, NO_PLANET, Space
from startable.games.reynoldsworld.scene.outlook import SQUARES, Outlook, working
from startable.kit.drawing.memo import remembered

_DEPTH_STEP = 4
"""A search goes to a multiple of so many hexes, so that ships of similar range share it."""


class Route(Struct, frozen=True, gc=False):
    line: str
    """The points that it passes on the map."""
    actions: tuple[str, ...] = ()
    """What a click sends. It pauses at the first impact, so that the player sees the damage before going on."""
    steps: int = 0
    impacts: int = 0
    pauses: bool = False
    """The first impact comes before its end."""


class Skyways:
    """The steps that can be flown on a map. A stage is twice a hex, plus 1 once light nebula has been met."""

    def __init__(self, space: Space, points: Sequence[str]) -> None:
        self.space = space
        self.points = points
        self._charts = Charts(space)
        self._next_hexes: dict[tuple[int, int, int], int] = {}
        self.onward = [
            [self.enter(cell, stage) for cell in space.exits[stage // 2]] for stage in range(2 * len(points))
        ]

    def enter(self, cell: int, stage: int) -> tuple[int, int]:
        """The next stage, and the impacts on the way."""
        terrain, met_light = self.space.terrain[cell], stage % 2
        return 2 * cell + (met_light or terrain == LIGHT), int(terrain == DARK or (terrain == LIGHT and not met_light))

    def next_hex(self, cell: int, port: int, steps: int) -> int:
        """On the safest way to a port that takes so many steps after this one."""
        if (key := (cell, port, steps)) not in self._next_hexes:
            self._next_hexes[key] = min(
                (rest.impacts + impacts_of_step(self.space, cell, step), step)
                for step in self.space.exits[cell]
                if step == port or self.space.planet_at[step] == NO_PLANET
                for rest in self.ways_to(port)[step]
                if rest.steps == steps
            )[1]
        return self._next_hexes[key]

    def from_home(self, port: int) -> int | None:
        """The fewest hexes, where there is a way that passes no other planet."""
        return next((way.steps for way in self.ways_to(port)[self.space.home]), None)

    def ways_to(self, port: int) -> list[list[Way]]:
        planet = self.space.planet_at[port]
        return self._charts.ways[HOME if planet == NO_PLANET else planet]


class Navigator:
    """For a viewer who is flying."""

    def __init__(self, look: Outlook, skyways: Skyways) -> None:
        box, sheet = look.box, look.sheet
        self._look = look
        self._skyways = skyways
        self._space = box.space
        self.here = box.hex_of[f"fly {sheet.hex}"]
        self._reactors = {name: seen.circles for name, seen in working(sheet, "reactor").items()}
        circles_left = sum(box.reactor_circles - filled for filled in self._reactors.values())
        self.free = max(0, sheet.speed - sheet.flown)
        """The hexes left before boosting begins."""
        self.boosts = max(0, min(sheet.max_boost - max(0, sheet.flown - sheet.speed), circles_left))
        self._ends_move = [box.space.planets[planet] for planet, visit in enumerate(sheet.visits) if visit is None]
        self._overloads = self._plan_overloads()
        self._answers = self._plan_answers()
        self._fly_to = box.fly_to
        self._start = 2 * self.here + sheet.met_light

    def _plan_overloads(self) -> list[tuple[str, bool]]:
        """For each boost, the reactor that the player's preference picks, and whether the rules ask."""
        most = self._look.box.reactor_circles
        pick = min if self._look.preferences["overload"] == "coolest" else max
        circles = dict(self._reactors)
        plan = []
        for _ in range(self.boosts):
            able = [name for name, filled in circles.items() if filled < most]
            name = pick(able, key=circles.__getitem__)
            circles[name] += 1
            plan.append((name, len(able) > 1))
        return plan

    def _plan_answers(self) -> list[tuple[str, ...]]:
        """For each step that one click can fly, what is sent after it."""
        answers: list[tuple[str, ...]] = [()] * self.free
        for reactor, asked in self._overloads:
            if asked and self._look.preferences["overload"] == "ask":
                return [*answers, ()]
            answers.append((f"overload {reactor}",) * asked)
        return answers

    def _step(self, route: Route, cell: int, impacts: int) -> Route:
        actions, steps = route.actions, route.steps
        if not route.impacts and steps < len(self._answers):
            actions += (self._fly_to[cell],) + self._answers[steps]
        return Route(f"{route.line} {self._skyways.points[cell]}", actions, steps + 1, impacts, route.impacts > 0)

    def within_reach(self) -> dict[int, Route]:
        """For each hex, the route with the fewest impacts: of all, or of those that boost least."""
        farthest, safest = self.free + self.boosts, self._look.preferences["route"] == "safest"
        found = iter(_search(self._skyways, self._start, self._ends_move, farthest + -farthest % _DEPTH_STEP))
        routes = [Route(self._skyways.points[self.here])]
        best: dict[int, Route] = {}
        for extended, cell, impacts in zip(found, found, found, strict=True):
            if (before := routes[extended]).steps == farthest:
                break
            routes.append(route := self._step(before, cell, impacts))
            known = best.get(cell)
            if known is None or (impacts < known.impacts and (safest or route.steps <= max(self.free, known.steps))):
                best[cell] = route
        best.pop(self.here, None)
        return best

    def toward(self, cell: int) -> tuple[Route, int] | None:
        """For a port out of reach: this round's unboosted part of the way, with the line and the length of it all."""
        skyways, way = self._skyways, [self.here]
        if not (ways := skyways.ways_to(cell)[self.here]) or not self.free:
            return None
        for steps in reversed(range(ways[-1 if self._look.preferences["route"] == "safest" else 0].steps)):
            way.append(skyways.next_hex(way[-1], cell, steps))
        route, stage = Route(""), self._start
        for step in way[1 : self.free + 1]:
            stage, hit = skyways.enter(step, stage)
            route = self._step(route, step, route.impacts + hit)
        return replace(route, line=" ".join([skyways.points[step] for step in way])), len(way) - 1

    def meltdown_chance(self, boosts: int) -> float:
        """That at least one reactor fails this round's check, after so many more overloads."""
        added = [name for name, _ in self._overloads[:boosts]]
        return 1 - prod(1 - (filled + added.count(name)) / DIE_SIDES for name, filled in self._reactors.items())

    def hold_loss_chance(self, impacts: int) -> float:
        """That so many impacts destroy at least one hold."""
        covers = [impacts if cover is None else min(cover, impacts) for cover in self._covers]
        return _chance_of_a_breach(tuple(sorted(covers)), impacts)

    @cached_property
    def _covers(self) -> list[int | None]:
        """For each column, the hits that it takes before its top hold, if it has a hold."""
        covers: list[int | None] = [None] * hull.COLUMNS
        above = [0] * hull.COLUMNS
        for name, seen in reversed(self._look.sheet.ship.items()):
            column = SQUARES[name] % hull.COLUMNS
            if seen.lost or covers[column] is not None:
                continue
            if seen.kind == "hold":
                covers[column] = above[column]
            above[column] += self._look.box.shield_circles - seen.circles if seen.kind == "shield" else 1
        return covers


@remembered
def _search(skyways: Skyways, start: int, ends_move: list[int], depth: int) -> "array[int]":
    """Each route that has fewer impacts than every shorter one to its stage, the shortest first.

    Each is three numbers: the route that it extends (0 is the empty one), the hex that it adds, and its impacts.
    """
    found, frontier = array("I"), [(0, start, 0)]
    fewest = [depth + 1] * len(skyways.onward)
    fewest[start] = 0
    for _ in range(depth):
        reached: dict[int, int] = {}
        for route, end, impacts in frontier:
            for stage, hit in skyways.onward[end]:
                if impacts + hit < fewest[stage]:
                    fewest[stage] = impacts + hit
                    reached[stage] = route
        frontier = []
        for stage, route in reached.items():
            found.extend((route, stage // 2, fewest[stage]))
            if stage // 2 not in ends_move:
                frontier.append((len(found) // 3, stage, fewest[stage]))
    return found


@lru_cache(maxsize=4096)
def _chance_of_a_breach(covers: tuple[int, ...], impacts: int) -> float:
    """Counts the rolls that give no column more hits than its cover, by multiplying their generating series."""
    series = [1.0] + [0.0] * impacts
    for cover in covers:
        series = [
            sum(series[n - hits] / factorial(hits) for hits in range(min(cover, n) + 1)) for n in range(len(series))
        ]
    return max(0.0, 1 - series[impacts] * factorial(impacts) / float(DIE_SIDES**impacts))
