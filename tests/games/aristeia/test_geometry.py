"""Sight, cover and odds, against slow checks that share no code with the rules."""

import math
import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from startable.games.aristeia.rules import dome, odds, sight
from tests.games.aristeia.positions import FACES, game_of, name, within, ziggurat

ROOT_3 = math.sqrt(3)
CORNERS = [(math.cos(turn * math.pi / 3), math.sin(turn * math.pi / 3)) for turn in range(6)]
NORMALS = [(math.cos((turn + 0.5) * math.pi / 3), math.sin((turn + 0.5) * math.pi / 3)) for turn in range(6)]
HAIR = 1e-6


def middle(place):
    return 1.5 * place[0], ROOT_3 * (place[1] + place[0] / 2)


def stretch_inside(start, end, centre):
    """Clips a segment to a regular hexagon, and gives the part inside, if that is more than a point."""
    low, high = 0.0, 1.0
    for x, y in NORMALS:
        room = ROOT_3 / 2 - (start[0] - centre[0]) * x - (start[1] - centre[1]) * y
        speed = (end[0] - start[0]) * x + (end[1] - start[1]) * y
        if abs(speed) < 1e-12:
            if room < 0:
                return None
        elif speed > 0:
            high = min(high, room / speed)
        else:
            low = max(low, room / speed)
    return (low, high) if high - low > 1e-3 else None


@cache
def brushes(far, other):
    """Of the lines from the hex at the origin to `far`: those through `other`, and those along one of its edges.

    Each line is moved a hair to either side. It goes through the hex if both copies do.
    """
    (far_x, far_y), centre = middle(far), middle(other)
    through, along = set(), set()
    span = math.hypot(far_x, far_y)
    aside, ahead = (far_x * centre[1] - far_y * centre[0]) / span, (far_x * centre[0] + far_y * centre[1]) / span
    if abs(aside) > 2.1 or not -2.1 < ahead < span + 2.1 or other in (far, (0, 0)):
        return None
    for line, ((x, y), (dx, dy)) in enumerate(product(CORNERS, CORNERS)):
        run, rise = far_x + dx - x, far_y + dy - y
        length = math.hypot(run, rise)
        if length < 0.5 or abs(run * (centre[1] - y) - rise * (centre[0] - x)) > 1.01 * length:
            continue
        shifts = [(side * rise / length, -side * run / length) for side in (-HAIR, HAIR)]
        left, right = (stretch_inside((x + a, y + b), (x + run + a, y + rise + b), centre) for a, b in shifts)
        if left and right:
            through.add(line)
        elif left or right:
            along.add((line, int(sum(left or right) * length + 0.25), bool(left)))
    return through, along


def slow_corners_seen(one, other, solid):
    """From each end. A line is cut by a solid hex, or where it has one on both of its sides at once."""
    far = other[0] - one[0], other[1] - one[1]
    found = [touch for q, r in solid if (touch := brushes(far, (q - one[0], r - one[1])))]
    cut = set().union(*(through for through, _ in found))
    edges = set().union(*(along for _, along in found))
    cut |= {line for line, place, left in edges if (line, place, not left) in edges}
    starts, ends = [line // 6 for line in cut], [line % 6 for line in cut]
    return 6 - min(map(starts.count, range(6))), 6 - min(map(ends.count, range(6)))


@pytest.mark.parametrize("scenario", ["assault", "witch-land"])
def test_sight_agrees_with_the_slow_check_for_every_pair_of_hexes(scenario):
    walls, places = game_of(scenario)._rules.box.scenario.walls, dome.GRID.places
    solid = [places[cell] for cell in walls.blocked]
    found = Counter()
    for one, other in combinations(range(271), 2):
        expected = slow_corners_seen(places[one], places[other], solid)
        assert (walls.corners_seen(one, other, []), walls.corners_seen(other, one, [])) == expected, (one, other)
        found.update(expected)
    assert found.total() == 271 * 270
    assert set(found) == set(range(7))


def test_sight_past_figures_agrees_with_the_slow_check():
    walls, places, chooser = game_of()._rules.box.scenario.walls, dome.GRID.places, random.Random(1)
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
    scenario = game_of("witch-land")._rules.box.scenario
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
    box = game_of()._rules.box
    assert odds.work_out(box.faces, box.pool(attack, ""), box.pool(defense, ""), True).ways == counted
