"""The campaign map: its missions, the arrows between them, and the route taken so far."""

import textwrap
from collections.abc import Sequence

from markupsafe import Markup

from startable.games.masseffect.rules import missions
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.scene import art, portraits, words
from startable.kit.drawing import controls, hexes, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import CLICK_CAPITAL

VIEW_BOX = "0 0 760 600"
_ROWS = {1: 520, 2: 315, 3: 110}
HALF = 47
_OPEN = "#ffe28a"
_COLOURS = {missions.PARAGON: "#6cb8ff", missions.RENEGADE: "#ff7a7a", missions.LOYALTY: "#7dffb5"}
_BACKDROP = (
    '<rect width="760" height="600" rx="14" fill="#0a1220"/>'
    + art.stroke("".join(f"M{8 + n * 197 % 744} {8 + n * n * 53 % 440}h0" for n in range(90)), "#ffffff66", 1.8)
    + "".join(
        art.fill(f"M0 470Q380 370 760 470V{470 - n}Q380 {370 - n} 0 {470 - n}Z", "#5f93c40f") for n in (8, 20, 40)
    )
    + art.fill("M0 470Q380 370 760 470V586Q760 600 746 600H14Q0 600 0 586Z", "#16283d")
    + art.stroke("M0 470Q380 370 760 470", "#5f93c4", 2)
    + art.text("LOYALTY", 685, 34, 14, "#b9c6d8")
    + art.stroke("M612 24V576", "#ffffff22", 1)
)


def places_of(box: Box) -> dict[str, tuple[float, float]]:
    places: dict[str, tuple[float, float]] = {}
    for stage, y in _ROWS.items():
        row = [mission for mission in box.missions if mission.stage == stage and not mission.loyalty_of]
        places |= {mission.id: (15 + 590 * (n + 0.5) / len(row), float(y)) for n, mission in enumerate(row)}
    column = [mission for mission in box.missions if mission.loyalty_of]
    return places | {mission.id: (685, 45 + 540 * (n + 0.42) / len(column)) for n, mission in enumerate(column)}


def arrow(start: tuple[float, float], end: tuple[float, float]) -> str:
    """The path of an arrow from the top of one mission's hex to below the next one's name."""
    (x, y), (to_x, to_y) = start, end
    return f"M{x} {y - 44}C{x} {y - 90} {to_x} {to_y + 130} {to_x} {to_y + 88}m-6 8l6-8l6 8"


def badge(mission: Mission) -> Markup:
    return art.icon(hex_of(mission), HALF)


def hex_of(mission: Mission) -> str:
    """A main mission's hex, for a list."""
    rim = art.fill(hexes.outline(44), "#3a3618") + art.stroke(hexes.outline(44), _OPEN, 4)
    return rim + _label(mission, 11, _OPEN)


def draw(box: Box, history: list[list[str]], offered: Sequence[Mission]) -> Markup:
    """Each of the `offered` missions leads to the slide that has its id."""
    places, outcomes = places_of(box), {played[0]: played[1] for played in history}
    arrows = ""
    for mission in box.missions:
        for onward in () if mission.loyalty_of else mission.data.leads_to:
            taken = mission.id in outcomes and onward in outcomes
            lit = mission.id in outcomes and box.mission_named[onward] in offered
            colour = "#fff" if taken else _OPEN if lit else "#4a6385"
            arrows += art.stroke(arrow(places[mission.id], places[onward]), colour, 3.5 if taken or lit else 2)
    nodes = (_node(box, each, places[each.id], outcomes.get(each.id), each in offered) for each in box.missions)
    return h.svg(".me-chart", viewBox=VIEW_BOX, aria_label="The campaign map")[
        h.g(aria_hidden="true")[Markup(_BACKDROP + arrows)], nodes
    ]


def _label(mission: Mission, y: float, colour: str) -> str:
    return art.text(mission.id[:4].upper(), 0, y, 30 if len(mission.id) < 3 else 20, colour)


def _node(box: Box, mission: Mission, place: tuple[float, float], outcome: str | None, is_open: bool) -> Markup:
    colour = _COLOURS.get(outcome, "#9aa3b0") if outcome else _OPEN if is_open else "#8aa0bf"
    drawn = f'<path class="rim" d="{hexes.outline(44)}" fill="#101c2e" stroke="{colour}" stroke-width="3"/>'
    if mission.loyalty_of:
        face = portraits.symbol_id(box.sheet_named[mission.loyalty_of])
        drawn += art.use(face, 22, 0, -11) if outcome else art.use(face, 31)
    else:
        drawn += _label(mission, 4 if outcome else 11, colour)
    if outcome:
        drawn += art.text(outcome if outcome in _COLOURS else "failed", 0, 24, 12, colour, "halo")
    for line, text in enumerate(textwrap.wrap(mission.name, 13, max_lines=2, placeholder="…")):
        drawn += art.text(text, 0, 57 + 18 * line, 18, "#fff" if is_open or outcome else "#b9c6d8", "halo")
    state = (
        words.OUTCOMES[outcome] if outcome else f"{CLICK_CAPITAL} for its briefing" if is_open else _why_closed(mission)
    )
    spot = controls.spot(f"{mission.name}: against {mission.faction.name} forces.\n{mission.data.summary}\n{state}.")
    link = placement.go_to(mission.id) if is_open else {}
    return h.g(".me-node", spot, link, transform=f"translate({place[0]:.0f} {place[1]:.0f})")[Markup(drawn)]


def _why_closed(mission: Mission) -> str:
    if mission.loyalty_of:
        return "Not open now: one loyalty mission may follow each main mission but the last"
    return "Not open now: " + ("a campaign has one first mission" if mission.stage == 1 else "an arrow must lead here")
