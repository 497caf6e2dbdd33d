"""What is special to Mass Effect, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.driver import Mouse, Player
from tests.games.masseffect.test_campaign import KEPT
from tests.serving import Server, Table

pytestmark = pytest.mark.browser


def deployed(visit, server, device=LAPTOP, **options):
    table = Table(server.http, ["human"], "masseffect", seed=3, options=options)
    while table.look(0)["view"]["phase"] == "deploy":
        table.move()
    player = Player(visit(None, device), server, Mouse)
    player.sit(table)
    return player, table


def test_a_campaign_goes_on_by_its_link_here_and_by_its_file_at_another_server(visit, server, tmp_path):
    player = Player(visit(), server, Mouse)
    table = Table(server.http, ["human"], "masseffect", options={"code": KEPT})
    player.sit(table)
    page, code = player.page, table.look(0)["view"]["code"]
    page.get_by_role("button", name="Record and save").click()
    expect(page.locator("#campaign-code")).to_have_text(code)
    expect(page.locator(".me-export img")).not_to_have_js_property("naturalWidth", 0)
    assert_accessible(page)
    record = page.locator(".me-campaign").text_content()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a file").click()
    download.value.save_as(tmp_path / "campaign.txt")
    page.locator(".me-export").get_by_role("link", name="New table").click()
    expect(page.locator('[data-option="code"]')).to_have_value(code)

    (tmp_path / "elsewhere").mkdir()
    with Server(tmp_path / "elsewhere" / "tables.db") as elsewhere:
        page.goto(f"{elsewhere.url}/games/masseffect/new")
        page.get_by_label("from a file").set_input_files(tmp_path / "campaign.txt")
        expect(page.locator('[data-option="code"]')).to_have_value(code)
        page.get_by_role("button", name="Set the table").click()
        expect(page.locator(".me-campaign")).to_have_text(record)
        expect(page.locator('.me-node[data-go-to="2b"]')).to_be_visible()
        page.close()


@pytest.mark.parametrize(("device", "zoomed"), [(LAPTOP, 0), (PHONE, 1)], ids=["laptop", "phone"])
def test_a_phone_opens_close_on_who_plays_and_a_laptop_on_the_whole_map(visit, server, device, zoomed):
    page = deployed(visit, server, device)[0].page
    shepard = page.locator('[data-key="mate-shepard"]')
    expect(shepard).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#viewport.zoomed")).to_have_count(zoomed)
    assert shepard.bounding_box()["width"] >= 40


def test_on_a_phone_the_starting_hexes_are_in_sight_once_the_story_is_closed(visit, server):
    player = Player(visit(None, PHONE), server, Mouse)
    player.sit(Table(server.http, ["human"], "masseffect", seed=3))
    player.page.locator("#tabs").get_by_role("button", name="Board").click()
    expect(player.page.locator(".hex[data-act]")).to_have_count(4)
    for start in player.page.locator(".hex[data-act]").all():
        expect(start).to_be_in_viewport(ratio=0.9)
    assert player.page.locator("#viewport").bounding_box()["height"] > PHONE["viewport"]["height"] * 0.4


def test_a_hex_previews_its_path_and_one_click_walks_it(visit, server):
    page = deployed(visit, server)[0].page
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    spot = page.locator('.hex[data-act^="move with"]').last
    cell = spot.get_attribute("data-key").removeprefix("hex-")
    spot.hover()
    expect(page.locator("#preview polyline")).to_be_attached()
    spot.click()
    expect(page.locator("#log")).to_contain_text(re.compile(rf"Shepard moves from \w+ to {cell}"))
    expect(page.locator(".tray")).to_contain_text("spends 2 of these 11")


def test_the_threats_are_listed_and_the_enemys_turn_can_be_seen_again_from_the_log(visit, server):
    page = deployed(visit, server)[0].page
    expect(page.locator(".threats")).to_contain_text("If the turn ended now")
    page.keyboard.press("e")
    page.get_by_role("button", name="Do it anyway").click()
    line = page.locator("#log li", has_text="Shepard's hazard card is")
    expect(line).to_be_visible()
    expect(page.locator("body:not([data-showing])")).to_be_attached()
    line.click()
    card = page.locator("#moment .me-hazard .m-title")
    expect(card).to_be_visible()
    assert f"hazard card is {card.text_content()}:" in line.text_content()
