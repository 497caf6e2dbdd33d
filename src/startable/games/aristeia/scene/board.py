"""The arena: the sites and what marks them, the hexes that can be clicked, and the reach of each action."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup
from msgspec import Struct

from startable.engine.scene import Parts, Scene
from startable.games.aristeia.rules import dome, moves, sites, targeting
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.scenario import OPEN, Scenario
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.scene import art, figures, forecasts, ground, sprites, terrain, words
from startable.games.aristeia.scene.aiming import AimedAction
from startable.games.aristeia.scene.assets import scoring_sites
from startable.games.aristeia.scene.context import WALKING, SceneContext
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted
from startable.kit.drawing.seats import COLOURS, emblem

_SCORES = " It scores."
_AXIAL = dome.GRID.places
_WHERE = [
    "" if site == dome.NO_SITE else f" {'In' if site in dome.ZONES else 'At'} {words.site_name(site)}."
    for site in map(dome.site_at, range(dome.CELLS))
]


_TILE = [f"<use href=#{sprites.HEX} x={x:.0f} y={y:.0f}" for x, y in art.CENTRES]
"""The start of the element for each hex that can be clicked. A frame may hold two hundred, so it has no quotes."""


class _SiteStatus(Struct, frozen=True, array_like=True):
    """Who holds each site, and what lies there. Sites and hexes go by their names."""

    scoring: str | None
    homes: list[list[int]]
    flags: list[str | None]
    counter: str | None
    owners: dict[str, int]
    scorched: list[str]


def draw(ctx: SceneContext, offered: list[AimedAction], scene: Scene) -> None:
    arena, scenario = ctx.arena, ctx.box.scenario
    # In most scenarios a team's zones mean nothing once it has deployed.
    homes = [team.home for team in arena.teams if not arena.round or "home" in scenario.bench.zones]
    flags = [team.flag for team in arena.teams]
    status = _SiteStatus(arena.site, homes, flags, arena.counter, arena.owners, arena.scorched)
    scene.board |= _arena(ctx.box, status, ctx.names, ctx.legal if ctx.asked in ("home", "site") else ())
    if ctx.box.has_terrain:
        scene.board |= terrain.draw(ctx)
    for aimed in offered:
        if aimed.cost <= arena.action_points:
            scene.board[f"range-{aimed.verb}"] = _range(ctx, aimed)
    if ctx.asked == "act":
        scene.board["walks"] = _walks(ctx, ctx.table.fighters[ctx.table.active])
    elif ctx.asked == "deploy":
        scene.board["places"] = _deployments(sites.entry_cells(ctx.table, ctx.seat, scenario.deploy), ctx.legal)
    elif "place" in ctx.verbs:
        scene.board["places"] = _places(ctx)
    scene.board["solids"] = _solids(scenario)
    figures.draw(ctx, offered, scene)
    _aim(ctx, scene)
    for seat, flag in enumerate(flags):
        if flag is not None:
            x, y = art.middle(dome.SITE_NAMES.index(flag))
            scene.board[f"flag-{seat}"] = _marker(x + 22 * (2 * seat - 1), y - 32, art.FLAG.format(COLOURS[seat]), 1.4)
    if arena.counter is not None:
        cell = dome.NAMES.index(arena.counter)
        x, y = art.CENTRES[cell]
        taken = scenario.floor[cell] != OPEN or any(member.place == arena.counter for member in ctx.members)
        scene.board["counter"] = _marker(x - 12 * taken, y - 12 * taken, art.COUNTER, 1.2)


def _aim(ctx: SceneContext, scene: Scene) -> None:
    """An arrow to the target of the roll in progress."""
    roll = ctx.arena.roll
    if roll is None or roll.kind == "leave" or roll.done:
        return
    origin, goal = ctx.place_of(roll.first.fighter), ctx.place_of(roll.goal)
    if origin != goal and origin in dome.CELL_NAMED and goal in dome.CELL_NAMED:
        arrow = art.arrow(dome.CELL_NAMED[origin], dome.CELL_NAMED[goal])
        scene.board["aim"] = f'<path class="aim" aria-hidden="true" d="{arrow}"/>'


@memoized
def _floor(scenario: Scenario) -> str:
    """Labels every open hex for the pointer, the arrow keys and a screen reader, since the log names hexes."""
    drawn = [_open_hex(cell) for cell in range(dome.CELLS) if scenario.floor[cell] == OPEN]
    return f'<g class="floor unlit">{"".join(drawn)}</g>'


@memoized
def _solids(scenario: Scenario) -> str:
    return ground.solids(scenario)


def _open_hex(cell: int) -> str:
    x, y = art.CENTRES[cell]
    spot = h.attributes_text(controls.spot(f"{dome.NAMES[cell]}: open floor.{_WHERE[cell]}"))
    return f'<circle{spot} cx="{x:.0f}" cy="{y:.0f}" r="16"/>'


def _marker(x: float, y: float, picture: str, scale: float) -> Markup:
    place = f"translate({x:.0f} {y:.0f}) scale({scale})"
    return Markup(f'<g class="marker" aria-hidden="true" data-glide transform="{place}">{picture}</g>')


@memoized
def _arena(box: Box, status: _SiteStatus, names: Sequence[str], legal: Sequence[str]) -> Parts:
    scenario = box.scenario
    parts: Parts = {"ground": ground.arena(scenario), "floor": _floor(scenario)}
    scoring = scoring_sites(scenario, status.scoring)
    for site in dome.ZONES + (dome.ZIGGURATS if scenario.has_ziggurats else []):
        actions = [action for action in legal if action == moves.SITE[site] or site in scenario.homes.get(action, ())]
        parts[f"site-{site}"] = _site(site, site in scoring, status, names, tuple(actions[:1]))
    return parts | {"hex-names": ground.hex_names(scenario)}


def _site(site: int, scores: bool, status: _SiteStatus, names: Sequence[str], action: tuple[str, ...]) -> str:
    name, cells = dome.SITE_NAMES[site], art.area(dome.SITE_CELLS[site])
    x, y = art.middle(site)
    facts, drawn = [], ""
    if scores:
        facts.append("It scores.")
        drawn += f'<path class="scoring" d="{cells}" fill="{art.GOAL}" stroke="{art.GOAL}"/>{art.scoring_stars(site)}'
    for seat, flag in enumerate(status.flags):
        if status.homes and site in status.homes[seat]:
            facts.append(f"Home of {names[seat]}.")
            drawn += f'<path d="{cells}" fill="{COLOURS[seat]}" fill-opacity=".13" stroke="{COLOURS[seat]}"/>'
        if flag == name:
            facts.append(f"The flag of {names[seat]} lies here.")
    if status.counter and dome.site_at(dome.NAMES.index(status.counter)) == site:
        facts.append(f"The counter lies at {status.counter}.")
    if (owner := status.owners.get(name)) is not None:
        facts.append(f"Conquered by {names[owner]}.")
        drawn += f'<path d="{cells}" fill="#34376e" stroke="{COLOURS[owner]}" stroke-width="2.5"/>'
        drawn += f'<path d="{cells}" fill="{COLOURS[owner]}" fill-opacity=".35"/>'
        drawn += f'<g transform="translate({x} {y}) scale(.85)">{emblem(owner)}</g>'
    if name in status.scorched:
        facts.append("Scorched: it cannot be chosen again.")
        drawn += f'<g transform="translate({x + 15} {y - 15})">{art.SCORCHED}</g>'
    spot = h.attributes_text(
        controls.spot(f"{words.sentence(words.site_name(site))} {' '.join(facts)}", actions=action)
    )
    return f'<g{spot}>{drawn}<path class="{"places" if action else "unlit"}" d="{cells}"/></g>'


def _places(ctx: SceneContext) -> str:
    actions = [action for action in ctx.legal if moves.verb_of(action) == "place"]
    if ctx.asked == "hex":  # a figure would cover its hex, so it takes that click itself
        occupied = {member.place for member in ctx.members}
        actions = [action for action in actions if moves.noun_of(action) not in occupied]
    doing, notes = "aim here" if ctx.asked == "hex" else "place it here", terrain.notes(ctx)
    drawn = [_place(action, doing, moves.noun_of(action) in ctx.scoring_places, notes) for action in actions]
    follow = " data-follow" * (ctx.asked != "enter" or not ctx.arena.round)
    return f'<g class="places"{follow}>{"".join(drawn)}</g>'


def _place(action: str, doing: str, scores: bool, notes: dict[int, str]) -> str:
    cell = moves.CELL_OF[action]
    label = f"{dome.NAMES[cell]}: {doing}.{_WHERE[cell]}{_SCORES * scores}{notes.get(cell, '')}"
    spot = h.attributes_text(controls.spot(label, actions=(action,)))
    return f"{_TILE[cell]}{spot}/>"


@memoized
def _deployments(cells: list[int], legal: Sequence[str]) -> Markup:
    """The hexes to deploy on. Each waiting character is a tool, so one click both picks and places it."""
    drawn = ""
    for cell in cells:
        uses = {moves.noun_of(action): (action, moves.PLACE[cell]) for action in legal}
        spot = h.attributes_text(controls.spot(f"{dome.NAMES[cell]}: deploy here.{_WHERE[cell]}", by_tool=uses))
        drawn += f"{_TILE[cell]}{spot}/>"
    return Markup(f'<g class="places" data-follow>{drawn}</g>')


def _walks(ctx: SceneContext, fighter: Fighter) -> str:
    """The hexes to walk to. A click on a far one buys the Moves that it needs, and walks there."""
    table, cost = ctx.table, ctx.box.move_cost
    in_hand, speed = table.movement_points(), fighter.speed()
    reach = ctx.reach
    risk = forecasts.of_breaking_away(ctx.judgement.odds_cache, table, fighter)
    beside = terrain.notes(ctx)
    for enemy in table.teams[1 - fighter.seat].fighters:
        if enemy.in_arena():
            note = f" Beside {enemy.character.name}."
            for cell in dome.NEIGHBOURS[enemy.cell]:
                beside[cell] = beside.get(cell, "") + note
    lines = _lines(reach.paths())
    bands: dict[int, list[str]] = {}
    for steps, cells in groupby(reach.cells, reach.steps.__getitem__):
        bought = 0 if steps <= in_hand else -((in_hand - steps) // speed)
        terms = f"walk {counted(steps, 'step')}, {bought * cost} AP. {risk}".rstrip()
        drawn = bands.setdefault(min(bought, 2), [])
        for cell in cells:
            scores = dome.NAMES[cell] in ctx.scoring_places
            label = f"{dome.NAMES[cell]}: {terms}{_WHERE[cell]}{_SCORES * scores}{beside.get(cell, '')}"
            route = controls.route(label, [moves.MOVE] * bought + [moves.WALK[cell]], lines[cell])
            drawn.append(f"{_TILE[cell]}{route}/>")
    inside = "".join([f'<g class="moves-{band}">{"".join(drawn)}</g>' for band, drawn in bands.items()])
    return f'<g class="walks"{figures.shown_with(WALKING)}>{inside}</g>'


def _lines(paths: dict[int, list[int]]) -> dict[int, str]:
    """For each path, the points where it begins, turns and ends. A path comes after the one that it extends."""
    lines: dict[int, str] = {}
    for cell, path in paths.items():
        before = lines[path[-2]] if len(path) > 1 else ""
        if len(path) > 2 and _is_straight(*path[-3:]):
            before = before.rpartition(" ")[0]
        lines[cell] = f"{before} {art.POINTS[cell]}".lstrip()
    return lines


def _is_straight(first: int, second: int, third: int) -> bool:
    (q1, r1), (q2, r2), (q3, r3) = _AXIAL[first], _AXIAL[second], _AXIAL[third]
    return q1 + q3 == 2 * q2 and r1 + r3 == 2 * r2


def _range(ctx: SceneContext, aimed: AimedAction) -> str:
    table = ctx.table
    user = table.fighters[table.active]
    if aimed.ability is not None and not aimed.ability.needs_sight:
        return _in_range(table.scenario, aimed.verb, user.cell, None, [], aimed.nearest, aimed.farthest)
    ignores = aimed.ability is not None and aimed.ability.is_attack and user.trait("see-through")
    farthest = min(aimed.farthest, 1) if targeting.is_blinded(table, user) else aimed.farthest
    distances = dome.DISTANCES[user.cell]
    blockers = sorted([cell for cell in table.screens(not ignores) if 0 < distances[cell] <= farthest + 1])
    hidden = [cell for cell in table.hex_tokens.opaque if distances[cell] > 1]
    return _in_range(table.scenario, aimed.verb, user.cell, blockers, hidden, aimed.nearest, farthest)


@memoized
def _in_range(
    scenario: Scenario,
    tool: str,
    origin: int,
    blockers: list[int] | None,
    hidden: list[int],
    nearest: int,
    farthest: int,
) -> str:
    """The hexes in range: a large dot in clear sight, and a small one in limited sight. With None, none is needed."""
    if blockers is None:
        near = [cell for cell, away in enumerate(dome.DISTANCES[origin]) if nearest <= away <= farthest]
        clear, limited = art.dots([cell for cell in near if scenario.floor[cell] == OPEN]), ""
    else:
        seen = scenario.hexes_seen(origin, blockers, nearest, farthest)
        clear, limited = (art.dots([cell for cell in cells if cell not in hidden]) for cells in seen)
    return (
        f'<g class="range" aria-hidden="true"{figures.shown_with(tool)}>'
        f'<path class="clear" d="{clear}"/><path class="limited" d="{limited}"/></g>'
    )
