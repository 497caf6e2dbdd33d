"""The intention table, the keypad beside it that places or marks a die with one click, and the round before."""

from collections.abc import Sequence
from functools import cache, lru_cache

from markupsafe import Markup
from msgspec import Struct

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves, naming
from startable.games.ether3d6.rules.box import (
    DEVELOPMENT,
    HOUSINGS,
    PRODUCTION,
    REPLICATION,
    SIDES,
    SYMBOL_NAMES,
    SYMBOLS,
    TRANSFER,
    Box,
    faces_in,
)
from startable.games.ether3d6.rules.production import is_stable
from startable.games.ether3d6.rules.sheet import Sheet
from startable.games.ether3d6.scene import art, marks, words
from startable.games.ether3d6.scene.outlook import MARK_AREAS, Opening, Outlook
from startable.games.ether3d6.scene.trays import tool_of
from startable.games.ether3d6.view import RecapView, SheetView
from startable.kit.bits import has
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.dice import die
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import counted, listed
from startable.kit.drawing.seats import emblem

KEYS = ("123456", "qwerty", "asdfgh")
"""Three rows of a keyboard, as the keypad lies."""

_HEAD_Y, _ROW_Y, _ROW = 273, 312, 50
_SLOT_X, _SLOT = 53, 37
_PAD_X, _KEY = 149, 45


class _Prospect(Struct, frozen=True, array_like=True):
    """What placing one die on one symbol would do."""

    face: int
    helps: bool
    spoils: bool
    areas: tuple[int, ...] | None
    """In stage 2, those that it could mark."""


def draw(look: Outlook) -> Parts:
    view, seat = look.view, look.view.seat or 0
    parts: Parts = {"table": _heading(view.owners, view.technician, look.marking, look.placing)}
    covered = [view.phase == "place" and view.hands[o] is None and o not in view.waiting for o in view.owners]
    for symbol, name in enumerate(SYMBOL_NAMES):
        following = look.bench.next_technician(seat, symbol) if look.placing else None
        parts[f"row-{name}"] = _row(
            symbol, view.intention[name], view.owners, covered, following, look.placeable[symbol]
        )
        if look.marking:
            parts[f"keys-{name}"] = _marking_keys(look, symbol)
        else:
            prospects = [_prospect(look, symbol, face) for face in look.placeable[symbol]]
            wanted = look.need.faces[symbol] if look.need else 0
            parts[f"keys-{name}"] = _placing_keys(symbol, wanted, seat if look.placing else None, prospects)
    parts["aim"] = _aim(*_aim_in_words(look))
    parts["recap"] = _recap(look.box, view.last_round, view.sheet, view.transfer_total, f"{view.stage} {view.round}")
    return parts


def _prospect(look: Outlook, symbol: int, face: int) -> _Prospect:
    areas = None
    if look.view.stage == DEVELOPMENT:
        areas = tuple([area for area, openings in look.openings.items() if face in openings[symbol].fitting])
    return _Prospect(face, look.helps(symbol, face), look.spoils_production(symbol, face), areas)


def _in_row(symbol: int, pieces: Sequence[str]) -> str:
    return f"{art.moving(0, _ROW_Y + _ROW * symbol)}{''.join(pieces)}</g>"


@remembered
def _heading(owners: list[int], marker: int | None, marking: bool, placing: bool) -> Markup:
    parts = [art.at(210, 363, art.plate(418, 210, "plate", 10))]
    for technician, seat in enumerate(owners):
        parts.append(art.at(_SLOT_X + _SLOT * technician, _HEAD_Y, emblem(seat), 0.75))
    if marker is not None:
        parts.append(art.at(_SLOT_X + _SLOT * marker, 349, art.plate(_SLOT + 1, 176, "turn")))
    if marking:
        width = _KEY * SIDES / len(MARK_AREAS)
        for place, area in enumerate(MARK_AREAS):
            title = "Effic." if area == moves.EFFICIENCY else words.LETTERS[area]
            parts.append(art.text(_PAD_X + width * (place + 0.5), _HEAD_Y + 5, title, "mid bold"))
    else:
        caption = "One click puts a die on that symbol" if placing else "Intention table"
        parts.append(art.text(_PAD_X + _KEY * SIDES / 2, _HEAD_Y + 5, caption, "small mid quiet"))
    return art.group({"aria-hidden": "true"}, *parts)


