"""No text is clipped and no control is covered, on a laptop and on a phone, through a whole game of each title."""

import json
import os

import pytest

import startable
from startable.engine import internal
from startable.engine.registry import find_title
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.driver.autoplay import Autoplay
from tests.browser.driver.layout_check import layout_faults
from tests.browser.in_process import in_process_server

pytestmark = [pytest.mark.browser, pytest.mark.timeout(900)]

NAMES = ["Maximiliana", "Bartholomew", "Wilhelmina", "Montgomery"]
# The players and options of games that have many kinds of decision, and few of each.
GAMES = {
    "void": (4, {}),
    "reynoldsworld": (2, {"map": "sieve"}),
    "ether3d6": (3, {"clock": "paced"}),
    "aristeia": (2, {}),
    "masseffect": (4, {"mission": "1a"}),
}
CHECK_EVERY = 1 if os.environ.get("STARTABLE_EVERY_DECISION") else 4
"""The first decision of each kind is checked too, and the end."""
TABS_EVERY = 12

LONG = "A name that is far too long for the room that it has"
PLANTED = {
    "an ellipsis": (f'<p class="cut">{LONG}</p>', "", "runs out of p.cut"),
    "a box of too few lines": (f'<p class="low">{LONG}</p>', "", "runs out of p.low"),
    "words that spill from a button": (f'<button class="narrow">{LONG}</button>', "", "runs out of button.narrow"),
    "a button under a sheet": ('<button>Go</button><div class="sheet-over"></div>', "", '"Go" is under div.sheet-over'),
    "words over words": (
        '<div class="panel"><p>Under</p><p class="raised">Over</p></div>',
        "",
        '"Over" lies over "Under"',
    ),
    "a button that no scrolling frees": (
        '<div class="end short"><div><button>Go</button><div class="first-steps raised">Bar</div></div></div>',
        "",
        '"Go" is under div.first-steps',
    ),
    "words beyond the board": ("", f'<text x="-4000" y="50">{LONG}</text>', "runs out of #board"),
    "words beyond their shape": (
        "",
        '<rect x="200" y="170" width="60" height="50"/><text x="230" y="200" text-anchor="middle">Far too long</text>',
        "runs out of its shape",
    ),
    "a spot under a piece": (
        "",
        '<rect data-spot="" data-act="end" aria-label="Go" x="200" y="200" width="40" height="40"/>'
        '<circle class="piece" cx="220" cy="220" r="60"/>',
        '"Go" is under circle.piece',
    ),
}
PLANTED_STYLE = """
.cut { width: 90px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.low { width: 90px; height: 20px; overflow: hidden; }
.narrow { width: 90px; white-space: nowrap; }
.sheet-over { position: absolute; inset: 0; }
.planted p { margin: 0; }
.planted .raised { margin-top: -20px; }
.planted .short { position: static; height: 100px; }
.planted text { font-size: 20px; }
"""
PLANT = """([style, html, svg]) => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(style);
    for (const old of document.querySelectorAll(".planted")) old.remove();
    document.querySelector(".panels").insertAdjacentHTML("afterbegin", `<div class="planted">${html}</div>`);
    document.querySelector("#board").insertAdjacentHTML("beforeend", `<g class="planted">${svg}</g>`);
}"""
SMALL_CHANGES = """() => {
    for (const part of document.querySelectorAll("#headline, #log ol, #moment, .notices, .panels")) {
        part.append(document.createElement("i"));
        document.body.getBoundingClientRect();
    }
    return document.querySelectorAll(".play-area *").length;
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with in_process_server(tmp_path_factory.mktemp("layout") / "tables.db") as running:
        yield running


@pytest.mark.parametrize("game", startable.game_ids())
def test_nothing_is_clipped_or_covered_in_a_whole_game(visit, server, game):
    players, options = GAMES[game]
    play = Autoplay(server, game, NAMES[:players], **{**find_title(game).browser_options(1), **options})
    pages = {"laptop": play.open(visit(None, LAPTOP)), "phone": play.open(visit(None, PHONE))}
    first_seen, kinds, decisions = {}, set(), 0
    while True:
        if play.state.over or 0 in play.state.to_act:
            kind = None if play.state.over else type(internal.question(play.state, 0))
            for size, page in pages.items() if kind not in kinds or decisions % CHECK_EVERY == 0 else ():
                play.wait_for(page)
                for fault in layout_faults(page, every_tab=kind not in kinds or decisions % TABS_EVERY == 0):
                    first_seen.setdefault(f"{size}: {fault}", play.step)
            kinds.add(kind)
            decisions += 1
        if play.state.over:
            break
        play.make(play.choose())
    assert decisions > TABS_EVERY
    assert not first_seen, "\n".join(f"step {step}, {fault}" for fault, step in first_seen.items())


@pytest.mark.parametrize("game", startable.game_ids())
def test_a_small_change_restyles_little_of_the_page(visit, browser, server, game):
    """`layout.css` says which selectors make Chromium restyle all of it, several times for each move."""
    players, options = GAMES[game]
    page = Autoplay(server, game, NAMES[:players], **find_title(game).browser_options(1) | options).open(visit(None))
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    elements = page.evaluate(SMALL_CHANGES)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < elements / 2


def test_the_check_finds_each_planted_fault(visit, server):
    page = Autoplay(server, "void", NAMES[:2]).open(visit(None, LAPTOP))
    before = set(layout_faults(page))
    for fault, (html, svg, words) in PLANTED.items():
        page.evaluate(PLANT, [PLANTED_STYLE, html, svg])
        found = set(layout_faults(page)) - before
        assert any(words in sentence for sentence in found), (fault, found)
