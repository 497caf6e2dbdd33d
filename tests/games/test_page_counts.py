"""Where a prompt and another part of the page give the same count, they agree, at every decision of a game."""

import re
from html import unescape

import pytest

import startable
from startable.engine import internal
from startable.engine.scene import Company

# For each count: the game, its options, and how to find it in the headline and in the rest of the scene.
# SEAT stands for the number of the seat that is asked.
COUNTS = {
    "void energy": ("void", {"round_limit": 8}, r"have (\d+) energy", r'explorer seat-SEAT.*?"(\d+) of at most'),
    "reynoldsworld round": ("reynoldsworld", {}, r"^Round (\d+)", r"Round (\d+), now"),
    "ether3d6 rounds": ("ether3d6", {}, r"with (\d+) rounds? left", r"(\d+) rounds? before the missiles"),
    "aristeia action points": ("aristeia", {}, r"has (\d+) AP", r"(\d+) AP(?: · \d+ MP)? left"),
    "aristeia movement points": ("aristeia", {}, r"AP and (\d+) MP", r"\d+ AP · (\d+) MP left"),
    "masseffect dice": ("masseffect", {}, r"has (\d+) di\w+ to spend", r"(\d+)(?: of these| left to spend)"),
}


@pytest.mark.parametrize(("game_id", "options", "in_headline", "elsewhere"), COUNTS.values(), ids=COUNTS)
def test_the_prompt_agrees_with_the_rest_of_the_page(game_id, options, in_headline, elsewhere):
    game = startable.load(game_id, **options)
    state, bot, pairs = game.new(1), startable.bot("greedy", seed=1), []
    company = Company([f"Player {seat}" for seat in range(game.players)])
    while not state.over:
        seat = state.to_act[0]
        scene = internal.artist(game).scene(internal.view(state, seat), state.legal(seat), company)
        if prompted := re.search(in_headline, scene.headline):
            markup = unescape("".join(map(str, [*scene.board.values(), *scene.panels.values()])))
            pairs += [(prompted[1], shown) for shown in re.findall(elsewhere.replace("SEAT", str(seat)), markup, re.S)]
        state.apply(seat, bot.choose(state, seat))
    assert pairs
    assert [pair for pair in pairs if pair[0] != pair[1]] == []
