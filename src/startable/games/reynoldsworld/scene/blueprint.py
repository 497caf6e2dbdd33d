"""A ship on squared paper: to look at, or to paint systems and cargo on."""

from collections.abc import Sequence
from functools import cache, lru_cache

from markupsafe import Markup

from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.rules.box import DIE_SIDES, Box
from startable.games.reynoldsworld.rules.ship import KINDS, kinds_for
from startable.games.reynoldsworld.scene import art, words
from startable.games.reynoldsworld.scene.art import SQUARE
from startable.games.reynoldsworld.scene.outlook import SQUARES, Outlook, columns_hit
from startable.games.reynoldsworld.view import SheetView, SystemView, View
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.dice import die
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import counted, listed

_HEADING = 34
_EXHAUST = 18
_ENGINES = hull.NAMES[: hull.COLUMNS]
_FRAME = '<rect class="frame" x="-22" y="-22" width="44" height="44" rx="5" fill="none"/>'

_BURST = (
    f'<path d="M0-17L5-11L13-13L11-5L17 0L11 5L13 13L5 11L0 19L-5 11L-13 13L-11 5L-17 0L-11-5L-13-13L-5-11Z" '
    f'fill="{art.RED}" transform="scale(1.12)"/>'
)

_WITH_FOUNDATIONS = ("", "An engine and a tank come together.", "A new column also takes an engine and a tank.")

_Actions = tuple[str, ...]
_Uses = tuple[tuple[str, _Actions], ...]
"""Tools, each with the actions that it takes on a square."""


def view_box(box: Box, exhaust: int = _EXHAUST) -> str:
    return f"-2 -{_HEADING} {hull.COLUMNS * SQUARE + 4} {_HEADING + box.rows * SQUARE + exhaust}"


def _at(box: Box, square: int) -> str:
    row, column = divmod(square, hull.COLUMNS)
    return f"translate({(column + 0.5) * SQUARE:g} {(box.rows - row - 0.5) * SQUARE:g})"


def circles_of(box: Box, kind: str) -> int:
    return {"reactor": box.reactor_circles, "shield": box.shield_circles}.get(kind, 0)


def _picture(box: Box, square: int, seen: SystemView | None) -> Markup:
    if seen:
        return art.system(seen, circles_of(box, seen.kind))
    return art.ghost(KINDS[kinds_for(square)[0]]) if hull.has(hull.FOUNDATIONS, square) else Markup()


def _paper(rows: int, hits: Sequence[int], burning: Sequence[bool]) -> str:
    """The grid, a die over each column with this round's hits, and the engines' flames."""
    columns = [_column(rows, column, hits.count(column + 1), flame) for column, flame in enumerate(burning)]
    return f'<g aria-hidden="true">{_grid(rows)}{"".join(columns)}</g>'


@cache
def _grid(rows: int) -> str:
    width, height = hull.COLUMNS * SQUARE, rows * SQUARE
    lines = "".join(f"M{column * SQUARE} 0V{height}" for column in range(hull.COLUMNS + 1))
    lines += "".join(f"M0 {row * SQUARE}H{width}" for row in range(rows + 1))
    return f'<rect width="{width}" height="{height}" fill="#e9e4d2"/><path d="{lines}" stroke="#9fb0c4" fill="none"/>'


@lru_cache(maxsize=512)
def _column(rows: int, column: int, struck: int, burning: bool) -> str:
    x, face = (column + 0.5) * SQUARE, die(column + 1, "#ff9d8a" if struck else "#d9d2bc")
    times = f'<text x="17" y="-6" font-size="12" font-weight="700" fill="{art.RED}">{struck}</text>' * (struck > 1)
    return (
        f'<g transform="translate({x:g} -18)"><g data-pop="{struck}"><g>{_BURST * (struck > 0)}</g>'
        f'<g transform="scale(.58)">{face}</g></g>'
        f'{times}</g><g transform="translate({x:g} {rows * SQUARE - 1})">{art.flame(_EXHAUST) * burning}</g>'
    )


def _paper_for(box: Box, sheet: SheetView, view: View) -> str:
    flying, hits = sheet.launch_round is not None, columns_hit(sheet, view)
    return _paper(box.rows, hits, [flying and name in sheet.ship and not sheet.ship[name].lost for name in _ENGINES])


