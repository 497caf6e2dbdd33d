"""Why a hinted move within a mission is a good one, from what the squad can see."""

from collections.abc import Sequence

from startable.games.masseffect.rules import dice, missions, pieces, terrain
from startable.games.masseffect.rules.box import END_TURN, KEEP_NONE, PLAY_ON, STOP, TAKE_VICTORY
from startable.games.masseffect.rules.pieces import Ability
from startable.games.masseffect.scene import choices, next_goal, words
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.view import MateView
from startable.kit.drawing.phrases import counted, listed
from startable.kit.hexes import UNREACHABLE


def reason(ctx: SceneContext, actions: Sequence[str]) -> str:
    first, name = actions[0], ctx.sheet.name
    verb, _, rest = first.partition(" ")
    steps = [action.removeprefix("step ") for action in actions if action.startswith("step ")]
    target = next((action.removeprefix("target ") for action in actions if action.startswith("target ")), None)
    if END_TURN in actions:
        return f"End the turn: {name} {_exposure(ctx, ctx.mate.cell)}, and {_why_end(ctx)}."
    if steps or first == STOP:
        mate = next(mate for mate in ctx.page.squad if mate.id == (ctx.view.subject or ctx.mate.id))
        return _walk(ctx, mate, steps)
    if placement := ctx.box.placements.get(first):
        return _use(ctx, placement.ability, target)
    if ctx.view.phase == "aim":
        return _use(ctx, ctx.box.ability_named[str(ctx.view.subject)], target)
    if first == KEEP_NONE:
        return f"Roll them all: each die rolled may show a star, which adds to {name}'s {words.TRACKS[ctx.sheet.core]}."
    if verb in ("keep", "into"):
        what = "Keep the" if verb == "keep" else "Make it the"
        return f"{what} {words.caption(rest)} die: {words.GOOD_FOR[rest.removeprefix('blue ')]}."
    if verb == "change":
        return f"Turn one {words.caption(rest)} die to any face: Renegade tokens come back for each mission."
    if first in (TAKE_VICTORY, PLAY_ON):
        return _claim(ctx, first)
    if ctx.view.phase == "deploy":
        far = _distance(ctx, rest, _needed(ctx))
        near = f"it is {counted(far, 'hex')} from the objective" if far < UNREACHABLE else "any starting hex will do"
        return f"Start at {rest}: {near}."
    return _tie(ctx, verb, rest)


def _tie(ctx: SceneContext, verb: str, subject: str) -> str:
    if verb == "attack":
        mate = next(mate for mate in ctx.page.squad if mate.id == subject)
        return f"Let {ctx.name_of(subject)} take the hit, with {words.vitals(mate.shields, mate.health)} to bear it."
    if verb == "target":
        return f"Have it step to {subject}: it must come nearer, and the rules leave the hex to you."
    return f"Let the one at {subject} act first: all of these act anyway, and none is nearer."


def _claim(ctx: SceneContext, action: str) -> str:
    rewards = {objective.role: objective.readiness for objective in ctx.mission.victories}
    if action == TAKE_VICTORY:
        return f"Take the victory: its {rewards[missions.RENEGADE]} War Readiness is lost if Shepard falls later."
    return f"Play on: Paragon is worth {rewards[missions.PARAGON]}, and this victory stands if time runs out."


def _why_end(ctx: SceneContext) -> str:
    return "the dice left would add little" if ctx.page.whites_to_place else f"all {dice.DICE_A_TURN} dice are spent"


def _exposure(ctx: SceneContext, cell: str | None) -> str:
    attackers = ctx.danger.get(str(cell))
    return f"is in reach of the {listed(dict.fromkeys(attackers))}" if attackers else "is out of the enemy's reach"


def _needed(ctx: SceneContext) -> list[str]:
    page = ctx.page
    goal = next_goal.of(ctx.mission, page.objectives, None)
    elites = [enemy.cell for enemy in page.enemies if ctx.box.kind_named[enemy.kind].elite]
    if goal is None:
        return []
    return next_goal.places(ctx.mission, goal, page.tokens, elites, next_goal.errands(ctx.mission, goal, page))


def _distance(ctx: SceneContext, start: str, ends: list[str]) -> int:
    """To the nearest of some hexes, as if every door were unlocked."""
    cells, layout = ctx.land.cells, ctx.land.layout(0)
    return min((layout.spaces(cells[start])[cells[end]] for end in ends), default=UNREACHABLE)


def _walk(ctx: SceneContext, mate: MateView, steps: list[str]) -> str:
    start, name = str(mate.cell), ctx.name_of(mate.id)
    if not steps:
        return f"Stop here: {name} {_exposure(ctx, start)}, and going on gains little."
    return f"Move {name} to {steps[-1]}: {_gain(ctx, mate, steps)}."


