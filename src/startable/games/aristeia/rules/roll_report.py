"""The account of a roll: every die and symbol, and what brought or took each. It is worked out from the table."""

from startable.games.aristeia.events import Modifier, RollReport, SideReport
from startable.games.aristeia.rules import dice, effects, pieces, pools, rolls, states
from startable.games.aristeia.rules.dice import NO_DICE, Pool
from startable.games.aristeia.rules.pieces import NO_ONE, Ability, Effect
from startable.games.aristeia.rules.table import Table
from startable.kit.hexes import NO_CELL


def report(table: Table) -> RollReport:
    """Of the roll in progress, before any of its result is applied."""
    roll = table.roll
    gathered, successes = pools.gather(table, roll), rolls.outcome(roll)
    sides = [_side(table, gathered[0], successes[0])]
    if roll.opposed():
        sides.append(_side(table, gathered[1], successes[1]))
    target = NO_ONE if roll.kind == "leave" else roll.goal
    cell = roll.goal if roll.kind == "leave" else NO_CELL if target == NO_ONE else table.fighters[target].cell
    unanswered_by = table.fighters[roll.first.fighter].source_of("unanswered")
    return RollReport(roll.kind, roll.action, target, cell, tuple(sides), roll.answered, unanswered_by)


def _side(table: Table, parts: "pools.PoolParts", successes: int) -> SideReport:
    side, thrown = table.roll.side(parts.seat), table.roll.thrown
    modifiers = _before_the_throw(table, parts)
    symbols = side.after_stun(side.symbols) if thrown else parts.total().fixed
    if thrown:
        modifiers += _after_the_throw(table, parts, symbols)
    return SideReport(
        seat=parts.seat,
        character=side.fighter,
        cell=table.fighters[side.fighter].cell,
        unthrown=() if thrown else tuple(parts.total().dice),
        dice=tuple(side.dice),
        cancelled=tuple(side.cancelled),
        modifiers=tuple(modifiers),
        symbols=symbols,
        successes=successes,
    )


def _used(table: Table, seat: int) -> list[Ability]:
    return [table.box.abilities[index] for index in table.roll.side(seat).used]


def _effects(table: Table, seat: int, ability: Ability, verb: str) -> list[Effect]:
    target = table.roll.target_of(seat)
    return [effect for effect in ability.effects if effect.verb == verb and effects.applies(table, effect, target)]


def _added_by(table: Table, seat: int, ability: Ability) -> Pool:
    pool = NO_DICE
    for effect in _effects(table, seat, ability, "add"):
        for _ in range(effect.amount):
            pool = pool.plus(effect.pool)
    return pool


def _addition(ability: Ability, pool: Pool) -> list[Modifier]:
    return [] if pool.is_empty() else [Modifier("add", ability.index, tuple(pool.dice), pool.fixed)]


def _before_the_throw(table: Table, parts: "pools.PoolParts") -> list[Modifier]:
    box, found = table.box, []
    if parts.replaced_by != NO_ONE:
        found.append(Modifier("replace", parts.replaced_by))
    if parts.base.fixed:
        found.append(Modifier("automatic", NO_ONE, (), parts.base.fixed))
    if parts.cover_changed_by != NO_ONE or not parts.cover.is_empty():
        found.append(Modifier("cover", parts.cover_changed_by, tuple(parts.cover.dice), parts.cover.fixed))
    if parts.crowd and not box.crowd.is_empty():
        found.append(Modifier("crowd", NO_ONE, tuple(box.crowd.dice * parts.crowd), box.crowd.fixed * parts.crowd))
    for skill, pool in parts.additions:
        found += _addition(skill, pool)
    left = parts.gathered()
    for skill, pool in parts.removals:
        if taken := left.minus(left.minus(pool)).dice:
            found.append(Modifier("remove", skill.index, tuple(taken)))
        left = left.minus(pool)
    by_tactics = NO_DICE
    for tactic in _used(table, parts.seat):
        if tactic.trigger == pieces.BEFORE_ROLL:
            found += _addition(tactic, _added_by(table, parts.seat, tactic))
            by_tactics = by_tactics.plus(_added_by(table, parts.seat, tactic))
    extra = table.roll.side(parts.seat).extra
    if len(extra.dice) > len(by_tactics.dice) or extra.fixed > by_tactics.fixed:
        found.append(Modifier("focus", NO_ONE, tuple(box.focus.dice), box.focus.fixed))
    return found


def _after_the_throw(table: Table, parts: "pools.PoolParts", symbols: int) -> list[Modifier]:
    """What is missing from `symbols`, of all that was thrown and added and not spent, was lost."""
    seat, side, found = parts.seat, table.roll.side(parts.seat), []
    before_switches = parts.total().fixed + sum([table.box.faces[die] for die in side.dice])
    added = spent = 0
    for ability in _used(table, seat):
        if ability.trigger == pieces.BEFORE_ROLL:
            continue
        if ability.kind == "switch":
            found.append(Modifier("spend", ability.index, (), ability.cost))
            spent += ability.cost
        pool = _added_by(table, seat, ability)
        found += _addition(ability, pool)
        if ability.trigger == pieces.AFTER_ROLL:
            before_switches += pool.fixed
        else:
            added += pool.fixed
    lost = dice.without(before_switches + added, spent + symbols)
    stunned = table.fighters[side.fighter].has(states.STUNNED)
    if stunned and dice.count(before_switches, dice.SUCCESS) and dice.count(lost, dice.SUCCESS):
        found.append(Modifier("stun", NO_ONE, (), dice.SUCCESS))
        lost -= dice.SUCCESS
    return found + _lost_to_rival(table, seat, lost)


def _lost_to_rival(table: Table, seat: int, lost: int) -> list[Modifier]:
    found, strikers = [], []
    for ability in _used(table, 1 - seat):
        for effect in _effects(table, 1 - seat, ability, "cancel"):
            left = dice.without(lost, effect.pool.fixed * effect.amount)
            if left != lost:
                found.append(Modifier("cancel", ability.index, (), lost - left))
            lost = left
        for effect in _effects(table, 1 - seat, ability, "cancel-die"):
            strikers += [ability.index] * effect.amount
    for place, die in enumerate(table.roll.side(seat).cancelled):  # Tactics come before critical blocks
        found.append(Modifier("strike", strikers[place] if place < len(strikers) else NO_ONE, (die // dice.SIDES,)))
    return found