def _squares(box: Box, ship: dict[str, SystemView]) -> str:
    squares = _blanks(box, False).copy()
    for name, seen in ship.items():
        squares[SQUARES[name]] = _placed(box, SQUARES[name], seen)
    return "".join(squares)


@remembered
def _blanks(box: Box, explained: bool) -> list[str]:
    squares = range(box.rows * hull.COLUMNS)
    return [_square(box, square, None) if explained else _placed(box, square, None) for square in squares]


@remembered
def _placed(box: Box, square: int, seen: SystemView | None) -> str:
    return f'<g transform="{_at(box, square)}">{_picture(box, square, seen)}</g>'


def blank(box: Box) -> str:
    """The grid before anything is built."""
    return f"{_paper(box.rows, (), [False] * hull.COLUMNS)}{_squares(box, {})}"


def drawing(box: Box, sheet: SheetView, view: View) -> Markup:
    """A ship that cannot be touched."""
    paper, squares = _paper_for(box, sheet, view), _squares(box, sheet.ship)
    return h.trusted(f'<svg class="blueprint" viewBox="{view_box(box)}" aria-hidden="true">{paper}{squares}</svg>')


def thumbnail(box: Box, ship: dict[str, SystemView]) -> Markup:
    drawn = ""
    for name, seen in ship.items():
        row, column = divmod(SQUARES[name], hull.COLUMNS)
        x, y = column * 10, (box.rows - 1 - row) * 10
        if seen.lost:
            drawn += f'<path d="M{x + 2} {y + 2}l5 5m0-5l-5 5" stroke="#ff8a78" stroke-width="1.6"/>'
            continue
        drawn += f'<rect x="{x}" y="{y}" width="9" height="9" rx="1.5" fill="{art.TINTS[seen.kind]}"/>'
        if seen.cargo:
            round_for_people = 3 * (seen.cargo == "colonists")
            tint = art.CARGO_TINTS[seen.cargo]
            drawn += f'<rect x="{x + 2}" y="{y + 2}" width="5" height="5" rx="{round_for_people}" fill="{tint}"/>'
    ground = f'<rect x="-2" y="-2" width="63" height="{box.rows * 10 + 3}" rx="3" fill="#0c1224"/>'
    return Markup(f'<svg viewBox="-2 -2 63 {box.rows * 10 + 3}" aria-hidden="true">{ground}{drawn}</svg>')


def workbench(look: Outlook) -> Markup:
    """The open sheet's ship, in which every square explains itself and takes what the phase allows."""
    box, sheet = look.box, look.sheet
    at_rest = look.task in (None, "launch") or (look.task == "travel" and not look.view.boosting_to)
    squares = _resting_squares(box, sheet.ship) if at_rest else _live_squares(look)
    hits = columns_hit(sheet, look.view)
    label = "The ship." + (f" Hit in this round: column {listed(hits)}." if hits else "")
    return h.trusted(
        f'<svg class="blueprint" viewBox="{view_box(box)}" role="group" aria-label="{label} Arrow keys move across '
        f'it.">{_paper_for(box, sheet, look.view)}{squares}</svg>'
    )


@remembered
def _resting_squares(box: Box, ship: dict[str, SystemView]) -> str:
    squares = _blanks(box, True).copy()
    for name, seen in ship.items():
        squares[SQUARES[name]] = _square(box, SQUARES[name], seen)
    return "".join(squares)


def _live_squares(look: Outlook) -> str:
    box, ship = look.box, look.sheet.ship
    built = look.built() if look.task == "build" else 0
    missing = hull.missing_foundations(built)
    due = missing | hull.lonely(built | missing)
    squares = _blanks(box, True).copy()
    for square in range(len(squares)) if look.task == "build" else map(SQUARES.__getitem__, ship):
        seen = ship.get(hull.NAMES[square])
        lacking = hull.column(square % hull.COLUMNS) & hull.FOUNDATIONS & ~built if look.task == "build" else 0
        actions, uses = _offers(look, square, lacking)
        prospect = _prospect(look, seen, actions, uses)
        squares[square] = _square(box, square, seen, hull.has(due, square), prospect, actions, uses)
    return "".join(squares)


