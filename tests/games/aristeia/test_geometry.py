"""Sight, cover and odds, against slow checks that share no code with the rules."""

import math
import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from startable.engine import internal
from startable.games.aristeia.rules import dome, odds, sight
from tests.games.aristeia.positions import FACES, game_of, name, within, ziggurat

ROOT_3 = math.sqrt(3)
CORNERS = np.array([(math.cos(turn * math.pi / 3), math.sin(turn * math.pi / 3)) for turn in range(6)])
NORMALS = np.array([(math.cos((turn + 0.5) * math.pi / 3), math.sin((turn + 0.5) * math.pi / 3)) for turn in range(6)])
HAIR = 1e-6


def middle(place):
    return 1.5 * place[0], ROOT_3 * (place[1] + place[0] / 2)


OFFSETS = list(product(range(-20, 21), repeat=2))
CENTRES = np.array([middle(offset) for offset in OFFSETS])


def stretches_inside(starts, runs, centres):
    """Clips each segment to the regular hexagon around each centre.

    Gives whether more than a point of it is inside, and the sum of the fractions at which it enters and leaves.
    """
    room = ROOT_3 / 2 - (starts[None] - centres[:, None]) @ NORMALS.T
    speed = runs @ NORMALS.T
    parallel = abs(speed) < 1e-12
    crossing = room / np.where(parallel, 1, speed)
    low = np.where(~parallel & (speed < 0), crossing, 0).max(axis=2, initial=0)
    high = np.where(~parallel & (speed > 0), crossing, 1).min(axis=2, initial=1)
    return (high - low > 1e-3) & ~(parallel & (room < 0)).any(axis=2), low + high


@cache
def brushes(far):
    """For each hex near the lines from the origin's hex to `far`: those through it, and those along one of its edges.

    Each line is moved a hair to either side. It goes through the hex if both copies do.
    """
    end = np.array(middle(far))
    span = math.hypot(*end)
    aside, ahead = CENTRES @ (-end[1], end[0]) / span, CENTRES @ end / span
    near = np.flatnonzero((abs(aside) <= 2.1) & (ahead > -2.1) & (ahead < span + 2.1))
    starts = np.repeat(CORNERS, 6, axis=0)
    runs = end + np.tile(CORNERS, (6, 1)) - starts
    lengths = np.hypot(*runs.T)
    hairs = HAIR * runs[:, ::-1] * (1, -1) / np.maximum(lengths, 0.5)[:, None]
    (left, left_sum), (right, right_sum) = (stretches_inside(starts + s * hairs, runs, CENTRES[near]) for s in (-1, 1))
    places = (np.where(left, left_sum, right_sum) * lengths + 0.25).astype(int)
    found = {OFFSETS[index]: (set(), set()) for index in near}
    touched = list(found.values())
    for row, line in np.argwhere(left & right & (lengths >= 0.5)).tolist():
        touched[row][0].add(line)
    for row, line in np.argwhere((left ^ right) & (lengths >= 0.5)).tolist():
        touched[row][1].add((line, int(places[row, line]), bool(left[row, line])))
    return {other: touch for other, touch in found.items() if other not in (far, (0, 0))}


