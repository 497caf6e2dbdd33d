"""Browsers that keep nothing, and phones that lock themselves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Mouse, Player
from tests.serving import Table

pytestmark = pytest.mark.browser

BLOCKED = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Access is denied.", "SecurityError"); } });
}"""
FULL = """
if (location.host) for (let size = 2 ** 22, key = localStorage.length; size >= 1; ) {
  try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
}"""
either_storage = pytest.mark.parametrize("storage", [BLOCKED, FULL], ids=["blocked", "full"])


def opened(visit, storage, path):
    page = visit(None)
    page.add_init_script(storage)
    page.goto(path)
    return page


@either_storage
def test_without_storage_a_seat_lasts_through_reloads_links_and_back(visit, storage):
    page = opened(visit, storage, "/")
    page.locator('button[data-game="void"]').click()
    expect(page.locator("body.my-turn")).to_be_attached()
    assert re.search(r"/tables/\w+$", page.url), "no token is in the address"
    for go in (page.reload, page.locator(".brand").click, page.locator("#my-tables li a").click):
        with page.expect_event("load"):
            go()
    expect(page.locator("body.my-turn")).to_be_attached()
    for shown in ("#my-tables li a", "body.my-turn"):
        with page.expect_event("load"):
            page.evaluate("setTimeout(() => history.back())")
        expect(page.locator(shown)).to_be_attached()
    with page.expect_response("**/hint*") as hint:
        page.locator("#hint").click()
    assert hint.value.ok


@either_storage
def test_without_storage_a_shared_screen_is_passed_on(visit, storage):
    page = opened(visit, storage, "/games/reynoldsworld/new")
    page.locator('[name="players"][value="2"]').check(force=True)
    page.get_by_label("Who sits in seat 2").select_option("human")
    page.locator('#new-table [type="submit"]').click()
    page.get_by_role("button", name="I am Player 1").click()
    page.get_by_role("button", name="Table", exact=True).click()
    page.locator("#settings .seats li").first.get_by_role("button", name="Let a bot play").click()
    page.get_by_role("button", name="I am Player 2").click()
    expect(page.locator("body.my-turn")).to_be_attached()


@either_storage
def test_without_storage_a_guest_sits_down_and_every_page_opens(visit, server, storage):
    table = Table(server.http, ["human", "open"])
    page = opened(visit, storage, f"/tables/{table.id}")
    page.get_by_role("button", name="Sit here").click()
    expect(page.locator("body[data-viewer]")).to_be_attached()
    table.command(0, "resign").raise_for_status()
    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_label("Seen as")).to_have_value("1")
    for path in ("/records", "/lab", "/games/void/new"):
        page.goto(path)  # an error in its scripts fails the test


def test_without_cookies_a_seat_lasts_as_long_as_the_tab(visit):
    page = opened(visit, BLOCKED, "/")
    page.route(
        "**/ui/me", lambda route: route.fulfill(json={"new": True}) if route.request.post_data else route.continue_()
    )
    page.locator('button[data-game="void"]').click()
    expect(page.locator("#toast")).to_contain_text("only as long as this tab")
    page.reload()
    expect(page.locator("body.my-turn")).to_be_attached()
    assert page.context.cookies() == []


def test_a_damaged_entry_does_not_stop_a_page(visit, server):
    table = Table(server.http)
    damage = "; ".join(f"localStorage['startable.{kind}.{table.id}'] = '{{'" for kind in ("table", "lessons"))
    page = opened(visit, f"if (location.host) {{ {damage} }}", "/")
    page.goto(f"/tables/{table.id}")
    expect(page.get_by_text("You are watching.", exact=True)).to_be_visible()


NOTE_LOCKS = """
navigator.wakeLock.request = async () => {
  document.body.dataset.awake = "";
  return { release: async () => delete document.body.dataset.awake };
};"""
PLAIN_HTTP = "delete Navigator.prototype.wakeLock;"
AWAKE = {
    NOTE_LOCKS: "'awake' in document.body.dataset",
    # What Chromium and Firefox ask of a video before they keep the screen on for it.
    PLAIN_HTTP: """[...document.querySelectorAll("video")].some((video) => {
        const { top, bottom } = video.getBoundingClientRect();
        return video.srcObject && video.videoWidth && !video.paused && top >= 0 && bottom <= innerHeight;
    })""",
}


@pytest.mark.parametrize("device", AWAKE, ids=["wake lock", "plain HTTP"])
def test_the_screen_stays_on_while_a_real_clock_runs(visit, server, device):
    page, table = visit(None), Table(server.http, ["human", "human"], "ether3d6", options={"clock": "real"})
    page.add_init_script(device)
    Player(page, server, Mouse).sit(table, [0])
    while table.look()["deadline"] is None:
        table.move()
    for command, awake in (("pause", True), ("resume", False), ("pause", True)):
        page.wait_for_function(f"() => ({AWAKE[device]}) === {str(awake).lower()}")
        table.command(0, command).raise_for_status()
