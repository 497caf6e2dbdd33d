import math

import pytest

from startable import BadInput
from startable.kit import hexes
from startable.kit.drawing.hexes import centre

FLOWER = """
    a
  f   b
    X
  e   c
    d
"""


@pytest.mark.parametrize("text", [FLOWER, FLOWER.replace("\n", "  \r\n")])
def test_a_map_drawn_as_text_lies_as_it_looks(text):
    symbols = hexes.read_map(text, "The map")
    grid = hexes.HexGrid(symbols)
    drawn = [symbols[place] for place in grid.places]
    assert "".join(drawn[cell] for cell in grid.around[drawn.index("X")]) == "abcdef"
    assert [grid.names[drawn.index(symbol)] for symbol in "aXdfc"] == ["b1", "b2", "b3", "a1", "c2"]


@pytest.mark.parametrize(("text", "message"), [("a b", "line 1, character 3"), ("a\n\tb", "tabs"), (" \n", "empty")])
def test_a_misdrawn_map_names_the_place(text, message):
    with pytest.raises(BadInput, match=message):
        hexes.read_map(text, "The map")


def test_a_hexagon_of_radius_9_has_271_hexes_with_names_of_their_own():
    assert len(set(hexes.HexGrid(hexes.hexagon(9)).names)) == 271


def test_steps_go_round_what_cannot_be_passed():
    grid = hexes.HexGrid(hexes.hexagon(1))
    top, middle, bottom = (grid.cell_at((0, r)) for r in (-1, 0, 1))
    assert grid.distances[top][bottom] == 2
    steps = grid.steps_from(top, [cell != middle for cell in range(7)])
    assert (steps[bottom], steps[middle]) == (3, hexes.UNREACHABLE)


def test_neighbours_are_drawn_edge_to_edge():
    assert [math.hypot(*centre(place, 10)) for place in hexes.DIRECTIONS] == pytest.approx([10 * 3**0.5] * 6, abs=0.1)
