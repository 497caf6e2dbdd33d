"""The stage: its order and pace, catching up, looking back, and bots that wait for the player."""

import pytest
from playwright.sync_api import expect

import startable
from startable.engine.moments import Block, Moment
from startable.engine.records import Line
from startable.games.void.scene.artist import VoidArtist
from startable.kit.drawing import moments as m
from startable.server.tables import position
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.driver import Mouse, Player
from tests.browser.in_process import in_process_server
from tests.serving import Table, eventually

pytestmark = pytest.mark.browser

PROBE = '<g transform="translate(0 0)"><circle r="9"/><text data-place="count">3</text></g>'
PLACE_OF_PROBE = "probe => { const { e, f } = probe.transform.baseVal.getItem(0).matrix; return [e, f]; }"
SEATED = 1
"""The step that binds a new table's seat to the browser's player."""
BOT_STARTS = next(seed for seed in range(100) if startable.load("void").new(seed).to_act == [1])


@pytest.fixture
def server(tmp_path):
    with in_process_server(tmp_path / "tables.db") as running:
        yield running


@pytest.fixture
def scripted(monkeypatch):
    """Every action tells of the same three moments, the first two about a piece that no scene ever changes."""
    scene = VoidArtist.scene

    def with_probe(*given):
        drawn = scene(*given)
        drawn.board["probe"] = PROBE
        return drawn

    def lines(*_):
        walk = Moment((m.title("<b>Walk</b>"),), (m.move("probe", (0, 0), (100, 50)),), "normal", heading="turn")
        hit = (m.arrow("probe", (0, 0)), m.rise((0, 0), "-2", "harm"), m.retext("count", "1"))
        return [
            Line(["One."], moment=walk),
            Line(["Two."], moment=Moment((m.title(0, " hits"), m.die(4)), hit, "major", gathers=2)),
            Line(["Two and a half."], joined=True),
            Line(["Three."], moment=Moment(weight="normal")),
        ]

    monkeypatch.setattr(VoidArtist, "scene", with_probe)
    monkeypatch.setattr(position, "lines_of", lines)


def sit(visit, server, table, seat, speed="click", device=LAPTOP):
    page = visit(None, device)
    page.add_init_script(f"if (location.host) localStorage['startable.wish.speed'] = {speed!r}")
    Player(page, server, Mouse).sit(table, [seat])
    return page


def skip(page):
    page.keyboard.press("Escape")
    expect(page.locator("#stage[data-playing]")).to_have_count(0)


def shows_step(page, step):
    expect(page.locator("body")).to_have_attribute("data-step", str(step))


def test_a_step_plays_one_moment_at_a_time_and_the_board_and_the_log_do_not_run_ahead(visit, server, scripted):
    table = Table(server.http, seed=1, names=["Ada", "Bo"])
    page = sit(visit, server, table, 1 - table.due())
    skip(page)
    probe, card, last_line = page.locator('[data-key="probe"]'), page.locator("#moment"), page.locator("#log li").last
    table.move()
    expect(card).to_have_text("<b>Walk</b>")
    expect(page.locator("#stage-status")).to_have_text("2 more to show")
    expect(last_line).to_have_text("One.")
    assert probe.evaluate(PLACE_OF_PROBE) == [100, 50]
    assert_accessible(page)

    page.keyboard.press(";")
    expect(card).to_contain_text("Ada hits")
    expect(last_line).to_have_text("Two and a half.")
    expect(page.locator("#marks .mark-text")).to_have_text("-2")
    expect(page.locator("#marks .mark-arrow")).to_have_count(1)
    expect(probe).to_have_text("1")
    shows_step(page, SEATED)

    page.get_by_role("button", name="Next event").click()
    shows_step(page, SEATED + 1)
    expect(card).to_have_text("Three.")
    expect(probe).to_have_text("3")
    assert probe.evaluate(PLACE_OF_PROBE) == [0, 0]
    expect(page.locator("#voice")).to_contain_text("Three.")


def test_a_click_on_a_position_that_is_past_only_brings_the_present_one(visit, server, scripted):
    table = Table(server.http, seed=1)
    page = sit(visit, server, table, table.due())
    skip(page)
    table.move()
    expect(page.locator("body[data-showing]")).to_be_attached()
    expect(page.locator("#headline")).to_have_text("Press Next to go on, or Skip.")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.evaluate("for (const _ of [1, 2]) document.querySelector('[data-region=buttons] [data-act]').click()")
    shows_step(page, SEATED + 1)
    expect(page.locator("#stage[data-playing], body[data-sending], #confirm[open]")).to_have_count(0)
    assert (requests, table.look()["step"]) == ([], SEATED + 1)


def test_under_a_move_timer_the_board_is_drawn_at_once_and_the_moments_follow(visit, server, scripted):
    table = Table(server.http, seed=1, timer=300)
    page = sit(visit, server, table, table.due())
    skip(page)
    table.move()
    shows_step(page, SEATED + 1)
    expect(page.locator("#moment")).to_have_text("<b>Walk</b>")


