"""The ways in which an activation could go on. A line is one action, or a walk with the Moves that it takes."""

from typing import Final

from startable.engine.hooks.search import Candidate
from startable.games.aristeia.judgement.activation_plan import Planner
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.rules import dome, movement, moves, sight
from startable.games.aristeia.rules.pieces import NOTHING
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.ratings import best_of, shortlist

_LIKENESS: Final = 0.06
"""What a walk loses, in points, for each chosen one that ends beside it. Neighbours mostly meet the same reply."""
_STEP: Final = 0.004
_BEST_HEXES: Final = 5
_LESSER_HEXES: Final = 3
_LESSER_EVERY: Final = 10
_FIRING_HEXES: Final = 2
"""For each enemy."""


def rated_lines(appraisal: Appraisal, actions: list[str], walks: int, tries: int) -> dict[Candidate, float]:
    """Every action that is no walk, and that many walks, with the planner's ratings. `tries` is as for the planner."""
    table = appraisal.table
    fighter = table.fighters[table.active]
    planner = Planner(appraisal, fighter, table.action_points, table.movement_points(), tries)
    others = [action for action in actions if action not in moves.CELL_OF and action != moves.MOVE]
    lines: dict[Candidate, float] = {}
    for action, rating in zip(others, planner.rate(others), strict=True):
        lines[(action,)] = rating
    trips = {cell: rating for rating, cell in planner.trips}
    for cell in _varied(trips, walks):
        buys = -((table.movement_points() - planner.reach.steps[cell]) // max(1, fighter.speed()))
        lines[(*[moves.MOVE] * max(0, buys), moves.WALK[cell])] = trips[cell]
    for rating, line in planner.vaults:
        if line[0] in actions:
            lines.pop(line[:1], None)
            lines[line] = rating
    return lines


def _varied(rated: dict[int, float], count: int) -> list[int]:
    """The best hex, and then good ones that lie apart."""
    left, chosen = dict(rated), list[int]()
    while left and len(chosen) < count:
        cell = best_of(list(left), list(left.values()))
        chosen.append(cell)
        del left[cell]
        for neighbour in dome.NEIGHBOURS[cell]:
            if neighbour in left:
                left[neighbour] -= _LIKENESS
    return chosen


def likely_hexes(greedy: Appraisal, fighter: Fighter) -> set[int]:
    """About twenty where its walk might end: greedy's best, a few others, and some with a shot at each enemy."""
    table, weapon = greedy.table, fighter.character.actions[0]
    reach = movement.Reach(table, fighter, table.walking_range(fighter, table.action_points))
    armed = table.walking_range(fighter, max(0, table.action_points - weapon.cost))
    rated = {cell: greedy.place(fighter, cell) - _STEP * reach.steps[cell] for cell in reach.cells}
    ranked = list(shortlist(rated, len(rated)))
    near = [cell for cell in ranked if reach.steps[cell] <= armed]
    found = {fighter.cell}
    for cells in [near, [cell for cell in ranked if reach.steps[cell] > armed]]:
        found.update(cells[:_BEST_HEXES] + cells[_LESSER_EVERY::_LESSER_EVERY][:_LESSER_HEXES])
    for enemy in table.teams[1 - fighter.seat].fighters:
        wanted = _FIRING_HEXES if enemy.in_arena() else 0
        for cell in near:
            if not wanted:
                break
            in_range = weapon.nearest <= dome.DISTANCES[cell][enemy.cell] <= weapon.farthest
            if in_range and table.scenario.walls.corners_seen(cell, enemy.cell, NOTHING) >= sight.LIMITED:
                found.add(cell)
                wanted -= 1
    return found
