"""Draws the threats: the hexes in danger, each enemy's intent on the map, and the panel that lists them."""

from markupsafe import Markup

from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.scene import art, enemy_art, goals, symbols, threats, words
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.scene.floor import floor_of
from startable.games.masseffect.scene.threats import Threat
from startable.kit.drawing import controls, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import capital, listed

_MAX_ROWS = 4
_KEY = h.p(".key")[h.b(aria_hidden="true")["▲ "], "Red hexes are in an enemy's reach."]
_NOTHING = '<g aria-hidden="true"></g>'


def danger(ctx: SceneContext) -> str:
    return _danger(ctx.box, ctx.forces)


@memoized
def _danger(box: Box, forces: threats.Forces) -> str:
    """Each point of the line gets a marker, which is far shorter to send than a shape for each hex."""
    mission = box.mission_named[forces.mission]
    cells = [mission.land.cells[name] for name in threats.danger(box, forces)]
    points = floor_of(mission).points(cells[:1] + cells + cells[:1])
    return f'<polyline class="danger" points="{points}" marker-mid="url(#me-danger)" aria-hidden="true"/>'


def intents(ctx: SceneContext) -> str:
    if not ctx.forecast:
        return _NOTHING
    return _intents(ctx.mission, ctx.forecast, {mate.id: str(mate.cell) for mate in ctx.page.squad})


@memoized
def _intents(mission: Mission, forecast: list[Threat], squad: dict[str, str]) -> str:
    floor, cells = floor_of(mission), mission.land.cells
    drawn = ""
    for threat in forecast:
        start = cells[threat.cell]
        for victim in threat.victims:
            shaft = art.shaft(floor.centres[start], floor.centres[cells[squad[victim]]], 12, 30)
            drawn += f'<path class="aims" d="{shaft}" marker-end="url(#me-aims)"/>'
        if threat.path:
            points = floor.points([start, *(cells[name] for name in threat.path)])
            drawn += f'<polyline class="nears" points="{points}" marker-end="url(#me-nears)"/>'
    for victim in dict.fromkeys(victim for threat in forecast for victim in threat.victims):
        x, y = floor.centres[cells[squad[victim]]]
        drawn += f'<circle class="target" cx="{x:g}" cy="{y:g}" r="25.5"/>'
    return f'<g class="intents" aria-hidden="true">{drawn}</g>'


def panel(ctx: SceneContext) -> str:
    page = ctx.page
    if ctx.forecast is None:
        return _last_card(ctx.box, page.last_hazard)
    cards = threats.possible_cards(ctx.box, page)
    acting = [threat for threat in ctx.forecast if threat.victims or threat.path]
    calls = [sum([threats.is_called(ctx.box, threat, card) for card in cards]) for threat in acting]
    return _panel(ctx.box, acting, calls, len(cards), ctx.mate.hazard)


def _section(*content: h.Node) -> Markup:
    return h.section(".panel.threats", placement.tab(goals.TAB, news=""), aria_label="Threats")[content, _KEY]


@memoized
def _last_card(box: Box, key: str | None) -> str:
    card = box.card_named.get(key or "")
    told = f"{capital(words.card(box, card))}." if card else "Each turn ends with one, which says which enemies act."
    return _section(h.h2[f"Last hazard card: {card.name}" if card else "Hazard cards"], h.p[told])


def _intent(box: Box, threat: Threat) -> str:
    names = [box.sheet_named[victim].name for victim in threat.victims]
    if threat.kind == threats.TURRET:
        return f"Turret {threat.cell} shoots {listed(names)}"
    kind = box.kind_named[threat.kind]
    if names:
        return (
            f"{kind.name} {threat.cell} {'shoots' if kind.ranged else 'hits'} {listed(names, 'or')} for {threat.attack}"
        )
    return f"{kind.name} {threat.cell} moves to {threat.path[-1]}"


@memoized
def _row(box: Box, threat: Threat, odds: str) -> Markup:
    figure = symbols.TURRET if threat.kind == threats.TURRET else enemy_art.symbol_id(box, box.kind_named[threat.kind])
    return h.li(class_={"attacks": bool(threat.victims)})[
        art.symbol_icon(figure), h.span[_intent(box, threat)], h.b[odds]
    ]


@memoized
def _panel(box: Box, forecast: list[Threat], calls: list[int], cards: int, foreseen: str | None) -> str:
    """`calls` is how many of the possible `cards` would activate each."""
    odds = [("acts" if count else "waits") if foreseen else f"{count} in {cards}" for count in calls]
    shown = len(forecast) if len(forecast) <= _MAX_ROWS else _MAX_ROWS - 1
    rows = [_row(box, threat, chance) for threat, chance in zip(forecast[:shown], odds, strict=False)]
    if rest := [
        f"{_intent(box, threat)} ({chance})." for threat, chance in [*zip(forecast, odds, strict=True)][shown:]
    ]:
        rows.append(h.li[h.span(controls.explained("\n".join(rest)))[f"and {len(rest)} more…"]])
    if foreseen:
        card = box.card_named[foreseen]
        heading = h.h2(data_tip=f"{card.name}\n{capital(words.card(box, card))}.")[f"Your card is {card.name}"]
    else:
        heading = h.h2["If the turn ended now", bool(rows) and h.small["chance"]]
    return _section(heading, h.ul[rows] if rows else h.p["No enemy would attack or move. More may arrive."])
