"""Several people at one screen. Nothing of one player's secrets is in the page that the next one is handed.

The twin test tries each kind of decision that ends in a handover. With STARTABLE_EVERY_HANDOVER=1 it tries every
handover of a whole game at each size, which takes much longer.
"""

import os
from itertools import zip_longest
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

import startable
from startable.engine import internal
from tests.browser.conftest import FEW_PIXELS, FLAGS, LAPTOP, PHONE, installed
from tests.browser.driver.seats import give
from tests.browser.handovers import handovers
from tests.browser.in_process import in_process_server, table_at
from tests.serving import Table

pytestmark = pytest.mark.browser

SIZES = [PHONE, {"viewport": {"width": 1024, "height": 600}}, LAPTOP]
WITH_SECRETS = ["aristeia", "ether3d6", "reynoldsworld", "void"]

# Whatever would fade after some seconds stays for good, so a leak cannot expire before it is looked for.
WATCH = """
window.waits = new Set();
const [set, clear] = [setTimeout, clearTimeout];
window.setTimeout = (act, delay = 0, ...more) => {
  if (delay >= 3000) return 0;
  const id = set(() => (waits.delete(id), act(...more)), delay);
  waits.add(id);
  return id;
};
window.clearTimeout = (id) => (waits.delete(id), clear(id));
window.whole = () => JSON.stringify({
  document: document.documentElement.innerHTML,
  root: [...document.documentElement.attributes].map(({ value }) => value.split(/; ?/).sort()), // styles in any order
  typed: [...document.querySelectorAll("input, select")].map((field) => [field.value, field.checked]),
  focus: document.activeElement.cloneNode().outerHTML,
  selected: String(getSelection()),
  scrolled: [...document.querySelectorAll("*")].map((part) => part.scrollTop + part.scrollLeft).filter(Boolean),
  history: [location.href, history.state],
});
addEventListener("pageshow", (event) => event.persisted && (sessionStorage.cached = whole()));
"""
# Each leaves something in the page: lessons, a hint with its rings, a tool, a menu, a tip, a zoom, a toast, a draft.
FIDGET = """async () => {
  const $ = (selector) => [...document.querySelectorAll(selector)].at(-1);
  const press = (selector) => $(selector)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  for (let left = 9; left-- && $("#coach:not([hidden])"); ) press("#lesson-next");
  ["#explain", "#zoom:not([hidden]) [data-zoom='1.6']", "[data-tool]", "[data-menu]", "#hint"].forEach(press);
  $(".panels [data-tip], .panels [data-spot]")?.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true }));
  $(".panels > *")?.scrollIntoView();
  $("#toast").textContent = $("#talk input").value = $(".panels").innerHTML;
}"""
AT_REST = "shown => document.querySelector(shown) && !waits.size && !document.querySelector('[aria-busy]')"
CURTAIN = "#curtain[open] #reveal:enabled"


@pytest.fixture(scope="module")
def browser(browser):
    """With the cache behind the Back button, which Playwright would turn off."""
    path = installed()
    caching = browser.browser_type.launch(
        executable_path=path,
        channel=None if path else "chrome",
        args=[*FLAGS, *FEW_PIXELS, "--enable-bfcache"],
        ignore_default_args=["--disable-back-forward-cache"],
    )
    yield caching
    caching.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with in_process_server(tmp_path_factory.mktemp("twins") / "tables.db") as running:
        yield running


def watched(visit, device=LAPTOP, plant=""):
    page = visit(None, device)
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(WATCH + plant)
    page.goto("/healthz")
    return page


def sit(page, table, guided=False):
    give(page, table)
    if guided:
        page.evaluate("key => localStorage[key] = '[]'", f"startable.lessons.{table.id}")
    page.goto(f"/tables/{table.id}")


def rest(page, shown):
    page.locator(shown).wait_for(state="attached")
    page.wait_for_function(AT_REST, arg=shown)
    page.evaluate("new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)))")


def reach_curtain(page):
    """A chance to react moves the screen only once it is held."""
    page.locator(f"{CURTAIN}, #hold:not([hidden])").first.wait_for()
    if page.locator("#hold").is_visible():
        page.locator("#hold").dispatch_event("click")
    rest(page, CURTAIN)


def open_curtain(page):
    reach_curtain(page)
    page.locator("#reveal").dispatch_event("click")  # a mouse left over the board would bring up tips, now and then
    rest(page, "body.my-turn")


def documents(page, server, handover, side):
    """The whole page at each moment from the last player's move on, and what that player saw before it."""
    state, seen = handover.states[side], {}

    def note(moment, text=None):
        seen[moment] = (text or page.evaluate("whole()")).replace(table.id, "TABLE")

    with patch.object(type(internal.title(state.game)), "reflex", lambda *_: None):  # as if all were set to ask
        table = table_at(server, state)
        sit(page, table, guided=True)
        open_curtain(page)
        page.goto(f"/tables/{table.id}?again")  # which leaves the first page in the cache, with its hand
        open_curtain(page)
        page.evaluate(FIDGET)
        expect(page.locator("#advice")).not_to_have_text("Thinking…")
        note("the last player")

        table.play(handover.last, handover.actions[side])
        reach_curtain(page)
        note("the curtain")
        open_curtain(page)
        note("the next player")

        with page.expect_event("load"):
            page.evaluate("delete sessionStorage.cached, setTimeout(() => history.back())")
        reach_curtain(page)
        note("after Back")
        note("as it came from the cache", page.evaluate("sessionStorage.cached") or "not cached")
    return seen


