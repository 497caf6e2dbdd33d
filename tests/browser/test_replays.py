"""`startable replay`, and what follows a game: my best, and a challenge."""

import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import httpx2
import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.driver.seats import give, key_of
from tests.replays.sittings import Offshoot, against_a_bot, finish_with_bots, made
from tests.serving import PATIENCE

pytestmark = pytest.mark.browser


def still(page):
    """Drawing a pawn that pulses would cost more than all the rest."""
    page.emulate_media(reduced_motion="reduce")
    return page


def at_step(page, step):
    expect(page.locator("body")).to_have_attribute("data-step", str(step))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The command is a whole server too. Its data folder, wherever this system keeps it, is a new one."""
    folder, record = tmp_path_factory.mktemp("replay"), made("void", 99, round_limit=1)
    (file := folder / "game.json").write_text(json.dumps(record))
    home = dict.fromkeys(("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))
    environment = os.environ | home | {"STARTABLE_DB": str(folder / "tables.db")}
    command = [sys.executable, "-m", "startable", "replay", str(file), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            opened = process.stdout.readline().split()[-1]
            url = opened.partition("/records")[0]
            with httpx2.Client(base_url=url, timeout=PATIENCE, trust_env=False) as http:
                yield SimpleNamespace(url=url, http=http, opened=opened, file=file, steps=record["steps"])
        finally:
            process.kill()


def test_the_command_shows_a_record_step_by_step_and_keeps_a_game_played_on(visit, server):
    steps = server.steps
    last, second_turn = len(steps) - 1, next(n for n, step in enumerate(steps[1:]) if step["seat"] != steps[1]["seat"])
    page = still(visit(server.opened, refusals=True))
    at_step(page, 0)
    expect(page.locator("#turn")).to_contain_text("Round 1")
    expect(page.locator(".secrets")).to_contain_text("Next in the pile")
    for key, step in (("ArrowRight", 1), ("Shift+ArrowRight", second_turn), ("End", last), ("Home", 0)):
        page.keyboard.press(key)
        at_step(page, step)
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play", exact=True).click()
    at_step(page, last)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()

    track = page.locator("#track")
    track.click(position={"x": track.bounding_box()["width"] * 2 / last, "y": 30})
    at_step(page, 2)
    page.keyboard.press("v")
    expect(page.locator(".secrets")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_accessible(page)
    page.get_by_role("button", name="Link").click()

    link = page.get_by_label("The link to this step").input_value()

    page.goto("/records")
    page.locator("#record").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"<b>"})
    expect(page.locator(".problem")).to_contain_text("This is not a sound record")
    assert_accessible(page)
    page.locator("#record").set_input_files(server.file)
    page.wait_for_url(server.opened)
    at_step(page, 0)

    phone = still(visit(link, PHONE))
    at_step(phone, 2)
    expect(phone.get_by_label("Seen as")).to_have_value("")
    expect(phone.get_by_role("button", name="One step forward")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    phone.locator("#open-figures").tap()
    assert_accessible(phone)
    phone.locator("#figures [data-jump]").last.tap()
    at_step(phone, second_turn)
    phone.get_by_role("button", name="Play on from here").tap()
    assert_accessible(phone)
    phone.get_by_role("button", name="Set the table").tap()
    expect(phone.locator("#log")).to_contain_text(f"Play goes on from step {second_turn} of a replay.")
    assert [found.name for found in server.file.parent.rglob("*.db")] == ["replays.db"]


def test_a_best_is_kept_and_a_friend_takes_up_the_challenge(visit, server):
    table = finish_with_bots(against_a_bot(server.http))
    page = still(visit("/records"))
    give(page, table)
    page.goto(f"/tables/{table.id}")
    expect(page.locator("#best")).to_contain_text("Your first result")
    table.command(0, "rematch").raise_for_status()
    expect(page.get_by_role("button", name="Join the rematch")).to_be_visible()
    expect(page.locator("#best")).to_contain_text("Your first result")
    page.get_by_role("button", name="Challenge a friend").click()
    link = page.get_by_label("The link to your challenge").input_value()
    words = page.locator("#challenge-link b").inner_text()

    page.goto("/")
    expect(page.locator("#my-bests li")).to_have_text([re.compile(f"The Void{words}Against a random bot")])
    page.close()

    friend = still(visit(link, PHONE))
    expect(friend.locator(".to-beat")).to_contain_text(words)
    assert_accessible(friend)
    friend.get_by_role("button", name="Play this deal").tap()
    expect(friend.locator(".bar")).to_contain_text("a challenge")
    table_id = friend.url.rpartition("/")[2]
    finish_with_bots(Offshoot(server.http, id=table_id, tokens=[key_of(friend), None]))
    expect(friend.locator(".comparison")).to_contain_text("The challenge is tied.")
    assert_accessible(friend)
    friend.get_by_role("link", name="Replay").tap()
    expect(friend.locator("#turn")).to_contain_text("Round 1")
    expect(friend.get_by_label("Seen as")).to_have_value("0")
