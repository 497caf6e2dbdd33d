"""Switching alerts on in a real browser, with its real service worker."""

import pytest
from playwright.sync_api import expect

from startable.server.alerts.messages import DAY
from startable.server.alerts.schedule import QUIET_SECONDS
from tests.alerts.mocks import Answer, MockServices
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.driver.pushes import allow_pushes, click_in_worker, show_in_worker
from tests.browser.driver.seats import give
from tests.browser.in_process import in_process_server
from tests.serving import Table

pytestmark = pytest.mark.browser

SWITCH = "Alert me of my turn"


@pytest.fixture
def mock():
    with MockServices() as running:
        yield running


@pytest.fixture
def server(tmp_path, mock):
    with in_process_server(tmp_path / "tables.db", mock.services) as running:
        yield running


def presence(page):
    return page.expect_response("**/presence")


def test_a_player_who_walks_off_gets_a_push_that_leads_back_to_the_table(visit, server, mock):
    table = Table(server.http, seed=1, names=["Ada", "Bo"])
    mover, page = table.due(), visit(None)
    give(page, table, [1 - mover])
    subscriptions = allow_pushes(page, mock)
    page.goto(f"/tables/{table.id}")
    page.get_by_role("button", name="Table").click()
    with presence(page):
        page.get_by_label(SWITCH).click()
    expect(page.get_by_label(SWITCH)).to_be_checked()
    server.wait(DAY)
    while table.due() == mover:
        table.move()
    expect(page).to_have_title("● Your turn · The Void · startable")
    with presence(page):
        page.keyboard.press("Escape")
    server.wait(QUIET_SECONDS - 1)
    assert subscriptions[0].alerts() == []
    server.wait(1)
    (alert,) = subscriptions[0].alerts()
    shown = show_in_worker(page, alert)
    assert (shown["title"], shown["body"]) == ("Your turn in The Void", alert["body"])
    assert [server.http.get(shown[image]).headers["content-type"] for image in ("icon", "badge")] == ["image/png"] * 2

    assert click_in_worker(page, shown) == ["focus", page.url]
    page.goto("/healthz")
    assert click_in_worker(page, shown) == ["open", shown["data"]]

    page.evaluate("localStorage.clear()")  # the browser has dropped its subscription
    with page.expect_response("**/alerts/browser"):
        page.goto(shown["data"])
    assert (page.url, len(subscriptions)) == (f"{server.url}/tables/{table.id}", 2)
    page.get_by_role("button", name="Table").click()
    expect(page.locator("#push:checked:not([aria-busy])")).to_be_visible()
    with page.expect_response("**/alerts/channels/*") as removal:
        page.get_by_label(SWITCH).click()
    assert removal.value.json() == {"channels": []}


def test_the_account_page_adds_and_tests_channels_and_says_why_one_cannot_work(visit, server, mock):
    page, hook = visit(None, PHONE, refusals=True), mock.webhook("discord")
    give(page, Table(server.http), [0])
    subscriptions = allow_pushes(page, mock)
    page.goto("/account")
    for obstacle, words in (
        ("window.permission = 'default'", "choose Allow"),
        ("window.permission = 'denied'", "blocks alerts"),
        ("navigator.standalone = false", "Add to Home Screen"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "https://"),
    ):
        page.evaluate(f"() => {{ {obstacle} }}")
        page.get_by_label(SWITCH).click()
        expect(page.locator("#push-obstacle")).to_contain_text(words)
        expect(page.get_by_label(SWITCH)).not_to_be_checked()
    page.reload()
    page.get_by_label(SWITCH).click()
    page.get_by_role("button", name="Test: This device").click()
    expect(page.locator("#toast")).to_contain_text("on its way")
    assert subscriptions[0].titles() == ["Alerts work"]

    address = page.get_by_label("Get them in Discord")
    address.fill(f"{mock.url}/elsewhere")
    address.press("Enter")
    expect(page.locator("#webhook-problem")).to_contain_text("operator can allow")
    address.fill(hook.url)
    address.press("Enter")
    hook.answers.append(Answer(401, b"<b>Invalid</b> token"))
    page.get_by_role("button", name="Test: Discord").click()
    expect(page.locator("#channels")).to_contain_text("The service answered 401: <b>Invalid</b> token")
    assert_accessible(page)

    page.get_by_text("Renew your key, or").click()
    page.get_by_role("button", name="Renew my key").click()
    with page.expect_response("**/alerts/browser"):
        page.get_by_role("button", name="Do it anyway").click()
    expect(page.locator("#channels")).to_contain_text("Switched off. Your key was renewed")
    expect(page.get_by_label(SWITCH)).to_be_checked()
    page.get_by_role("button", name="Remove: Discord").click()
    expect(page.locator("#channels li")).to_have_count(1)

    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{server.url}/")
    assert manifest["manifest"]["scope"] == f"{server.url}/"
