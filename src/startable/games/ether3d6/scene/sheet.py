"""The game sheet, a panel for each of its areas."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from startable.engine.scene import Parts
from startable.engine.steps import NOBODY
from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.judgement.plan import check_chance
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import (
    DEVELOPMENT,
    HOUSING_NAMES,
    HOUSINGS,
    PRODUCTION,
    REPLICATION,
    SYMBOL_NAMES,
    SYMBOLS,
    TRANSFER,
    Box,
)
from startable.games.ether3d6.rules.sheet import row_of
from startable.games.ether3d6.scene import art, marks, words
from startable.games.ether3d6.scene.outlook import CLOSED, Opening, Outlook
from startable.games.ether3d6.scene.trays import tool_of
from startable.games.ether3d6.schema import Shape
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import COLOURS, emblem

_FLAG_KEYS = {flags.EFFICIENCY: "u", flags.STABILITY: "i", flags.RESEARCH: "o", flags.PRODUCTION: "p"}
_FLAG_KEYS |= dict(zip(flags.HOUSING, "7890", strict=True)) | dict(zip(flags.TRANSFER, "789", strict=True))


class Drawing(NamedTuple):
    """One area's boxes, for the screen and for paper."""

    width: float
    height: float
    parts: Sequence[str]


class _Heading(Struct, frozen=True, array_like=True):
    """What every area's header depends on."""

    stage: int
    flown: str | None
    """The team's flag, or None for a viewer who cannot move it."""


class Housing(Struct, frozen=True, array_like=True):
    """One housing's research, by symbol, and what the viewer can do with it."""

    values: list[list[int]]
    seats: list[list[int]]
    openings: Sequence[Opening]
    produce: tuple[str, ...]
    shipper: int
    in_reach: bool


def draw(look: Outlook, shapes: Mapping[str, Shape]) -> Parts:
    box, view, sheet = look.box, look.view, look.sheet
    head = _Heading(view.stage, None if view.seat is None or view.phase == "over" else look.flag)
    stabilise = look.offer(moves.STABILISE)
    return {
        "replication": _replication(box, view.stage, sheet.replication),
        "efficiency": _efficiency(box, head, sheet.efficiency, look.openings[moves.EFFICIENCY]),
        "stability": _stability(box, head, sheet.stability, sheet.rerolls(), look.stability_in_reach, stabilise),
        "research": _research(box, head, [housing_of(look, housing) for housing in range(HOUSINGS)]),
        "production": _production(head, list(shapes.values()), sheet.unproduced(), sheet.ready_for_production()),
        "transfer": _transfer(head, sheet.transferred, view.transfer_total, look.symbols_in_reach),
    }


def housing_of(look: Outlook, housing: int) -> Housing:
    sheet, rows = look.sheet, slice(row_of(housing, 0), row_of(housing, SYMBOLS))
    return Housing(
        sheet.research[rows],
        sheet.researchers[rows],
        look.openings[housing],
        look.offer(moves.PRODUCE[housing]),
        sheet.produced[housing],
        housing in look.housings_in_reach,
    )


def _panel(name: str, now: bool, note: str, body: str, flag: Markup | None = None) -> str:
    return f"{_heading(name, now, note, flag)}{body}</section>"


@lru_cache(maxsize=256)
def _heading(name: str, now: bool, note: str, flag: Markup | None) -> str:
    title = name.capitalize()
    header = h.header[h.h2[title], h.small[note], now and flag]
    return f'<section class="panel area {name}{" now" * now}" aria-label="{title}">{header}'


def _drawing(width: float, height: float, parts: Sequence[str]) -> str:
    return f'<svg class="drawing" viewBox="0 0 {width:g} {height:g}" role="group">{"".join(parts)}</svg>'


@lru_cache(maxsize=256)
def _flag(head: _Heading, value: str, purpose: str) -> Markup | None:
    flown = head.flown == value
    if head.flown is None:
        return None
    key = _FLAG_KEYS[value]
    attributes = controls.setting(flags.SETTING, None if flown else value, key)
    tip = f"Flag: {purpose} ({key.upper()}).\nEveryone sees the flag, and bots follow it until it is taken down."
    return h.button(
        ".flag", attributes, type="button", aria_pressed=str(flown).lower(), aria_label=f"Flag: {purpose}", data_tip=tip
    )[art.icon(art.FLAG, 20)]


@remembered
def _replication(box: Box, stage: int, marked: list[list[int]]) -> str:
    return _panel("replication", stage == REPLICATION, "", _drawing(*replication_boxes(box, marked)))


