"""Mass Effect in real Chromium."""

import pytest
from playwright.sync_api import expect

import startable
from tests.browser.conftest import PHONE
from tests.browser.hands import by_keys, by_mouse, by_touch, caught_up, set_table, stored
from tests.browser.test_void import assert_accessible
from tests.serving import Server

pytestmark = pytest.mark.browser

WOULD_SEND = """box => {
    const held = document.querySelector('[data-tool][aria-pressed="true"]')?.dataset.tool;
    return JSON.parse(box.dataset.uses)[held] ?? box.dataset.act;
}"""


def press_for(page, action, press):
    """Clicks what a person would for one action: a die and its box, a hex, or a button."""
    verb, _, rest = action.partition(" ")
    box, placed, die = action.partition(" with ")
    if verb == "discard":
        box, placed, die = verb, True, rest
    if placed:
        held = page.locator(f'[data-tool="{die}"]').first
        spot = page.locator(f'[data-box="{box}"]')
        if spot.evaluate(WOULD_SEND) != action:
            press(held)
        return press(spot)
    if verb == "change":
        page.locator("details.renegade").evaluate("details => details.open = true")
    target = page.locator(f'[data-act="{action}"]').first
    if not target.is_visible():
        press(page.locator(f'[data-cell="{rest}"]'))
    return press(target)


def walk(page, state, bot, press, first):
    """Clicks the hex where the bot's move would end."""
    end = first.removeprefix("step ")
    while state.view(0)["phase"] == "walk" and (action := bot.choose(state, 0)) != "stop":
        end = action.removeprefix("step ")
        state.apply(0, action)
    spot = page.locator(f'[data-cell="{end}"][data-act]')
    if not spot.count():  # the bot came back to where it began
        spot = page.locator(".hex[data-act]").first
    steps, warned = len(spot.get_attribute("data-act").split("|")), spot.get_attribute("data-warn")
    press(spot)
    if press is by_touch:
        expect(page.locator("#preview polyline")).to_be_attached()
        press(spot)
    if warned:
        press(page.get_by_role("button", name="Do it anyway"))
    return steps


def play(server, game, page, press, until):
    bot = startable.bot("greedy", seed=1)
    while True:
        step, state = stored(server, game)
        if state.over or until(view := state.view(0)):
            caught_up(page, step)
            return state
        if state.to_act != [0] or view["phase"] in ("react", "activate", "strike"):  # the table breaks ties
            page.wait_for_timeout(10)
            continue
        caught_up(page, step)
        action = bot.choose(state.copy(), 0)
        if action.startswith("step "):
            state.apply(0, action)
            caught_up(page, step + walk(page, state, bot, press, action))
        else:
            press_for(page, action, press)
            caught_up(page, step + 1)


def acting_in_round(number):
    return lambda view: view["phase"] == "act" and view["deciding"] == 0 and view["mission"]["round"] >= number


def test_a_whole_mission_by_clicks_then_the_campaign_goes_on_at_another_server(visit, server, tmp_path):
    game = startable.load("masseffect", mission="campaign")
    page = visit()
    set_table(page, ["human"], "masseffect")
    assert_accessible(page)
    page.locator('.node[data-act="mission 1a"]').click()
    caught_up(page, 1)
    play(server, game, page, by_mouse, acting_in_round(2))
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(page.locator(".goals")).to_contain_text("Copy both logs")
    assert_accessible(page)

    view = play(server, game, page, by_mouse, lambda view: view["phase"] == "mission").view(0)
    assert view["history"][0][0] == "1a"
    expect(page.locator("#campaign-code")).to_have_text(view["code"])
    expect(page.locator(".export .qr svg")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a file").click()
    download.value.save_as(tmp_path / "campaign.txt")

    (tmp_path / "elsewhere").mkdir()
    with Server(tmp_path / "elsewhere" / "tables.db") as elsewhere:
        other = visit(f"{elsewhere.url}/games/masseffect/new")
        other.get_by_label("from a file").set_input_files(tmp_path / "campaign.txt")
        expect(other.locator('[data-option="code"]')).to_have_value(view["code"])
        other.get_by_role("button", name="Set the table").click()
        expect(other.locator(".record")).to_have_text(page.locator(".record").text_content())
        expect(other.locator('.node[data-act="mission 2b"]')).to_be_visible()
        other.close()


def test_a_hex_previews_its_path_and_one_click_walks_it_and_undo_steps_back(visit, server):
    game = startable.load("masseffect")
    page = visit()
    set_table(page, ["human"], "masseffect", options={"mission": "1a"})
    before = play(server, game, page, by_keys, acting_in_round(1)).view(0)["mission"]
    spot = page.locator('.hex[data-act^="move with"]').last
    cell = spot.get_attribute("data-cell")
    spot.hover()
    expect(page.locator("#preview polyline")).to_be_attached()
    spot.click()
    expect(page.locator("#log")).to_contain_text(f"Shepard moves to {cell}")
    expect(page.locator(".pool .die")).to_have_count(11)
    assert before["squad"][0]["cell"] != cell
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#headline")).to_contain_text("Click where Shepard goes")


def test_a_round_on_a_phone_beside_bots(visit, server):
    game = startable.load("masseffect", players=4, mission="2b")
    page = visit("/", PHONE)
    set_table(page, ["human", "normal", "normal", "normal"], "masseffect", options={"mission": "2b"})
    play(server, game, page, by_touch, acting_in_round(2))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Zoom in").tap()
    assert page.locator('[data-cell="a1"]').bounding_box()["width"] >= 40
    assert_accessible(page)
