"""The stability rows, each with the odds of its check."""

from markupsafe import Markup

from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.judgement.odds import check_chance
from startable.games.ether3d6.rules.box import DEVELOPMENT, SYMBOLS, Box
from startable.games.ether3d6.scene import art
from startable.games.ether3d6.scene.sheet.frame import Drawing, Heading, drawing, flag_button, panel, pop_in
from startable.kit.drawing import controls
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import percent

_TAP_HEIGHT = 46
"""The height of the tap target on a row that can be chosen."""


@memoized
def draw(
    box: Box, head: Heading, marked: list[list[list[int]]], rerolls: int, in_reach: bool, stabilise: tuple[str, ...]
) -> str:
    flag = flag_button(head, flags.STABILITY, "go for stability rows")
    rows = drawing(*stability_rows(box, marked, rerolls, in_reach, stabilise))
    return panel("stability", head.stage == DEVELOPMENT, "", rows, flag)


def stability_rows(
    box: Box,
    marked: list[list[list[int]]],
    rerolls: int,
    in_reach: bool = False,
    stabilise: tuple[str, ...] = (),
    odds: bool = True,
) -> Drawing:
    values = box.stability
    pitch = min(58, 174 / len(values))
    height, tall = 28 + pitch * len(values), pitch - 5
    parts = [art.at(19 + 38 * symbol, 13, art.symbol(symbol), 0.85) for symbol in range(SYMBOLS)]
    parts.append(art.text(146, 17, "check", "tiny mid quiet"))
    rows: list[Markup] = []
    for row, value in enumerate(values):
        done, lowest = row < len(marked), row == len(marked)
        chance = percent(check_chance(value, rerolls))
        cells = [art.at(88, 0, art.plate(176, pitch, "halo reach" if lowest and in_reach else "halo"))]
        for symbol in range(SYMBOLS):
            mark = art.mark(tuple(marked[row][symbol]), 34, tall) if done else None
            blank = art.text(0, 6, value if not done else "", "big mid" + " quiet" * (not lowest))
            cells.append(art.at(19 + 38 * symbol, 0, art.plate(34, tall) + blank + pop_in(mark)))
        current = row + 1 == len(marked)
        cells.append(art.at(146, 0, art.plate(56, tall, "box done" if current else "box")))
        cells.append(art.text(146, -1 if odds else 6, f"{value}+", "mid bold"))
        cells += [art.text(146, 12, chance, "tiny mid")] * odds
        status = "complete" if done else f"needs a {value} on each symbol, and everyone's consent"
        label = f"Stability row {value}: {status}. Its check passes {chance} of the time with today's rerolls."
        actions = stabilise if lowest else ()
        cells += [art.at(88, 0, art.plate(176, _TAP_HEIGHT, "reach-only"))] * bool(actions)
        drawn = art.at(1, height - pitch * (row + 0.5), art.group(controls.spot(label, actions=actions), *cells))
        rows.insert(0, drawn)  # from the top down, as they are read
    return Drawing(179, height, [*parts, *rows])
