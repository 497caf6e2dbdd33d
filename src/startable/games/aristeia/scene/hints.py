"""Why a hinted move is good, in one sentence of facts that its seat can see."""

from collections.abc import Sequence

from startable.games.aristeia.rules import dice, dome, moves, pools, rolls, targeting
from startable.games.aristeia.rules.pieces import NO_ONE, Ability, holds
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.scene import aiming, dice_text, forecasts, roll_words, tray, words
from startable.games.aristeia.scene.assets import scoring_sites
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.schema import descriptions
from startable.kit.drawing.phrases import counted, listed, percent

_NEAR = 6
"""Hexes within which an enemy counts as a threat."""


def reason(ctx: SceneContext, actions: Sequence[str]) -> str:
    kind, last = ctx.asked, actions[-1]
    if kind in ("act", "free-attack"):
        return _in_activation(ctx, last)
    if moves.verb_of(last) == "place":
        return _of_place(ctx, actions)
    if moves.verb_of(last) == "target":
        return _of_target(ctx, _fighter(ctx, moves.noun_of(last)))
    if kind in ("switches", "roll-window", "focus", "cancel-die", "critical-block", "reroll"):
        return _in_roll(ctx, actions)
    if kind in ("window", "skill", "may-displace", "discard", "forced-discard", "recover", "push", "teleport"):
        return _of_offer(ctx, last)
    return _between_activations(ctx, actions)


def _fighter(ctx: SceneContext, key: str | None) -> Fighter:
    return ctx.table.fighters[ctx.assets.characters[key or ""].index]


def _does(ctx: SceneContext, ability: Ability) -> str:
    return dice_text.spelled(words.effects(ctx.box, ability))


def _objective(ctx: SceneContext, fighter: Fighter, cell: int) -> tuple[str, int] | None:
    """The nearest thing that the character is playing for, and how many steps it is from the hex."""
    table, team = ctx.table, ctx.table.teams[fighter.seat]
    if table.counter >= 0:
        return "the counter", dome.DISTANCES[cell][table.counter]
    if fighter.index in (table.holder, team.bearer):
        sites, name = team.home, "home"
    elif (flag := table.teams[1 - fighter.seat].flag) != dome.NO_SITE:
        sites, name = [flag], "the flag's zone"
    elif table.holder != NO_ONE and table.fighters[table.holder].in_arena():
        return "the Human Target", dome.DISTANCES[cell][table.fighters[table.holder].cell]
    else:
        sites, name = scoring_sites(table.scenario, ctx.arena.site), ""
    if not sites:
        return None
    to_site = ctx.judgement.distances.to_site
    steps, site = min((to_site(site)[cell], site) for site in sites)
    if not name and fighter.in_arena() and steps > to_site(site)[fighter.cell]:
        # A walk away from the points is a walk toward where they may be next. Nobody may choose a site that is taken.
        later = [(to_site(other)[cell], other) for other in _later_sites(table, site)]
        if nearer := [each for each in later if 0 < each[0] < steps]:
            steps, site = min(nearer)
            return f"{words.site_name(site)} (where points may be won next round)", steps
    return name or f"{words.site_name(site)} (where points are won)", steps


def _later_sites(table: Table, present: int) -> list[int]:
    scenario = table.scenario
    if scenario.site_moves == "never" or table.round >= scenario.rounds:
        return []
    return [site for site in scenario.sites if site != present and not holds(table.scorched, site)]


def _standing(ctx: SceneContext, fighter: Fighter, cell: int) -> str:
    """What is true of the character on that hex, as in "is 2 steps from home"."""
    facts = []
    if objective := _objective(ctx, fighter, cell):
        goal, steps = objective
        facts.append(f"is {counted(steps, 'step')} from {goal}" if steps else f"has reached {goal}")
    trial = ctx.table.copy_pieces(ctx.table.chance)
    moved = trial.fighters[fighter.index]
    moved.cell = cell
    attack = moved.character.attack()
    if fighter.seat == ctx.seat and (targets := targeting.targets(trial, attack, moved)):
        facts.append(f"has {targets[0].character.name} in reach of {attack.name}")
    return ", and ".join(facts) or f"has {counted(len(trial.enemies_beside(moved)), 'enemy')} beside it"


