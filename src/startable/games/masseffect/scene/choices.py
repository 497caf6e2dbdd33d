"""What a click on each hex can do."""

from collections import defaultdict

from msgspec import Struct

from startable.games.masseffect.rules import dice, pieces, terrain
from startable.games.masseffect.rules.box import STOP
from startable.games.masseffect.rules.pieces import Ability
from startable.games.masseffect.rules.things import Thing
from startable.games.masseffect.scene import cargo_words, words
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.view import EnemyView, MateView, RouteView
from startable.kit.drawing.controls import Choice
from startable.kit.drawing.phrases import counted

_FROM_THE_SHEET = (pieces.FLY, pieces.ORDER, pieces.AVOID, pieces.PUT_DOWN)
"""Boxes whose targets are not lit until the box is chosen."""


class Offer(Struct):
    choices: list[Choice] = []
    by_die: dict[str, tuple[str, ...]] = {}
    """The move that each die in hand would make."""
    style: str = ""
    damage: int = 0


def by_hex(ctx: SceneContext) -> dict[str, Offer]:
    offers: dict[str, Offer] = defaultdict(Offer)
    view = ctx.view
    if view.phase == "act":
        for ability, uses in ctx.uses.items():
            if ability.effect in (pieces.MOVE, pieces.DASH):
                _add_moves(ctx, offers, ability, uses)
            elif ability.id in view.offers and ability.effect not in _FROM_THE_SHEET:
                _add_targets(ctx, offers, ability, uses)
    elif view.phase == "walk":
        _add_walk(ctx, offers)
    else:
        for action in ctx.legal:
            _add_plain(ctx, offers, action)
    return offers


def _actions(points: int, way: RouteView) -> tuple[str, ...]:
    stops = len(way.path) < points and not way.cut_short
    return (*[f"step {cell}" for cell in way.path], *[STOP] * stops)


def _walk(ctx: SceneContext, mate: MateView, label: str, first: tuple[str, ...], points: int, way: RouteView) -> Choice:
    cells = list(map(ctx.land.cells.__getitem__, [str(mate.cell), *way.path]))
    drops = " It drops to low ground, and nobody can climb." * (ctx.land.low[cells[-1]] > ctx.land.low[cells[0]])
    attacks = f" Opportunity attack: {', '.join(way.attackers)}." if way.attackers else ""
    falls = way.damage >= mate.shields + mate.health
    pinned = " Pinned there." if way.cut_short and not falls else ""
    risk = f", {way.damage} damage" if way.damage else ""
    warning = f"{ctx.name_of(mate.id)} would be downed on the way." if falls else ""
    reached_by = ctx.danger.get(way.path[-1])
    exposed = f" In reach of: {', '.join(reached_by)}." if reached_by else ""
    note = f"{counted(len(way.path), 'hex')}{risk}.{attacks}{pinned}{drops}{exposed}"
    note += _errand(ctx, mate, way.path) if ctx.page.cargo and not falls else ""
    return Choice(label, first + _actions(points, way), note, warning, path=ctx.floor.points(cells))


def taken_on_the_way(ctx: SceneContext, mate: MateView, path: list[str]) -> Thing | None:
    lying = (thing for cell in path for thing in ctx.lying_at(cell) if thing.by_step)
    return next(lying, None) if mate.carrying is None else None


def _errand(ctx: SceneContext, mate: MateView, path: list[str]) -> str:
    if mate.carrying is not None and set(path).intersection(ctx.page.cargo[mate.carrying].destinations):
        return f" It delivers the {ctx.mission.things[mate.carrying].name}."
    taken = taken_on_the_way(ctx, mate, path)
    return f" It picks up the {taken.name}." if taken else ""


def _add_moves(ctx: SceneContext, offers: dict[str, Offer], ability: Ability, uses: dict[int, str]) -> None:
    """Each hex gets the cheapest die that reaches it, unless a longer way round hurts less."""
    best: dict[str, tuple[int, Choice]] = {}
    plain, mate = ability.effect == pieces.MOVE, ctx.mate
    for die, action in uses.items():
        ways = ctx.view.offers[f"move{dice.movement(die)}" if plain else ability.id]
        face = "" if die == dice.NO_DIE else dice.NAMES[die]
        label = f"{ability.name} here" + (face and f" ({words.die(face)})")
        for way in ways.routes:
            cell = way.path[-1]
            if cell not in best or way.damage < best[cell][0]:
                best[cell] = way.damage, _walk(ctx, mate, label, (action,), ways.points, way)
                if plain:
                    offers[cell].by_die.clear()  # the dice before it would hurt more than the hex now says
            if plain and way.damage == best[cell][0]:
                offers[cell].by_die[face] = (action, *_actions(ways.points, way))
    for cell, (damage, choice) in best.items():
        offer = offers[cell]
        if not offer.choices or damage < offer.damage:
            offer.damage = min(damage, offer.damage) if offer.choices else damage
            offer.choices.append(choice)
            offer.style = "reach"