@remembered
def _row(
    symbol: int, faces: list[int], owners: list[int], covered: list[bool], following: int | None, placeable: list[int]
) -> str:
    uses = {tool_of(face): (moves.PLACE[symbol][face],) for face in placeable}
    spot = controls.spot(
        f"The {SYMBOL_NAMES[symbol]} row: {listed([face or 'empty' for face in faces])}.", by_tool=uses
    )
    slots = [_slot(n, face, owners[n], covered[n], n == following) for n, face in enumerate(faces)]
    return art.spot_at(0, _ROW_Y + _ROW * symbol, spot, [_row_heading(symbol), *slots])


@cache
def _row_heading(symbol: int) -> Markup:
    return art.at(75, 0, art.plate(144, 47, "halo", 9)) + art.at(19, 0, art.symbol(symbol), 1.05)


@cache
def _slot(technician: int, face: int, owner: int, covered: bool, following: bool) -> Markup:
    slot = art.plate(33, 33, "box next" if following else "box", 7)
    shown = art.at(0, 0, art.seat_die(face, owner), 0.82) if face or covered else None
    return art.at(_SLOT_X + _SLOT * technician, 0, slot + art.group({"data-pop": str(face)}, shown))


@remembered
def _placing_keys(symbol: int, wanted: int, placer: int | None, prospects: list[_Prospect]) -> str:
    """`wanted` is the faces that the aim calls for, and `placer` the viewer, if they are placing."""
    keys = [_band(wanted)]
    by_face = {prospect.face: prospect for prospect in prospects}
    for face in range(1, SIDES + 1):
        if face in by_face:
            keys.append(_live_key(symbol, placer or 0, by_face[face]))
        else:
            why = f": you have no {face} left." if prospects else ": your spaces on this row are full."
            keys.append(_idle_key(symbol, face, "." if placer is None else why, has(wanted, face)))
    return _in_row(symbol, keys)


@cache
def _band(wanted: int) -> Markup:
    band = None
    if faces := faces_in(wanted):
        middle = _PAD_X + _KEY * ((faces[0] + faces[-1]) / 2 - 0.5)
        band = art.at(middle, 0, art.plate(_KEY * len(faces) - 1, 47, "band", 9))
    return art.group({}, band)


def _key(face: int, attributes: controls.Attributes, *pieces: Markup | None, kind: str = "") -> Markup:
    key = art.group(attributes, art.plate(_KEY, 47, "halo", 9), *pieces, kind=kind)
    return art.at(_PAD_X + _KEY * (face - 0.5), 0, key)


@cache
def _idle_key(symbol: int, face: int, why: str, wanted: bool) -> Markup:
    label = f"{SYMBOL_NAMES[symbol].capitalize()} {face}{why}" + " The aim calls for it." * wanted
    return _key(face, controls.spot(label), art.text(0, 6, face, "big mid " + ("lit" if wanted else "dim")))


@lru_cache(maxsize=2048)
def _live_key(symbol: int, seat: int, prospect: _Prospect) -> Markup:
    face, key = prospect.face, KEYS[symbol][prospect.face - 1]
    label = f"{SYMBOL_NAMES[symbol].capitalize()} {face}. Place it." + " It serves the aim." * prospect.helps
    if prospect.areas is not None:
        label += f" It could mark {listed(map(words.area_name, prospect.areas), 'or') or 'nothing'}."
    warning = "With that die there, the team can match no housing this round." * prospect.spoils
    return _key(
        face,
        controls.spot(label, actions=(moves.PLACE[symbol][face],), hotkey=key, warning=warning),
        art.at(0, 0, art.seat_die(face, seat), 0.86),
        art.at(-15, -16, art.STAR) if prospect.helps else None,
        art.at(14, 16, art.key_cap(key)),
        kind="pad risky" if warning else "pad",
    )


