"""From the list of open tables to a rated game's end, and on to the next table."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.driver.seats import give
from tests.serving import Server, Table

pytestmark = pytest.mark.browser


def test_a_stranger_finds_a_rated_table_and_wins_and_goes_on_to_the_next(visit, server):
    host = visit("/games/void/new")
    host.get_by_label("Name for seat 1").fill("Ada")
    host.get_by_label("Who sits in seat 2").select_option("open")
    host.get_by_label("List it for everyone").check()
    host.get_by_label("Rated", exact=True).check()
    host.get_by_role("button", name="Set the table").click()
    expect(host.get_by_role("button", name="Unlist")).to_be_visible()
    row = f'a.table-row[href="tables/{host.url.rpartition("/")[2]}"]'

    guest, other = visit(None, PHONE), Table(server.http)
    give(guest, other)
    guest.goto("/")
    expect(guest).to_have_title("(1) startable")
    expect(guest.locator(f"#open-tables {row}")).to_contain_text("Ada 1500?")
    assert_accessible(guest)
    guest.locator(row).tap()
    expect(guest.locator("#rated-terms")).to_contain_text("This game is rated. 5 minutes for each move")
    expect(guest.locator('#board image[href*="cover.svg"]')).to_have_count(1)
    guest.get_by_label("Your name").fill("Bo")
    guest.get_by_role("button", name="Sit here").tap()
    expect(host.locator("#log")).to_contain_text("is drawn to go first")
    expect(host.locator("#board [data-spot]").first).to_be_attached()
    expect(host.locator('#board image[href*="cover.svg"]')).to_have_count(0)
    expect(host.locator("#hint")).to_be_hidden()

    host.get_by_role("button", name="Table", exact=True).click()
    host.get_by_role("button", name="Resign").click()
    host.get_by_role("button", name="Do it anyway").click()
    expect(guest.locator("#rating-changes")).to_contain_text("Bo 1579? +79")
    expect(host.locator("#rating-changes")).to_contain_text("Ada")
    expect(host.locator("#confirm")).to_be_hidden()  # Resign has become Delete, which the same click must not press
    guest.get_by_role("link", name="Next table").tap()
    expect(guest).to_have_url(f"/tables/{other.id}")
    expect(host.locator("#next-table")).to_be_hidden()

    host.goto("/")
    expect(host.locator("#my-ratings")).to_contain_text("1421?")
    host.get_by_role("link", name="All your games").click()
    expect(host.locator(row)).to_contain_text("Lost −79")
    assert_accessible(host)
    host.get_by_role("link", name="Replay").click()
    expect(host.locator("#board")).to_be_visible()


def test_the_list_asks_for_the_password_once_and_a_guest_can_leave_again(visit, tmp_path):
    with Server(tmp_path / "tables.db", "--password", "sesame") as server:
        table = Table(server.http, ["human", "open", "open"], password="sesame", listed=True)
        page = visit(f"{server.url}/", refusals=True)
        page.get_by_role("button", name="Enter it").click()
        page.get_by_label("Password", exact=True).fill("sesame")
        page.keyboard.press("Enter")
        expect(page.get_by_role("link", name="1 open table")).to_be_visible()
        page.reload()
        page.locator(f'a[href="tables/{table.id}"]').click()
        page.get_by_role("button", name="Sit here").first.click()
        page.get_by_role("button", name="Leave").click()
        expect(page.get_by_role("button", name="Sit here")).to_have_count(2)
