"""Asking for a seat back, and the operator's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.driver.seats import give
from tests.serving import Table

pytestmark = pytest.mark.browser


def paused_table(server, host):
    table = Table(server.http, ["human", "open"], names=[host])
    table.claim(1, "Bo")
    table.command(0, "pause").raise_for_status()
    return table


def ask_for(page, name):
    page.get_by_role("button", name="Lost your seat?").click()
    page.get_by_role("button", name=f"Ask for {name}'s seat").click()
    page.get_by_role("button", name="Do it anyway").click()
    expect(page.locator(".request")).to_contain_text("You have asked for the seat.")


def find(visit, server, name):
    page = visit("/operator")
    page.get_by_label("Operator's key").fill(server.key)
    page.get_by_label("A player's name").fill(name)
    page.get_by_role("button", name="Find").click()
    return page


def test_a_host_who_lost_everything_asks_is_vouched_for_and_is_let_in_at_once_by_the_operator(visit, server):
    table, guest = paused_table(server, "Lost Ada"), visit(None)
    give(guest, table, [1])
    guest.goto(f"/tables/{table.id}")
    phone = visit(f"/tables/{table.id}", device=PHONE)
    ask_for(phone, "Lost Ada")
    guest.get_by_role("button", name="Let them in").wait_for()
    assert_accessible(guest)
    guest.get_by_role("button", name="Let them in").click()
    guest.get_by_role("button", name="Do it anyway").click()
    expect(phone.locator(".request")).to_contain_text("You were let in by Bo.")
    phone.reload()
    expect(phone.locator(".request")).to_contain_text("You were let in by Bo.")

    operator = find(visit, server, "lost ada")
    operator.get_by_role("button", name="Seats of").click()
    operator.get_by_role("button", name="Let them in").click()
    operator.get_by_role("button", name="Do it").click()
    phone.get_by_role("button", name="Resume").tap()
    expect(guest.locator(".notices")).to_contain_text("went to someone who asked for it, let in by the operator.")
    expect(guest.get_by_role("heading", name="Paused")).to_be_hidden()


def test_a_refusal_is_told_and_the_operator_prunes_what_the_page_shows(visit, server):
    table, other = paused_table(server, "Pruned Cy"), paused_table(server, "Kept Di")
    asker = visit(f"/tables/{table.id}", missing=True)
    ask_for(asker, "Bo")
    table.command(1, "refuse").raise_for_status()
    expect(asker.locator("#toast")).to_contain_text("refused")

    operator = find(visit, server, "Pruned Cy")
    operator.get_by_role("button", name="Delete all of these").click()
    expect(operator.locator("#problem")).to_contain_text("how many days")
    assert_accessible(operator)
    operator.get_by_label("Days idle").fill("0")
    with operator.expect_response("**/ui/operator/rows"):
        operator.get_by_role("button", name="Find").click()
    expect(operator.locator("[aria-busy]")).to_have_count(0)
    operator.get_by_label("A player's name").fill("")
    operator.get_by_role("button", name="Delete all of these").click()
    expect(operator.locator("#confirm")).to_contain_text("Delete 1 table")
    operator.get_by_role("button", name="Do it").click()
    expect(operator.locator("#outcome")).to_contain_text("Deleted 1 table. The file")
    expect(asker.get_by_text("This table has been deleted")).to_be_visible()
    assert other.look()["paused"]
    assert operator.evaluate("JSON.stringify([localStorage, sessionStorage])").count(server.key) == 0