def _marking_keys(look: Outlook, symbol: int) -> str:
    keys = [
        _marking_key(look.box, symbol, place, marks.filled(look.sheet, area, symbol), look.openings[area][symbol])
        for place, area in enumerate(MARK_AREAS)
    ]
    return _in_row(symbol, [_band(0), *keys])


@remembered
def _marking_key(box: Box, symbol: int, place: int, entries: list[int], opening: Opening) -> str:
    width = _KEY * SIDES / len(MARK_AREAS)
    mark, key = marks.of_row(box, MARK_AREAS[place], symbol, entries, opening), KEYS[symbol][place]
    spot = controls.spot(mark.label, actions=mark.actions, warning=mark.warning, hotkey=key * bool(mark.actions))
    face = _open_key(width, opening.face, mark.effect, key) if mark.actions else art.plate(width - 8, 40, "box", 7)
    return art.spot_at(_PAD_X + width * (place + 0.5), 0, spot, [art.plate(width, 47, "halo", 9), face])


@lru_cache(maxsize=1024)
def _open_key(width: float, face: int, effect: str, key: str) -> Markup:
    return h.fragment[
        art.plate(width - 8, 40, "box open", 7),
        art.text(0, 0, face, "big mid"),
        art.text(0, 14, effect, "tiny mid lit"),
        art.at(17, -15, art.key_cap(key)),
    ]


@lru_cache(maxsize=1024)
def _aim(line: str, lit: bool) -> Markup:
    return art.group(
        controls.spot(f"The aim: {line}") if line else {},
        art.at(17, 452, art.STAR, 0.9) if lit else None,
        art.text(30 if lit else 12, 456, line, "lit" if lit else "quiet"),
    )


def _aim_in_words(look: Outlook) -> tuple[str, bool]:
    """What the team could complete, and whether the dice are there for it."""
    view, need = look.view, look.need
    if look.during(REPLICATION):
        return "The highest die on each symbol marks a box.", False
    if look.during(TRANSFER):
        names = dict.fromkeys(SYMBOL_NAMES[step.symbol] for step in look.transfer_plan)
        totals = ", ".join(str(sum(look.bench.row(symbol))) for symbol in range(SYMBOLS))
        if names:
            return f"In reach: {view.transfer_total} on {listed(names)}. Now {totals}.", True
        return f"A row must add up to {view.transfer_total}. Now {totals}.", False
    if need is None:
        marks_next = look.during(DEVELOPMENT) and view.phase in ("place", "mark")
        return "Each technician marks with one of their three dice." * marks_next, False
    if view.stage == PRODUCTION:
        rows = (f"{need.counts[symbol]} × {words.span_of(need.faces[symbol])}" for symbol in range(SYMBOLS))
        goal = f"Housing {words.LETTERS[look.housing]} ({', '.join(rows)})"
    else:
        goal = f"Stability (a {look.sheet.next_stability()} on each symbol)"
    short = look.shortfall(need)
    return f"{goal}: " + (f"{counted(short, 'die')} short." if short else "in reach."), not short


@remembered
def _recap(box: Box, recap: RecapView | None, seen: SheetView, total: int | None, stamp: str) -> Markup:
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
        colour = "#9ff0b4" if face >= sheet.stability_value() else "#ffa394"
        parts.append(art.at(310 + 41 * place, 512, art.group({"data-tumble": stamp}, die(face, colour)), 0.88))
    table = "; ".join(f"{name} {listed(row)}" for name, row in zip(SYMBOL_NAMES, rows, strict=True))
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
        return f"Highest: {listed(map(max, rows))}", f"{counted(left, 'box')} to go"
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
