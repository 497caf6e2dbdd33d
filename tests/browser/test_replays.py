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
from tests.replays.sittings import Offshoot, against_a_bot, finish_with_bots, made
from tests.serving import PATIENCE

pytestmark = pytest.mark.browser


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
    page = visit(server.opened, refusals=True)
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

    phone = visit(page.get_by_label("The link to this step").input_value(), PHONE)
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
    phone.locator(".brand").tap()
    expect(phone.locator("#my-tables li")).to_have_count(1)
    assert [found.name for found in server.file.parent.rglob("*.db")] == ["replays.db"]

    page.goto("/records")
    page.locator("#record").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"<b>"})
    expect(page.locator(".problem")).to_contain_text("This is not a sound record")
    assert_accessible(page)
    page.locator("#record").set_input_files(server.file)
    at_step(page, 0)


def test_a_best_is_kept_and_a_friend_takes_up_the_challenge(visit, server):
    def show_end(page, table):
        seats = json.dumps({"tokens": table.tokens, "seen": 1})
        page.evaluate("([id, seats]) => localStorage.setItem(`startable.table.${id}`, seats)", [table.id, seats])
        page.goto(f"/tables/{table.id}")
        return expect(page.locator("#best"))

    def rank_my_best(rank):
        change = """(rank) => { for (const name in {...localStorage}) if (name.startsWith("startable.best.")) {
            localStorage[name] = JSON.stringify({...JSON.parse(localStorage[name]), rank, words: "<i>Old</i>"}) } }"""
        page.evaluate(change, rank)

    first, second, seeded = (finish_with_bots(against_a_bot(server.http, seed=seed)) for seed in (None, None, 1))
    page = visit()
    expect(page.locator("#my-bests")).to_be_hidden()
    show_end(page, first).to_contain_text("Your first result")
    rank_my_best([2, 0, 0])  # no game ranks higher
    show_end(page, second).to_have_text("Your best: <i>Old</i>.")
    rank_my_best([-1, 0, 0])
    show_end(page, seeded).to_contain_text("Not counted toward your best: its seed was chosen")
    show_end(page, second).to_contain_text("A new best")
    second.command(0, "rematch").raise_for_status()
    expect(page.get_by_role("button", name="Join the rematch")).to_be_visible()
    expect(page.locator("#best")).to_contain_text("Before: <i>Old</i>.")

    page.get_by_role("button", name="Challenge a friend").click()
    link, result = page.get_by_label("The link to your challenge").input_value(), page.locator("#challenge-link b")
    words = result.inner_text()
    page.goto("/")
    expect(page.locator("#my-bests li")).to_have_text([re.compile(f"The Void{words}Against a random bot")])

    friend = visit(link, PHONE)
    expect(friend.locator(".to-beat")).to_contain_text(words)
    assert_accessible(friend)
    friend.get_by_role("button", name="Play this deal").tap()
    expect(friend.locator(".bar")).to_contain_text("a challenge")
    table_id = friend.url.rpartition("/")[2]
    tokens = json.loads(friend.evaluate(f"localStorage['startable.table.{table_id}']"))["tokens"]
    finish_with_bots(Offshoot(server.http, id=table_id, tokens=tokens))
    expect(friend.locator(".comparison")).to_contain_text("The challenge is tied.")
    assert_accessible(friend)
