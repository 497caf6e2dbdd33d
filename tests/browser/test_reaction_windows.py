"""Aristeia!'s chance to react, which passes by itself. 8-Ball is attacked, and his player holds Brace."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.driver import Mouse, Player
from tests.browser.in_process import in_process_server
from tests.server.test_reaction_windows import attacked, before_the_attack, waits_before_the_roll
from tests.serving import eventually

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with in_process_server(tmp_path_factory.mktemp("windows") / "tables.db") as running:
        yield running


def seated(page, server, table, seats):
    Player(page, server, Mouse).sit(table, seats)
    return page


def test_everyone_sees_the_countdown_and_only_its_seat_can_hold_it(visit, server):
    table = attacked(server.http, "brace")
    rival, page = seated(visit(None), server, table, [0]), seated(visit(None, PHONE), server, table, [1])
    for each in (rival, page):
        expect(each.locator("#reaction-time")).not_to_have_attribute("hidden", "")
    expect(rival.locator("#hold")).to_be_hidden()
    assert min(page.locator("#hold").bounding_box()[side] for side in ("width", "height")) >= 40
    assert "Your turn" not in page.title()
    assert_accessible(page)

    page.keyboard.press("h")
    for each in (rival, page):
        expect(each.locator("#reaction-time")).to_have_attribute("hidden", "")
    assert "Your turn" in page.title()
    assert waits_before_the_roll(table)


def test_a_shared_screen_is_passed_on_only_for_a_window_that_is_held(visit, server):
    table = before_the_attack(server.http, "brace")
    page = seated(visit(None), server, table, [0, 1])
    page.get_by_role("button", name="I am Player 1").click()
    expect(page.locator("body.my-turn")).to_be_attached()
    table.play(0, "attack eight-ball")
    hold = page.get_by_role("button", name="Hold for Player 2")
    expect(hold).to_be_visible()
    expect(page.locator("body[data-viewer]")).to_be_attached()
    hold.click()
    expect(page.locator("#curtain")).to_contain_text("Pass the screen to Player 2")


def test_a_click_that_was_aimed_at_a_window_does_not_answer_what_follows_it(visit, server):
    table, page = attacked(server.http, "brace"), visit(None)
    page.clock.install(time=0)
    seated(page, server, table, [1])
    page.clock.pause_at(1000)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # a new socket, now that time stands still
    answered = table.look(1)["prompt"]
    server.clock.time += 3
    eventually(lambda: table.look(1)["prompt"] != answered)
    while table.look(1)["prompt"] is None:
        table.play(0, table.look(0)["legal"][-1])
    step = table.look()["step"]
    expect(page.locator("body.my-turn")).to_have_attribute("data-step", str(step))

    answer = page.locator("[data-region=buttons] [data-act]").last
    answer.dispatch_event("click")
    assert not page.evaluate("document.body.dataset.sending")
    assert table.look()["step"] == step
    page.clock.run_for(700)
    with page.expect_response("**/actions*"):
        answer.dispatch_event("click")
