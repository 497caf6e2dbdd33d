"""The round before: its dice, and what came of them."""

from markupsafe import Markup

from startable.games.ether3d6.rules.box import DEVELOPMENT, REPLICATION, SYMBOL_NAMES, TRANSFER
from startable.games.ether3d6.rules.production import is_stable
from startable.games.ether3d6.scene import art
from startable.games.ether3d6.scene.progress import Totals
from startable.games.ether3d6.view import RecapView
from startable.kit.drawing import controls
from startable.kit.drawing.dice import die
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted, listed

_ROW_Y, _ROW = 489, 23
_FRAME = art.at(210, 512, art.plate(418, 76, "plate", 10))
_HEADING = _FRAME + art.text(120, 494, "Last round", "small quiet")


@memoized
def draw(recap: RecapView | None, totals: Totals, total: int | None, round_id: str) -> str:
    if recap is None:
        return art.group({}, _FRAME, art.text(210, 517, "Each round's result stays here.", "small mid quiet"))
    rows = [recap.intention[name] for name in SYMBOL_NAMES]
    parts = [_HEADING]
    for symbol, row in enumerate(rows):
        best = max(row) if recap.stage == REPLICATION else 0
        parts.append(_symbol(symbol))
        parts += [_die(symbol, place, face, recap.owners[place], face < best) for place, face in enumerate(row)]
    result, detail = _recap_in_words(totals, total, recap, rows)
    parts += [art.text(120, 517, result, "bold"), art.text(120, 537, detail, "small quiet")]
    for place, face in enumerate(recap.check):
        passed = face >= totals.stability
        rolled = art.group({"data-tumble": round_id}, die(face, "#9ff0b4" if passed else "#ffa394"))
        parts += [
            art.at(310 + 41 * place, 503, rolled, 0.88),
            art.text(310 + 41 * place, 539, "✗✓"[passed], "mid bold"),
        ]
    table = "; ".join([f"{name} {listed(row)}" for name, row in zip(SYMBOL_NAMES, rows, strict=True)])
    detail += f", and rolled {listed(recap.check)}" * bool(recap.check)
    spot = controls.spot(f"Last round: {table}. {result}. {detail}") | {"data-flash": table}
    return art.group(spot, *parts)


def _symbol(symbol: int) -> Markup:
    return art.at(19, _ROW_Y + _ROW * symbol, art.symbol(symbol), 0.65)


def _die(symbol: int, place: int, face: int, owner: int, dimmed: bool) -> Markup:
    shown = art.at(45 + 24 * place, _ROW_Y + _ROW * symbol, art.seat_die(face, owner), 0.5)
    return art.group({}, shown, kind="placed" * dimmed)


def _recap_in_words(totals: Totals, total: int | None, recap: RecapView, rows: list[list[int]]) -> tuple[str, str]:
    if recap.stage == REPLICATION:
        left = totals.replication_left
        return f"Highest: {listed(map(max, rows))}", f"{counted(left, 'box')} to go" if left else "Replication is done"
    if recap.stage == DEVELOPMENT:
        left = totals.research_left
        stability = f"stability {totals.stability}+" if totals.stability else "no stability yet"
        research = f"{counted(left, 'research box')} to go" if left else "Research is done"
        return research, f"{counted(totals.rerolls, 'reroll')}, {stability}"
    if recap.stage == TRANSFER:
        return f"Totals: {listed(map(sum, rows))}", f"Each needs {total}"
    if recap.housing is None:
        return "No housing matched", ""
    verdict = "shipped" if is_stable(recap.check, totals.stability) else "unstable"
    return f"Housing {recap.housing.upper()} {verdict}", f"Two dice needed {totals.stability} or more"
