"""The game sheet, a panel for each of its areas."""

from collections.abc import Mapping
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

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
)
from startable.games.ether3d6.rules.sheet import row_of
from startable.games.ether3d6.scene import art, marks, words
from startable.games.ether3d6.scene.outlook import Outlook
from startable.games.ether3d6.scene.trays import tool_of
from startable.games.ether3d6.schema import Shape
from startable.kit.drawing import controls
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import COLOURS, emblem

_FLAG_KEYS = {flags.EFFICIENCY: "u", flags.STABILITY: "i", flags.RESEARCH: "o", flags.PRODUCTION: "p"}
_FLAG_KEYS |= dict(zip(flags.HOUSING, "7890", strict=True)) | dict(zip(flags.TRANSFER, "789", strict=True))


class Drawing(NamedTuple):
    """One area's boxes, for the screen and for paper."""

    width: float
    height: float
    parts: list[Markup]


def draw(look: Outlook, shapes: Mapping[str, Shape]) -> Parts:
    return {
        "replication": _replication(look),
        "efficiency": _efficiency(look),
        "stability": _stability(look),
        "research": _research(look),
        "production": _production(look, shapes),
        "transfer": _transfer(look),
    }


def _panel(look: Outlook, name: str, stages: tuple[int, ...], note: h.Node, body: h.Node, flag: h.Node = None) -> str:
    now = look.view.stage in stages
    return str(
        h.section(class_=["panel area", name, {"now": now}], aria_label=name.capitalize())[
            h.header[h.h2[name.capitalize()], h.small[note], now and flag], body
        ]
    )


def _drawing(width: float, height: float, parts: list[Markup]) -> h.Element:
    return h.svg(".drawing", viewBox=f"0 0 {width:g} {height:g}", role="group")[Markup("").join(parts)]


def _flag(look: Outlook, value: str, purpose: str) -> h.Node:
    flown = look.flag == value
    if look.view.seat is None or look.view.phase == "over":
        return None
    key = _FLAG_KEYS[value]
    attributes = controls.setting(flags.SETTING, None if flown else value, key)
    tip = f"Flag: {purpose} ({key.upper()}).\nEveryone sees the flag, and bots follow it until it is taken down."
    return h.button(
        ".flag", attributes, type="button", aria_pressed=str(flown).lower(), aria_label=f"Flag: {purpose}", data_tip=tip
    )[art.icon(art.FLAG, 20)]


def _replication(look: Outlook) -> str:
    return _panel(look, "replication", (REPLICATION,), "", _drawing(*replication_boxes(look)))


def replication_boxes(look: Outlook) -> Drawing:
    boxes = look.box.replication_boxes
    parts = []
    for symbol, seats in enumerate(look.sheet.replication):
        row = [art.at(11, 0, art.symbol(symbol), 0.75)]
        for place in range(boxes):
            mark = art.mark((seats[place],), 20, 20) if place < len(seats) else None
            row.append(art.at(35 + 22 * place, 0, art.plate(20, 20, radius=4) + _popping(mark)))
        label = f"Replication, {SYMBOL_NAMES[symbol]}: {len(seats)} of {boxes} marked."
        parts.append(art.at(0, 12 + 23 * symbol, art.group(controls.spot(label), *row)))
    return Drawing(25 + 22 * boxes, 70, parts)


def _popping(picture: Markup | None) -> Markup:
    return art.group({"data-pop": str(picture is not None)}, picture)


def _open_box(look: Outlook, area: int, symbol: int, width: float, height: float, blank: str = "") -> Markup:
    """The box that the next mark goes in. It lights up for a die that could go there, and shows that die."""
    if look.offer(moves.MARK[area][symbol]):
        return art.plate(width, height, "box open") + art.text(0, 5, f"+{look.marking_face(symbol)}", "mid bold lit")
    faces = look.placeable(symbol) if look.view.stage == DEVELOPMENT else []
    faces = [face for face in faces if look.sheet.can_mark(area, symbol, face)]
    parts = [art.plate(width, height, "box next" if faces else "box"), art.text(0, 4, blank, "small mid")]
    for face in faces:
        ghost = art.plate(width, height, "box open") + art.text(0, 5, f"+{face}", "mid bold lit")
        parts.append(art.group(controls.with_tool(tool_of(face)), ghost))
    return Markup("").join(parts)


def _efficiency(look: Outlook) -> str:
    flag = _flag(look, flags.EFFICIENCY, "work on efficiency")
    return _panel(look, "efficiency", (DEVELOPMENT,), "", _drawing(*efficiency_columns(look)), flag)


