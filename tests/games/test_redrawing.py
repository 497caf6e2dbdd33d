"""What was drawn before makes a scene quicker, and never different."""

import random

import pytest

import startable
from startable.engine import internal
from startable.engine.scene import Company
from startable.kit.drawing import memo


def moments(game, seed, moves):
    """Each seat's view after each move, with names and settings that change too."""
    state, chance, bot = game.new(seed), random.Random(seed), startable.bot("greedy", seed)
    for move in range(moves):
        if state.over:
            return
        if move % 30 >= 26:
            settings = {key: chance.choice(setting.values) for key, setting in internal.settings(game).items()}
            company = Company([chance.choice(["Ada", "Bo"]) for _ in range(game.players)], settings, settings)
            for seat in [None, *range(game.players)]:
                yield internal.view(state, seat), [] if seat is None else state.legal(seat), company
        seat = chance.choice(state.to_act)
        state.apply(seat, bot.choose(state, seat))


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_a_scene_is_the_same_whatever_was_drawn_before_and_is_drawn_only_once(game_id):
    game = startable.load(game_id, players=2)
    draw = internal.artist(game).scene
    asked = [*moments(game, 1, 120), *moments(game, 2, 60)]
    warm = [draw(*moment) for moment in asked]
    drawn = memo.usage.drawn
    assert [draw(*moment) for moment in asked] == warm
    assert memo.usage.drawn == drawn, "a remembered function has an argument that is neither plain data nor fixed"
    for moment, scene in zip(asked, warm, strict=True):
        memo.clear()
        assert draw(*moment) == scene
