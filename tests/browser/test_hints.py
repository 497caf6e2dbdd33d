"""In every game, taking what a hint rings sends what it names."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.hands import caught_up, set_table
from tests.serving import Server, eventually

pytestmark = pytest.mark.browser

SEATS = {"void": 2, "reynoldsworld": 1, "ether3d6": 1, "aristeia": 2, "masseffect": 1}
OPTIONS = {"aristeia": {"teams": "random"}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hints") / "tables.db") as running:
        yield running


def my_actions(server, page):
    query = "SELECT step, text FROM steps WHERE kind = 'action' AND seat = 0 AND table_id = ? ORDER BY step"
    with closing(sqlite3.connect(server.database)) as connection:
        return connection.execute(query, [page.url.rpartition("/")[2]]).fetchall()


@pytest.mark.parametrize("game", SEATS)
def test_enter_takes_the_hint_and_then_it_is_gone(visit, server, game):
    page = visit()
    set_table(page, ["human"] + ["normal"] * (SEATS[game] - 1), game, seed="2", options=OPTIONS.get(game))
    sent = []
    for number in range(4):
        expect(page.locator("body.my-turn")).to_be_attached()
        expect(page.locator("#advice:empty")).to_be_attached()
        expect(page.locator("[data-hinted], #rings > *")).to_have_count(0)
        with page.expect_response("**/hint") as asked:
            page.keyboard.press("?")
        hint = asked.value.json()
        expect(page.get_by_role("status").filter(has_text=hint["text"])).to_be_visible()
        target, ring = page.locator("[data-hinted]:focus").bounding_box(), page.locator("#rings > *").last
        expect(ring).to_be_visible()
        box = ring.bounding_box()
        for start, length in (("x", "width"), ("y", "height")):
            assert box[start] < target[start] + target[length] / 2 < box[start] + box[length]
        if game == "void" and not number:
            assert_accessible(page)
        warned = page.locator(":focus").get_attribute("data-warn")
        page.keyboard.press("Enter")
        if warned:
            page.get_by_role("button", name="Do it anyway").click()
        sent += hint["actions"]
        eventually(lambda: [text for _, text in my_actions(server, page)] == sent)  # noqa: B023
        caught_up(page, my_actions(server, page)[-1][0])