def _in_activation(ctx: SceneContext, action: str) -> str:
    table, verb = ctx.table, moves.verb_of(action)
    user = table.fighters[table.active]
    name = user.character.name
    if verb == "walk":
        return f"Walk to {moves.noun_of(action)}: there {name} {_standing(ctx, user, moves.CELL_OF[action])}."
    if verb == moves.MOVE:
        return f"Buy a Move: it gives {name} {user.speed()} more MP to walk or vault with."
    if verb == moves.END:
        return f"End the activation: {name} {_standing(ctx, user, user.cell)}, and nothing else looks worth doing."
    if verb == moves.SKIP:
        return "Skip the free attack: no target looks worth the risk of being hit back."
    if verb == "play":
        return _of_offer(ctx, action)
    if verb in (moves.CAPTURE, moves.PICK_UP):
        return f"Take the {'flag' if verb == moves.CAPTURE else 'counter'}: your team needs it to score at home."
    aimed = next((aimed for aimed in aiming.available(ctx) if aimed.verb == verb), None)
    if aimed is None:
        ability = next(ability for ability in user.character.actions if ability.id == verb)
        return f"Use {ability.name}: {_does(ctx, ability)}."
    return _of_aiming(ctx, aimed, user, _fighter(ctx, moves.noun_of(action)))


def _of_aiming(ctx: SceneContext, aimed: aiming.AimedAction, user: Fighter, target: Fighter) -> str:
    odds, whom = aiming.odds_on(ctx, aimed, target), target.character.name
    if odds and aimed.ability and aimed.ability.is_attack:
        chances = f"{percent(odds.chance)} to wound and {percent(odds.hit_back)} to be hit back"
        return f"Attack {whom}, who has {target.health()} HP, with {aimed.name}: {chances}, {forecasts.LEFT_OUT}."
    chance = f"; it works {percent(odds.chance)} of the time, {forecasts.LEFT_OUT}" if odds else ""
    if aimed.ability:
        return f"Use {aimed.name} on {whom}: {_does(ctx, aimed.ability)}{chance}."
    holder = user if aimed.verb == "take" else target
    gain = "a good pass earns a token" if odds else f"{holder.character.name} then carries the counter"
    return f"{aimed.name} {'from' if holder is user else 'to'} {whom}: {gain}{chance}."


def _of_place(ctx: SceneContext, actions: Sequence[str]) -> str:
    assert ctx.question is not None
    cell, hex_name = moves.CELL_OF[actions[-1]], moves.noun_of(actions[-1])
    if ctx.asked == "hex" and (ability := ctx.ability()):
        return f"Aim {ability.name} at {hex_name}: {_does(ctx, ability)}."
    if ctx.asked == "counter":
        steps = ctx.judgement.distances.to_site(ctx.table.teams[ctx.seat].home[0])[cell]
        return f"Put the counter at {hex_name}: that is {counted(steps, 'step')} from your home."
    key = moves.noun_of(actions[0]) if ctx.asked == "deploy" else ctx.question.target or ctx.question.subject
    fighter = _fighter(ctx, key)
    return f"Put {fighter.character.name} at {hex_name}: there it {_standing(ctx, fighter, cell)}."


def _of_target(ctx: SceneContext, chosen: Fighter) -> str:
    assert ctx.question is not None
    name, ability = chosen.character.name, ctx.ability()
    if ctx.asked in ("blocker", "marker"):
        mover = _fighter(ctx, ctx.question.subject)
        roll = pools.agility_roll("leave" if ctx.asked == "blocker" else "catch", mover, chosen.index, mover.index)
        chance = percent(1 - ctx.judgement.odds_cache.of_roll(ctx.table, roll).deals(1))
        return f"Pick {name}: its Brawn stops {mover.character.name} {chance} of the time, {forecasts.LEFT_OUT}."
    if ctx.asked == "trophy":
        return f"Give it to {name}: with {chosen.health()} HP left, it is a prize that you can go after."
    if ctx.asked == "cash" or ability is None:
        return f"Take {name}'s token: it scores the same whoever gives it up."
    if ctx.asked == "swap":
        first = _fighter(ctx, ctx.question.target)
        return f"Swap with {name}: {first.character.name} then {_standing(ctx, first, chosen.cell)}."
    return f"Aim {ability.name} at {name}: {_does(ctx, ability)}."


