import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.lab.test_pieces import PACKS

pytestmark = pytest.mark.browser


@pytest.mark.needs("vl-convert-python")
def test_the_form_compares_an_uploaded_pack_with_the_original_and_shows_the_verdict(visit, server):
    page = visit("/lab?game=reynoldsworld")
    page.get_by_label("Upload a file or zip").set_input_files(PACKS / "reynoldsworld-ring.toml")
    expect(page.get_by_role("checkbox", name="The Ring")).to_be_checked()
    page.get_by_label("Bot 1").select_option("random")
    page.get_by_role("spinbutton", name="Games").fill("20")
    page.get_by_label("Operator's key").fill(server.key)
    page.get_by_role("button", name="Start the run").click()
    expect(page.locator(".verdicts li").first).to_contain_text("20 games with this map", timeout=90_000)
    assert_accessible(page)
    page.get_by_role("link", name="Read the report").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Exodus from Reynoldsworld with The Ring")
