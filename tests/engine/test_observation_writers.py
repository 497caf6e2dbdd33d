"""Where a layout puts each number, and what the writers make of amounts."""

from array import array

import pytest

from startable.engine.hooks.observation.layout import MISSING, NOWHERE, Board, Layout, Table
from startable.engine.hooks.observation.writer import ArrayWriter, Background, Scale, SparseWriter

LAYOUT = Layout(
    {
        "counts": Table(["me", "+1"], {"gold": 4, "won": 1}),
        "empty": Table([]),
        "board": Board(["pawn", "wall"], cells=["b1", "a1", "a2"], glyphs={}),
    }
)


def test_segments_lie_end_to_end_and_a_board_is_a_grid_of_columns_and_rows():
    assert LAYOUT.scale == [4, 1, 4, 1] + [1] * 8
    assert LAYOUT.places("counts", "+1", "gold") == 2
    assert LAYOUT.places("board", ["wall", "pawn"], ["a1", "a2", "b1"]) == [[8, 9, 10], [4, 5, 6]]
    assert LAYOUT.by_label("counts", "+1") == {None: NOWHERE, "gold": 2, "won": 3}
    assert (LAYOUT.keys[10], 11 in LAYOUT.keys) == (("board", "wall", "b1"), False)
    assert LAYOUT.places("counts", ["me", "+2", None], "won") == [1, MISSING, NOWHERE]
    assert LAYOUT.places("empty", ["x", None]) == [MISSING, NOWHERE]


def write(out):
    out.put(0, 9)
    out.put(1, 1)
    out.put(1, 0)
    out.put_counts([2, NOWHERE], [0, 1, 0, 0])
    out.put(3, -2)
    out.flag_bits([4] + [NOWHERE] * 69 + [6], 1 | 1 << 9 | 1 << 70)
    for refused in out.flag, lambda place: out.put(place, 1):
        with pytest.raises(KeyError):
            refused(MISSING)


def test_an_array_is_overwritten_with_the_background_and_with_amounts_scaled_and_clipped():
    buffer = bytearray(array("f", [0.3] * 15))
    write(ArrayWriter(buffer, 2, Scale(LAYOUT.scale), Background(LAYOUT, [9, NOWHERE])))
    assert array("f", buffer) == array("f", [0.3, 0.3, 1, 0, 0.75, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0.3])


@pytest.mark.parametrize(("amount", "share"), [(3, 3 / 4096), (1023, 1023 / 4096), (3072, 0.75), (5000, 1)])
def test_a_large_scale_divides_like_a_small_one(amount, share):
    layout, buffer = Layout({"clock": Table({"whole": 4096, "half": 4096})}), bytearray(8)
    out = ArrayWriter(buffer, 0, Scale(layout.scale), Background(layout, []))
    out.put(0, amount)
    out.put_fraction(1, amount / 2)
    assert list(array("f", buffer)) == [share, amount / 8192]


def test_a_buffer_that_is_too_short_is_refused_and_not_lengthened():
    buffer = bytearray(4 * LAYOUT.size)
    with pytest.raises(ValueError, match="does not fit"):
        ArrayWriter(buffer, 1, Scale(LAYOUT.scale), Background(LAYOUT, []))
    assert len(buffer) == 4 * LAYOUT.size


def test_sparse_amounts_stay_as_they_were_given():
    out = SparseWriter()
    write(out)
    assert out.amounts == {0: 9, 2: 3, 3: -2, 4: 1, 6: 1}
