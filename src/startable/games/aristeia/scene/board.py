"""The arena: the sites and what marks them, the hexes that can be clicked, and the reach of each action."""

from functools import lru_cache

from markupsafe import Markup

from startable.engine.scene import Scene
from startable.games.aristeia.rules import activation, dome, movement, moves, pools, scoring, sight, sites, states
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import art, deeds, figures, words
from startable.games.aristeia.scene.deeds import Deed
from startable.games.aristeia.scene.outlook import WALKING, Outlook
from startable.kit.drawing import controls
from startable.kit.drawing.seats import COLOURS, emblem
from startable.kit.hexes import NO_CELL


def draw(look: Outlook, scene: Scene) -> None:
    table = look.table
    scene.board["ground"] = art.ground(table.scenario)
    for site in dome.ZONES + (dome.ZIGGURATS if table.scenario.has_ziggurats else []):
        scene.board[f"site-{site}"] = _site(look, site)
    offered = deeds.available(look)
    for deed in offered:
        scene.board[f"range-{deed.verb}"] = _range(look, deed)
    if look.asked == "act":
        scene.board["walks"] = _walks(look, table.fighters[table.active])
    elif look.asked == "deploy":
        scene.board["places"] = _deployments(look)
    elif places := [action for action in look.legal if moves.verb_of(action) == "place"]:
        scene.board["places"] = Markup(f"<g>{''.join(_place(action) for action in places)}</g>")
    figures.draw(look, offered, scene)
    for seat, team in enumerate(table.teams):
        if team.flag != dome.NO_SITE:
            x, y = art.middle(team.flag)
            scene.board[f"flag-{seat}"] = _marker(x + 22 * (2 * seat - 1), y - 32, art.FLAG.format(COLOURS[seat]), 1.4)
    if table.counter != NO_CELL:
        x, y = art.CENTRES[table.counter]
        aside = 0 if table.is_free(table.counter) else 12
        scene.board["counter"] = _marker(x - aside, y - aside, art.COUNTER, 1.2)


def _marker(x: float, y: float, picture: str, scale: float) -> Markup:
    place = f"translate({x:.0f} {y:.0f}) scale({scale})"
    return Markup(f'<g class="marker" aria-hidden="true" data-glide transform="{place}">{picture}</g>')


def site_action(look: Outlook, site: int) -> tuple[str, ...]:
    if look.asked == "home":
        return tuple(action for action in look.legal if site in look.table.scenario.homes[action])[:1]
    return look.if_legal(moves.SITE[site])


def _homes_matter(look: Outlook) -> bool:
    """In most scenarios a team's zones mean nothing once it has deployed."""
    return not look.table.round or "home" in look.table.scenario.bench.zones


def _site(look: Outlook, site: int) -> Markup:
    table, cells = look.table, art.area(dome.SITE_CELLS[site])
    x, y = art.middle(site)
    facts, drawn = [], ""
    contested = scoring.contested_zones(table) if table.scenario.contest == "zones" else []
    if site == table.site or site in contested or (table.scenario.contest == "ziggurats" and site in dome.ZIGGURATS):
        facts.append("It scores.")
        drawn += f'<path class="scoring" d="{cells}" fill="{art.GOAL}" stroke="{art.GOAL}"/>'
    for seat, team in enumerate(table.teams):
        if site in team.home and _homes_matter(look):
            facts.append(f"Home of {look.names[seat]}.")
            drawn += f'<path d="{cells}" fill="{COLOURS[seat]}" fill-opacity=".13" stroke="{COLOURS[seat]}"/>'
        if team.flag == site:
            facts.append(f"The flag of {look.names[seat]} lies here.")
    if table.counter != NO_CELL and dome.site_at(table.counter) == site:
        facts.append(f"The counter lies at {dome.NAMES[table.counter]}.")
    if (owner := table.owners[site]) >= 0:
        facts.append(f"Conquered by {look.names[owner]}.")
        drawn += f'<path d="{cells}" fill="#1b1f38" stroke="{COLOURS[owner]}" stroke-width="2.5"/>'
        drawn += f'<path d="{cells}" fill="{COLOURS[owner]}" fill-opacity=".35"/>'
        drawn += f'<g transform="translate({x} {y}) scale(.85)">{emblem(owner)}</g>'
    if site in table.scorched:
        facts.append("Scorched: it cannot be chosen again.")
        drawn += f'<g transform="translate({x + 15} {y - 15})">{art.SCORCHED}</g>'
    action = site_action(look, site)
    spot = art.written(controls.spot(f"{words.sentence(words.site_name(site))} {' '.join(facts)}", actions=action))
    return Markup(f'<g{spot}>{drawn}<path class="{"hex choice" if action else "unlit"}" d="{cells}"/></g>')