def _offers(look: Outlook, square: int, lacking: int) -> tuple[_Actions, _Uses]:
    """What any click on a square does, and what one does with each tool."""
    plain, uses = _possible(look.task, square, lacking)
    for actions in plain:
        if actions[0] in look.legal:
            return actions, ()
    return (), tuple([use for use in uses if use[1][0] in look.legal])


@cache
def _possible(task: str, square: int, lacking: int) -> tuple[tuple[_Actions, ...], _Uses]:
    """A system brings the engine and the tank that its column is `lacking`, since the rules will demand them."""
    if task == "load":
        return (), (("colonists", (moves.LOAD_COLONISTS[square],)), ("supplies", (moves.LOAD_SUPPLIES[square],)))
    if task != "build":
        return ((moves.OVERLOAD[square],), (moves.UNLOAD[square],)), ()
    owed = foundations(lacking & ~(1 << square))
    uses = tuple((KINDS[kind], (moves.BUILD[kind][square], *owed)) for kind in kinds_for(square))
    return ((uses[0][1],), ()) if hull.has(hull.FOUNDATIONS, square) else ((), uses)


def foundations(squares: int) -> _Actions:
    """What builds the engines and tanks on those squares."""
    return tuple(moves.BUILD[kinds_for(square)[0]][square] for square in hull.each(squares))


def _describe(box: Box, square: int, seen: SystemView | None) -> str:
    name = hull.NAMES[square]
    if seen is None:
        kinds = kinds_for(square)
        return f"{name}: Blank" + (
            f", for {'an engine' if square < hull.COLUMNS else 'a tank'}." if len(kinds) == 1 else "."
        )
    title = f"{name}: {seen.kind.capitalize()}"
    if seen.lost:
        return f"{title}, crossed out."
    if seen.kind == "hold":
        title += f" with {seen.cargo}" if seen.cargo else ", empty"
    elif seen.circles and seen.kind == "reactor":
        title += f", with {counted(seen.circles, 'overload')}. Each round it melts down {seen.circles} in {DIE_SIDES}"
    elif seen.circles:
        title += f", with {counted(seen.circles, 'hit')} taken"
    return f"{title}.\n{words.purpose(box, seen.kind)}"


def _prospect(look: Outlook, seen: SystemView | None, actions: _Actions, uses: _Uses) -> str:
    """What a click would do, or why it would do nothing."""
    if look.task == "build" and seen is None and (actions or uses):
        return _WITH_FOUNDATIONS[len(actions or uses[0][1]) - 1]
    if look.task == "build" and seen is None:
        spent = look.sheet.placed == look.box.systems_a_round
        return (
            "You have built all that you can this round." if spent else "Too few systems are left to support one here."
        )
    if look.task == "deliver" and seen and seen.cargo:
        if not actions:
            return "A first arrival cannot land more colonists than supplies."
        planet = look.planet_here()
        rate = look.view.planets[planet].supply_rate if seen.cargo == "supplies" else look.colonist_rate(planet)
        return f"Deliver it for {rate}."
    if look.task == "travel" and seen and actions:
        return f"Overload it, for a meltdown chance of {seen.circles + 1} in {DIE_SIDES}."
    return ""


@remembered
def _square(
    box: Box,
    square: int,
    seen: SystemView | None,
    due: bool = False,
    prospect: str = "",
    actions: _Actions = (),
    uses: _Uses = (),
) -> str:
    need = ("It must touch another system." if seen else "This column needs it.") * due
    label = "\n".join(filter(None, [_describe(box, square, seen), need, prospect]))
    stamp = f"{seen.kind} {seen.cargo} {seen.circles} {seen.lost}" if seen else "blank"
    spot = controls.spot(label, actions=actions, by_tool=dict(uses))
    return (
        f'<g{h.written(spot)} class="square{" due" * due}" data-square="{hull.NAMES[square]}" '
        f'transform="{_at(box, square)}"><g data-pop="{stamp}">{_picture(box, square, seen)}</g>{_FRAME}</g>'
    )
