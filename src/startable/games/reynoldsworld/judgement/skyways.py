"""The routes that a player can fly with one click. They are all found again after every step, so this is compiled."""

from startable.games.reynoldsworld.judgement.charts import HOME, Charts, Way, impacts_of_step
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import DARK, LIGHT, NO_PLANET


class Route:
    """A stage is twice a hex, plus 1 once light nebula has been met."""

    def __init__(self, before: "Route | None", stage: int, impacts: int) -> None:
        self.before = before
        """The route that this is one step longer than."""
        self.stage = stage
        self.steps: int = 0 if before is None else before.steps + 1
        self.impacts = impacts
        self.pauses: bool = before is not None and before.impacts > 0
        """The first impact comes before its end."""
        self.line = ""
        """The points that it passes on the map. Like `actions`, it is spelt out only for routes that are offered."""
        self.actions = ""
        """What a click sends. It pauses at the first impact, so that the player sees the damage before going on."""


class Skyways:
    """The steps that can be flown on a map."""

    def __init__(self, box: Box, points: list[str], then: str) -> None:
        """`points` has each hex's place on the drawing, and `then` joins a route's actions."""
        self._space = box.space
        self._fly_to = box.fly_to
        self._points = points
        self._then = then
        self._charts = Charts(box.space)
        self._next_hexes: dict[int, int] = {}
        self.onward: list[list[tuple[int, int]]] = []
        for stage in range(2 * len(points)):
            self.onward.append([self.enter(cell, stage) for cell in box.space.exits[stage // 2]])

    def enter(self, cell: int, stage: int) -> tuple[int, int]:
        """The next stage, and the impacts on the way."""
        terrain = self._space.terrain[cell]
        if terrain == LIGHT:
            return 2 * cell + 1, 1 - stage % 2
        return 2 * cell + stage % 2, 1 if terrain == DARK else 0

    def start(self, cell: int, met_light: bool) -> Route:
        route = Route(None, 2 * cell + int(met_light), 0)
        route.line = self._points[cell]
        return route

    def spell(self, route: Route, answers: list[str]) -> None:
        """`answers` has, for each step that one click can fly, what is sent after it."""
        before, cell = route.before, route.stage // 2
        if before is None or route.line:
            return
        self.spell(before, answers)
        route.line = f"{before.line} {self._points[cell]}"
        route.actions = before.actions
        if not route.pauses and before.steps < len(answers):
            then = self._then if before.steps else ""
            route.actions = f"{before.actions}{then}{self._fly_to[cell]}{answers[before.steps]}"

    def line(self, cells: list[int]) -> str:
        return " ".join([self._points[cell] for cell in cells])

    def way(self, cell: int, port: int, safest: bool) -> list[int]:
        """The hexes from one to a port, both included, or none if there is no way."""
        ways = self._ways_to(port)[cell]
        if not ways:
            return []
        cells = [cell]
        for steps in range(ways[-1 if safest else 0].steps - 1, -1, -1):
            cells.append(self._next_hex(cells[-1], port, steps))
        return cells

    def _next_hex(self, cell: int, port: int, steps: int) -> int:
        """On the safest way to a port that takes so many steps after this one."""
        key = (steps * len(self._points) + port) * len(self._points) + cell
        best = self._next_hexes.get(key)
        if best is None:
            best = self._next_hexes[key] = min(
                (rest.impacts + impacts_of_step(self._space, cell, step), step)
                for step in self._space.exits[cell]
                if step == port or self._space.planet_at[step] == NO_PLANET
                for rest in self._ways_to(port)[step]
                if rest.steps == steps
            )[1]
        return best

    def from_home(self, port: int) -> int | None:
        """The fewest hexes, where there is a way that passes no other planet."""
        ways = self._ways_to(port)[self._space.home]
        return ways[0].steps if ways else None

    def _ways_to(self, port: int) -> list[list[Way]]:
        planet = self._space.planet_at[port]
        return self._charts.ways[HOME if planet == NO_PLANET else planet]


class Course:
    """The rest of one ship's move."""

    def __init__(self, skyways: Skyways, start: Route, free: int, safest: bool, answers: list[str]) -> None:
        """`free` is the hexes left before boosting begins."""
        self._skyways = skyways
        self._start = start
        self._free = free
        self._safest = safest
        self._answers = answers

    def within_reach(self, boosts: int, ends_move: list[int]) -> dict[int, Route]:
        """For each hex, the route with the fewest impacts: of all, or of those that boost least.

        The search keeps each route that has fewer impacts than every shorter one to its stage.
        """
        skyways, farthest = self._skyways, self._free + boosts
        fewest = [farthest + 1] * len(skyways.onward)
        fewest[self._start.stage] = 0
        frontier = [self._start]
        best: dict[int, Route] = {}
        for _ in range(farthest):
            reached: dict[int, Route] = {}
            for before in frontier:
                for stage, hit in skyways.onward[before.stage]:
                    if before.impacts + hit < fewest[stage]:
                        fewest[stage] = before.impacts + hit
                        reached[stage] = before
            frontier = []
            for stage, before in reached.items():
                route, cell = Route(before, stage, fewest[stage]), stage // 2
                known = best.get(cell)
                if known is None or self._beats(route, known):
                    best[cell] = route
                if not _among(cell, ends_move):
                    frontier.append(route)
        best.pop(self._start.stage // 2, None)
        for route in best.values():
            skyways.spell(route, self._answers)
        return best

    def _beats(self, route: Route, shorter: Route) -> bool:
        return route.impacts < shorter.impacts and (self._safest or route.steps <= max(self._free, shorter.steps))

    def toward(self, port: int) -> tuple[Route, int] | None:
        """For a port out of reach: this round's unboosted part of the way, with the line and the length of it all."""
        skyways, route = self._skyways, self._start
        way = skyways.way(route.stage // 2, port, self._safest) if self._free else []
        if not way:
            return None
        for cell in way[1 : self._free + 1]:
            stage, hit = skyways.enter(cell, route.stage)
            route = Route(route, stage, route.impacts + hit)
        skyways.spell(route, self._answers)
        route.line = skyways.line(way)
        return route, len(way) - 1


def _among(cell: int, cells: list[int]) -> bool:
    """Compiled, this is several times as quick as `in`."""
    return any(cell == other for other in cells)
