"""Plays by clicking what a person would click. What to play comes from a bot that reads the database."""

import sqlite3
import zlib
from contextlib import closing

from playwright.sync_api import expect

import startable


def set_table(page, seats, game="void", seed="3", options=None):
    """Fills in the new-table form, from the home page."""
    page.locator(f'a[href="games/{game}/new"]').click()
    page.get_by_role("radio", name=str(len(seats)), exact=True).check()
    for number, kind in enumerate(seats, start=1):
        page.get_by_label(f"Who sits in seat {number}").select_option(kind)
    for name, value in (options or {}).items():
        field = page.locator(f'[data-option="{name}"]')
        (field.select_option if field.evaluate("field => field.type") == "select-one" else field.fill)(value)
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Bots' pace").select_option("instant")
    page.get_by_label("Seed").fill(seed)
    page.get_by_role("button", name="Set the table").click()
    expect(page.locator("body[data-step]")).to_be_visible()


def stored(server, game):
    """The step and the state of the server's one table."""
    with closing(sqlite3.connect(server.database)) as connection:
        step, state = connection.execute("SELECT step, state FROM steps ORDER BY step DESC LIMIT 1").fetchone()
    return step, game.from_json(zlib.decompress(state))


def caught_up(page, step):
    page.wait_for_function("step => Number(document.body.dataset.step) >= step", arg=step)


def by_mouse(target):
    target.click()


def by_touch(target):
    target.tap()


def by_keys(target):
    target.focus()
    target.page.keyboard.press("Enter")


def take(page, actions, press):
    """Takes the first of `actions`, and the second too if one choice sends both. Returns how many it took."""
    opener = page.locator(f'[data-first="{actions[0]}"]')
    if opener.count():
        press(opener)
        press(page.locator(f'.menu[data-open] [data-act="{actions[1]}"]'))
        return 2
    choice = page.locator(f'[data-act="{actions[0]}"]').first
    if not choice.is_visible():
        key = choice.evaluate("choice => choice.closest('.menu').dataset.key")
        direct = choice.evaluate(
            "choice => choice.matches('[data-usual]') && !choice.parentNode.querySelector('[data-act] ~ [data-act]')"
        )
        press(page.locator(f'[data-menu="{key}"]'))
        if direct and press is by_mouse:
            return 1
    warned = choice.get_attribute("data-warn")
    press(choice)
    if warned:
        press(page.get_by_role("button", name="Do it anyway"))
    return 1


def play_by_hand(server, game, hands, until=lambda state: state.over):
    """`hands` gives the page and the way of pressing for each seat that a person plays."""
    bot = startable.bot("greedy", seed=1)
    while True:
        step, state = stored(server, game)
        if until(state):
            return state
        seat = next((seat for seat in state.to_act if seat in hands), None)
        page, press = hands[next(iter(hands)) if seat is None else seat]
        if seat is None:
            page.wait_for_timeout(20)
            continue
        caught_up(page, step)
        expect(page.locator("body.my-turn, #curtain[open]").first).to_be_attached()
        if page.locator("#curtain[open]").count():
            press(page.get_by_role("button", name=f"I am Player {seat + 1}"))
            expect(page.locator("body.my-turn")).to_be_attached()

        actions = [bot.choose(state, seat)]
        state.apply(seat, actions[0])
        if seat in state.to_act:
            actions.append(bot.choose(state, seat))
        taken = take(page, actions, press)
        caught_up(page, step + taken)
