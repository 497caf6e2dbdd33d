"""The intention table, the keypad beside it that places or marks a die with one click, and the round before."""

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import (
    DEVELOPMENT,
    HOUSINGS,
    PRODUCTION,
    REPLICATION,
    SIDES,
    SYMBOL_NAMES,
    SYMBOLS,
    TECHNICIANS,
    TRANSFER,
    faces_in,
    has,
)
from startable.games.ether3d6.rules.production import is_stable
from startable.games.ether3d6.scene import art, marks, words
from startable.games.ether3d6.scene.outlook import Outlook
from startable.games.ether3d6.scene.trays import tool_of
from startable.games.ether3d6.view import RecapView
from startable.kit.drawing import controls
from startable.kit.drawing.dice import die
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import emblem

KEYS = ("123456", "qwerty", "asdfgh")
"""Three rows of a keyboard, as the keypad lies."""

_HEAD_Y, _ROW_Y, _ROW = 273, 312, 50
_SLOT_X, _SLOT = 53, 37
_PAD_X, _KEY = 149, 45
_MARK_AREAS = (moves.EFFICIENCY, *range(HOUSINGS))


def draw(look: Outlook) -> Parts:
    parts: Parts = {"table": _heading(look)}
    for symbol, name in enumerate(SYMBOL_NAMES):
        keypad = _marking_keys(look, symbol) if look.marking else _placing_keys(look, symbol)
        parts[f"row-{name}"] = art.at(0, _ROW_Y + _ROW * symbol, _row(look, symbol) + keypad)
    parts["aim"] = _aim(look)
    parts["recap"] = _recap(look, look.view.last_round)
    return parts


def _heading(look: Outlook) -> Markup:
    parts = [art.at(210, 363, art.plate(418, 210, "plate", 10))]
    for technician, seat in enumerate(look.bench.owners):
        parts.append(art.at(_SLOT_X + _SLOT * technician, _HEAD_Y, emblem(seat), 0.75))
    if look.view.technician is not None:
        parts.append(art.at(_SLOT_X + _SLOT * look.view.technician, 349, art.plate(_SLOT + 1, 176, "turn")))
    if look.marking:
        width = _KEY * SIDES / len(_MARK_AREAS)
        for place, area in enumerate(_MARK_AREAS):
            title = "Effic." if area == moves.EFFICIENCY else words.LETTERS[area]
            parts.append(art.text(_PAD_X + width * (place + 0.5), _HEAD_Y + 5, title, "mid bold"))
    else:
        caption = "One click puts a die on that symbol" if look.placing else "Intention table"
        parts.append(art.text(_PAD_X + _KEY * SIDES / 2, _HEAD_Y + 5, caption, "small mid quiet"))
    return art.group({"aria-hidden": "true"}, *parts)


def _row(look: Outlook, symbol: int) -> Markup:
    bench, seat = look.bench, look.view.seat
    following = bench.next_technician(seat, symbol) if look.placing and seat is not None else None
    slots = []
    for technician, face in enumerate(bench.row(symbol)):
        owner = bench.owners[technician]
        secret = look.view.hands[owner] is None and owner not in look.view.waiting and look.view.phase == "place"
        slot = art.plate(33, 33, "box next" if technician == following else "box", 7)
        shown = art.at(0, 0, art.seat_die(face, owner), 0.82) if face or secret else None
        slots.append(art.at(_SLOT_X + _SLOT * technician, 0, slot + art.group({"data-pop": str(face)}, shown)))
    faces = listed(face or "empty" for face in bench.row(symbol))
    uses = {tool_of(face): (moves.PLACE[symbol][face],) for face in look.placeable(symbol)}
    return art.group(
        controls.spot(f"The {SYMBOL_NAMES[symbol]} row: {faces}.", by_tool=uses),
        art.at(75, 0, art.plate(144, 47, "halo", 9)),
        art.at(19, 0, art.symbol(symbol), 1.05),
        *slots,
    )


def _placing_keys(look: Outlook, symbol: int) -> Markup:
    keys = []
    if look.need:
        wanted = faces_in(look.need.faces[symbol])
        middle = _PAD_X + _KEY * ((wanted[0] + wanted[-1]) / 2 - 0.5)
        keys.append(art.at(middle, 0, art.plate(_KEY * len(wanted) - 1, 47, "band", 9)))
    keys = [art.group({}, *keys)]
    for face in range(1, SIDES + 1):
        keys.append(art.at(_PAD_X + _KEY * (face - 0.5), 0, _placing_key(look, symbol, face)))
    return Markup("").join(keys)


def _placing_key(look: Outlook, symbol: int, face: int) -> Markup:
    name = f"{SYMBOL_NAMES[symbol].capitalize()} {face}"
    actions = look.offer(moves.PLACE[symbol][face])
    halo = art.plate(_KEY, 47, "halo", 9)
    if not actions:
        wanted = look.need is not None and has(look.need.faces[symbol], face)
        why = ": your spaces on this row are full." if not look.placeable(symbol) else f": you have no {face} left."
        label = name + (why if look.placing else ".") + " The aim calls for it." * wanted
        return art.group(controls.spot(label), halo, art.text(0, 6, face, "big mid " + ("lit" if wanted else "dim")))
    helps, key = look.helps(symbol, face), KEYS[symbol][face - 1]
    label = f"{name}. Place it." + " It serves the aim." * helps
    if look.view.stage == DEVELOPMENT:
        areas = [words.area_name(area) for area in _MARK_AREAS if look.sheet.can_mark(area, symbol, face)]
        label += f" It could mark {listed(areas, 'or') or 'nothing'}."
    warning = "With that die there, the team can match no housing this round." * look.spoils_production(symbol, face)
    return art.group(
        controls.spot(label, actions=actions, hotkey=key, warning=warning),
        halo,
        art.at(0, 0, art.seat_die(face, look.view.seat or 0), 0.86),
        art.at(-15, -16, art.STAR) if helps else None,
        art.at(14, 16, art.key_cap(key)),
        kind="pad risky" if warning else "pad",
    )


