"""A mission's map with all that is on it."""

from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from startable.engine.scene import Parts, Scene
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.scene import art, cargo_layer, choices, figures, next_goal, threat_preview, words
from startable.games.masseffect.scene.cargo_layer import CargoLayer
from startable.games.masseffect.scene.choices import Offer
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.scene.figures import Figure
from startable.games.masseffect.scene.floor import floor_of
from startable.games.masseffect.scene.next_goal import NextGoal
from startable.games.masseffect.view import EnemyView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized

_ASLEEP = "It cannot be attacked while its area is shrouded."
_OUT_OF_REACH = "No attack that you can pay for reaches it from here."


class _Scenery(NamedTuple):
    """The changing state of the map itself, without figures."""

    visible_areas: list[str]
    tokens: dict[str, int]
    locked_doors: list[int]


class _Tasks(NamedTuple):
    """What the objectives put on the map."""

    goal: NextGoal | None
    errands: list[str]
    cargo: CargoLayer | None


class _EnemyLayer(NamedTuple):
    """The enemies and the objective's marks, which most of the squad's moves leave as they are."""

    parts: Parts
    """The enemies, and the hexes under them and under the marks."""
    needs: str
    lines: dict[str, list[str]]
    """What they add to those hexes' labels."""
    labels: dict[str, str]


_Labels = dict[str, str]
"""By the name of the hex."""


def draw(ctx: SceneContext, goal: NextGoal | None) -> tuple[Parts, Mapping[str, str]]:
    """The map with nothing to click, and each hex's label."""
    page = ctx.page
    scenery = _Scenery(page.visible_areas, page.tokens, page.locked_doors)
    squad = [figures.of(ctx.mission, mate) for mate in page.squad]
    current = ctx.mate.id if page.round else None
    empty, empty_labels = _empty_map(ctx.mission, scenery)
    tasks = _Tasks(goal, next_goal.errands(ctx.mission, goal, page) if goal else [], cargo_layer.of(ctx.mission, page))
    pieces, labels = _pieces(ctx.box, page.id, scenery, squad, current, page.enemies, tasks)
    parts = empty | pieces
    parts["danger"], parts["intents"] = threat_preview.danger(ctx), threat_preview.intents(ctx)
    parts["traces"] = _traces(ctx.mission, page.deeds)
    parts["focus"] = figures.focus(_focus(ctx))
    return parts, ChainMap(labels, empty_labels)


def _focus(ctx: SceneContext) -> tuple[float, float]:
    """Who walks or plays, or before the first round the middle of the starting hexes."""
    if not ctx.page.round:
        starts = [
            centre for centre, mark in zip(ctx.floor.centres, ctx.land.marks, strict=True) if mark == terrain.START
        ]
        return fmean(x for x, _ in starts), fmean(y for _, y in starts)
    walking = ctx.view.subject if ctx.view.phase == "walk" else None
    return ctx.centre(str(next((mate for mate in ctx.page.squad if mate.id == walking), ctx.mate).cell))


@memoized
def _pieces(
    box: Box,
    mission_id: str,
    scenery: _Scenery,
    squad: list[Figure],
    current: str | None,
    enemies: list[EnemyView],
    tasks: _Tasks,
) -> tuple[Parts, _Labels]:
    """All that is on the map, and the hexes under it."""
    mission = box.mission_named[mission_id]
    layer = _enemy_layer(box, mission_id, scenery, enemies, tasks)
    parts, labels = layer.parts.copy(), layer.labels.copy()
    cells, centres = mission.land.cells, floor_of(mission).centres
    for mate in squad:
        if name := mate.cell:
            parts[f"mate-{mate.id}"], label = figures.mate(box, mate, centres[cells[name]], mate.id == current)
            parts[f"hex-{name}"], labels[name] = _hex(mission, scenery, name, [label, *layer.lines.get(name, ())])
        if mate.drone:
            crowded = any(mate.drone == other.cell for other in squad) or mate.drone in layer.lines
            parts[f"drone-{mate.id}"] = figures.drone(centres[cells[mate.drone]], crowded)
    if tasks.cargo:
        parts["cargo"] = tasks.cargo.drawn
    parts["needs"] = layer.needs
    return parts, labels