def leaks(page, server, handover):
    """For each moment at which the twins' pages differ, the text around the first difference."""
    one, other = (documents(page, server, handover, side) for side in (0, 1))
    assert one.pop("the last player") != other.pop("the last player")
    found = {}
    for moment, (a, b) in {moment: (one[moment], other[moment]) for moment in one}.items():
        if a != b:
            start = max(0, next(place for place, (x, y) in enumerate(zip_longest(a, b)) if x != y) - 150)
            found[moment] = a[start : start + 300], b[start : start + 300]
    return found


@pytest.mark.timeout(3600 if os.environ.get("STARTABLE_EVERY_HANDOVER") else 600)
@pytest.mark.parametrize("size", range(len(SIZES)))
@pytest.mark.parametrize("game_id", WITH_SECRETS)
def test_the_next_player_is_handed_the_same_page_whatever_the_last_one_held(visit, server, game_id, size):
    tried = handovers(game_id)
    if not os.environ.get("STARTABLE_EVERY_HANDOVER"):
        kinds = [*{handover.decision: handover for handover in reversed(tried)}.values()]
        tried = kinds[size % len(kinds) :: len(SIZES)]
    assert tried
    page = watched(visit, SIZES[size])
    for handover in tried:
        assert not (found := leaks(page, server, handover)), f"After {handover.decision}: {found}"


def test_no_other_game_has_secrets_to_hand_over():
    assert [game_id for game_id in startable.game_ids() if game_id not in WITH_SECRETS and handovers(game_id)] == []


HAND = "document.querySelector('.hand')?.innerHTML"
IN_THE_LIVE_REGION = f"""
setInterval(() => (sessionStorage.hand = {HAND} ?? sessionStorage.hand), 20);
addEventListener("DOMContentLoaded", () => document.querySelector("#voice")?.append(sessionStorage.hand));
"""
IN_THE_CACHE = """
addEventListener("load", () => {
  const { body } = document;
  addEventListener("pagehide", () => document.body.replaceWith(body));
});
"""


@pytest.mark.parametrize(
    ("plant", "moment"),
    [(IN_THE_LIVE_REGION, "the curtain"), (IN_THE_CACHE, "as it came from the cache")],
    ids=["voice", "cache"],
)
def test_a_planted_leak_is_caught(visit, server, plant, moment):
    assert moment in leaks(watched(visit, plant=plant), server, handovers("void")[0])


def test_a_second_enter_or_click_does_not_open_the_next_players_hand(visit, server):
    handover = handovers("void")[0]
    table, page = table_at(server, handover.states[0]), watched(visit)
    page.add_init_script(
        """new MutationObserver(() => {
            if (document.querySelector("#curtain[open]")) window.atFirst ??= reveal.disabled;
        }).observe(document, { subtree: true, attributes: true })"""
    )
    sit(page, table)
    open_curtain(page)
    table.play(handover.last, handover.actions[0])
    rest(page, CURTAIN)
    assert page.evaluate("atFirst"), "the button cannot be clicked as it comes up"
    page.evaluate("reveal.addEventListener('click', () => (window.pressed = true))")
    for key in ("Enter", "Space"):
        page.keyboard.press(key)
    assert not page.evaluate("window.pressed")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".hand")).to_be_visible()


def test_the_first_secrets_of_a_game_come_behind_the_curtain_too(visit, server):
    """Everyone looks on during the draft, which ends with a decision for the seat that is showing."""
    table, page = Table(server.http, game="aristeia", options={"teams": "draft"}, seed=1), watched(visit)
    sit(page, table)
    while table.look(table.due())["legal"][0].startswith("draft"):
        rest(page, f"body.my-turn[data-step='{table.look()['step']}']")
        table.move()
    rest(page, CURTAIN)
    expect(page.locator("body[data-viewer]")).to_have_count(0)


def test_each_player_at_a_screen_has_their_own_lessons(visit, server):
    handover = handovers("void")[0]
    table, page = table_at(server, handover.states[0]), watched(visit)
    sit(page, table, guided=True)
    open_curtain(page)
    expect(page.locator("#coach")).to_have_attribute("data-lesson", "goal")
    page.locator("#lesson-next").click()
    table.play(handover.last, handover.actions[0])
    open_curtain(page)
    expect(page.locator("#coach")).to_have_attribute("data-lesson", "goal")


def test_when_a_seat_leaves_the_screen_its_hand_goes_and_the_others_stays_hidden(visit, server):
    table, page = Table(server.http, seed=1), watched(visit)
    sit(page, table)
    open_curtain(page)
    leaving = table.due()
    code = table.post(leaving, "handover", {}).json()["code"]
    table.tokens[leaving] = table.post(None, f"seats/{leaving}", {"code": code}).json()["token"]
    expect(page.locator("#toast")).to_contain_text("Your seat has moved")
    rest(page, "body[data-step]:not([data-viewer])")
    while table.due() == leaving:
        table.move()
    rest(page, CURTAIN)
    expect(page.locator(".hand, .secret")).to_have_count(0)


def test_a_tab_that_slept_through_a_handover_shows_no_hand_when_it_is_brought_back(visit, server):
    handover = handovers("void")[0]
    table, page = table_at(server, handover.states[0]), watched(visit)
    sit(page, table)
    open_curtain(page)
    show = """shown => {
        Object.defineProperty(document, "hidden", { value: !shown, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        return document.querySelector(".hand").checkVisibility({ opacityProperty: true });
    }"""
    assert [page.evaluate(show, shown) for shown in (False, True)] == [False, False]
    expect(page.locator(".play-area")).to_have_css("opacity", "1")  # once the server says that it is still their turn