def _marking_keys(look: Outlook, symbol: int) -> Markup:
    width = _KEY * SIDES / len(_MARK_AREAS)
    keys = [art.group({})]
    for place, area in enumerate(_MARK_AREAS):
        mark, key = marks.describe(look, area, symbol), KEYS[symbol][place]
        face = art.plate(width - 8, 40, "box open" if mark.actions else "box", 7)
        if mark.actions:
            face += art.text(0, 0, look.marking_face(symbol), "big mid") + art.text(0, 14, mark.effect, "tiny mid lit")
        attributes = controls.spot(
            mark.label, actions=mark.actions, warning=mark.warning, hotkey=key * bool(mark.actions)
        )
        pieces = (art.plate(width, 47, "halo", 9), face, art.at(17, -15, art.key_cap(key)) if mark.actions else None)
        keys.append(art.at(_PAD_X + width * (place + 0.5), 0, art.group(attributes, *pieces)))
    return Markup("").join(keys)


def _aim(look: Outlook) -> Markup:
    line, lit = _aim_in_words(look)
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
    if need is None or look.reach is None:
        marks_next = look.during(DEVELOPMENT) and view.phase in ("place", "mark")
        return "Each technician marks with one of their three dice." * marks_next, False
    if view.stage == PRODUCTION:
        rows = (f"{need.counts[symbol]} × {words.span_of(need.faces[symbol])}" for symbol in range(SYMBOLS))
        goal = f"Housing {words.LETTERS[look.housing]} ({', '.join(rows)})"
    else:
        goal = f"Stability (a {look.sheet.next_stability()} on each symbol)"
    short = look.reach.shortfall()
    return f"{goal}: " + (f"{words.counted(short, 'die', 'dice')} short." if short else "in reach."), not short


def _recap(look: Outlook, recap: RecapView | None) -> Markup:
    frame = art.at(210, 512, art.plate(418, 76, "plate", 10))
    if recap is None:
        return art.group({}, frame, art.text(210, 517, "Each round's result stays here.", "small mid quiet"))
    rows = [recap.intention[name] for name in SYMBOL_NAMES]
    parts = [frame, art.text(120, 494, "Last round", "small quiet")]
    for symbol, row in enumerate(rows):
        y = 489 + 23 * symbol
        parts.append(art.at(19, y, art.symbol(symbol), 0.65))
        for technician in range(TECHNICIANS):
            shown = art.at(45 + 24 * technician, y, art.seat_die(row[technician], recap.owners[technician]), 0.5)
            parts.append(
                art.group({}, shown, kind="placed" * (recap.stage == REPLICATION and row[technician] < max(row)))
            )
    result, detail = _recap_in_words(look, recap, rows)
    parts += [art.text(120, 517, result, "bold"), art.text(120, 537, detail, "small quiet")]
    stamp = f"{look.view.stage} {look.view.round}"
    for place, face in enumerate(recap.check):
        colour = "#9ff0b4" if face >= look.sheet.stability_value() else "#ffa394"
        parts.append(art.at(310 + 41 * place, 512, art.group({"data-tumble": stamp}, die(face, colour)), 0.88))
    table = "; ".join(f"{name} {listed(row)}" for name, row in zip(SYMBOL_NAMES, rows, strict=True))
    return art.group(controls.spot(f"Last round: {table}. {result}. {detail}") | {"data-flash": table}, *parts)


def _recap_in_words(look: Outlook, recap: RecapView, rows: list[list[int]]) -> tuple[str, str]:
    sheet = look.sheet
    if recap.stage == REPLICATION:
        left = sum(sheet.replication_left(symbol) for symbol in range(SYMBOLS))
        return f"Highest: {listed(map(max, rows))}", f"{words.counted(left, 'box', 'boxes')} to go"
    if recap.stage == DEVELOPMENT:
        left = sum(sheet.research_left(housing) for housing in range(HOUSINGS))
        stability = f"stability {sheet.stability_value()}+" if sheet.stability else "no stability yet"
        research = f"{words.counted(left, 'research box', 'research boxes')} to go" if left else "Research is done"
        return research, f"{words.counted(sheet.rerolls(), 'reroll')}, {stability}"
    if recap.stage == TRANSFER:
        return f"Totals: {listed(map(sum, rows))}", f"Each needs {look.view.transfer_total}"
    if recap.housing is None:
        return "No housing matched", ""
    verdict = "shipped" if is_stable(recap.check, sheet.stability_value()) else "unstable"
    return f"Housing {recap.housing.upper()} {verdict}", f"Two dice needed {sheet.stability_value()} or more"
