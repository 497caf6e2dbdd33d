"""In every game, taking what a hint rings sends what it names."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.driver import Keys, Player
from tests.serving import Table, eventually

pytestmark = pytest.mark.browser

SEATS = {"void": 2, "reynoldsworld": 1, "ether3d6": 1, "aristeia": 2, "masseffect": 1}
OPTIONS = {"aristeia": {"teams": "random"}}


@pytest.mark.parametrize("game", SEATS)
def test_enter_takes_the_hint_and_then_it_is_gone(visit, server, game):
    page, seats = visit(None), ["human"] + ["normal"] * (SEATS[game] - 1)
    player = Player(page, server, Keys)
    player.sit(Table(server.http, seats, game, seed=2, options=OPTIONS.get(game, {})))
    sent = []
    for number in range(4):
        player.look()
        expect(page.locator("body.my-turn")).to_be_attached()
        expect(page.locator("#advice:empty")).to_be_attached()
        expect(page.locator("[data-hinted], #rings > *")).to_have_count(0)
        with page.expect_response("**/hint*") as asked:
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
        eventually(lambda: player.sent() == sent)  # noqa: B023
