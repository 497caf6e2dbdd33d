"""The choices that are worth a playout: a box with its target, or a move with its whole path."""

from typing import Final

from startable.engine.hooks.search import Candidate
from startable.games.masseffect.judgement import greedy
from startable.games.masseffect.judgement.action_values import ActionValues, for_placing, for_walking
from startable.games.masseffect.rules import abilities, cargo, dice, movement, pieces, turn
from startable.games.masseffect.rules.box import END_TURN, STOP
from startable.games.masseffect.rules.pieces import Ability
from startable.games.masseffect.rules.routes import Route, Routes
from startable.games.masseffect.rules.table import Table
from startable.kit.ratings import shortlist

_MAX_PLACINGS: Final = 16
_MAX_ANSWERS: Final = 5
_MAX_TARGETS: Final = 3
_MAX_PATHS: Final = 8
_POINTLESS: Final = -4.0
"""A target that is rated lower, such as a door to lock, is not tried."""


def rated(table: Table, actions: list[str], aim: str, breadth: int) -> dict[Candidate, float]:
    """The candidates with their ratings, the best first. Each shortlist is `breadth` times its usual length."""
    step = table.stack[-1]
    found = _walks(table, step, aim, breadth) if isinstance(step, movement.Walk) else {}
    if found:
        return found
    ratings = greedy.rate(table, actions, aim)
    if isinstance(step, turn.Act):
        return shortlist(_placings(table, actions, ratings, aim, breadth), _MAX_PLACINGS * breadth)
    for index, action in enumerate(actions):
        if ratings[index] > _POINTLESS or ratings[index] == max(ratings):
            found[(action,)] = ratings[index]
    return shortlist(found, _MAX_ANSWERS * breadth)


def _placings(table: Table, actions: list[str], ratings: list[float], aim: str, breadth: int) -> dict[Candidate, float]:
    """The ways to place a die: each box with the die that can best be spared, and each hex by its best route."""
    values = for_placing(table, aim)
    found: dict[Candidate, float] = {}
    paths: dict[Candidate, float] = {}
    boxes: set[int] = set()
    ends: set[int] = set()
    for index in sorted(range(len(actions)), key=ratings.__getitem__, reverse=True):
        action, rating = actions[index], ratings[index]
        placement = table.box.placements.get(action)
        if placement is None:
            if action == END_TURN or not (found or paths):  # a Renegade token, only if it is the favourite
                found[(action,)] = rating
            continue
        ability = placement.ability
        points = dice.movement(placement.die) if ability.effect == pieces.MOVE else ability.amount
        box = -points if ability.effect == pieces.MOVE else ability.index
        if box in boxes:
            continue
        boxes.add(box)
        if ability.effect == pieces.MOVE or ability.effect == pieces.DASH:
            points = cargo.slowed(table, values.mate, points)
            routes = values.routes(ability.effect == pieces.DASH).within(points)
            worth = {route.cell: values.route(route) for route in routes}
            best = max(worth.values())
            for route in routes:
                key = route.cell if ability.effect == pieces.MOVE else -1 - route.cell
                if route.length and key not in ends:
                    ends.add(key)
                    paths[(action, *_steps(table, route, points))] = rating + worth[route.cell] - best
        elif abilities.is_aimed(ability):
            found.update(_aimed(values, ability, action, rating, breadth))
        else:
            found[(action,)] = rating
    return found | shortlist(paths, _MAX_PATHS * breadth)


def _aimed(values: ActionValues, ability: Ability, action: str, rating: float, breadth: int) -> dict[Candidate, float]:
    table = values.table
    worth = {cell: values.aimed(ability, cell) for cell in abilities.targets(table, values.mate, ability)}
    best = max(worth.values())
    found: dict[Candidate, float] = {}
    for cell, value in worth.items():
        if value > _POINTLESS:
            found[action, table.mission.target[cell]] = rating + value - best
    return shortlist(found, _MAX_TARGETS * breadth)


def _walks(table: Table, walk: movement.Walk, aim: str, breadth: int) -> dict[Candidate, float]:
    """The ways to finish a move. Since its die is spent, none stays put or turns back."""
    mate, spaces = table.mates[walk.place], table.layout.spaces(walk.start)
    values = for_walking(table, mate, aim)
    found: dict[Candidate, float] = {}
    for route in Routes(table, mate, walk.safe, True).within(walk.points):
        if route.cell != walk.start and (spaces[route.cell] >= spaces[mate.cell] or mate.cell != walk.last_free):
            found[_steps(table, route, walk.points)] = values.route(route)
    return shortlist(found, _MAX_PATHS * breadth)


def _steps(table: Table, route: Route, points: int) -> Candidate:
    steps = [table.mission.step_to[cell] for cell in route.path()]
    return tuple([*steps, STOP] if len(steps) < points else steps)