def _add_walk(ctx: SceneContext, offers: dict[str, Offer]) -> None:
    mate = next(mate for mate in ctx.page.squad if mate.id == ctx.view.subject)
    ways = ctx.view.offers["walk"]
    for way in ways.routes:
        choice = _walk(ctx, mate, "Move here", (), ways.points, way)
        offers[way.path[-1]] = Offer([choice], style="reach", damage=way.damage)
    opened = {offer.choices[0].actions[0] for offer in offers.values()}
    for action in ctx.legal:
        if action != STOP and action not in opened:
            offer = offers.setdefault(action.removeprefix("step "), Offer(style="reach"))
            offer.choices.append(Choice("Take one step here", (action,), "Any damage on this step is not shown."))


def preview(ctx: SceneContext, ability: Ability, cell: str) -> str:
    if ability.effect == pieces.MISSION and (thing := ctx.liftable_at(cell)):
        return " ".join([f"{ctx.sheet.name} carries it.", *cargo_words.traits(thing)]).removesuffix(".")
    if ability.effect in (pieces.HAND_OVER, pieces.PUT_DOWN) and (load := ctx.mate.carrying) is not None:
        name, taker = ctx.mission.things[load].name, next(mate for mate in ctx.page.squad if mate.cell == cell)
        if taker is ctx.mate:
            return f"leaves the {name} on this hex"
        return (
            f"{ctx.name_of(taker.id)} {'delivers' if cell in ctx.page.cargo[load].destinations else 'takes'} the {name}"
        )
    if ability.effect == pieces.MISSION and (work := ctx.page.tokens.get(cell)):
        return "finishes it" if work == 1 else f"1 of the {work} actions that it still needs"
    if ability.effect == pieces.ATTACK and (enemy := ctx.enemy_at(cell)):
        return _attack_preview(ctx, ability, enemy)
    if ability.effect not in (pieces.HEAL, pieces.SHIELD):
        return words.ability(ability)
    ally = next(mate for mate in ctx.page.squad if mate.cell == cell)
    if ability.effect == pieces.HEAL:
        return f"heals {min(ability.amount, ctx.box.sheet_named[ally.id].health - ally.health)}"
    return f"restores {counted(min(ability.amount, ally.full_shields - ally.shields), 'shield')}"


def _attack_preview(ctx: SceneContext, ability: Ability, enemy: EnemyView) -> str:
    shields = ctx.box.kind_named[enemy.kind].shields
    unpaid = ability.cost if ctx.view.phase == "act" else 0
    damage = ability.amount + (ctx.mate.charge - unpaid if ability.boosted else 0)
    needed = shields[enemy.shields_broken] - enemy.damage
    defeats = damage >= needed and enemy.shields_broken + 1 == len(shields)
    result = f"{damage} damage: {'defeats it' if defeats else 'breaks a shield'}"
    parts = [f"{damage} of the {needed} damage needed" if damage < needed else result]
    if not defeats:
        parts += ["stuns"] * ability.stun + ["biotic"] * ability.biotic
    if ability.splash and (beside := _enemies_beside(ctx, enemy.cell)):
        parts.append(f"{ability.splash} splash on {beside} beside it")
    return ", ".join(parts)


def _enemies_beside(ctx: SceneContext, cell: str) -> int:
    near = ctx.beside(cell)
    return sum([enemy.cell in near and not enemy.shrouded for enemy in ctx.page.enemies])


def _style(ability: Ability) -> str:
    return "foe" if ability.effect == pieces.ATTACK else "reach" if ability.effect == pieces.FLY else "aid"


def _add_targets(ctx: SceneContext, offers: dict[str, Offer], ability: Ability, uses: dict[int, str]) -> None:
    die, action = next(iter(uses.items()))
    paid = "no die" if die == dice.NO_DIE else words.die(dice.NAMES[die])
    for cell in ctx.view.offers[ability.id].targets:
        index = ctx.land.cells[cell]
        door = ctx.land.marks[index] in (terrain.DOOR, terrain.LOCKED_DOOR)
        name = "Mission: lock or unlock the door" if door and ability.effect == pieces.MISSION else ability.name
        if ability.effect == pieces.MISSION and (thing := ctx.liftable_at(cell)):
            name, door = f"Pick up the {thing.name}", False
        origin = ctx.mate.drone if ability.by == pieces.BY_DRONE else ctx.mate.cell
        line = ability.effect == pieces.ATTACK and ability.by != pieces.BY_ALLY
        path = ctx.floor.points([ctx.land.cells[str(origin)], index]) if line else ""
        offer = offers[cell]
        offer.choices.append(
            Choice(name, (action, f"target {cell}"), f"{preview(ctx, ability, cell)} · {paid}", path=path)
        )
        if offer.style != "foe" and not (door and offer.style):
            offer.style = _style(ability)


def _add_plain(ctx: SceneContext, offers: dict[str, Offer], action: str) -> None:
    verb, _, cell = action.partition(" ")
    label, note, style = {"deploy": "Start here", "react": "It steps here"}.get(ctx.view.phase, ""), "", "aid"
    if verb == "attack":
        cell, label, style = next(str(m.cell) for m in ctx.page.squad if m.id == cell), "Take the hit", "foe"
    elif verb in ("activate", "fire"):
        label, style = f"The {'turret' if verb == 'fire' else 'enemy'} acts next", "foe"
    elif verb != "target":
        return
    elif ctx.view.phase == "aim":
        ability = ctx.box.ability_named[str(ctx.view.subject)]
        label, note, style = ability.name, preview(ctx, ability, cell), _style(ability)
    offers.setdefault(cell, Offer(style=style)).choices.append(Choice(label, (action,), note))
