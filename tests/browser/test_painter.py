"""Maps, missions and arenas, painted in the workshop by clicks, keys and fingers alone."""

import re

import pytest
from playwright.sync_api import expect

from startable.engine.content_versions import content_digest
from startable.games.aristeia.rules import dome
from startable.games.masseffect.rules.terrain import Terrain
from startable.games.reynoldsworld.rules.space import DARK, EMPTY, LIGHT, Space
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.painter import Painter
from tests.browser.workshop import Workshop

pytestmark = pytest.mark.browser

TERMINAL = re.compile("Terminal")


def begin(visit, game, button, name, **device):
    shop = Workshop(visit("/workshop", refusals=True, **device), game)
    shop.add(button, name)
    return shop, Painter(shop)


def played_compared_printed_and_downloaded(shop, name, most_pages=4):
    """From the table on. Returns the download's content, which must be the table's."""
    shop.let_bots_finish()
    played = shop.digest_at_table()
    shop.back()
    assert name in shop.compare()
    pages = shop.print()
    assert len(pages) <= most_pages and name in " ".join(pages)
    content = shop.download().content
    assert content_digest(content) == played
    return content


def hexes_of(space, kind):
    return [name for name, terrain in zip(space.names, space.terrain, strict=True) if terrain == kind]


@pytest.mark.needs("altair", "reportlab")
def test_a_whole_map_is_painted_played_compared_printed_and_downloaded(visit):
    shop, painter = begin(visit, "reynoldsworld", "Add a map", "The Narrows")
    painter.press("Add a column on the right", "Add a row at the bottom", "Blocked")
    expect(painter.status).to_contain_text("10 columns, 8 rows")
    painter.click("d1", "e2", "f1")
    expect(painter.marked).to_have_attribute("data-cell", "e1")
    expect(painter.element.get_by_role("listitem")).to_contain_text("No ship can get from R to planet 1")
    assert_accessible(shop.page)
    shop.press("Undo")
    expect(painter.marked).to_have_count(0)

    painter.press("Dark nebula")
    painter.drag("j2", "j5")
    painter.press("Worlds", "Planet 3")
    painter.click("j7")
    shop.assert_sound()
    shop.play()
    content = played_compared_printed_and_downloaded(shop, "The Narrows")

    space = Space(content.maps["the-narrows"].hexes, "the map")
    assert (space.names[-1], space.names[space.planets[2]]) == ("j8", "j7")
    assert hexes_of(space, DARK) == ["g3", "j2", "j3", "j4", "j5"]
    assert hexes_of(space, EMPTY) == ["c5", "d1", "e2"]


@pytest.mark.needs("altair", "reportlab")
def test_a_whole_mission_is_painted_played_compared_printed_and_downloaded(visit):
    shop, painter = begin(visit, "masseffect", "Add a mission", "Cold Vault")
    assert_accessible(shop.page)
    painter.press("Add a column on the right", "Add a column on the right", "New area")
    painter.drag("i1", "i5", "j5", "j1")
    shop.fill({"Area C": "Vault"})
    expect(painter.element.get_by_role("button", name="Vault")).to_have_attribute("aria-pressed", "true")
    painter.press("Squad and enemies", "Warden")
    painter.click("j2")
    expect(painter.marked).to_have_attribute("data-cell", "j2")
    painter.press("Doors and cover", "Door")
    painter.drag("h2", "i2")
    expect(painter.marked).to_have_count(0)
    painter.press("Objectives", "Terminal")
    painter.click("j4")

    victory = shop.at("missions.cold-vault.renegade")
    victory.locator("summary").first.click()
    shop.press("Pick on the map", victory)
    painter.settled()
    painter.click("i4")
    painter.press("Objectives", "Thing to carry")
    painter.click("j3")
    painter.press("Drop-off")
    painter.click("b1")
    shop.press("Add a task", victory)
    shop.fill(
        {"Goal": "Deliver things", "Only after the tasks above": True}, shop.at("missions.cold-vault.renegade.tasks.1")
    )
    shop.assert_sound()
    expect(shop.preview.get_by_text("Renegade victory")).to_be_in_viewport()

    shop.play()
    expect(shop.page.locator('#board [aria-label^="j4: Vault"]')).to_have_attribute("aria-label", TERMINAL)
    mission = played_compared_printed_and_downloaded(shop, "Cold Vault", most_pages=5).missions["cold-vault"]

    land = Terrain(mission.map)
    assert [name for name, letter in zip(land.names, land.letters, strict=True) if letter == "C"] == [
        f"{column}{row}" for column in "ij" for row in range(1, 6)
    ]
    assert [(land.names[door.one], land.names[door.other]) for door in land.doors] == [("d3", "e3"), ("h2", "i2")]
    assert (mission.elites, mission.areas["c"], mission.renegade.tasks[0].areas) == (("warden",), "Vault", "c")
    assert [(task.goal, task.then) for task in mission.renegade.tasks] == [("hack", False), ("deliver", True)]


@pytest.mark.parametrize("waits", [False, True])
def test_keys_paint_and_quick_strokes_follow_a_map_that_grows_under_them(visit, waits):
    shop, painter = begin(visit, "reynoldsworld", "Add a map", "Keys")
    painter.press("Light nebula")
    shop.page.keyboard.press("Tab")
    while not painter.board.evaluate("board => board.matches(':focus')"):
        shop.page.keyboard.press("Tab")
    expect(painter.status).to_contain_text("e4: Reynoldsworld")
    # Each of the two strokes beside the map renames every hex, which may happen before or after the next keys.
    keys = ["ArrowUp"] * 4 + ["Space"] + ["ArrowDown"] * 2 + ["ArrowLeft"] * 5 + ["Space"] + ["ArrowRight"] * 2
    for key in [*keys, "Shift+ArrowRight"]:
        shop.page.keyboard.press(key)
        if waits and key == "Space":
            painter.settled()
    painter.settled()
    space = Space(shop.download().content.maps["keys"].hexes, "the map")
    assert hexes_of(space, LIGHT) == ["a3", "c3", "d3", "e3", "f1", "f7", "g6", "i4"]


def test_a_finger_paints_an_arena(visit):
    shop, painter = begin(visit, "aristeia", "Add a scenario", "Barricade", device=PHONE)
    painter.board.scroll_into_view_if_needed()
    touch = shop.page.context.new_cdp_session(shop.page)
    for kind, name in (("touchStart", "h7"), ("touchMove", "h8"), ("touchMove", "h9"), ("touchEnd", None)):
        points = [dict(zip("xy", painter.middle(name), strict=True))] if name else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    painter.settled()
    shop.page.touchscreen.tap(*painter.middle("j10"))
    expect(painter.element.locator(".problem")).to_contain_text("must stay open")
    assert_accessible(shop.page)
    assert shop.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    obstacles = shop.download().content.scenarios["barricade"].obstacles
    assert [dome.NAMES[dome.GRID.cell_at(place)] for place in obstacles] == ["h7", "h8"]  # h9 is a wall