@lru_cache(maxsize=1024)
def _place(action: str) -> str:
    cell = moves.CELL_OF[action]
    spot = art.written(controls.spot(f"{dome.NAMES[cell]}: place it here", actions=(action,)))
    return f'<path class="hex choice"{spot} d="{art.TILES[cell]}"/>'


def _deployments(look: Outlook) -> Markup:
    """Each waiting character is a tool, so one click both picks and places it."""
    drawn = ""
    for cell in sites.entry_cells(look.table, look.seat, look.table.scenario.deploy):
        uses = {moves.noun_of(action): (action, moves.PLACE[cell]) for action in look.legal}
        spot = art.written(controls.spot(f"{dome.NAMES[cell]}: deploy here", by_tool=uses))
        drawn += f'<path class="hex choice"{spot} d="{art.TILES[cell]}"/>'
    return Markup(f"<g>{drawn}</g>")


def _walks(look: Outlook, fighter: Fighter) -> Markup:
    """A click on a far hex buys the Moves that it needs, and walks there."""
    table, cost = look.table, look.box.move_cost
    in_hand, speed = table.movement_points(), fighter.speed()
    affordable = table.action_points // cost if activation.can_buy_move(table, fighter) else 0
    reach = movement.Reach(table, fighter, 0 if fighter.has(states.IMMOBILIZED) else in_hand + affordable * speed)
    rolls = [pools.agility_roll("leave", fighter, enemy.index, fighter.cell) for enemy in table.enemies_beside(fighter)]
    risk = f" Breaking away: {words.percent(min(deeds.odds_of(look, r).deals(1) for r in rolls))}." if rolls else ""
    paths, drawn = reach.paths(), ""
    for cell in reach.cells:
        steps = reach.steps[cell]
        bought = 0 if steps <= in_hand else -((in_hand - steps) // speed)
        label = f"{dome.NAMES[cell]}: walk here, {words.plural(steps, 'step')}, {bought * cost} AP.{risk}"
        line = " ".join(f"{art.CENTRES[on][0]:.0f},{art.CENTRES[on][1]:.0f}" for on in paths[cell])
        spot = art.written(controls.spot(label, actions=(*[moves.MOVE] * bought, moves.WALK[cell]), path=line))
        drawn += f'<path class="hex walk moves-{min(bought, 2)}"{spot} d="{art.TILES[cell]}"/>'
    return Markup(f"<g{art.written(controls.with_tool(WALKING))}>{drawn}</g>")


@lru_cache(maxsize=64)
def _in_sight(walls: sight.Walls, origin: int, blockers: tuple[int, ...], farthest: int) -> dict[int, int]:
    cells = (cell for cell in range(dome.CELLS) if dome.DISTANCES[origin][cell] <= farthest)
    return {cell: walls.corners_seen(origin, cell, list(blockers)) for cell in cells}


def _range(look: Outlook, deed: Deed) -> Markup:
    """The hexes in range: bright with clear sight, and dashed with limited sight."""
    table = look.table
    user = table.fighters[table.active]
    ignores = deed.ability is not None and deed.ability.is_attack and user.trait("see-through")
    farthest = min(deed.farthest, 1) if user.has(states.DAZZLED) else deed.farthest
    seen = _in_sight(table.scenario.walls, user.cell, () if ignores else tuple(table.figures()), farthest)
    cells = [c for c in seen if dome.DISTANCES[user.cell][c] >= deed.nearest and table.scenario.floor[c] == OPEN]
    clear = art.area(cell for cell in cells if seen[cell] == sight.CLEAR)
    limited = art.area(cell for cell in cells if sight.LIMITED <= seen[cell] < sight.CLEAR)
    return Markup(
        f'<g class="range" aria-hidden="true"{art.written(controls.with_tool(deed.verb))}>'
        f'<path class="clear" d="{clear}"/><path class="limited" d="{limited}"/></g>'
    )
