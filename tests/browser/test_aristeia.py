"""Aristeia! in real Chromium."""

import pytest
from playwright.sync_api import expect

import startable
from startable.games.aristeia.judgement import reflexes
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.hands import by_mouse, caught_up, set_table, stored

pytestmark = pytest.mark.browser


def by_touch(target):
    """At a person's pace: the page takes two quick taps in one place for a slip, and ignores the second."""
    target.page.wait_for_timeout(400)
    target.tap()


def intention(bot, state):
    """The bot's next action, with those after it that the same click sends."""
    actions = [bot.choose(state, 0)]
    while actions[-1] == "move" or actions[-1].startswith("deploy "):
        state.apply(0, actions[-1])
        actions.append(bot.choose(state, 0))
    return actions


def click(page, actions, press):
    """Returns how many of the actions it sent."""
    verb, _, noun = actions[0].partition(" ")
    if verb == "deploy":
        if page.locator(f'[data-tool="{noun}"][aria-pressed="false"]').count():
            press(page.locator(f'[data-tool="{noun}"]'))
        press(page.locator(f'#board [aria-label^="{actions[1].split()[1]}: deploy"]'))
        return 2
    if page.locator(f'[data-tool="{verb}"]').count() and verb != "walk":
        if page.locator(f'[data-tool="{verb}"][aria-pressed="false"]').count():
            press(page.locator(f'[data-tool="{verb}"]'))
        press(page.locator(f'.figure[data-ready][data-uses*="{actions[0]}"] .halo + g'))
        return 1
    if page.locator('[data-tool="walk"][aria-pressed="false"]').count():
        press(page.locator('[data-tool="walk"]'))
    if not page.locator(f'[data-act="{"|".join(actions)}"]').count():
        actions = actions[:1]
    target = page.locator(f'[data-act="{"|".join(actions)}"]').first
    warned, previews = target.get_attribute("data-warn"), target.get_attribute("data-path")
    if verb in ("home", "zone", "ziggurat"):
        target.press("Enter")  # the middle of a site may hold a figure, or be no part of it
    else:
        press(target)
    if previews and press is by_touch:
        press(target)
    if warned:
        press(page.get_by_role("button", name="Do it anyway"))
    return len(actions)


def play(server, game, page, press, until=lambda state: state.over):
    bot = startable.bot("greedy", seed=1)
    while True:
        step, state = stored(server, game)
        if until(state):
            caught_up(page, step)
            return state
        if state.to_act != [0] or reflexes.answer(game._judgement, state._world, 0, state.legal(0), {}):
            page.wait_for_timeout(10)
            continue
        caught_up(page, step)
        caught_up(page, step + click(page, intention(bot, state), press))


def asked(kind, from_round=0):
    def check(state):
        view = state.view(0)
        return state.to_act == [0] and view["questions"][0]["kind"] == kind and view["arena"]["round"] >= from_round

    return check


def test_a_whole_match_by_clicks_from_the_draft_to_the_verdict(visit, server):
    game = startable.load("aristeia", scenario="king-of-the-hill")
    page = visit()
    set_table(page, ["human", "normal"], "aristeia", options={"scenario": "king-of-the-hill"})
    expect(page.locator(".candidate")).to_have_count(8)
    play(server, game, page, by_mouse, until=asked("act", from_round=2))
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(page.locator(".scoreboard")).to_contain_text("Round 2 of 5")
    assert_accessible(page)

    result = play(server, game, page, by_mouse).result
    expect(page.locator(".end")).to_contain_text(f"{max(result.scores)}–{min(result.scores)}")
    expect(page.locator(".points")).to_have_text([str(score) for score in result.scores])


def test_a_phone_walks_by_two_taps_shows_an_actions_reach_and_keeps_settings(visit, server):
    options = {"scenario": "capture-the-flag", "teams": "random"}
    game = startable.load("aristeia", **options)
    page = visit(device=PHONE)
    set_table(page, ["human", "normal"], "aristeia", options=options)
    page.get_by_role("button", name="Choose for me").tap()
    expect(page.locator(".hand .tactic")).to_have_count(4)
    before = play(server, game, page, by_touch, until=asked("act")).view(0)["arena"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    by_touch(page.locator('[data-tool="basic"]'))
    expect(page.locator('.range[data-with-tool="basic"]')).to_be_visible()
    expect(page.locator(".hex.walk").first).to_be_hidden()
    page.locator('[data-tool="walk"]').tap()
    far = page.locator(".hex.moves-2").last
    by_touch(far)
    expect(page.locator("#preview polyline")).to_be_attached()
    by_touch(far)
    expect(page.locator("#log li").last).to_contain_text("walks to")
    expect(page.locator(".budget")).to_contain_text(f"{before['action_points'] - 4} AP")

    page.get_by_role("button", name="Reactions").tap()
    page.get_by_role("group", name="Switches").get_by_role("button", name="always").tap()
    expect(page.locator('[data-name="switches"][aria-pressed="true"]')).to_have_text("always")
    page.reload()
    expect(page.locator('[data-name="switches"][aria-pressed="true"]')).to_have_text("always")
