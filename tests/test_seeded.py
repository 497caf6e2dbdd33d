"""No test depends on luck: what it leaves unseeded comes out the same in every run."""

import sqlite3
from contextlib import closing

import startable
from tests import seeded
from tests.serving import Table


def test_unseeded_deals_and_bots_repeat_from_test_to_test_but_not_within_one():
    game = startable.load("void")

    def openings(test):
        seeded.announce(0, test)
        states = [game.new(), game.new()]
        moves = [startable.bot("random").choose(states[0], states[0].to_act[0]) for _ in range(20)]
        return [state.to_json() for state in states], moves

    (one, other), moves = first = openings("first")
    assert openings("second") == first
    assert one != other
    assert len(set(moves)) > 1


def test_a_server_that_tests_share_deals_the_same_to_each(server):
    for test in ("first", "second"):
        seeded.announce(0, test)
        Table(server.http), Table(server.http)
    with closing(sqlite3.connect(server.database)) as database:
        assert database.execute("SELECT count(*) FROM tables GROUP BY seed").fetchall() == [(2,), (2,)]
