"""The round before: its dice, and what came of them."""

from markupsafe import Markup

from startable.games.ether3d6.rules import naming
from startable.games.ether3d6.rules.box import (
    DEVELOPMENT,
    HOUSINGS,
    REPLICATION,
    SYMBOL_NAMES,
    SYMBOLS,
    TRANSFER,
    Box,
)
from startable.games.ether3d6.rules.production import is_stable
from startable.games.ether3d6.rules.sheet import Sheet
from startable.games.ether3d6.scene import art
from startable.games.ether3d6.view import RecapView, SheetView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.dice import die
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import counted, listed


@remembered
def draw(box: Box, recap: RecapView | None, seen: SheetView, total: int | None, stamp: str) -> Markup:
    frame = art.at(210, 512, art.plate(418, 76, "plate", 10))
    if recap is None:
        return art.group({}, frame, art.text(210, 517, "Each round's result stays here.", "small mid quiet"))
    sheet, rows = naming.read_sheet(box, seen), [recap.intention[name] for name in SYMBOL_NAMES]
    parts = [frame, art.text(120, 494, "Last round", "small quiet")]
    for symbol, row in enumerate(rows):
        parts.append(_recap_row(symbol, row, recap.owners, max(row) if recap.stage == REPLICATION else 0))
    result, detail = _recap_in_words(sheet, total, recap, rows)
    parts += [art.text(120, 517, result, "bold"), art.text(120, 537, detail, "small quiet")]
    for place, face in enumerate(recap.check):
        passed = face >= sheet.stability_value()
        rolled = art.group({"data-tumble": stamp}, die(face, "#9ff0b4" if passed else "#ffa394"))
        parts += [
            art.at(310 + 41 * place, 503, rolled, 0.88),
            art.text(310 + 41 * place, 539, "✗✓"[passed], "mid bold"),
        ]
    table = "; ".join(f"{name} {listed(row)}" for name, row in zip(SYMBOL_NAMES, rows, strict=True))
    detail += f", and rolled {listed(recap.check)}" * bool(recap.check)
    return art.group(controls.spot(f"Last round: {table}. {result}. {detail}") | {"data-flash": table}, *parts)


@remembered
def _recap_row(symbol: int, row: list[int], owners: list[int], best: int) -> Markup:
    """Dice below `best` are dimmed."""
    y = 489 + 23 * symbol
    dice = (
        art.group({}, art.at(45 + 24 * n, y, art.seat_die(face, owners[n]), 0.5), kind="placed" * (face < best))
        for n, face in enumerate(row)
    )
    return h.fragment[art.at(19, y, art.symbol(symbol), 0.65), dice]


def _recap_in_words(sheet: Sheet, total: int | None, recap: RecapView, rows: list[list[int]]) -> tuple[str, str]:
    if recap.stage == REPLICATION:
        left = sum(sheet.replication_left(symbol) for symbol in range(SYMBOLS))
        return f"Highest: {listed(map(max, rows))}", f"{counted(left, 'box')} to go" if left else "Replication is done"
    if recap.stage == DEVELOPMENT:
        left = sum(sheet.research_left(housing) for housing in range(HOUSINGS))
        stability = f"stability {sheet.stability_value()}+" if sheet.stability else "no stability yet"
        research = f"{counted(left, 'research box')} to go" if left else "Research is done"
        return research, f"{counted(sheet.rerolls(), 'reroll')}, {stability}"
    if recap.stage == TRANSFER:
        return f"Totals: {listed(map(sum, rows))}", f"Each needs {total}"
    if recap.housing is None:
        return "No housing matched", ""
    verdict = "shipped" if is_stable(recap.check, sheet.stability_value()) else "unstable"
    return f"Housing {recap.housing.upper()} {verdict}", f"Two dice needed {sheet.stability_value()} or more"
