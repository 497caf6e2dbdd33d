"""A club's server, with a password and a path prefix: setting a table, moving a seat, pausing and deleting."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.serving import Server

pytestmark = pytest.mark.browser

KEY = "an-operators-own_key"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("STARTABLE_KEY", KEY)
    with Server(tmp_path / "tables.db", "--password", "open sesame", "--url", "https://club.example/table") as running:
        yield running


def test_a_host_gives_the_password_moves_to_a_phone_and_deletes_the_table(visit, server):
    laptop = visit("/table/", refusals=True)
    laptop.locator('button[data-game="void"]').click()
    for word in ("guess", "open sesame"):
        expect(laptop.locator("#password .problem")).to_have_text(
            "" if word == "guess" else "That is not this server's password."
        )
        laptop.get_by_role("textbox", name="Password").fill(word)
        laptop.keyboard.press("Enter")
    expect(laptop.locator("body[data-viewer]")).to_be_attached()
    laptop.get_by_role("button", name="Table", exact=True).click()
    laptop.get_by_role("button", name="Move to another device").click()
    link = laptop.get_by_label("The link that moves your seat").input_value()
    assert_accessible(laptop)

    phone = visit(link.removeprefix("https://club.example"), PHONE)
    phone.get_by_role("button", name="Move the seat here").tap()
    expect(laptop.get_by_text("You are watching.", exact=True)).to_be_visible()
    expect(phone.locator("body[data-viewer]")).to_be_attached()
    assert phone.url == laptop.url

    phone.get_by_role("button", name="Table", exact=True).tap()
    phone.locator("#settings").get_by_role("button", name="Pause").tap()
    expect(laptop.locator("#headline")).to_have_text("The game is paused.")
    phone.get_by_role("button", name="Table", exact=True).tap()
    phone.get_by_role("button", name="Delete the table").tap()
    phone.get_by_role("button", name="Do it anyway").tap()
    expect(laptop.get_by_text("This table has been deleted")).to_be_visible()
    expect(phone).to_have_url(f"{server.url}/table/")


def stored(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage])") + str(page.context.cookies())


def set_a_table(page, password=None):
    page.goto("/table/")
    page.locator('button[data-game="void"]').click()
    if password:
        page.get_by_role("textbox", name="Password").fill(password)
        page.keyboard.press("Enter")
    expect(page.locator("body[data-viewer]")).to_be_attached()


def test_a_browser_is_asked_for_the_password_once_and_does_not_keep_it(visit):
    page = visit(None, refusals=True)
    set_a_table(page, "open sesame")
    assert "sesame" not in stored(page)
    set_a_table(page)


def test_a_password_that_an_earlier_version_kept_is_removed_and_not_asked_for(visit):
    page = visit("/table/")
    page.evaluate("localStorage.setItem('startable.password', 'open sesame')")
    page.reload()
    page.wait_for_function("() => localStorage.getItem('startable.pass')")
    assert "sesame" not in stored(page)
    set_a_table(page)


@pytest.mark.needs("vl-convert-python")
def test_a_key_with_a_hyphen_opens_the_lab_and_the_tab_does_not_keep_it(visit):
    page = visit("/table/")
    page.evaluate("key => sessionStorage.setItem('startable.key', key)", KEY)  # as an earlier version left it
    page.goto("/table/lab?game=void")
    page.get_by_label("Operator's key").fill(f" {KEY}.")
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert KEY not in stored(page)
    page.get_by_role("link", name="Back to the lab").click()
    expect(page.locator("#runs")).to_contain_text("400 games")