def replication_boxes(box: Box, marked: list[list[int]]) -> Drawing:
    boxes = box.replication_boxes
    return Drawing(25 + 22 * boxes, 70, [_replication_row(boxes, symbol, seats) for symbol, seats in enumerate(marked)])


@remembered
def _replication_row(boxes: int, symbol: int, seats: list[int]) -> Markup:
    row = [_replication_box(place, seats[place] if place < len(seats) else NOBODY) for place in range(boxes)]
    label = f"Replication, {SYMBOL_NAMES[symbol]}: {len(seats)} of {boxes} marked."
    return art.at(0, 12 + 23 * symbol, art.group(controls.spot(label), art.at(11, 0, art.symbol(symbol), 0.75), *row))


@lru_cache(maxsize=256)
def _replication_box(place: int, seat: int) -> Markup:
    mark = None if seat == NOBODY else art.mark((seat,), 20, 20)
    return art.at(35 + 22 * place, 0, art.plate(20, 20, radius=4) + _popping(mark))


def _popping(picture: Markup | None) -> Markup:
    return art.group({"data-pop": str(picture is not None)}, picture)


@remembered
def _open_box(opening: Opening, width: float, height: float, blank: str = "") -> Markup:
    """The box that the next mark goes in. It lights up for a die that could go there, and shows that die."""

    def lit(face: int) -> Markup:
        return art.plate(width, height, "box open") + art.text(0, 5, f"+{face}", "mid bold lit")

    if opening.actions:
        return lit(opening.face)
    return h.fragment[
        art.plate(width, height, "box next" if opening.fitting else "box"),
        art.text(0, 4, blank, "small mid"),
        (art.group(controls.with_tool(tool_of(face)), lit(face)) for face in opening.fitting),
    ]


@remembered
def _efficiency(box: Box, head: _Heading, marked: list[list[int]], openings: Sequence[Opening]) -> str:
    flag = _flag(head, flags.EFFICIENCY, "work on efficiency")
    columns = _drawing(*efficiency_columns(box, marked, openings))
    return _panel("efficiency", head.stage == DEVELOPMENT, "", columns, flag)


def efficiency_columns(box: Box, marked: list[list[int]], openings: Sequence[Opening] = CLOSED) -> Drawing:
    pitch = max(29, min(58, 174 / len(box.efficiency)))
    height = 28 + pitch * len(box.efficiency)
    columns = (_column(box, symbol, seats, openings[symbol], pitch, height) for symbol, seats in enumerate(marked))
    return Drawing(179, height, [_sections(box, min(map(len, marked)), pitch, height), *columns])


@remembered
def _sections(box: Box, full_rows: int, pitch: float, height: float) -> Markup:
    rows = len(box.efficiency)
    parts = []
    bottom = 0
    for top in range(1, rows + 1):
        if (rerolls := box.rerolls[top]) == box.rerolls[top - 1]:
            continue
        label = f"Section {round(100 * top / rows)}%: when it is full, everyone has {words.counted(rerolls, 'reroll')}."
        tab = art.plate(42, pitch * (top - bottom) - 4, "box done" if full_rows >= top else "box")
        tab += art.text(0, 0, rerolls, "big mid") + art.text(0, 11, "reroll" + "s" * (rerolls > 1), "tiny mid")
        parts.append(art.at(22, height - pitch * (top + bottom) / 2, art.group(controls.spot(label), tab)))
        bottom = top
    return h.fragment[parts]


@remembered
def _column(box: Box, symbol: int, seats: list[int], opening: Opening, pitch: float, height: float) -> str:
    column = [_column_heading(symbol, height)]
    for row, faces in enumerate(box.efficiency):
        seat, lowest = seats[row] if row < len(seats) else NOBODY, opening if row == len(seats) else None
        column.append(_efficiency_box(faces[symbol], seat, lowest, height - pitch * (row + 0.5), pitch - 4))
    marking = marks.of_row(box, moves.EFFICIENCY, symbol, seats, opening)
    return art.spot_at(68 + 44 * symbol, 0, controls.spot(marking.label, actions=marking.actions), column)


@lru_cache(maxsize=32)
def _column_heading(symbol: int, height: float) -> Markup:
    return art.at(0, height / 2, art.plate(44, height, "halo")) + art.at(0, 13, art.symbol(symbol), 0.85)


