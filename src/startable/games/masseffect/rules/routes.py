"""Where a move can lead, and what each way would cost. Previews, observations and bots use this; no rule does."""

from typing import Final

from mypy_extensions import mypyc_attr

from startable.games.masseffect.rules import harm, movement
from startable.games.masseffect.rules.table import Enemy, Mate, Table

_NOBODY: Final[list[Enemy]] = []


@mypyc_attr(acyclic=True)
class Route:
    """A way to a hex: a step added to a shorter route, or with none before it, staying put."""

    def __init__(self, cell: int, before: "Route | None", damage: int, attackers: list[Enemy], cut_short: bool) -> None:
        self.cell = cell
        self.before = before
        self.length: int = 0 if before is None else before.length + 1
        self.damage = damage
        self.attackers = attackers
        self.cut_short = cut_short
        """The mover is pinned or downed on the last step."""
        self.can_end = True
        """Its hex holds no ally."""
        self.replaces: Route | None = None
        """The more harmful way to this hex that was found before it."""

    def path(self) -> list[int]:
        """The hexes that it enters, in order."""
        if self.before is None:
            return []
        cells = self.before.path()
        cells.append(self.cell)
        return cells

    def first_step(self) -> int:
        before = self.before
        return self.cell if before is None or not before.length else before.first_step()


@mypyc_attr(acyclic=True)
class Routes:
    """The least harmful ways for one squadmate. One search serves moves of every length."""

    def __init__(self, table: Table, mate: Mate, safe: bool, begun: bool = False) -> None:
        """A safe move provokes no attacks. In one that has begun, those who have attacked will not again."""
        self._table = table
        self._mate = mate
        self._hostile = 0
        """The areas whose enemies might attack, a bit for each."""
        if not safe:
            for enemy in table.enemies:
                self._hostile |= table.land.area[enemy.cell]
        self._begun = begun
        self._best: list[Route | None] = [None] * table.land.size
        self._found: list[Route] = []
        """Every way that was the best to its hex when it was found. So the shorter ones come first."""
        self._extended = 0
        self._add(Route(mate.cell, None, 0, _NOBODY, False), None)

    def within(self, points: int) -> list[Route]:
        """The best way to each hex where a move with so many points can end."""
        ends: list[Route] = []
        for route in self.found(points):
            if route.replaces is None and route.can_end and route.length <= points:
                best = self._best[route.cell]
                while best is not None and best.length > points:
                    best = best.replaces
                ends.append(route if best is None else best)
        return ends

    def found(self, points: int) -> list[Route]:
        """All the ways so far, once the search has gone at least that deep. Of two to a hex, the later is better."""
        found = self._found
        while self._extended < len(found):
            route = found[self._extended]
            if route.length >= points:
                break
            self._extended += 1
            if not route.cut_short:
                self._step_from(route)
        return found

    def _add(self, route: Route, worse: Route | None) -> None:
        route.replaces = worse
        route.can_end = not movement.holds_an_ally(self._table, self._mate, route.cell)
        self._best[route.cell] = route
        self._found.append(route)

    def _step_from(self, route: Route) -> None:
        table, start = self._table, route.cell
        best, enemy_at, burning = self._best, table.enemy_at, table.land.burning
        beside = movement.active_beside(table, start) if table.layout.sees[start] & self._hostile else _NOBODY
        for cell in table.layout.steps[start]:
            known = best[cell]
            if (known is not None and known.damage <= route.damage) or enemy_at[cell] is not None:
                continue
            damage, attackers, pinned = route.damage, route.attackers, False
            for enemy in beside:
                spent = (self._begun and enemy.provoked) or any(enemy is other for other in attackers)
                if not spent and movement.leaves_behind(table, enemy, start, cell):
                    attackers = [*attackers, enemy]
                    damage += enemy.attack()
                    pinned = pinned or enemy.kind.pins
            if burning[cell]:
                damage += harm.INFERNO_DAMAGE
            if known is None or damage < known.damage:
                downed = damage >= self._mate.shields + self._mate.health
                self._add(Route(cell, route, damage, attackers, pinned or downed), known)
