"""Plays at one screen, and checks the page at each decision."""

import json
import sqlite3
import zlib
from contextlib import closing

from playwright.sync_api import Error

import startable
from startable.engine import internal
from tests.browser.accessibility import assert_accessible
from tests.browser.driver.inputs import Keys
from tests.browser.driver.seats import give, held

MAX_PLAN = 24
LAST_STEP = "SELECT step, state, ledger FROM steps WHERE table_id = ? ORDER BY step DESC LIMIT 1"


class Player:
    def __init__(self, page, server, hand, audit=False):
        """With `audit`, axe looks at each kind of decision when it first comes up, and at the end."""
        self.page = page
        self.hand = hand(page)
        self.audited = set() if audit else None
        self.lessons = []
        """The keys of those that it has read."""
        self._server = server
        self._bot = startable.bot("greedy", seed=1)

    def set_table(self, game, seats, seed=3, **options):
        """From the home page, through the form, with a seed and quick bots."""
        self.fill_in_form(game, seats, **options)
        self.hand.press('details:has([name="seed"]) > summary')
        self.hand.choose('[name="pace"]', "instant")
        self.hand.write('[name="seed"]', str(seed))
        self.submit_form()

    def fill_in_form(self, game, seats, **options):
        hand = self.hand
        with self.page.expect_navigation():
            hand.press(f'a[href="games/{game}/new"]')
        hand.press(f'[name="players"][value="{len(seats)}"]')
        for number, kind in enumerate(seats, start=1):
            hand.choose(f'[aria-label="Who sits in seat {number}"]', kind)
        for name, value in options.items():
            field = f'[data-option="{name}"]'
            (hand.choose if self.page.locator(f"select{field}").count() else hand.write)(field, str(value))

    def submit_form(self):
        with self.page.expect_navigation():
            self.hand.press('#new-table [type="submit"]')
        self.arrive()

    def start(self, button, seed=3):
        """By a button of the home page. Its request is given a seed and quick bots on its way."""

        def seeded(route):
            route.continue_(post_data=json.dumps(route.request.post_data_json | {"seed": seed, "pace": "instant"}))

        self.page.route("**/api/tables", seeded, times=1)
        asks = self.page.locator(button).first.get_attribute("data-asks")
        with self.page.expect_navigation():
            self.hand.press(button)
            if asks:
                self.hand.press(".question[open] .primary")
        self.arrive()

    def sit(self, table, seats=None):
        """At a `tests.serving.Table`, in the given seats or else all that it has tokens for."""
        give(self.page, table, seats)
        self.page.goto(f"{self._server.url}/tables/{table.id}")
        self.arrive()

    def arrive(self):
        """Reads which table, seats and game the page now shows."""
        self._step = 0
        self._settle()
        self.table = self.page.locator("body").get_attribute("data-table")
        self.seats = held(self.page, self._server.url, self.table)
        [(name, players, options)] = self._rows("SELECT game, players, options FROM tables WHERE id = ?")
        self.game = startable.load(name, players=players, **json.loads(options))

    def play(self, until=lambda state: False):
        """Plays until the end, or a decision of which `until` is true. Returns that state."""
        while not (state := self.look()).over and not until(state):
            self.move(state)
        return state

    def move(self, state):
        """Makes the bot's choice for the first of this screen's seats that is due. Returns the actions sent."""
        seat = next(seat for seat in state.to_act if seat in self.seats)
        self._lift_curtain()
        self.read_lessons()
        self._audit(type(internal.question(state, seat)).__name__)
        actions = self._choose_actions(state.copy(), seat)
        self.take(*actions)
        return actions

    def read_lessons(self):
        while self._lesson:
            self._audit("a lesson")
            self.lessons.append(self._lesson)
            self.hand.press("#lesson-next")
            self._settle()

    def take(self, *actions):
        """Sends actions for which there is one control, and waits until the page shows what came of them."""
        self._lift_curtain()
        self.hand.send(actions)
        self._step += 1
        self._settle()
        # Several actions are several steps, and their last reply can come before their last frame.
        [(stored, _, _)] = self._rows(LAST_STEP)
        if stored > self._step:
            self._step = stored
            self._settle()

    def look(self):
        """Waits until the bots have nothing to do and the page has caught up, and returns the state."""
        while True:
            [(step, saved, meta)] = self._rows(LAST_STEP)
            if step == self._step:
                state = self.game.from_json(zlib.decompress(saved))
                if state.over:
                    self._audit("the end")
                sitters = json.loads(zlib.decompress(meta))["seats"]
                if not any(sitters[seat].get("bot") for seat in state.to_act):
                    return state
                if self._lesson:  # the bots wait for it
                    self.read_lessons()
                    continue
            self._step = max(step, self._step + 1)
            self._settle()

    def sent(self):
        """The actions of this screen's seats that the server has stored."""
        rows = self._rows("SELECT seat, text FROM steps WHERE kind = 'action' AND table_id = ? ORDER BY step")
        return [action for seat, action in rows if seat in self.seats]

    def _wait_for(self, expression, argument=None):
        """A shared screen loads its page anew at each handover, which ends a wait that began in the old one."""
        while True:
            try:
                return self.page.evaluate(expression, argument)
            except Error as error:
                if "context was destroyed" not in error.message:
                    raise

    def _settle(self):
        seen = self._wait_for("step => inspector.settled(step)", self._step)
        self._step, self._lesson = seen["step"], seen["lesson"]
        assert not seen["sideways"], f"The page scrolls sideways at step {self._step}."
        assert not (seen["focusLost"] and isinstance(self.hand, Keys)), f"The focus is lost at step {self._step}."

    def _lift_curtain(self):
        while len(self.seats) > 1 and (button := self._wait_for("inspector.turn()")) != "ready":
            self._audit("the curtain")
            self.hand.press(button)
            self.page.locator("#curtain").wait_for(state="hidden")

    def _audit(self, kind):
        if self.audited is not None and kind not in self.audited:
            self.audited.add(kind)
            assert_accessible(self.page)

    def _choose_actions(self, state, seat):
        """One press can send several actions, so the bot plays on for as long as that tells the presses apart."""
        plan = [self._bot.choose(state, seat)]
        offers = self.page.evaluate("first => inspector.offers(first)", plan[0])
        assert offers, f"Nothing on the page sends {plan[0]}."
        chosen = min(offers, key=len)
        while len(plan) < MAX_PLAN and offers not in ([plan], []):
            state.apply(seat, plan[-1])
            if seat not in state.to_act:
                break
            plan.append(self._bot.choose(state, seat))
            offers = [offer for offer in offers if offer[: len(plan)] == plan]
            if offers and (plan in offers or chosen != plan[: len(chosen)]):
                chosen = min(offers, key=len)
        return chosen

    def _rows(self, query):
        with closing(sqlite3.connect(self._server.database)) as connection:
            return connection.execute(query, [self.table]).fetchall()