@lru_cache(maxsize=2048)
def _efficiency_box(faces: int, seat: int, opening: Opening | None, y: float, tall: float) -> Markup:
    span = words.span_of(faces).replace("1–6", "any")
    if opening:
        cell = _open_box(opening, 40, tall, span)
    else:
        cell = art.plate(40, tall) + art.text(0, 4, span * (seat == NOBODY), "small mid quiet")
    return art.at(0, y, art.group({}, cell) + _popping(None if seat == NOBODY else art.mark((seat,), 40, tall)))


@remembered
def _stability(
    box: Box, head: _Heading, marked: list[list[list[int]]], rerolls: int, in_reach: bool, stabilise: tuple[str, ...]
) -> str:
    flag = _flag(head, flags.STABILITY, "go for stability rows")
    rows = _drawing(*stability_rows(box, marked, rerolls, in_reach, stabilise))
    return _panel("stability", head.stage == DEVELOPMENT, "", rows, flag)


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
    for row, value in enumerate(values):
        done, lowest = row < len(marked), row == len(marked)
        chance = words.percent(check_chance(value, rerolls))
        cells = [art.at(88, 0, art.plate(176, pitch, "halo reach" if lowest and in_reach else "halo"))]
        for symbol in range(SYMBOLS):
            mark = art.mark(tuple(marked[row][symbol]), 34, tall) if done else None
            blank = art.text(0, 6, value if not done else "", "big mid" + " quiet" * (not lowest))
            cells.append(art.at(19 + 38 * symbol, 0, art.plate(34, tall) + blank + _popping(mark)))
        current = row + 1 == len(marked)
        cells.append(art.at(146, 0, art.plate(56, tall, "box done" if current else "box")))
        cells.append(art.text(146, -1 if odds else 6, f"{value}+", "mid bold"))
        cells += [art.text(146, 11, chance, "tiny mid")] * odds
        status = "complete" if done else f"needs a {value} on each symbol, and everyone's consent"
        label = f"Stability row {value}: {status}. Its check passes {chance} of the time with today's rerolls."
        actions = stabilise if lowest else ()
        parts.append(art.at(1, height - pitch * (row + 0.5), art.group(controls.spot(label, actions=actions), *cells)))
    return Drawing(179, height, parts)


@remembered
def _research(box: Box, head: _Heading, housings: list[Housing]) -> str:
    each = [_housing(box, head, number, housing) for number, housing in enumerate(housings)]
    drawn = f'<div class="housings">{"".join(each)}</div>'
    flag = _flag(head, flags.RESEARCH, "work on research") if head.stage == DEVELOPMENT else None
    return _panel(
        "research", head.stage in (DEVELOPMENT, PRODUCTION), "First and last values make a range", drawn, flag
    )


def _housing(box: Box, head: _Heading, housing: int, seen: Housing) -> str:
    left = sum([box.columns[row_of(housing, symbol)] - len(written) for symbol, written in enumerate(seen.values)])
    style = "housing" + " reach" * seen.in_reach + " shipped" * (seen.shipper != NOBODY)
    status = _status(head, housing, left, seen.shipper, seen.in_reach)
    return f'<div class="{style}">{status}{_drawing(*research_rows(box, housing, seen))}</div>'


@lru_cache(maxsize=2048)
def _status(head: _Heading, housing: int, left: int, shipper: int, reach: bool) -> Markup:
    letter, stage, shipped = words.LETTERS[housing], head.stage, shipper != NOBODY
    status = "shipped" if shipped else "in reach" if reach else f"{left} to go" if left else "researched"
    wanted = (stage == DEVELOPMENT and left) or (stage == PRODUCTION and not shipped)
    flown = head.flown == flags.HOUSING[housing] and stage != TRANSFER
    purpose = f"{'research' if stage == DEVELOPMENT else 'produce'} housing {letter}"
    return h.header[
        h.b(f".letter.{HOUSING_NAMES[housing]}")[letter],
        h.small[status],
        art.icon(emblem(shipper)) if shipped else None,
        _flag(head, flags.HOUSING[housing], purpose) if wanted or flown else None,
    ]


def research_rows(box: Box, housing: int, seen: Housing) -> Drawing:
    rows = zip(seen.values, seen.seats, seen.openings, strict=True)
    return Drawing(
        128,
        100,
        [
            _research_row(box, housing, n, values, seats, opening, seen.produce)
            for n, (values, seats, opening) in enumerate(rows)
        ],
    )


