"""Two friends play a whole game over days, on three devices, and are called to each turn by an alert."""

import json

import pytest
from playwright.sync_api import expect

from startable.server.alerts.messages import DAY
from tests.alerts.mocks import MockServices
from tests.browser.conftest import PHONE
from tests.browser.driver.inputs import Finger, Mouse
from tests.browser.driver.player import Player
from tests.browser.driver.pushes import allow_pushes
from tests.browser.in_process import in_process_server

pytestmark = pytest.mark.browser

ROUNDS = 3
"""The centre is seven steps away, so the game lasts to this limit, and each player has this many turns."""
ADA, BO = 0, 1


@pytest.fixture
def mock():
    with MockServices() as running:
        yield running
    assert running.strays == []


@pytest.fixture
def server(tmp_path, mock):
    with in_process_server(tmp_path / "tables.db", mock.services) as running:
        yield running


def set_table(ada):
    ada.fill_in_form("void", ["human", "open"], round_limit=ROUNDS)
    ada.page.get_by_label("Name for seat 1").fill("Ada")
    ada.page.get_by_label("Time for each move").select_option(label="3 days")
    ada.page.get_by_text("More", exact=True).click()
    ada.page.get_by_label("Seed").fill("3")
    ada.page.get_by_role("button", name="Set the table").click()
    ada.page.get_by_role("button", name="Get alerts").click()
    with ada.page.expect_response("**/alerts/browser"):
        ada.page.get_by_label("Alert me of my turn").click()
    return ada.page.url


def join(page, invitation, webhook):
    page.goto(invitation)
    expect(page.locator(".lobby")).to_contain_text("3 days for each move")
    page.get_by_label("Your name").fill("Bo")
    page.get_by_role("button", name="Sit here").click()
    expect(page.locator("#playing-as")).to_contain_text("Bo")
    page.goto("/account")
    page.get_by_label("Get them in Discord").fill(webhook.url)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#channels")).to_contain_text("Discord")


def add_device(old, new):
    old.goto("/account")
    old.get_by_role("button", name="Add a device").click()
    new.goto(old.get_by_label("Your link").input_value())
    new.get_by_role("button", name="Yes, that is me").tap()
    expect(new.locator("#in-play")).to_contain_text("The Void")


def clear_storage(page, origin):
    """As Safari does after a week: all but the cookie that the server has set. The push subscription goes too."""
    wanted = {"origin": origin, "storageTypes": "local_storage,indexeddb,cache_storage,service_workers"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", wanted)


def take_turn(player, seat, link):
    """Follows an alert's link, makes one move and ends the turn. Returns the state after that."""
    player.page.goto(link)
    player.arrive()
    state = player.look()
    assert (player.seats, state.to_act) == ([seat], [seat])
    player.move(state)
    while not (state := player.look()).over and state.to_act == [seat]:
        player.take("end") if "end" in state.legal(seat) else player.move(state)
    return state


def test_a_whole_game_over_days_brings_each_player_one_alert_for_each_turn(visit, server, mock):
    laptop, phone, bos_page = visit(None), visit(None, PHONE), visit(None)
    subscriptions, webhook = allow_pushes(laptop, mock), mock.webhook("discord")
    laptop.goto("/")
    on_laptop, on_phone = Player(laptop, server, Mouse), Player(phone, server, Finger)
    bo = Player(bos_page, server, Mouse)
    join(bos_page, set_table(on_laptop), webhook)
    add_device(laptop, phone)

    def alerts_in_a_day():
        """Everyone leaves. Gives the seat, the words and the link of each alert that comes."""
        for page in (laptop, phone, bos_page):
            page.goto("about:blank")
        for _ in range(4):
            server.wait(DAY / 4)
        pushes = subscriptions[-1].alerts()
        posts = [json.loads(sent.body)["content"].split("\n") for sent in webhook.take()]
        return [
            *((ADA, push["body"], f"{server.url}/{push['path']}") for push in pushes),
            *((BO, body, link.strip("<>")) for _, body, link in posts),
        ]

    called, adas_devices = [], [on_phone, on_laptop, on_phone]
    for turn in range(2 * ROUNDS):
        alerts = alerts_in_a_day()
        if turn == 0:  # one who did not see the game start is told so, even if the other begins
            alerts = [alert for alert in alerts if not alert[1].endswith("has started.")]
        [(seat, words, link)] = alerts
        assert "it is your turn" in words.lower()
        called.append(seat)
        player = bo if seat == BO else adas_devices[turn // 2]
        if turn // 2 == 1:
            clear_storage(player.page, server.url)
        state = take_turn(player, seat, link)
        if player is on_laptop:  # its page subscribes anew
            expect(laptop.locator("#push:checked:not([aria-busy])")).to_be_attached()
        if turn == 2:  # before the next player has been told
            server.restart()

    first = called[0]
    assert (called, state.over) == ([first, 1 - first] * ROUNDS, True)
    assert [(seat, " is over." in words) for seat, words, _ in alerts_in_a_day()] == [(first, True)]
    assert alerts_in_a_day() == []
    assert [subscription.take() for subscription in subscriptions] == [[], []]
    phone.goto("/")
    expect(phone.locator("#latest")).to_contain_text("Bo")
