"""One player on several devices, and what an earlier version left in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.serving import Table

pytestmark = pytest.mark.browser


def sit_down(visit, server, name, **more):
    table = Table(server.http, ["human", "open"])
    page = visit(f"/tables/{table.id}", **more)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit here").click()
    expect(page.locator("#playing-as")).to_contain_text(name)
    return page, table


def test_a_seat_outlasts_cleared_storage_and_a_lost_cookie_is_two_steps_from_the_recovery_code(visit, server):
    page, table = sit_down(visit, server, "Ada")
    assert page.evaluate("document.cookie") == ""
    page.evaluate("localStorage.clear()")
    page.reload()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Save my seat").click()
    account = opened.value
    account.get_by_role("button", name="Get my recovery code").click()
    field = account.get_by_label("Your recovery code")
    expect(field).to_be_focused()
    code = field.input_value()
    assert_accessible(account)

    page.context.clear_cookies()
    page.goto("/")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_role("textbox", name="Recovery code").fill(code.upper())
    page.keyboard.press("Enter")
    page.locator(f'a[href="tables/{table.id}"]').first.click()
    expect(page.locator("#playing-as")).to_contain_text("Ada")
    expect(page.locator("#save-seat")).to_be_hidden()


def test_a_link_joins_a_phone_with_its_own_table_and_signing_it_out_ends_its_page(visit, server):
    laptop, table = sit_down(visit, server, "Ada")
    phone, phones_table = sit_down(visit, server, "Phone", device=PHONE, refusals=True)
    laptop.goto("/account")
    laptop.get_by_role("button", name="Add a device").click()
    link, asked = laptop.get_by_label("Your link").input_value(), []
    phone.on("request", lambda request: asked.append(request.url.partition("#")[0] + str(request.headers)))
    phone.goto(link)
    expect(phone.locator("#question")).to_contain_text("Play here as Ada?")
    assert phone.url == f"{server.url}/account"
    assert_accessible(phone)
    phone.get_by_role("button", name="Both are me").tap()
    for each in (table, phones_table):
        expect(phone.locator(f'a[href="tables/{each.id}"]').first).to_be_visible()
    assert not any(link.partition("#")[2] in request for request in asked)

    phone.goto(f"/tables/{table.id}")
    expect(phone.locator("#playing-as")).to_contain_text("Ada")
    laptop.reload()
    laptop.locator("#devices li").last.get_by_role("button").click()
    expect(phone.locator("#toast")).to_contain_text("signed out")
    expect(phone.locator("body")).not_to_have_attribute("data-viewer", "")
    expect(laptop.locator("#devices li")).to_have_count(1)


def test_the_first_visit_takes_over_what_the_release_stored(visit, server):
    tables, foreign = [Table(server.http, ["human", "open"]) for _ in range(2)], f"startable.table.{'a' * 16}"
    best = {"game": "The Void", "terms": "Solo", "rank": [1], "words": "A fine win", "table": "a" * 16, "when": 1e12}
    stored = {f"startable.table.{table.id}": json.dumps({"tokens": table.tokens, "seen": 1}) for table in tables}
    stored |= {"startable.name": "Ada", "startable.best.1.key": json.dumps(best), foreign: '{"tokens": ["x"]}'}
    page = visit("/healthz")
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.goto(f"/tables/{tables[0].id}")
    expect(page.locator("body[data-viewer]")).to_be_attached()
    assert page.evaluate("keys => keys.filter((key) => key in localStorage)", list(stored)) == list(stored)[2:]
    page.goto("/")
    expect(page.locator(f'a[href="tables/{tables[1].id}"]').first).to_be_visible()
    expect(page.locator("#my-bests")).to_contain_text("A fine win")
    page.goto("/account")
    expect(page.get_by_label("Your name")).to_have_value("Ada")

    page.get_by_text("or be forgotten").click()
    page.get_by_role("button", name="Forget me").click()
    with page.expect_response("**/ui/me"):
        page.get_by_role("button", name="Do it anyway").click()
    assert page.context.cookies() == [], "what the browser has kept makes no new player"

    page.evaluate("localStorage['startable.taken-by'] = 'another-database'")
    page.reload()
    expect(page.locator("#my-bests")).to_contain_text("A fine win")
