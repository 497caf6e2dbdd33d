"""The serving benchmarks measure what they say."""

import asyncio
import math
from time import perf_counter

import pytest

import startable
from benchmarks.serving import schedule, scripts
from benchmarks.serving.parties import PLAYER_COUNTS
from benchmarks.serving.processes import Server
from benchmarks.serving.requests import Refused
from startable.server.tables.meta import Seat
from startable.server.tables.position import opening


class Mover:
    name = "mover"

    def __init__(self, first_move):
        self.waiting = [first_move]

    async def get_ready(self):
        pass

    async def move(self):
        if self.waiting:
            await self.waiting.pop()()
        return perf_counter()


def ten_moves_in_a_tenth_of_a_second(first_move, tmp_path):
    return asyncio.run(schedule.keep(Server([], tmp_path / "log"), [Mover(first_move)], rate=100, seconds=0.1))


def test_moves_that_wait_behind_a_slow_one_are_late_too(tmp_path):
    run = ten_moves_in_a_tenth_of_a_second(lambda: asyncio.sleep(0.3), tmp_path)
    assert run.made == 10
    assert min(run.all) > 0.2  # the last was due at 0.09
    assert not run.held


def test_refused_move_counts_against_the_server(tmp_path):
    async def refuse():
        raise Refused("409")

    run = ten_moves_in_a_tenth_of_a_second(refuse, tmp_path)
    assert (run.made, run.failures, run.held) == (9, {"mover: 409": 1}, False)
    assert schedule.percentile(run.all, 99) == math.inf


@pytest.mark.parametrize("game_id", PLAYER_COUNTS)
def test_script_foresees_the_moves_that_the_server_makes_for_people(game_id):
    game = startable.load(game_id, PLAYER_COUNTS[game_id][0])
    seat = Seat("Player", "hash", settings=scripts.SETTINGS.get(game_id, {}))
    position, _ = opening(game, 1, [seat] * game.players, "instant", 0.0)
    for seat, action in scripts.write(game, 1).moves:
        position, _ = position.after(position.play(seat, action))
        while reflex := position.reflex():
            position, _ = position.after(reflex)
    assert position.state.over
