"""How much pressing each game takes, counted in real Chromium with the browser tests' driver.

python -m benchmarks.clicks [--game ID]... [--hand mouse|finger|keys]... [--games N]

Each game is started by its Play button on the home page, and the greedy bot says what the player does. A turn is a
stretch between two stops of the replay's "jump by turn" in which the player had something to decide, be it only a
reaction. Picking up a tool, opening a menu and confirming a warning are presses. So are a finger's swipes and zooms,
and each key on the shortest way, which a person will not always find.
"""

import argparse
import statistics
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import startable
from startable.engine import internal
from startable.engine.hindsight import Turn, hindsight_of
from tests.browser.conftest import LAPTOP, PHONE, launch
from tests.browser.driver import Finger, Keys, Mouse, Player
from tests.serving import Server

HANDS = {"mouse": (Mouse, LAPTOP), "finger": (Finger, PHONE), "keys": (Keys, LAPTOP)}
MAX_TURNS = 40
"""Of one game, since a campaign lasts for hours."""


@dataclass
class Presses:
    to_first_move: list[int] = field(default_factory=list)
    """From the home page until the first action is sent, for each game."""
    turns: list[int] = field(default_factory=list)


def play(browser: Browser, server: Server, game: str, hand: str, seed: int, presses: Presses) -> None:
    kind, device = HANDS[hand]
    with browser.new_context(base_url=server.url, reduced_motion="reduce", **device) as context:
        page = context.new_page()
        page.goto("/")
        player = Player(page, server, kind)
        player.start(f'button[data-game="{game}"]', seed)
        hindsight = hindsight_of(player.game)
        turns: Counter[Turn] = Counter()
        while len(turns) <= MAX_TURNS and not (state := player.look()).over:
            before = player.hand.effort.total()
            player.move(state)
            if not turns:
                presses.to_first_move.append(player.hand.effort.total())
            turns[hindsight.turn(internal.world(state))] += player.hand.effort.total() - before
        presses.turns += list(turns.values())[:MAX_TURNS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--game", action="append", choices=startable.game_ids())
    parser.add_argument("--hand", action="append", choices=HANDS)
    parser.add_argument("--games", type=int, default=1, help="for each game and hand, with seeds from 1")
    arguments = parser.parse_args()

    print("| Game | Hand | Home page to first move | Turns | Median for a turn | 9 turns in 10 |")
    print("|---|---|--:|--:|--:|--:|")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "tables.db") as server,
        sync_playwright() as own,
    ):
        browser = launch(own)
        for game in arguments.game or startable.game_ids():
            for hand in arguments.hand or HANDS:
                presses = Presses()
                for seed in range(1, arguments.games + 1):
                    play(browser, server, game, hand, seed, presses)
                turns = sorted(presses.turns)
                figures = statistics.median(presses.to_first_move), len(turns), statistics.median(turns)
                cells = [f"{figure:g}" for figure in (*figures, turns[(9 * len(turns) - 1) // 10])]
                print(f"| {game} | {hand} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
