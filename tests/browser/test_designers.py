"""A designer's evening in the browser: upload a pack, mend it, play its map, and start the lab."""

import pytest
import tomlkit
from playwright.sync_api import expect

import startable
from startable.engine import internal, packs
from tests.browser.accessibility import assert_accessible
from tests.packs.photos import phone_photo
from tests.serving import Server

pytestmark = pytest.mark.browser

HEADER = 'game = "reynoldsworld"\nformat = 1\n'


@pytest.fixture
def server(tmp_path):
    (tmp_path / "served.toml").write_text(HEADER)
    with Server(tmp_path / "tables.db", "--pack", str(tmp_path / "served.toml")) as running:
        yield running


def test_a_pack_is_mended_and_its_own_map_is_played(visit, tmp_path):
    game = startable.load("reynoldsworld")
    ours = packs.value_at(internal.content(game), f"maps.{game.options['map']}") | {
        "name": "<b>Ours",
        "image": "Sky.jpg",
    }
    ours = {key: value for key, value in ours.items() if value is not None}  # TOML leaves such a key out
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "about.toml").write_text(HEADER + 'name = "<i>Mine"')
    (tmp_path / "mine" / "map.toml").write_text(tomlkit.dumps({"maps": {"ours": ours}}))
    (tmp_path / "mine" / "sky.JPG").write_bytes(phone_photo())
    (tmp_path / "mine" / "unused.png").write_bytes(bytes(packs.MAX_TOTAL_BYTES))  # it must not be sent
    (tmp_path / "served.toml").write_text(HEADER + '"<b>mapz" = 1\nshipp = 2')

    page = visit(refusals=True)
    page.locator('button[data-game="reynoldsworld"]').click()
    expect(page.get_by_role("list", name="Mistakes").get_by_role("listitem")).to_have_count(2)
    expect(page.locator("#pack-report")).to_contain_text("<b>mapz")
    assert_accessible(page)
    page.get_by_label("served.toml").uncheck()
    page.get_by_label("A folder").set_input_files(tmp_path / "mine")
    expect(page.get_by_label("<i>Mine")).to_be_checked()
    page.locator('[data-option="map"]').select_option(label="<b>Ours")
    with page.expect_response("**/pictures/*") as picture:
        page.get_by_role("button", name="Set the table").click()
    assert picture.value.ok
    expect(page.locator("body[data-step]")).to_be_attached()
    page.goto(page.get_by_role("link", name="pack: <i>Mine").get_attribute("href"))
    expect(page.get_by_role("list", name="Changes")).to_have_text("maps.ours is added: <b>Ours.")


@pytest.mark.needs("vl-convert-python")
def test_a_run_is_started_with_the_printed_key_and_cancelled(visit, server):
    page = visit("/lab?game=void", refusals=True)
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.get_by_label("Bot 2").select_option("search")
    for key in ("wrong", f" {server.key}"):
        expect(page.get_by_label("Operator's key")).to_be_empty()
        page.get_by_label("Operator's key").fill(key)
        page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".facts")).to_contain_text("greedy, search")
    assert_accessible(page)
    page.get_by_role("button", name="Cancel the run").click()
    expect(page.locator("#state")).to_have_text("Cancelled")
    page.get_by_role("link", name="Back to the lab").click()
    expect(page.locator("#runs")).to_contain_text("400 games, greedy, search")
    assert server.key not in " ".join(addresses) + server.errors.read_text()