def slow_corners_seen(one, other, solid):
    """From each end. A line is cut by a solid hex, or where it has one on both of its sides at once."""
    near = brushes((other[0] - one[0], other[1] - one[1]))
    found = [touch for q, r in solid if (touch := near.get((q - one[0], r - one[1])))]
    cut = set().union(*(through for through, _ in found))
    edges = set().union(*(along for _, along in found))
    cut |= {line for line, place, left in edges if (line, place, not left) in edges}
    starts, ends = [line // 6 for line in cut], [line % 6 for line in cut]
    return 6 - min(map(starts.count, range(6))), 6 - min(map(ends.count, range(6)))


@pytest.mark.parametrize("scenario", ["assault", "witch-land"])
def test_sight_agrees_with_the_slow_check_for_every_pair_of_hexes(scenario):
    walls, places = internal.rules(game_of(scenario)).box.scenario.walls, dome.GRID.places
    solid = [places[cell] for cell in walls.blocked]
    found = Counter()
    for one, other in combinations(range(271), 2):
        expected = slow_corners_seen(places[one], places[other], solid)
        assert (walls.corners_seen(one, other, []), walls.corners_seen(other, one, [])) == expected, (one, other)
        found.update(expected)
    assert found.total() == 271 * 270
    assert set(found) == set(range(7))


def test_sight_past_figures_agrees_with_the_slow_check():
    walls, places, chooser = internal.rules(game_of()).box.scenario.walls, dome.GRID.places, random.Random(1)
    middle_cells = [cell for cell in range(271) if dome.NAMES[cell] in within((0, 0), 4) and cell not in walls.blocked]
    for _ in range(3000):
        figures = chooser.sample(middle_cells, 8)
        solid = [places[cell] for cell in walls.blocked + figures]
        expected = slow_corners_seen(places[figures[0]], places[figures[1]], solid)[0]
        assert walls.corners_seen(figures[0], figures[1], figures) == expected


def cells(*places):
    return [dome.GRID.cell_at(place) for place in places]


def test_a_hex_squarely_in_the_way_leaves_one_corner_and_one_to_the_side_leaves_four():
    assert sight.Walls([]).corners_seen(*cells((0, 0), (0, 2)), []) == 6
    assert sight.Walls(cells((0, 1))).corners_seen(*cells((0, 0), (0, 2)), []) == 1
    assert sight.Walls(cells((1, 1))).corners_seen(*cells((0, 0), (1, 2)), []) == 4


def test_cover_needs_something_beside_the_target_and_in_the_way():
    walls, ends = sight.Walls([]), cells((0, 0), (0, 5))
    assert walls.gives_cover(*ends, [], cells((0, 4)))
    assert walls.gives_cover(*cells((0, 0), (1, 2)), cells((1, 1)), [])
    assert not walls.gives_cover(*ends, [], cells((0, 6)))
    assert not walls.gives_cover(*ends, [], cells((0, 2)))
    assert not walls.gives_cover(*cells((0, 4), (0, 5)), [], cells((1, 4), (-1, 5)))


def test_the_board_has_its_zones_and_ziggurats_and_side_b_is_the_same_for_both_sets():
    assert len(dome.NAMES) == 271
    assert {dome.NAMES[cell] for cell in dome.SITE_CELLS[5]} == within((7, -7), 1)
    for site, letter in zip(dome.ZIGGURATS, "abcdef", strict=True):
        assert {dome.NAMES[cell] for cell in dome.SITE_CELLS[site]} == set(map(name, ziggurat(letter)))
    scenario = internal.rules(game_of("witch-land")).box.scenario
    for solid in (scenario.walls.blocked, scenario.obstacles):
        places = {dome.GRID.places[cell] for cell in solid}
        assert {(-r, q + r) for q, r in places} == places
        assert not any(dome.site_at(cell) >= 0 for cell in solid)


def tally(face):
    """Successes, critical successes and blocks."""
    plain = face.replace("CS", "").replace("CB", "")
    return plain.count("S"), face.count("CS"), plain.count("B")


def every_throw(pool):
    fixed = [word for word in pool.split() if word not in FACES]
    faces = product(*(FACES[word] for word in pool.split() if word in FACES))
    return [(list(throw), fixed) for throw in faces]


def after_critical_blocks(throw, opposing):
    thrown, fixed = throw
    ranked = sorted(thrown, key=lambda face: (sum(tally(face)), tally(face)[1], tally(face)[0]), reverse=True)
    return [sum(part) for part in zip((0, 0, 0), *map(tally, ranked[opposing[0].count("CB") :] + fixed), strict=True)]


@pytest.mark.parametrize(
    ("attack", "defense"),
    [
        ("orange", "green blue"),
        ("red orange blue", "green blue black"),
        ("red orange orange S", "red orange"),
        ("red orange S", "green blue B"),
        ("orange orange yellow", "green green"),
        ("green red", "green blue yellow B"),
        ("CS", "green blue"),
        ("yellow yellow yellow", ""),
    ],
)
def test_the_odds_agree_with_counting_every_throw(attack, defense):
    counted = Counter()
    for first, second in product(every_throw(attack), every_throw(defense)):
        one, other = after_critical_blocks(first, second), after_critical_blocks(second, first)
        counted[one[1] + max(0, one[0] - other[2]), other[1] + max(0, other[0] - one[2])] += 1
    box = internal.rules(game_of()).box
    assert odds.OddsCache(box.faces).of_pools(box.pool(attack, ""), box.pool(defense, ""), True).ways == counted
