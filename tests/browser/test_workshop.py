"""The workshop's editor, by clicks and typing alone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from startable.engine import packs
from startable.engine.content_versions import content_digest
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.workshop import Workshop
from tests.workshop.drafting import picture

pytestmark = pytest.mark.browser

WILDCARDS = Path(__file__).parents[2] / "examples/packs/aristeia-wildcards.toml"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.needs("altair", "reportlab")
def test_a_whole_character_with_tactics_and_a_picture_is_made_played_compared_printed_and_downloaded(visit):
    page = visit("/workshop", refusals=True)
    shop = Workshop(page, "aristeia")
    shop.add("Add a character", "Kestrel")
    shop.fill({"Initiative": 7, "Hit points": 3})
    shop.pick("Defense", "Green", "Black")
    shop.choose_picture(b"not a picture")
    expect(shop.form.get_by_role("alert")).to_contain_text("not a PNG, JPEG or WebP")
    shop.choose_picture(picture())
    expect(shop.preview.locator('image[href^="pictures/"]').first).to_be_attached()

    shop.add("Add an action", "Talons")
    action = shop.at("characters.kestrel.actions.talons")
    shop.fill({"Cost": 3, "Is an attack": True, "Range from": 1, "Range to": 4}, action)
    expect(action.locator(".mistakes").first).to_contain_text("needs a roll")
    shop.pick("Roll", "Red", "Orange", within=action)
    expect(shop.preview).to_contain_text("Talons")
    assert_accessible(page)

    shop.press("Play")
    expect(page.locator("#mistake-list")).to_contain_text("Tactics")
    shop.press("Close")
    shop.add("Add a Tactic", "Dive")
    shop.fill({"Target": "Enemy"})
    shop.press("Add an effect")
    shop.fill({"Effect": "Impose a State"})
    shop.fill({"On whom": "Target", "State": "Dazzled"})
    expect(shop.field("Amount")).to_be_hidden()
    shop.open("Kestrel")
    shop.add("Add a Tactic", "Updraft")
    shop.assert_sound()

    shop.play()
    expect(page.locator('image[href^="pictures/"]').first).to_be_attached()
    shop.let_bots_finish()
    expect(page.get_by_role("link", name="Save the record (without pictures)")).to_be_visible()
    expect(page.locator(".log")).to_contain_text("activates Kestrel")
    played = shop.digest_at_table()
    shop.back()

    assert "Kestrel" in shop.compare()
    pages = shop.print()
    assert len(pages) <= 3 and all(name in " ".join(pages) for name in ("Kestrel", "Talons", "Dive", "Updraft"))
    pack = shop.download()
    kestrel, dive = pack.content.characters["kestrel"], pack.content.tactics["dive"]
    assert (kestrel.initiative, kestrel.hp, kestrel.defense) == (7, 3, "green black")
    assert (kestrel.actions["talons"].range, kestrel.actions["talons"].roll) == ((1, 4), "red orange")
    assert (dive.character, dive.effects[0].do, dive.effects[0].state) == ("kestrel", "impose", "dazzled")
    assert (list(pack.pictures), content_digest(pack.content)) == ([kestrel.image], played)


def test_a_draft_is_saved_as_it_is_typed_undone_and_never_overwritten_unasked(visit):
    page = visit("/workshop")
    shop = Workshop(page, "void")
    shop.add("Add a path card", MARKUP)
    shop.fill({"Copies": 100})
    expect(shop.field("Copies")).to_have_accessible_description(
        "How many are in the deck. Expected a whole number from 0 to 99, not 100."
    )
    page.keyboard.press("Control+z")
    expect(shop.field("Copies")).to_have_value("4")
    shop.press("Redo")
    shop.fill({"Your own wording": MARKUP})
    page.reload()  # before the pause after which it is saved
    expect(shop.field("Your own wording")).to_have_value(MARKUP)
    expect(shop.field("Copies")).to_have_value("100")
    expect(shop.preview).to_contain_text(MARKUP)
    expect(page.locator('img[src="x"]')).to_have_count(0)
    shop.settled()

    other = page.context.new_page()
    other.goto(page.url)
    page.route("**/ui/drafts/*", lambda route: route.abort())
    shop.fill({"Copies": 6})
    expect(page.locator("#saved")).to_contain_text("Trying again")
    with other.expect_response(lambda reply: reply.request.method == "POST" and "revision" in reply.request.post_data):
        other.get_by_label("Copies").fill("5")
    page.unroute("**/ui/drafts/*")
    expect(page.locator("#conflict")).to_be_visible()
    shop.press("The other one")
    expect(shop.field("Copies")).to_have_value("5")
    shop.press("Undo")
    shop.assert_sound()
    assert [card.count for card in shop.download().content.cards.values() if card.name == MARKUP] == [6]


def test_on_a_phone_a_piece_is_copied_and_removed_with_all_that_belongs_to_it(visit):
    page = visit("/workshop", PHONE)
    assert_accessible(page)
    shop = Workshop(page, "masseffect")
    shop.open("Wrex")
    shop.add("Copy", "Grunt", page.locator("#heading"))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert_accessible(page)
    content = shop.download().content
    theirs = {owner: [a.name for a in content.abilities.values() if a.owner == owner] for owner in ("wrex", "grunt")}
    assert theirs["grunt"] == theirs["wrex"] != []

    shop.press("Remove", page.locator("#heading"))
    expect(page.get_by_role("heading", name="Your changes")).to_have_count(0)
    shop.press("Undo")
    expect(page.get_by_role("heading", level=1)).to_have_text("Grunt")


def test_a_pack_that_is_brought_in_edited_and_changed_back_downloads_as_the_same_content(visit):
    page = visit("/workshop")
    shop = Workshop(page, "aristeia", WILDCARDS)
    original = packs.content_of(shop.title, [packs.read_pack(WILDCARDS)])
    word, character = list(original.characters.items())[-1]
    page.locator("#form").get_by_role("link", name=f"{character.name} character").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    while page.evaluate("document.activeElement.id") != f"field-characters.{word}.initiative":
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowUp")
    expect(shop.preview).to_contain_text(f"Initiative {character.initiative + 1}")
    page.keyboard.press("ArrowDown")
    dice = shop.field("Brawn").locator(".chosen button")
    before = dice.count()
    shop.press("Add to Brawn")
    shop.form.get_by_role("button", name="Add Red").dblclick()
    expect(dice).to_have_count(before + 2)
    shop.press("Undo")
    expect(dice).to_have_count(before)
    assert content_digest(shop.download().content) == content_digest(original)


def test_an_undo_during_a_save_is_saved_and_a_tab_keeps_what_another_left_unsaved(visit):
    page, held = visit("/workshop"), []
    shop = Workshop(page, "void")
    shop.add("Add a path card", "Spring")
    stored = page.url.partition("#")[0].replace("/workshop/", "/ui/drafts/")
    page.route(stored, lambda route: held.append(route), times=1)
    with page.expect_request(stored):
        shop.fill({"Copies": 7})
    shop.press("Undo")
    with page.expect_response(lambda reply: reply.url == stored and '"count":4' in reply.request.post_data):
        held[0].continue_()

    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_label("Copies")).to_have_value("4")
    other.route(stored, lambda route: route.abort())
    other.get_by_label("Copies").fill("9")
    expect(other.locator("#saved")).to_contain_text("Trying again")
    shop.fill({"Copies": 5})
    shop.settled()
    page.reload()
    expect(page.locator("#conflict")).to_be_visible()
    expect(shop.field("Copies")).to_have_value("9")
