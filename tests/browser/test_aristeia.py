"""What is special to Aristeia!, in real Chromium."""

import pytest
from playwright.sync_api import expect

from benchmarks.twins.listening import create_at
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.driver import Finger, Mouse, Player
from tests.browser.in_process import in_process_server
from tests.games.aristeia.positions import position
from tests.replays.sittings import Offshoot
from tests.serving import Table

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """In this process, so that a table can begin at a position."""
    with in_process_server(tmp_path_factory.mktemp("aristeia") / "tables.db") as running:
        yield running


def at_first_activation(player, server):
    """Two people play through the API until seat 0, whom `player` then takes over, has a character to activate."""
    options = {"scenario": "capture-the-flag", "teams": "random"}
    table = Table(server.http, game="aristeia", seed=3, options=options)
    while "end" not in table.look(0)["legal"]:
        seat = table.due()
        table.act(seat, table.look(seat)["legal"][-1]).raise_for_status()
    player.sit(table, seats=[0])


def test_named_teams_are_picked_in_the_form_and_nobody_plays_twice(visit, server):
    player = Player(visit("/games/aristeia/new"), server, Mouse)
    page = player.page
    expect(page.get_by_label("Seat 1, member 1")).to_be_hidden()
    page.locator('[data-option="teams"]').select_option("named")
    page.get_by_label("Seat 1, member 1").select_option("lunah")
    page.get_by_label("Seat 1, member 1").select_option("hexx3r")
    expect(page.locator(".lineup .about").first).to_contain_text("Immobilized")
    assert_accessible(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Set the table").click()
    player.arrive()
    teams = [[fighter["id"] for fighter in team["fighters"]] for team in player.look().view(0)["arena"]["teams"]]
    assert teams == [["hexx3r", "eight-ball", "gata", "wild-bill"], ["maximus", "mushashi", "parvati", "lunah"]]


def test_a_characters_whole_sheet_can_be_read_before_it_is_drafted(visit, server):
    table = Table(server.http, game="aristeia", seed=3, options={"teams": "draft"})
    player = Player(visit(device=PHONE), server, Finger)
    player.sit(table, seats=[table.due()])
    page = player.page
    page.get_by_role("button", name="Sheet of Gata").tap()
    expect(page.locator(".dossier:popover-open")).to_contain_text("Freerun")
    expect(page.locator(".dossier:popover-open .legend")).to_contain_text("black die")
    assert_accessible(page)
    page.get_by_role("button", name="Close").tap()
    page.get_by_role("button", name="Draft Gata").tap()
    expect(page.locator(".candidate.taken")).to_contain_text("Gata")


def test_a_phone_shows_an_actions_reach_walks_by_two_taps_and_keeps_settings(visit, server):
    player = Player(visit(device=PHONE), server, Finger)
    page = player.page
    at_first_activation(player, server)

    expect(page.locator("#viewport.zoomed .figure.active")).to_be_in_viewport()
    assert page.locator(".figure.active").bounding_box()["width"] >= 36
    player.hand.press('[data-tool="basic"]')
    expect(page.locator('.range[data-with-tool="basic"]')).to_be_visible()
    expect(page.locator(".walks use").first).to_be_hidden()
    player.hand.press('[data-tool="walk"]')
    page.locator(".moves-2 use").first.tap()
    expect(page.locator("#preview polyline")).to_be_attached()
    expect(page.locator(".budget")).to_contain_text("5 AP")
    player.hand.press(".moves-2 use")
    expect(page.locator("#log li").last).to_contain_text("hexes to")
    expect(page.locator(".budget")).to_contain_text("1 AP")

    page.locator("#tabs").get_by_role("button", name="Teams").tap()
    page.locator(".fighter.active").tap()
    expect(page.locator(".dossier:popover-open")).to_contain_text("Defense")
    assert_accessible(page)
    page.get_by_role("button", name="Close").tap()

    page.locator("#tabs").get_by_role("button", name="Tactics").tap()
    page.get_by_role("button", name="Reactions").tap()
    page.get_by_role("group", name="Switches").get_by_role("button", name="always").tap()
    expect(page.locator('[data-name="switches"][aria-pressed="true"]')).to_have_text("always")
    page.reload()
    expect(page.locator('[data-name="switches"][aria-pressed="true"]')).to_have_text("always")


def test_a_phone_does_not_call_the_player_to_a_hand_with_nothing_to_play(visit, server):
    state = position("king-of-the-hill", "wild-bill", wild_bill=(0, 6), gata=(0, 8), lunah=(0, -7))
    player = Player(page := visit(device=PHONE), server, Finger)
    player.sit(Offshoot(server.http, **create_at(server.http, state)), seats=[1])
    expect(page.locator("body.my-turn")).to_be_attached()
    expect(page.locator('#tabs [value="panels Tactics"]')).to_have_attribute("aria-label", "Tactics")


def test_a_phone_reaches_the_reactions_while_a_tactic_is_asked_for(visit, server):
    state = position("king-of-the-hill", "wild-bill", hands=(["brace"], []), wild_bill=(0, 6), gata=(0, 8))
    state.apply(1, "attack gata")
    while "play brace" not in state.legal(0):
        state.apply(state.to_act[0], state.legal(state.to_act[0])[-1])
    player = Player(page := visit(device=PHONE), server, Finger)
    player.sit(Offshoot(server.http, **create_at(server.http, state)), seats=[0])
    expect(page.locator(".hand[data-pinned]")).to_be_visible()
    page.locator("#tabs").get_by_role("button", name="Tactics").tap()
    page.get_by_role("button", name="Reactions").tap()
    expect(page.get_by_role("group", name="Switches")).to_be_visible()


def test_a_combats_dice_come_back_from_the_log(visit, server):
    state = position("king-of-the-hill", "wild-bill", wild_bill=(0, 6), gata=(0, 8), lunah=(0, -7))
    table = Offshoot(server.http, **create_at(server.http, state))
    player = Player(visit(None), server, Mouse)
    player.sit(table, seats=[1])
    table.play(1, "attack gata")
    while "end" not in table.look(1)["legal"]:
        table.play(table.due(), table.look(table.due())["legal"][-1])
    page = player.page
    page.locator("#log li[data-moment]", has_text="Wild Bill rolls Twin Pistols").click()
    attacker, defender = page.locator("#moment .ar-side").first, page.locator("#moment .ar-side").last
    expect(attacker).to_contain_text("Wild Bill")
    expect(defender).to_contain_text("Gata")
    expect(attacker.locator(".m-die")).to_have_count(3)
    expect(attacker.locator('.ar-given [aria-label="success"]')).to_be_visible()
    assert_accessible(page)
