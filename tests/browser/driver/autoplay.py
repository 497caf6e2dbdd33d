"""Plays all the seats of a table through the API, for pages that only look on. It needs an `in_process_server`."""

import json
import sqlite3
import zlib
from contextlib import closing

import startable
from tests.browser.driver.inputs import FULL_SPEED
from tests.browser.driver.player import LAST_STEP
from tests.browser.driver.seats import give
from tests.serving import Table, eventually

SILENT = 'try { localStorage["startable.wish.sound"] = "false"; } catch {}'
CAUGHT_UP = "step => Number(document.body?.dataset.step) >= step && !('showing' in document.body.dataset)"


class Autoplay:
    def __init__(self, server, game, names, seed=3, **options):
        self.table = Table(server.http, ["human"] * len(names), game, names=names, seed=seed, options=options)
        self.game = startable.load(game, players=len(names), **options)
        self._server = server
        self._bot = startable.bot("greedy", seed=1)
        self._read()

    def _read(self):
        with closing(sqlite3.connect(self._server.database)) as connection:
            [(self.step, saved, meta)] = connection.execute(LAST_STEP, [self.table.id]).fetchall()
        self.state = self.game.from_json(zlib.decompress(saved))
        self._prompts = json.loads(zlib.decompress(meta))["prompts"]

    def choose(self):
        """The next move, as a seat and its action, or None if only time can move the game on."""
        due = self.state.to_act
        return (due[0], self._bot.choose(self.state, due[0])) if due else None

    def make(self, move):
        before = self.step
        if move is None:
            self._server.clock.time += self.state.deadline + 0.01
        else:
            reply = self.table.act(*move, self._prompts[move[0]])
            assert reply.status_code in (200, 409), reply.text  # a seat's reflex may have answered first
        eventually(lambda: self._read() or self.step > before)

    def open(self, page, seat=0):
        """Shows the table in a blank page, as that seat or with None as a spectator."""
        give(page, self.table, [seat])
        self._read()
        page.add_init_script(FULL_SPEED + SILENT)
        page.goto(f"{self._server.url}/tables/{self.table.id}")
        self.wait_for(page)
        return page

    def wait_for(self, page):
        page.wait_for_function(CAUGHT_UP, arg=self.step, polling=20)
