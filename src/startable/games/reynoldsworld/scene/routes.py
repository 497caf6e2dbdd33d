"""What a click on a hex flies: the route, its actions, and its risks."""

from functools import cached_property, lru_cache
from math import factorial, prod

from msgspec import Struct

from startable.games.reynoldsworld.judgement.charts import HOME, Charts, impacts_of_step
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.box import DIE_SIDES
from startable.games.reynoldsworld.rules.space import DARK, LIGHT, NO_PLANET
from startable.games.reynoldsworld.scene.outlook import Outlook, column_of, working


class Route(Struct, frozen=True):
    cells: tuple[int, ...]
    """The hexes to enter, in order."""
    impacts: int = 0
    first_impact: int = 0
    """How many hexes it has entered when the first comes, or 0."""


class Navigator:
    """For a viewer who is flying."""

    def __init__(self, look: Outlook, charts: Charts) -> None:
        box, sheet = look.box, look.sheet
        self._look = look
        self._charts = charts
        self._space = box.space
        self.here = box.hex_of[f"fly {sheet.hex}"]
        self._reactors = {name: seen.circles for name, seen in working(sheet, "reactor").items()}
        circles_left = sum(box.reactor_circles - filled for filled in self._reactors.values())
        self.free = max(0, sheet.speed - sheet.flown)
        """The hexes left before boosting begins."""
        self.boosts = max(0, min(sheet.max_boost - max(0, sheet.flown - sheet.speed), circles_left))
        self._ends_move = {box.space.planets[planet] for planet, visit in enumerate(sheet.visits) if visit is None}
        self._overloads = self._plan_overloads()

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

    def _step(self, route: Route, cell: int, met_light: bool) -> Route:
        terrain = self._space.terrain[cell]
        hit = terrain == DARK or (terrain == LIGHT and not met_light)
        cells = (*route.cells, cell)
        return Route(cells, route.impacts + hit, route.first_impact or len(cells) * hit)

    def within_reach(self) -> dict[int, Route]:
        """For each hex, the route with the fewest impacts: of all, or of those that boost least."""
        terrain = self._space.terrain
        safest = self._look.preferences["route"] == "safest"
        best: dict[int, Route] = {}
        frontier = {(self.here, self._look.sheet.met_light): Route(())}
        fewest = dict.fromkeys(frontier, 0)
        for steps in range(1, self.free + self.boosts + 1):
            reached: dict[tuple[int, bool], Route] = {}
            for (start, met_light), route in frontier.items():
                for cell in self._space.exits[start]:
                    light = terrain[cell] == LIGHT
                    impacts = route.impacts + (terrain[cell] == DARK or (light and not met_light))
                    if impacts < fewest.get(arrival := (cell, met_light or light), steps + 1):
                        fewest[arrival] = impacts
                        reached[arrival] = self._step(route, cell, met_light)
            for (cell, _), route in reached.items():
                known = best.get(cell)
                if known is None or (
                    route.impacts < known.impacts and (safest or steps <= max(self.free, len(known.cells)))
                ):
                    best[cell] = route
            frontier = {key: route for key, route in reached.items() if key[0] not in self._ends_move}
        best.pop(self.here, None)
        return best

    def toward(self, cell: int) -> tuple[Route, tuple[int, ...]] | None:
        """For a port out of reach: this round's unboosted part of the way there, and the whole way."""
        planet = self._space.planet_at[cell]
        ways = self._charts.ways[HOME if planet == NO_PLANET else planet]
        if not ways[self.here] or not self.free:
            return None
        way = ways[self.here][-1 if self._look.preferences["route"] == "safest" else 0]
        whole = [self.here]
        for steps in reversed(range(way.steps)):
            onward = (
                (rest.impacts + impacts_of_step(self._space, whole[-1], step), step)
                for step in self._space.exits[whole[-1]]
                if step == cell or self._space.planet_at[step] == NO_PLANET
                for rest in ways[step]
                if rest.steps == steps
            )
            whole.append(min(onward)[1])
        route, met_light = Route(()), self._look.sheet.met_light
        for step in whole[1 : self.free + 1]:
            route = self._step(route, step, met_light)
            met_light = met_light or self._space.terrain[step] == LIGHT
        return route, tuple(whole[1:])

    def boosts_of(self, route: Route) -> int:
        return max(0, len(route.cells) - self.free)

    def actions(self, route: Route) -> tuple[str, ...]:
        """The click pauses at the first impact, so that the player sees the damage before going on."""
        fly_to, cells = self._look.box.fly_to, route.cells[: route.first_impact or None]
        actions = [fly_to[cell] for cell in cells[: self.free]]
        for cell, (reactor, asked) in zip(cells[self.free :], self._overloads, strict=False):
            actions.append(fly_to[cell])
            if asked and self._look.preferences["overload"] == "ask":
                break
            actions += [f"overload {reactor}"] * asked
        return tuple(actions)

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
        for column in range(hull.COLUMNS):
            cover = 0
            for seen in column_of(self._look.sheet, column):
                if seen.kind == "hold":
                    covers[column] = cover
                    break
                cover += self._look.box.shield_circles - seen.circles if seen.kind == "shield" else 1
        return covers


@lru_cache(maxsize=4096)
def _chance_of_a_breach(covers: tuple[int, ...], impacts: int) -> float:
    """Counts the rolls that give no column more hits than its cover, by multiplying their generating series."""
    series = [1.0] + [0.0] * impacts
    for cover in covers:
        series = [
            sum(series[n - hits] / factorial(hits) for hits in range(min(cover, n) + 1)) for n in range(len(series))
        ]
    return max(0.0, 1 - series[impacts] * factorial(impacts) / float(DIE_SIDES**impacts))
