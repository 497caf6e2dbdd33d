"""A club's server, with a password and a path prefix: setting a table, moving a seat, pausing and deleting."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.serving import Server

pytestmark = pytest.mark.browser


@pytest.fixture
def server(tmp_path):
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