def _of_offer(ctx: SceneContext, action: str) -> str:
    assert ctx.question is not None
    ability = ctx.ability()
    if action == moves.SKIP and ctx.asked in ("may-displace", "push", "teleport"):
        fighter = _fighter(ctx, ctx.question.target)
        return f"Skip: where {fighter.character.name} stands, it {_standing(ctx, fighter, fighter.cell)}."
    if ctx.asked == "skill" and ability:
        if action == moves.SKIP:
            user = _fighter(ctx, ctx.question.subject)
            return f"Skip {ability.name}: it looks a poor trade while {user.character.name} has {user.health()} HP."
        price = words.counter_price(ctx.box, ability) or "nothing"
        return f"Use {ability.name}, which costs {price}: {_does(ctx, ability)}."
    if action == moves.SKIP:
        return (
            "Skip: a card that you keep can be played later." if len(ctx.legal) > 1 else "Skip: no card of yours fits."
        )
    tactic = ctx.box.tactic_in(action)
    if ctx.asked == "discard":
        return f"Discard {tactic.name}: the Switch needs a card, and this one looks the least use."
    if ctx.asked == "forced-discard":
        return f"Discard {tactic.name}: one card must go, and this one looks the least use."
    if ctx.asked == "recover":
        return f"Take back {tactic.name}, to play it again: {_does(ctx, tactic)}."
    return f"Play {tactic.name}, which costs no AP: {_does(ctx, tactic)}."


def _in_roll(ctx: SceneContext, actions: Sequence[str]) -> str:
    box, seat, first = ctx.box, ctx.seat, actions[0]
    trial = ctx.table.copy_pieces(ctx.table.chance)
    if first == moves.SKIP:
        doing = {"switches": "Use no Switch", "focus": "Keep Focused", "reroll": "Pick no more dice"}
        return f"{doing.get(ctx.asked, 'Keep your cards')}: as it is, {_outlook(ctx, trial)}."
    if ctx.asked == "reroll":
        die = roll_words.faces(box, (box.die_moves.index(first),))
        return f"Roll {die} again: as it is, {_outlook(ctx, trial)}."
    if moves.verb_of(first) == "die":
        rival, thrown = trial.roll.side(1 - seat), box.die_moves.index(first)
        rival.symbols = dice.without(rival.symbols, box.faces[thrown])
        return f"Cancel {roll_words.faces(box, (thrown,))}: then {_outlook(ctx, trial)}."
    if ctx.asked == "focus":
        trial.roll.side(seat).extra = trial.roll.side(seat).extra.plus(box.focus)
        return f"Use Focus: then {_outlook(ctx, trial)}."
    if ctx.asked == "switches":
        return _of_switches(ctx, trial, actions)
    tactic = box.tactic_in(first)
    if trial.roll.thrown or tactic.lends or not all(effect.verb == "add" for effect in tactic.effects):
        return f"Play {tactic.name}: {_does(ctx, tactic)}."
    rolls.use_in_roll(trial, seat, tactic)
    return f"Play {tactic.name}: then {_outlook(ctx, trial)}."


def _of_switches(ctx: SceneContext, trial: Table, actions: Sequence[str]) -> str:
    said = []
    for action in actions:
        switch = next((each for each in rolls.usable_switches(trial, ctx.seat) if each.move == action), None)
        if switch is None:
            break
        said.append(f"{switch.name} ({_does(ctx, switch)})")
        if any(effect.on_roll and (effect.pool.dice or not effect.pool.fixed) for effect in switch.effects):
            return f"Use {listed(said)}: as it is, {_outlook(ctx, ctx.table)}."  # the rest is up to chance
        rolls.spend(trial, ctx.seat, switch)
    return f"Use {listed(said)}: then {_outlook(ctx, trial)}."


