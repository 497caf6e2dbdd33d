"""Mass Effect's pages, through a campaign whose missions are each won at once, in real Chromium."""

import pytest
from playwright.sync_api import expect

from startable.games.masseffect.rules import objectives
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.driver import Finger, Keys, Mouse, Player
from tests.browser.driver.layout_check import layout_faults
from tests.browser.in_process import in_process_server
from tests.games.masseffect.test_campaign import KEPT
from tests.serving import Table

pytestmark = pytest.mark.browser

OPEN_PAGE = ".me-page:not([data-stowed])"
READ_ON = f"{OPEN_PAGE} > [data-shown] .primary[data-go-to]"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with in_process_server(tmp_path_factory.mktemp("campaign") / "tables.db") as running:
        yield running


@pytest.fixture
def short_missions(monkeypatch):
    """A mission asks for its story's choice, and is then won with enough intel for an unlock."""

    def run(step, table):
        unread = [each for each in table.mission.story if each.data.choices and each.index not in table.read]
        if unread:
            table.then(step)
            objectives.read(table, unread[0])
        else:
            table.inventory[-1] = 3
            table.gain_readiness(table.mission.victories[0].readiness)
            table.end_mission(table.mission.victories[0].role)

    monkeypatch.setattr(objectives.Check, "run", run)


def seated(visit, server, hand, device=LAPTOP, **options):
    table = Table(server.http, ["human"], "masseffect", seed=3, options={"mission": "campaign", **options})
    player = Player(visit(None, device), server, hand, audit=True)
    player.sit(table)
    return player, table


@pytest.mark.parametrize(
    ("hand", "device", "code"), [(Keys, LAPTOP, KEPT), (Finger, PHONE, "")], ids=["keys", "finger"]
)
@pytest.mark.usefixtures("short_missions")
def test_a_whole_campaign_with_every_slide_read_and_nothing_clipped(visit, server, hand, device, code):
    player, _ = seated(visit, server, hand, device, code=code)
    page, faults = player.page, set()

    def read(_=None):
        faults.update(layout_faults(page))
        while page.locator(READ_ON).count():
            player.hand.press(READ_ON)
            faults.update(layout_faults(page))

    assert player.play(until=read).result.ending == "complete"
    assert {"ChooseMission", "ChooseSquad", "Story", "Unlock"} <= player.audited
    faults.update(layout_faults(page, every_tab=True))
    player.hand.press(".end [data-opens]")
    for label in ("Debrief", "Epilogue"):
        expect(page.locator(OPEN_PAGE)).to_have_attribute("data-page", label)
        read()
        assert_accessible(page)
        player.hand.press(f"{OPEN_PAGE} > [data-shown] .primary[data-opens]")
    player.hand.press("#dismiss-ending")
    expect(page.locator(".play-area")).to_have_attribute("data-front", "board")
    assert not faults


def test_a_squad_is_picked_one_by_one_and_sent_as_one_action(visit, server):
    player, _ = seated(visit, server, Mouse)
    page, go = player.page, player.page.locator("[data-act]:visible")
    player.take("mission 1a")
    for name in ("garrus", "liara"):
        page.locator(f'[data-toggle="{name}"]').click()
    expect(go).to_have_count(0)
    page.locator('[data-toggle="tali"]').click()
    expect(go).to_have_attribute("data-act", "squad garrus liara tali")
    page.locator('[data-toggle="wrex"]').click()  # in the place of the first
    expect(go).to_have_attribute("data-act", "squad liara tali wrex")
    assert player.sent() == ["mission 1a"]
    with page.expect_response("**/hint*") as asked:
        page.get_by_role("button", name="Hint").click()
    expect(go).to_have_attribute("data-act", asked.value.json()["actions"][0])


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_neither_a_briefing_nor_the_squad_scrolls(visit, server, device):
    player, _ = seated(visit, server, Mouse, device)
    page, body = player.page, player.page.locator(f"{OPEN_PAGE} .me-body:visible")
    overflow = "body => body.scrollHeight - body.clientHeight"
    page.locator('button[data-go-to="1b"]:visible').click()
    assert body.evaluate(overflow) == 0
    for flip in page.locator(".me-flip:visible").all():
        flip.click()
    expect(body.locator(".me-enemies")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Play Burning Decks").click()
    expect(body).to_contain_text("Who goes with Shepard?")
    assert body.evaluate(overflow) == 0


def test_a_guest_reads_at_their_own_pace_and_a_latecomer_sees_the_board(visit, server):
    table = Table(server.http, ["human"], "masseffect", seed=3, options={"mission": "3a"})
    guest = visit(f"/tables/{table.id}")
    guest.get_by_role("button", name="Read on").click()
    shown = guest.locator(f"{OPEN_PAGE} > [data-shown]")
    expect(shown).to_have_attribute("data-slide", "1")
    while table.look(0)["view"]["phase"] == "deploy":
        table.move()
    expect(guest.locator("#headline")).to_contain_text("is playing Shepard")
    expect(shown).to_have_attribute("data-slide", "1")
    guest.reload()
    expect(guest.locator("#tabs").get_by_role("button", name="Story")).to_have_attribute("aria-pressed", "false")
    expect(guest.locator(".play-area")).to_have_attribute("data-front", "board")