def _gain(ctx: SceneContext, mate: MateView, steps: list[str]) -> str:
    """The best thing that a walk does."""
    page, start, end = ctx.page, str(mate.cell), steps[-1]
    if any(cell in page.tokens and ctx.land.marks[ctx.land.cells[cell]] == terrain.LOOT for cell in steps):
        return "it picks up the loot"
    if (load := mate.carrying) is not None and set(steps).intersection(page.cargo[load].destinations):
        return f"it delivers the {ctx.mission.things[load].name}"
    if taken := choices.taken_on_the_way(ctx, mate, steps):
        return f"it picks up the {taken.name}"
    nearer_to = {f"{ctx.name_of(mate.id)}, who is down": [str(mate.cell)] for mate in page.squad if not mate.health}
    nearer_to |= {f"{cell}, which the objective needs": [cell] for cell in _needed(ctx)}
    far = {what: _distance(ctx, end, cells) for what, cells in nearer_to.items()}
    if nearer := [what for what, cells in nearer_to.items() if far[what] < _distance(ctx, start, cells)]:
        what = min(nearer, key=far.__getitem__)
        return f"that is {counted(far[what], 'hex')} from {what}" if far[what] else "the objective needs someone there"
    danger = ctx.danger
    if len(danger.get(end, ())) < len(danger.get(start, ())):
        return "fewer enemies can reach it" if end in danger else "no enemy can reach it without moving"
    foes = [enemy.cell for enemy in page.enemies if not enemy.shrouded]
    if (gap := _distance(ctx, end, foes)) < _distance(ctx, start, foes):
        return f"it closes to {counted(gap, 'hex')} from the nearest enemy"
    return f"that hex {_exposure(ctx, end)}"


def _use(ctx: SceneContext, ability: Ability, cell: str | None) -> str:
    if ability.effect == pieces.DISCARD:
        return "Spend a die for no effect: three must be spent, and no box gains much now."
    if cell is None:
        free = ", and it takes no die" * (not ability.fits)
        return f"Use {ability.name} ({words.ability(ability)}){free}: {_purpose(ctx, ability)}."
    if ability.effect == pieces.ATTACK and (enemy := ctx.enemy_at(cell)):
        foe = f"the {ctx.box.kind_named[enemy.kind].name} at {cell}"
        return f"Use {ability.name} on {foe}: {choices.preview(ctx, ability, cell)}."
    if ability.effect == pieces.FLY:
        return f"Fly the drone to {cell}: it can attack and hack from there, and cannot be hurt."
    if ability.effect == pieces.MISSION and (thing := ctx.liftable_at(cell)):
        why = "the objective needs it" if cell in _needed(ctx) else f"{ctx.sheet.name}'s hands are free"
        return f"Pick up the {thing.name} at {cell}: {why}."
    if ability.effect in (pieces.HAND_OVER, pieces.PUT_DOWN):
        return _letting_go(ctx, cell)
    if ability.effect in (pieces.MISSION, pieces.HACK, pieces.DISABLE) and cell in ctx.page.tokens:
        token, left = words.TOKEN_NAMES[ctx.land.marks[ctx.land.cells[cell]]], ctx.page.tokens[cell] - 1
        effect = f"it then needs {left} more" if left else "that finishes it"
        wanted = ", and the objective needs it" * (cell in _needed(ctx))
        return f"Use {ability.name} on the {token} at {cell}: {effect}{wanted}."
    if ability.effect in (pieces.MISSION, pieces.DOOR):
        return f"Use {ability.name} on the door to {cell}: a locked door stops both the squad and the enemy."
    ally = next(mate for mate in ctx.page.squad if mate.cell == cell)
    if ability.effect in (pieces.HEAL, pieces.SHIELD):
        state = f"who has {words.vitals(ally.shields, ally.health)}"
        return f"Use {ability.name} on {ctx.name_of(ally.id)}, {state}: it {choices.preview(ctx, ability, cell)}."
    return f"Use {ability.name} for {ctx.name_of(ally.id)}: {_purpose(ctx, ability)}."


def _letting_go(ctx: SceneContext, cell: str) -> str:
    load, taker = ctx.mate.carrying, next(mate for mate in ctx.page.squad if mate.cell == cell)
    assert load is not None
    thing = ctx.mission.things[load]
    if taker is ctx.mate:
        return (
            f"Put down the {thing.name}: {ctx.sheet.name} then {'moves freely' if thing.heavy else 'has free hands'}."
        )
    if cell in ctx.page.cargo[load].destinations:
        why = "that delivers it"
    else:
        why = (
            "they can carry it on this round" if taker.due else f"they have {words.vitals(taker.shields, taker.health)}"
        )
    return f"Hand the {thing.name} to {ctx.name_of(taker.id)}: {why}."


def _purpose(ctx: SceneContext, ability: Ability) -> str:
    return {
        pieces.MOVE: "the lit hexes then show where you can go",
        pieces.DASH: "no enemy gets a free attack",
        pieces.BURST: "it hits every enemy in its reach",
        pieces.CHARGE: f"it adds to your {words.TRACKS[ctx.sheet.core]}",
        pieces.ORDER: "an ally gains ground without spending a die",
        pieces.FLY: "the drone attacks and hacks from where it is",
        pieces.HAND_OVER: "a neighbour can carry it on",
        pieces.PUT_DOWN: "it frees your hands",
        pieces.AVOID: "that hazard card then never acts",
        pieces.REVIVE: "they and their three dice are back from the next round",
    }.get(ability.effect, "it has a target in reach")
