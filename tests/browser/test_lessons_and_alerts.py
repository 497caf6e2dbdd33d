"""Lessons, the alerts of one's turn, and the move timer."""

import pytest
from playwright.sync_api import expect

import startable
from tests.browser.accessibility import assert_accessible
from tests.browser.driver import Mouse, Player
from tests.browser.driver.seats import give
from tests.serving import Table

pytestmark = pytest.mark.browser

LEARNER_STARTS = next(seed for seed in range(100) if startable.load("void").new(seed).to_act == [0])
"""A bot that moves first can lay a card, and the lesson on that would come second."""

WATCHED = """
window.heard = [];
OscillatorNode.prototype.start = () => heard.push("tone");
OscillatorNode.prototype.stop = () => {};
"""


def sit(visit, table, seat, script=""):
    page = visit()
    give(page, table, [seat])
    page.add_init_script(script)
    page.goto(f"/tables/{table.id}")
    expect(page.locator("body[data-viewer]")).to_be_attached()
    return page


def test_a_guided_game_shows_each_lesson_once_and_explain_shows_them_again(visit, server):
    page = visit()
    Player(page, server, Mouse).start('[data-learn="void"]', seed=LEARNER_STARTS)
    card = page.locator("#coach")
    expect(card).to_have_attribute("data-lesson", "goal")
    expect(page.locator("#coach-ring")).to_be_visible()
    expect(page.locator("#lesson-spoken")).to_contain_text("centre")
    expect(page.locator("#lesson-next")).to_contain_text("Next")
    assert_accessible(page)
    page.keyboard.press(">")
    page.reload()
    expect(card).to_have_attribute("data-lesson", "energy")

    page.get_by_role("button", name="Show me").click()
    expect(page.locator("#advice")).to_contain_text("Hint:")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Table").click()
    page.get_by_label("Explain each thing").uncheck()
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()

    page.get_by_role("button", name="Explain").click()
    expect(page.get_by_role("button", name="Got it")).to_be_visible()
    while page.locator("#lesson-back").is_visible():
        page.locator("#lesson-back").click()
    expect(card).to_have_attribute("data-lesson", "goal")


def test_my_turn_sounds_once_if_i_wish_and_shows_my_time(visit, server):
    table = Table(server.http, seed=1, names=["Ada", "Bo"], timer=300)
    mover = table.due()
    page = sit(visit, table, 1 - mover, WATCHED)
    page.get_by_role("button", name="Table").click()
    page.get_by_label("Sounds").uncheck()
    page.get_by_label("Sounds").check()
    page.get_by_role("button", name="2 minutes").click()
    expect(page.get_by_role("button", name="2 minutes")).to_have_attribute("aria-pressed", "true")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("#move-timer")).to_be_hidden()
    assert page.evaluate("heard.splice(0)") == ["tone", "tone"], "ticking the box plays a sample"

    page.wait_for_timeout(1000)  # a shorter wait is taken for part of one's own turn
    while table.due() == mover:
        table.move()
    expect(page.locator("#move-timer")).to_contain_text("to move")
    assert page.title().startswith("● Your turn")
    step = table.move().json()["step"]
    expect(page.locator("body")).to_have_attribute("data-step", str(step))
    assert page.evaluate("heard") == ["tone", "tone"]
