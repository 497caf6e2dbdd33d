"""Takes the README's screenshots from real games, in the system's Chromium. It needs the `test` extra.

python -m docs.images.shoot [NAME]...

The deals are not seeded, since a table would say so. Look at each picture, and shoot a dull one again by its name.
"""

import io
import sqlite3
import subprocess
import sys
import tempfile
import zlib
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import startable
from tests.browser.conftest import LAPTOP, PHONE, launch
from tests.browser.driver.inputs import FULL_SPEED
from tests.browser.driver.seats import give
from tests.browser.workshop import Workshop
from tests.serving import Server, Table, eventually

HERE = Path(__file__).parent
BACKDROP = "#0e1016"


def offers(*verbs):
    return lambda state: any(action.split()[0] in verbs for action in state.legal(0))


# For each game: the seats, the options, the least moves of our own, and the kind of moment to stop at.
GAMES = {
    "void": (["human", "normal", "normal", "normal"], {}, 17, offers("advance", "discover")),
    "reynoldsworld": (["human", "normal"], {}, 56, lambda state: len(state.legal(0)) > 12),
    "ether3d6": (["human", "normal", "normal"], {}, 40, lambda state: len(state.legal(0)) > 3),
    "aristeia": (["human", "normal"], {"teams": "random", "scenario": "king-of-the-hill"}, 30, offers("attack")),
    "masseffect": (["human"], {}, 30, offers("move")),
}


def when_due(table):
    seen = table.look(0)
    return seen if seen["prompt"] or seen["over"] else None


class Studio:
    def __init__(self, server, browser):
        self._server = server
        self._browser = browser
        self._tables = {}

    def open(self, path, device=LAPTOP, table=None):
        page = self._browser.new_context(base_url=self._server.url, reduced_motion="reduce", **device).new_page()
        if table:
            give(page, table)
            page.add_init_script(FULL_SPEED)
        page.goto(path)
        if table:
            page.locator("body[data-step]").wait_for()
        return page

    def play(self, game_id, to_the_end=False):
        """The greedy bot makes our moves. A game that ends too soon is dealt again."""
        seats, options, moves, is_telling = GAMES[game_id]
        table = Table(self._server.http, seats, game_id, options=options)
        game, bot = startable.load(game_id, players=len(seats), **options), startable.bot("greedy")
        while not (seen := eventually(lambda: when_due(table)))["over"]:
            with closing(sqlite3.connect(self._server.database)) as connection:
                query = "SELECT state FROM steps WHERE table_id = ? ORDER BY step DESC LIMIT 1"
                state = game.from_json(zlib.decompress(connection.execute(query, [table.id]).fetchone()[0]))
            if 0 not in state.to_act:
                continue
            if (moves := moves - 1) < 0 and not to_the_end and is_telling(state):
                return table
            table.act(0, bot.choose(state, 0), seen["prompt"])
        return table if to_the_end else self.play(game_id)

    def at_table(self, game_id, device=LAPTOP):
        if game_id not in self._tables:
            self._tables[game_id] = self.play(game_id)
        table = self._tables[game_id]
        return self.open(f"/tables/{table.id}", device, table)


def picture(page):
    page.wait_for_timeout(500)
    page.evaluate("document.activeElement.blur()")
    shot = Image.open(io.BytesIO(page.screenshot()))
    page.context.close()
    return shot


def home(studio):
    return picture(studio.open("/")).crop((0, 0, LAPTOP["viewport"]["width"], 600))


def aristeia(studio):
    page = studio.at_table("aristeia")
    page.locator('[data-tool="attack"]').dispatch_event("click")
    return picture(page)


def phones(studio):
    learning = studio.open("/", PHONE)
    learning.locator('[data-learn="void"]').tap()
    learning.locator("#coach").wait_for()
    shots = [
        picture(page) for page in (learning, *(studio.at_table(game, PHONE) for game in ("aristeia", "masseffect")))
    ]
    sheet = Image.new("RGB", (1594, 896), BACKDROP)  # the shape of the laptop's screen
    for place, shot in enumerate(shots):
        sheet.paste(shot, (132 + 470 * place, 26))
    return sheet


def replay(studio):
    table = studio.play("void", to_the_end=True)
    page = studio.open(f"/tables/{table.id}/replay", table=table)
    page.keyboard.press("End")
    page.wait_for_timeout(1000)
    page.keyboard.press("Shift+ArrowLeft")
    return picture(page)


def report(studio):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "void.html"
        command = ["simulate", "void", "--games", "400", "--skill-games", "0", "--workers", "1", "--report", str(file)]
        subprocess.run([sys.executable, "-m", "startable", *command], check=True, capture_output=True)
        return picture(studio.open(file.as_uri()))


def workshop(studio):
    page = studio.open("/workshop")
    shop = Workshop(page, "aristeia", HERE.parents[1] / "examples/packs/aristeia-juniper.toml")
    page.locator("#form").get_by_role("link", name="Juniper character").click()
    shop.settled()
    return picture(page)


def main(wanted):
    staged = {shoot.__name__: shoot for shoot in (home, aristeia, phones, replay, report, workshop)}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "tables.db") as server,
        sync_playwright() as driver,
    ):
        studio = Studio(server, launch(driver))
        for name in wanted or {**GAMES, **staged}:
            shot = staged[name](studio) if name in staged else picture(studio.at_table(name))
            shot.convert("RGB").save(HERE / f"{name}.webp", quality=80, method=6)
            print(name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