def efficiency_columns(look: Outlook) -> Drawing:
    box, sheet = look.box, look.sheet
    rows = len(box.efficiency)
    pitch = max(29, min(58, 174 / rows))
    height, tall = 28 + pitch * rows, pitch - 4
    parts = []
    bottom = 0
    for top in range(1, rows + 1):
        if (rerolls := box.rerolls[top]) == box.rerolls[top - 1]:
            continue
        unlocked = sheet.efficiency_rows() >= top
        label = f"Section {round(100 * top / rows)}%: when it is full, everyone has {words.counted(rerolls, 'reroll')}."
        tab = art.plate(42, pitch * (top - bottom) - 4, "box done" if unlocked else "box")
        tab += art.text(0, 0, rerolls, "big mid") + art.text(0, 11, "reroll" + "s" * (rerolls > 1), "tiny mid")
        parts.append(art.at(22, height - pitch * (top + bottom) / 2, art.group(controls.spot(label), tab)))
        bottom = top
    for symbol, seats in enumerate(sheet.efficiency):
        column = [art.at(0, height / 2, art.plate(44, height, "halo")), art.at(0, 13, art.symbol(symbol), 0.85)]
        for row, faces in enumerate(box.efficiency):
            span = words.span_of(faces[symbol]).replace("1–6", "any")
            if row == len(seats):
                cell = _open_box(look, moves.EFFICIENCY, symbol, 40, tall, span)
            else:
                cell = art.plate(40, tall) + art.text(0, 4, span * (row > len(seats)), "small mid quiet")
            mark = art.mark((seats[row],), 40, tall) if row < len(seats) else None
            column.append(art.at(0, height - pitch * (row + 0.5), art.group({}, cell) + _popping(mark)))
        marking = marks.describe(look, moves.EFFICIENCY, symbol)
        parts.append(
            art.at(68 + 44 * symbol, 0, art.group(controls.spot(marking.label, actions=marking.actions), *column))
        )
    return Drawing(179, height, parts)


def _stability(look: Outlook) -> str:
    flag = _flag(look, flags.STABILITY, "go for stability rows")
    return _panel(look, "stability", (DEVELOPMENT,), "", _drawing(*stability_rows(look)), flag)


def stability_rows(look: Outlook, odds: bool = True) -> Drawing:
    sheet, values = look.sheet, look.box.stability
    pitch = min(58, 174 / len(values))
    height, tall = 28 + pitch * len(values), pitch - 5
    parts = [art.at(19 + 38 * symbol, 13, art.symbol(symbol), 0.85) for symbol in range(SYMBOLS)]
    parts.append(art.text(146, 17, "check", "tiny mid quiet"))
    for row, value in enumerate(values):
        done, lowest = row < len(sheet.stability), row == len(sheet.stability)
        chance = words.percent(check_chance(value, sheet.rerolls()))
        cells = [art.at(88, 0, art.plate(176, pitch, "halo reach" if lowest and look.stability_in_reach else "halo"))]
        for symbol in range(SYMBOLS):
            mark = art.mark(tuple(sheet.stability[row][symbol]), 34, tall) if done else None
            blank = art.text(0, 6, value if not done else "", "big mid" + " quiet" * (not lowest))
            cells.append(art.at(19 + 38 * symbol, 0, art.plate(34, tall) + blank + _popping(mark)))
        current = row + 1 == len(sheet.stability)
        cells.append(art.at(146, 0, art.plate(56, tall, "box done" if current else "box")))
        cells.append(art.text(146, -1 if odds else 6, f"{value}+", "mid bold"))
        cells += [art.text(146, 11, chance, "tiny mid")] * odds
        status = "complete" if done else f"needs a {value} on each symbol, and everyone's consent"
        label = f"Stability row {value}: {status}. Its check passes {chance} of the time with today's rerolls."
        actions = look.offer(moves.STABILISE) if lowest else ()
        parts.append(art.at(1, height - pitch * (row + 0.5), art.group(controls.spot(label, actions=actions), *cells)))
    return Drawing(179, height, parts)


def _research(look: Outlook) -> str:
    housings = h.div(".housings")[(_housing(look, housing) for housing in range(HOUSINGS))]
    flag = look.view.stage == DEVELOPMENT and _flag(look, flags.RESEARCH, "work on research")
    note = "First and last values make a range"
    return _panel(look, "research", (DEVELOPMENT, PRODUCTION), note, housings, flag)


