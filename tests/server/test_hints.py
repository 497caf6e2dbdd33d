import asyncio
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

import startable
from startable.engine import internal
from startable.engine.scene import Company
from startable.kit.drawing.clicks import Click
from startable.server.bots import Bots
from startable.server.limits import ConcurrencyLimit
from startable.server.workers import bot_jobs
from startable.server.workers.setups import Setup
from tests.playing import random_moves
from tests.serving import Table, eventually


def hint(table, seat):
    return table.post(seat, "hint", None)


def test_a_hint_is_for_a_seat_that_is_due_and_changes_nothing(http):
    table = Table(http, ["human", "human", "open"], "toy", options={"doodles": 1})
    assert hint(table, 0).status_code == 409
    table.claim(2)
    assert hint(table, None).status_code == 401
    before = [table.look(seat) for seat in (None, 0, 1)]
    given = hint(table, 0).json()
    assert [table.look(seat) for seat in (None, 0, 1)] == before
    assert given["text"] == f"Choose “{given['action']}”."
    assert table.act(0, given["action"], given["prompt"]).status_code == 200


def test_tables_that_differ_only_in_secrets_give_the_same_hint(http):
    game = startable.load("toy", doodles=1)
    seeds = [seed for seed in range(30) if game.new(seed).view(0)["die"] == 2][:6]
    assert len({game.new(seed).view(1)["die"] for seed in seeds}) > 1
    # The six doodles are as good as each other, so any trace of the seed would show.
    assert len({hint(Table(http, game="toy", seed=seed, options={"doodles": 1}), 0).content for seed in seeds}) == 1


def test_hints_are_rationed_for_each_seat(http):
    table = Table(http, ["human", "human", "open"], "toy")
    assert [hint(table, 0).status_code for _ in range(10)] == [409] * 10
    assert 429 in [hint(table, 0).status_code for _ in range(10)]
    assert hint(table, 1).status_code == 409


def test_slow_hints_do_not_pile_up(http, monkeypatch):
    begun, enough = [], asyncio.Event()

    async def first_is_slow(*_):
        begun.append(True)
        if len(begun) == 1:
            await enough.wait()
        return Click(("bid 1",), "")

    monkeypatch.setattr(Bots, "hint", first_is_slow)
    http.app.state.limits.hints_under_way = ConcurrencyLimit(1, "Wait.")
    table = Table(http, game="toy")
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(hint, table, 0)
        eventually(lambda: begun)
        second = hint(table, 1)
        http.portal.call(enough.set)
    assert [reply.status_code for reply in (first.result(), second, hint(table, 1))] == [200, 429, 200]


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_a_hint_names_a_control_that_begins_with_the_bots_own_move(game_id):
    game = startable.load(game_id)
    setup = Setup(
        game_id, game.players, msgspec.json.encode(game.options).decode(), msgspec.json.encode(internal.content(game))
    )
    state = game.new(seed=1)
    for number, (seat, action) in zip(range(100), random_moves(state, 1), strict=False):
        if number % 11 == 0:
            question = bot_jobs.Question(setup, state.resample(seat, 0).to_json(), seat, {})
            click = bot_jobs.hint(question, "greedy", Company(["Ada"] * game.players), 5)
            assert click.actions[0] == startable.bot("greedy", seed=bot_jobs.HINT_SEED).choose(state, seat)
            assert click.words.startswith("Choose “")
            assert "“”" not in click.words
        state.apply(seat, action)