def test_one_who_comes_back_is_shown_what_they_missed_and_can_look_back(visit, server, scripted):
    table = Table(server.http, seed=1, names=["Ada", "Bo"])
    first = table.due()
    while table.due() == first:
        table.play(first, table.look(first)["legal"][-1])
    left_at = table.look()["step"]
    table.move()
    page = sit(visit, server, table, first)
    shows_step(page, left_at + 2)  # the other's move, and then the seat is bound
    expect(page.locator("#stage-status")).to_have_text("Since your last move · 5 more to show")
    expect(page.locator("#log .missed")).to_have_attribute("data-at", str(left_at))
    skip(page)

    page.locator("#log li", has_text="Two and a half").last.click()
    expect(page.locator("#moment")).to_contain_text("Ada hits")
    expect(page.locator("#marks > :not(.fading) .mark-text")).to_have_text("-2")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#moment")).to_have_text("<b>Walk</b>")
    expect(page.locator("#marks > :not(.fading) .mark-trail")).to_have_count(1)
    assert page.locator('[data-key="probe"]').evaluate(PLACE_OF_PROBE) == [0, 0]
    skip(page)
    page.keyboard.press("<")
    expect(page.locator("#stage-status")).to_have_text("Recap · 5 more to show")

    table.command(0, "resign")
    page.goto(f"/tables/{table.id}/replay#step=1")
    expect(page.locator("#moment")).to_have_text("<b>Walk</b>")


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_major_moment_is_large_for_its_time_and_moves_no_board(visit, server, scripted, device):
    table = Table(server.http, seed=1)
    page = sit(visit, server, table, 1 - table.due(), device=device)
    skip(page)
    table.move()
    expect(page.locator("#moment")).to_have_text("<b>Walk</b>")
    expect(page.locator("#headline")).to_have_text("Press Next to go on, or Skip.")
    usual, board = (page.locator(part).bounding_box() for part in ("#stage", ".board"))
    page.keyboard.press(";")
    expect(page.locator("#moment")).to_contain_text("hits")
    assert page.locator("#stage").bounding_box()["height"] >= usual["height"] + 100
    assert page.locator(".board").bounding_box() == board
    page.keyboard.press(";")
    expect(page.locator("#moment")).to_have_text("Three.")
    assert page.locator("#stage").bounding_box() == usual


def test_a_card_cannot_pass_for_a_part_of_the_page_or_draw_one(visit, server, monkeypatch):
    card = (Block("end lobby", ("Hi",), "board"),)
    monkeypatch.setattr(position, "lines_of", lambda *_: [Line(["Hi."], moment=Moment(card))])
    table = Table(server.http, seed=1)
    page = sit(visit, server, table, 0, "instant")
    expect(page.locator("#moment .end")).to_be_attached()
    table.move()
    shows_step(page, SEATED + 1)
    expect(page.locator(".play-area")).to_have_attribute("data-front", "board")
    expect(page.locator("#stage")).to_be_visible()
    expect(page.locator("#moment use")).to_have_count(0)


def test_a_line_with_no_moment_rings_the_place_that_it_names(visit, server, monkeypatch):
    monkeypatch.setattr(position, "lines_of", lambda *_: [Line([0, " surveys c3."])])
    page = sit(visit, server, Table(server.http, seed=1), 0, "instant")
    page.locator("#log li").click()
    expect(page.locator("#moment")).to_contain_text("surveys c3.")
    ring, spot = (page.locator(it).bounding_box() for it in ("#marks .mark-ring", '#board [aria-label^="c3"]'))
    assert ring["x"] + ring["width"] / 2 == pytest.approx(spot["x"] + spot["width"] / 2, abs=3)


def test_bots_wait_for_the_stage_and_skipping_goes_to_my_turn(visit, server, scripted):
    table = Table(server.http, ["human", "greedy"], seed=BOT_STARTS)
    page = sit(visit, server, table, 0)
    eventually(lambda: table.look(0)["prompt"] or page.keyboard.press("Escape"))
    while (seen := table.look(0))["prompt"]:
        left_at = table.play(0, seen["legal"][-1])["step"]
    expect(page.get_by_role("button", name="Next event")).to_be_visible()
    page.wait_for_timeout(500)  # these bots take no time
    assert table.look()["step"] == left_at
    page.get_by_role("button", name="Skip events").click()
    expect(page.locator("body.my-turn:not([data-showing])")).to_be_attached()
    assert table.look()["step"] > left_at


def test_bots_wait_until_a_lesson_is_read(visit, server):
    table = Table(server.http, ["human", "open"], seed=BOT_STARTS)
    player = Player(visit(None), server, Mouse)
    page = player.page
    page.add_init_script(f"if (location.host) localStorage['startable.lessons.{table.id}'] ??= '[]'")
    player.sit(table)
    seated = table.command(0, "hand-to-bot", seat=1, bot="greedy").json()["step"]
    expect(page.locator("#coach")).to_contain_text("The game waits for you")
    page.wait_for_timeout(500)  # these bots take no time
    assert table.look()["step"] == seated
    player.look()
    assert player.lessons
    assert table.look(0)["prompt"]


def test_a_shared_screen_is_passed_on_without_waiting_for_the_stage_and_keeps_none_of_its_secrets(
    visit, server, monkeypatch
):
    seat = 1  # who moves first, with this seed
    secret = Line(["A secret."], seat, moment=Moment((m.title("A secret card."),), weight="major"))
    monkeypatch.setattr(position, "lines_of", lambda *_: [secret, Line(["Known."], moment=Moment(weight="major"))])
    table, page = Table(server.http, seed=BOT_STARTS), visit(None)
    page.add_init_script("if (location.host) localStorage['startable.wish.speed'] = 'click'")
    Player(page, server, Mouse).sit(table)
    page.locator("#reveal").click()
    expect(page.locator("#moment")).to_contain_text("A secret card.")
    while (seen := table.look(seat))["prompt"]:
        table.play(seat, seen["legal"][-1])
    expect(page.locator("#curtain-title")).to_have_text("Pass the screen to Player 1")
    assert "A secret" not in page.content()
    page.locator("#reveal").click()
    expect(page.locator("body.my-turn #moment")).to_have_text("Known.")
    assert "A secret" not in page.content()