def offer(ctx: SceneContext, scene: Scene, labels: Mapping[str, str]) -> None:
    """Adds to the scene's map what the seat that decides can click."""
    parts, offers = scene.board, choices.by_hex(ctx)
    for name, offered in offers.items():
        parts[f"hex-{name}"] = _clickable_hex(ctx, scene, name, labels[name], offered)
    if ctx.view.phase == "act":
        for enemy in ctx.page.enemies:
            if (name := enemy.cell) not in offers:
                why = _ASLEEP if enemy.shrouded else _OUT_OF_REACH
                parts[f"hex-{name}"] = _hex_with_reason(ctx.centre(name), labels[name], why)


@lru_cache(maxsize=1024)
def _hex_with_reason(centre: tuple[float, float], label: str, why: str) -> str:
    return _spot(centre, "", controls.spot(f"{label}\n{why}"))


@memoized
def _empty_map(mission: Mission, scenery: _Scenery) -> tuple[Parts, _Labels]:
    """The map without figures, and each hex's label."""
    floor = floor_of(mission)
    parts = {f"ground-{mission.id}": floor.ground}
    for letter, key in floor.areas.items():
        lifted = " lifted" * (letter in scenery.visible_areas)
        parts[f"shroud-{letter}"] = f'<use class="shroud{lifted}" href="#{key}" fill="url(#me-shroud)"/>'
    parts["danger"] = parts["intents"] = ""  # their places in the order of drawing
    parts["tokens"] = (
        f'<g aria-hidden="true">{_turret_lines(mission, scenery.tokens)}{_tokens(mission, scenery.tokens)}</g>'
    )
    parts[f"edges-{mission.id}"] = floor.overlay
    parts["doors"] = f'<g aria-hidden="true">{floor.doors(mission.land, scenery.locked_doors)}</g>'
    labels = {}
    for name in mission.land.names:
        parts[f"hex-{name}"], labels[name] = _hex(mission, scenery, name, [])
    return parts, labels


@memoized
def _enemy_layer(
    box: Box,
    mission_id: str,
    scenery: _Scenery,
    enemies: list[EnemyView],
    tasks: _Tasks,
) -> _EnemyLayer:
    mission = box.mission_named[mission_id]
    cells, centres = mission.land.cells, floor_of(mission).centres
    parts: Parts = {}
    lines: dict[str, list[str]] = {}
    for enemy in enemies:
        parts[f"enemy-{enemy.number}"], label = figures.enemy(box, enemy, centres[cells[enemy.cell]])
        lines.setdefault(enemy.cell, []).append(label)
    elite_kinds = {kind.id for kind in mission.elites}
    elites = [enemy.cell for enemy in enemies if enemy.kind in elite_kinds]
    needed = next_goal.places(mission, tasks.goal, scenery.tokens, elites, tasks.errands) if tasks.goal else []
    for name, told in tasks.cargo.lines.items() if tasks.cargo else ():
        lines.setdefault(name, []).extend(told)
    for name in needed:
        lines.setdefault(name, []).append("The objective needs this.")
    labels = {}
    for name, standing in lines.items():
        parts[f"hex-{name}"], labels[name] = _hex(mission, scenery, name, standing)
    return _EnemyLayer(parts, _needs(mission, needed, scenery.tokens), lines, labels)


@memoized
def _needs(mission: Mission, needed: list[str], tokens: dict[str, int]) -> str:
    """Above the figures, which may stand on a token: the objective's pins, and the work left on each token."""
    land, centres = mission.land, floor_of(mission).centres
    work = {name: left for name, left in tokens.items() if left > 1}
    marks = (
        art.at(*centres[land.cells[name]], art.need(name in needed, work.get(name, 0)))
        for name in {**work, **dict.fromkeys(needed)}
    )
    return f'<g class="needs" aria-hidden="true">{"".join(marks)}</g>'


def _spot(centre: tuple[float, float], style: str, spot: controls.Attributes, badge: str = "") -> str:
    place, rim = f"translate({centre[0]:g} {centre[1]:g})", '<use href="#me-hex"/>'
    return f'<g class="hex {style}" transform="{place}"{h.attributes_text(spot)}>{rim}{badge}</g>'


