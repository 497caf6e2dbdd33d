import hashlib
from collections import Counter

import pytest

from startable.engine.chance import DEAL, Chance, dice_of, seeded


def rolls(chance, stream, count=80):
    return [chance.roll(stream, 6) for _ in range(count)]


def test_draws_are_blake2b_in_counter_mode_so_that_saved_games_keep_their_dice():
    block = hashlib.blake2b(b"key" + b"2/1").digest()
    chance = Chance(b"key", [0, 0, 32], [b""] * 3)
    assert [chance.between(2, 0, 65535) for _ in range(2)] == [block[0] << 8 | block[1], block[2] << 8 | block[3]]


def test_one_stream_does_not_disturb_another():
    busy = seeded(1, "game")
    others = [rolls(busy, DEAL), rolls(busy, dice_of(0))]
    assert rolls(busy, dice_of(1)) == rolls(seeded(1, "game"), dice_of(1)) not in others


def test_every_order_of_a_shuffle_is_as_likely():
    chance, orders = seeded(2, "game"), Counter()
    for _ in range(6000):
        items = [0, 1, 2]
        chance.shuffle(DEAL, items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert sum((count - 1000) ** 2 / 1000 for count in orders.values()) < 20.5  # chi-squared, 5 degrees, p = 0.001


def test_a_range_that_does_not_divide_the_draws_is_still_fair():
    # Taking remainders alone would put 3 draws in 4, not 2 in 3, below 32768.
    chance = seeded(3, "game")
    assert sum(chance.between(DEAL, 0, 49151) < 32768 for _ in range(6000)) / 6000 == pytest.approx(2 / 3, abs=0.025)


def test_a_script_comes_first_and_must_fit_the_die():
    chance = seeded(1, "game")
    chance.script = [6, 1, 7]
    assert rolls(chance, DEAL, 2) == [6, 1]
    with pytest.raises(ValueError, match="not between 1 and 6"):
        chance.roll(DEAL, 6)


def test_a_copy_and_a_saved_chance_go_on_alike_from_the_middle_of_a_block():
    chance = seeded(4, "game")
    rolls(chance, dice_of(0), 5)
    rolls(chance, DEAL, 40)
    assert chance.counters == [40, 0, 5]
    others = chance.copy(), Chance(chance.key, chance.counters, [b""] * 3)
    for stream in (DEAL, dice_of(0), DEAL):
        assert rolls(chance, stream) == rolls(others[0], stream) == rolls(others[1], stream)
