"""The choices that are worth a playout: a box with its target, or a move with its whole path."""

from typing import Final

from startable.engine.hooks.search import Candidate
from startable.games.masseffect.judgement import greedy
from startable.games.masseffect.judgement.tactics import Tactics, for_placing, for_walking
from startable.games.masseffect.rules import dice, movement, pieces, powers, turn
from startable.games.masseffect.rules.box import END_TURN, STOP
from startable.games.masseffect.rules.movement import Route
from startable.games.masseffect.rules.pieces import Ability
from startable.games.masseffect.rules.table import Table
from startable.kit.ratings import shortlist

_MAX_LINES: Final = 16
_MAX_ANSWERS: Final = 5
_MAX_TARGETS: Final = 3
_MAX_PATHS: Final = 8
_POINTLESS: Final = -4.0
"""A target that is rated lower, such as a door to lock, is not tried."""


def worth_trying(table: Table, actions: list[str], aim: str, breadth: int) -> dict[Candidate, float]:
    """With their ratings, the best first. Each shortlist is `breadth` times its usual length."""
    step = table.stack[-1]
    lines = _walks(table, step, aim, breadth) if isinstance(step, movement.Walk) else {}
    if lines:
        return lines
    ratings = greedy.rate(table, actions, aim)
    if isinstance(step, turn.Act):
        return shortlist(_placings(table, actions, ratings, aim, breadth), _MAX_LINES * breadth)
    for index, action in enumerate(actions):
        if ratings[index] > _POINTLESS or ratings[index] == max(ratings):
            lines[(action,)] = ratings[index]
    return shortlist(lines, _MAX_ANSWERS * breadth)


def _placings(table: Table, actions: list[str], ratings: list[float], aim: str, breadth: int) -> dict[Candidate, float]:
    """Each box is tried with the die that can best be spared, and each hex by the best way there."""
    tactics = for_placing(table, aim)
    lines: dict[Candidate, float] = {}
    paths: dict[Candidate, float] = {}
    boxes: set[int] = set()
    ends: set[int] = set()
    for index in sorted(range(len(actions)), key=ratings.__getitem__, reverse=True):
        action, rating = actions[index], ratings[index]
        placement = table.box.placements.get(action)
        if placement is None:
            if action == END_TURN or not (lines or paths):  # a Renegade token, only if it is the favourite
                lines[(action,)] = rating
            continue
        ability = placement.ability
        points = dice.movement(placement.die) if ability.effect == pieces.MOVE else ability.amount
        box = -points if ability.effect == pieces.MOVE else ability.index
        if box in boxes:
            continue
        boxes.add(box)
        if ability.effect == pieces.MOVE or ability.effect == pieces.DASH:
            routes = movement.routes(table, tactics.mate, points, ability.effect == pieces.DASH)
            worth = {end: tactics.route(route) for end, route in routes.items()}
            best = max(worth.values())
            for end, route in routes.items():
                key = end if ability.effect == pieces.MOVE else -1 - end
                if route.path and key not in ends:
                    ends.add(key)
                    paths[(action, *_steps(table, route, points))] = rating + worth[end] - best
        elif powers.is_aimed(ability):
            lines.update(_aimed(tactics, ability, action, rating, breadth))
        else:
            lines[(action,)] = rating
    return lines | shortlist(paths, _MAX_PATHS * breadth)


def _aimed(tactics: Tactics, ability: Ability, action: str, rating: float, breadth: int) -> dict[Candidate, float]:
    table = tactics.table
    worth = {cell: tactics.aimed(ability, cell) for cell in powers.targets(table, tactics.mate, ability)}
    best = max(worth.values())
    lines: dict[Candidate, float] = {}
    for cell, value in worth.items():
        if value > _POINTLESS:
            lines[action, table.mission.target[cell]] = rating + value - best
    return shortlist(lines, _MAX_TARGETS * breadth)


def _walks(table: Table, walk: movement.Walk, aim: str, breadth: int) -> dict[Candidate, float]:
    """A move that has been paid for goes somewhere, and does not turn back."""
    mate, spaces = table.mates[walk.place], table.layout.spaces(walk.start)
    tactics = for_walking(table, mate, aim)
    lines: dict[Candidate, float] = {}
    for end, route in movement.routes(table, mate, walk.points, walk.safe, True).items():
        if end != walk.start and (spaces[end] >= spaces[mate.cell] or mate.cell != walk.last_free):
            lines[_steps(table, route, walk.points)] = tactics.route(route)
    return shortlist(lines, _MAX_PATHS * breadth)


def _steps(table: Table, route: Route, points: int) -> Candidate:
    steps = [table.mission.step_to[cell] for cell in route.path]
    return tuple([*steps, STOP] if len(steps) < points else steps)