def _housing(look: Outlook, housing: int) -> h.Element:
    sheet, letter, stage = look.sheet, words.LETTERS[housing], look.view.stage
    left, shipped = sheet.research_left(housing), sheet.produced[housing] != NOBODY
    reach = housing in look.housings_in_reach
    status = "shipped" if shipped else "in reach" if reach else f"{left} to go" if left else "researched"
    wanted = (stage == DEVELOPMENT and left) or (stage == PRODUCTION and not shipped)
    flown = look.flag == flags.HOUSING[housing] and stage != TRANSFER
    purpose = f"{'research' if stage == DEVELOPMENT else 'produce'} housing {letter}"
    return h.div(class_=["housing", {"reach": reach, "shipped": shipped}])[
        h.header[
            h.b(f".letter.{HOUSING_NAMES[housing]}")[letter],
            h.small[status],
            art.icon(emblem(sheet.produced[housing])) if shipped else None,
            _flag(look, flags.HOUSING[housing], purpose) if wanted or flown else None,
        ],
        _drawing(*research_rows(look, housing)),
    ]


def research_rows(look: Outlook, housing: int) -> Drawing:
    rows = [art.at(0, 17 + 33 * symbol, _research_row(look, housing, symbol)) for symbol in range(SYMBOLS)]
    return Drawing(128, 100, rows)


def _research_row(look: Outlook, housing: int, symbol: int) -> Markup:
    row = row_of(housing, symbol)
    written, seats, columns = look.sheet.research[row], look.sheet.researchers[row], look.box.columns[row]
    cells = [art.at(64, 0, art.plate(127, 33, "halo")), art.at(14, 0, art.symbol(symbol), 0.8)]
    for column in range(columns):
        ink = None
        if column < len(written):
            ink = Markup(f'<g color="{COLOURS[seats[column]]}">') + art.text(-2, 7, written[column], "big mid pen")
            ink += art.at(9, -8, emblem(seats[column]), 0.36) + Markup("</g>")
        frame = _open_box(look, housing, symbol, 30, 29) if column == len(written) else art.plate(30, 29)
        middle = 0 < column < columns - 1 and column < len(written)
        cells.append(
            art.at(44 + 33 * column, 0, art.group({}, art.group({}, frame), _popping(ink), kind="middle" * middle))
        )
    marking = marks.describe(look, housing, symbol)
    actions = marking.actions or look.offer(moves.PRODUCE[housing])
    return art.group(controls.spot(marking.label, actions=actions, warning=marking.warning), *cells)


def shape(look: Outlook | None, piece: Shape) -> Markup:
    """Centred on the origin, up to 66 units across."""
    squares = []
    for y, line in enumerate(piece.squares):
        for x, name in enumerate(line.lower()):
            if name in HOUSING_NAMES:
                housing = HOUSING_NAMES.index(name)
                made = look is None or look.sheet.produced[housing] != NOBODY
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


def _production(look: Outlook, shapes: Mapping[str, Shape]) -> str:
    sheet = look.sheet
    parts, complete = [], 0
    for piece in shapes.values():
        lacking = [words.LETTERS[n] for n in sheet.unproduced() if words.LETTERS[n] in "".join(piece.squares).upper()]
        complete += not lacking
        label = f"{piece.name}: " + (f"needs housing {listed(lacking)}." if lacking else "complete.")
        name = art.text(0, 47, "✓ " * (not lacking) + piece.name[:10], "small mid " + ("quiet" if lacking else "lit"))
        spot = art.group(controls.spot(label), art.at(0, 8, art.plate(74, 86, "halo")), shape(look, piece), name)
        parts.append(h.svg(".drawing", viewBox="-38 -36 76 88", role="group")[spot])
    note = f"{complete} of {len(shapes)} power sources"
    flag = None
    if look.view.stage == DEVELOPMENT:
        note = (
            "Ready when everyone agrees" if sheet.ready_for_production() else "Needs all research and a stability row"
        )
        flag = _flag(look, flags.PRODUCTION, "start production as soon as possible")
    return str(
        h.section(class_=["panel area production", {"now": look.view.stage == PRODUCTION}], aria_label="Production")[
            h.header[h.h2["Production"], h.small[note], flag], h.div(".shapes")[parts]
        ]
    )


def _transfer(look: Outlook) -> str:
    total = look.view.transfer_total
    cells = []
    for symbol, name in enumerate(SYMBOL_NAMES):
        sent = look.sheet.transferred[symbol]
        label = f"Transfer, {name}: " + (
            f"done with {sent}." if sent else f"needs {total}." if total else "only if setback 5 comes."
        )
        kind = {"upload": True, "sent": sent > 0, "reach": symbol in look.symbols_in_reach}
        flag = _flag(look, flags.TRANSFER[symbol], f"transfer {name}") if total and not sent else None
        figure = h.b(data_pop=str(sent))[f"✓{sent}" if sent else str(total or "–")]
        cells.append(h.div(class_=kind)[h.span(controls.explained(label))[art.icon(art.symbol(symbol)), figure], flag])
    return _panel(look, "transfer", (TRANSFER,), "" if total else "a last resort", h.div(".uploads")[cells])