def _hex(mission: Mission, scenery: _Scenery, name: str, standing: list[str]) -> tuple[str, str]:
    land = mission.land
    cell = land.cells[name]
    doors = land.doors_at[cell]
    locked = [land.doors.index(door) in scenery.locked_doors for door in doors] if doors else []
    return _plain_hex(
        mission, cell, land.letters[cell] in scenery.visible_areas, scenery.tokens.get(name, 0), locked, standing
    )


@memoized
def _plain_hex(
    mission: Mission, cell: int, visible: bool, work: int, locked: list[bool], standing: list[str]
) -> tuple[str, str]:
    """A hex with nothing to click, and its label. `standing` tells of those who are on it."""
    land, floor = mission.land, floor_of(mission)
    name, letter, mark = land.names[cell], land.letters[cell], land.marks[cell]
    heading = f"{name}: {floor.area_names.get(letter, f'area {letter}')}"
    lines = [heading + ", low ground" * land.low[cell] + ", shrouded" * (not visible), *standing]
    if work:
        lines.append(words.TOKENS[mark] + (f", {work} times." if work > 1 else "."))
    elif mark in words.MARKS:
        lines.append(words.MARKS[mark] + ".")
    for door, shut in zip(land.doors_at[cell], locked, strict=True):
        lines.append(f"{'Locked' if shut else 'Unlocked'} door to {land.names[door.beyond(cell)]}.")
    if cover := [land.names[other] for other in land.grid.neighbours[cell] if (cell, other) in land.obstacles]:
        lines.append(f"Obstacle toward {', '.join(cover)}.")
    beyond_doors = [door.beyond(cell) for door in land.doors_at[cell]]
    near = [other for other in land.grid.neighbours[cell] if other not in beyond_doors]
    if walled := [land.names[other] for other in near if land.area[other] != land.area[cell]]:
        lines.append(f"Wall toward {', '.join(walled)}.")
    if ledge := [
        land.names[other] for other in near if land.area[other] == land.area[cell] and land.low[other] != land.low[cell]
    ]:
        lines.append(f"{'No way up to' if land.low[cell] else 'A drop to'} {', '.join(ledge)}.")
    label = "\n".join(lines)
    return _spot(floor.centres[cell], "", controls.spot(label)), label


def _clickable_hex(ctx: SceneContext, scene: Scene, name: str, label: str, offer: Offer) -> str:
    first = offer.choices[0]
    if (
        len(offer.choices) == 1
        and (offer.style == "reach" or len(first.actions) == 1)
        and first.actions[1:] != (f"target {name}",)
    ):
        label += f"\n{first.label}. {first.note}"
        spot = controls.spot(label, actions=first.actions, by_tool=offer.by_die, path=first.path, warning=first.warning)
    else:
        title, _, rest = label.partition("\n")
        if len(offer.choices) == 1:  # the tip then says what a click does, and a mouse needs no menu
            offer.choices[0] = replace(first, usual=True)
            label += f"\n{first.label}: {first.note}."
        scene.menus[name] = controls.menu(controls.Menu(title, rest, tuple(offer.choices)))
        spot = controls.spot(label, name)
    return _spot(ctx.centre(name), offer.style, spot, _damage_badge(offer.damage))


def _damage_badge(damage: int) -> str:
    plate = '<rect x="-19" y="-7" width="38" height="23" rx="6"/>'
    return f'{plate}<text y="4">−{damage}</text><text class="unit" y="12">damage</text>' if damage else ""


def _tokens(mission: Mission, tokens: dict[str, int]) -> str:
    land = mission.land
    return "".join(
        art.at(*floor_of(mission).centres[cell], art.token(mark, int(land.names[cell] in tokens)))
        for cell, mark in enumerate(land.marks)
        if mark in words.TOKENS
    )


def _turret_lines(mission: Mission, tokens: dict[str, int]) -> str:
    return "".join(
        f'<polyline class="turret-line" points="{floor_of(mission).points(line)}"/>'
        for turret, line in mission.land.turret_lines.items()
        if mission.land.names[turret] in tokens
    )


@memoized
def _traces(mission: Mission, deeds: list[list[int]]) -> str:
    """The latest walks and hits, for a page that has no stage to show them."""
    centres = floor_of(mission).centres
    lines = "".join([art.shaft(centres[start], centres[end], 12, 22) for _, start, end, _ in deeds if start != end])
    return f'<path class="traces" d="{lines}" aria-hidden="true"/>'