def _outlook(ctx: SceneContext, table: Table) -> str:
    """The roll's odds or, once it is thrown, its result as it stands."""
    roll = table.roll
    if roll.thrown:
        standing = tray.outcome(ctx.box, roll, ctx.seat)
        return standing.replace("You", "you", 1) if roll.kind == "attack" else standing
    chance = percent(ctx.judgement.odds_cache.of_roll(table, roll).deals(1))
    name = ctx.box.characters[roll.first.fighter].name
    return f"{name} has {chance} to {'wound' if roll.kind == 'attack' else 'succeed'}, {forecasts.LEFT_OUT}"


def _between_activations(ctx: SceneContext, actions: Sequence[str]) -> str:
    assert ctx.question is not None
    box, first, noun = ctx.box, actions[0], moves.noun_of(actions[0])
    match ctx.asked:
        case "draft":
            return f"Draft {ctx.name(noun)}. {descriptions.of_character(ctx.assets.content.characters[noun])}"
        case "keep" if len(actions) > 1:
            return "Let the table choose: it favours cards that give points or dice, and that any character can use."
        case "keep":
            return f"Keep {box.tactic_in(first).name}: {_does(ctx, box.tactic_in(first))}."
        case "home":
            zones = box.scenario.homes[first]
            steps = min(ctx.judgement.distances.to_site(dome.CENTRE)[dome.ZONE_CENTRES[zone]] for zone in zones)
            middle = "its middle" if len(zones) == 1 else "the nearest one's middle"
            return f"Take {words.zones_name(zones)}: the central zone is {counted(steps, 'step')} from {middle}."
        case "deployer" if first == moves.FIRST:
            return "Deploy first: you get the first pick of the hexes."
        case "deployer":
            return "Deploy second: you place each character after seeing where the rival's went."
        case "order":
            own, rival = ctx.name(ctx.question.subject), ctx.name(ctx.question.target)
            if first == moves.FIRST:
                return f"Go first: {own} then acts before {rival} can move or strike."
            return f"Go second: {own} then acts knowing where {rival} ended up."
        case "site":
            return _of_site(ctx, moves.SITE.index(first))
        case "plan":
            return _of_plan(ctx, [_fighter(ctx, moves.noun_of(action)) for action in actions])
    return f"Deploy {ctx.name(noun)} next: with Speed {ctx.assets.characters[noun].speed}, it wants a near hex."


def _of_site(ctx: SceneContext, site: int) -> str:
    steps, teams = ctx.judgement.distances.to_site(site), ctx.table.teams
    own, rival = ([steps[f.cell] for f in teams[seat].fighters if f.in_arena()] for seat in (ctx.seat, 1 - ctx.seat))
    if not own or not rival:
        return f"Pick {words.site_name(site)}: with a team off the board, no place is clearly nearer to you."
    mine, theirs = round(sum(own) / len(own)), round(sum(rival) / len(rival))
    away = f"your team is {counted(mine, 'step')} from it, and the rival's {theirs}"
    return f"Pick {words.site_name(site)}: on average {away}."


def _of_plan(ctx: SceneContext, planned: list[Fighter]) -> str:
    first, order = planned[0], listed((fighter.character.name for fighter in planned), "and then")
    name = first.character.name
    if not first.in_arena():
        return f"Plan {order}: {name} is off the board, and comes in when it acts."
    enemies = [f for f in ctx.table.teams[1 - ctx.seat].fighters if f.in_arena() and first.range_to(f) <= _NEAR]
    if enemies:
        threat = f"{counted(len(enemies), 'enemy')} within {_NEAR} hexes"
        return f"Plan {order}: {name} has {first.health()} HP, with {threat}."
    return f"Plan {order}: {name} has Initiative {first.initiative()}, and {_standing(ctx, first, first.cell)}."