@remembered
def _research_row(
    box: Box,
    housing: int,
    symbol: int,
    written: list[int],
    seats: list[int],
    opening: Opening,
    produce: tuple[str, ...],
) -> str:
    columns = box.columns[row_of(housing, symbol)]
    cells = [_row_heading(symbol)]
    for column in range(columns):
        entry = (written[column], seats[column]) if column < len(written) else None
        cells.append(_research_box(column, columns, entry, opening if column == len(written) else None))
    marking = marks.of_row(box, housing, symbol, written, opening)
    spot = controls.spot(marking.label, actions=marking.actions or produce, warning=marking.warning)
    return art.spot_at(0, 17 + 33 * symbol, spot, cells)


@cache
def _row_heading(symbol: int) -> Markup:
    return art.at(64, 0, art.plate(127, 33, "halo")) + art.at(14, 0, art.symbol(symbol), 0.8)


@lru_cache(maxsize=2048)
def _research_box(column: int, columns: int, entry: tuple[int, int] | None, opening: Opening | None) -> Markup:
    ink = None
    if entry:
        face, seat = entry
        ink = h.g(color=COLOURS[seat])[art.text(-2, 7, face, "big mid pen"), art.at(9, -8, emblem(seat), 0.36)]
    frame = _open_box(opening, 30, 29) if opening else art.plate(30, 29)
    middle = 0 < column < columns - 1 and entry is not None
    return art.at(44 + 33 * column, 0, art.group({}, art.group({}, frame), _popping(ink), kind="middle" * middle))


def shape(piece: Shape, unproduced: Collection[int] = ()) -> Markup:
    """Centred on the origin, up to 66 units across."""
    squares = []
    for y, line in enumerate(piece.squares):
        for x, name in enumerate(line.lower()):
            if name in HOUSING_NAMES:
                housing = HOUSING_NAMES.index(name)
                made = housing not in unproduced
                colour = art.HOUSING_COLOURS[housing]
                square = Markup(
                    f'<rect x="-10" y="-10" width="20" height="20" rx="3" stroke="{colour}" '
                    f'fill="{colour if made else "none"}" stroke-opacity="0.7"/>'
                    f'<text y="4.5" text-anchor="middle" font-size="13" font-weight="700" '
                    f'fill="{"#10131a" if made else colour}">{name.upper()}</text>'
                )
                across, down = x - (max(map(len, piece.squares)) - 1) / 2, y - (len(piece.squares) - 1) / 2
                squares.append(art.at(22 * across, 22 * down, art.group({"data-pop": str(made)}, square)))
    return Markup("").join(squares)


@remembered
def _production(head: _Heading, shapes: list[Shape], unproduced: list[int], ready: bool) -> str:
    parts, complete = [], 0
    for piece in shapes:
        lacking = [words.LETTERS[n] for n in unproduced if words.LETTERS[n] in "".join(piece.squares).upper()]
        complete += not lacking
        label = f"{piece.name}: " + (f"needs housing {listed(lacking)}." if lacking else "complete.")
        name = art.text(0, 47, "✓ " * (not lacking) + piece.name[:10], "small mid " + ("quiet" if lacking else "lit"))
        spot = art.group(controls.spot(label), art.at(0, 8, art.plate(74, 86, "halo")), shape(piece, unproduced), name)
        parts.append(h.svg(".drawing", viewBox="-38 -36 76 88", role="group")[spot])
    note = f"{complete} of {len(shapes)} power sources"
    flag = None
    if head.stage == DEVELOPMENT:
        note = "Ready when everyone agrees" if ready else "Needs all research and a stability row"
        flag = _flag(head, flags.PRODUCTION, "start production as soon as possible")
    return h.section(class_=["panel area production", {"now": head.stage == PRODUCTION}], aria_label="Production")[
        h.header[h.h2["Production"], h.small[note], flag], h.div(".shapes")[parts]
    ]


@remembered
def _transfer(head: _Heading, transferred: list[int], total: int | None, in_reach: list[int]) -> str:
    cells = []
    for symbol, name in enumerate(SYMBOL_NAMES):
        sent = transferred[symbol]
        label = f"Transfer, {name}: " + (
            f"done with {sent}." if sent else f"needs {total}." if total else "only if setback 5 comes."
        )
        kind = {"upload": True, "sent": sent > 0, "reach": symbol in in_reach}
        flag = _flag(head, flags.TRANSFER[symbol], f"transfer {name}") if total and not sent else None
        figure = h.b(data_pop=str(sent))[f"✓{sent}" if sent else str(total or "–")]
        cells.append(h.div(class_=kind)[h.span(controls.explained(label))[art.icon(art.symbol(symbol)), figure], flag])
    return _panel("transfer", head.stage == TRANSFER, "" if total else "a last resort", h.div(".uploads")[cells])
