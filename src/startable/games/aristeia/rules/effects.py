"""What each effect does. Those that change a roll are in rolls.py."""

from startable.engine.steps import Step
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import (
    actions,
    cards,
    counters,
    dome,
    harm,
    hex_targets,
    moves,
    pieces,
    pushes,
    reactions,
    states,
    targeting,
    tokens,
)
from startable.games.aristeia.rules.pieces import NO_ONE, Ability, Effect
from startable.games.aristeia.rules.table import AbilityQuestion, Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL


def perform(table: Table, ability: Ability, user: Fighter, target: int, count: int) -> None:
    """Makes the ability's effects happen next, in order. `count` is the successes or damage behind it."""
    if ability.at_hex:
        table.push(hex_targets.AimAtHex(user.seat, user.index, NO_ONE, ability.index, count))
        return
    for place in range(len(ability.effects) - 1, -1, -1):
        if not ability.effects[place].on_roll:
            table.push(Perform(user.seat, user.index, target, ability.index, count, place))


def perform_at(table: Table, ability: Ability, user: Fighter, count: int, cell: int) -> None:
    for place in range(len(ability.effects) - 1, -1, -1):
        table.push(Perform(user.seat, user.index, NO_ONE, ability.index, count, place, cell))


def applies(table: Table, effect: Effect, target: int) -> bool:
    return not effect.against or (target != NO_ONE and table.fighters[target].has(effect.against))


class Perform(Step[Table]):
    """Carries out one effect: the one at `place` among the ability's. `aimed` holds the hex, if it is aimed at one."""

    def __init__(self, seat: int, user: int, target: int, ability: int, count: int, place: int, *aimed: int) -> None:
        super().__init__(seat, user, target, ability, count, place, *aimed)
        self.user = user
        self.target = target
        self.ability = ability
        self.count = count
        self.place = place
        self.cell = aimed[0] if aimed else NO_CELL

    def run(self, world: Table) -> None:
        ability, user, target = world.box.abilities[self.ability], world.fighters[self.user], self.target
        effect = ability.effects[self.place]
        amount = targeting.amount_of(effect, user, self.count)
        if not applies(world, effect, target) or (not amount and effect.verb in pieces.COUNTED_VERBS):
            return
        if _apply_to_player(world, ability, effect, user, target, amount):
            return
        if effect.on_tokens:
            cells = targeting.affected_hexes(world, effect, user, target, self.cell)
            tokens.change(world, ability, effect, self.seat, cells)
            return
        present = [f for f in targeting.affected(world, effect, user, target, self.cell) if f.cell != dome.INFIRMARY]
        if effect.verb == "damage":
            _damage(world, ability, user, [fighter for fighter in present if fighter.in_arena()], amount)
        elif effect.verb == "push" or effect.verb == "drag":
            _push(world, ability, effect, user, present, amount, targeting.push_origin(effect, user, self.cell))
        else:
            for fighter in reversed(present):
                _apply_to_character(world, ability, effect, user, fighter, amount)


def _damage(table: Table, ability: Ability, user: Fighter, victims: list[Fighter], amount: int) -> None:
    for victim in victims:
        emit(table, events.Struck(victim.seat, victim.index, victim.cell, ability.index, amount))
    if ability.impersonal:
        harm.deal(table, victims, amount, harm.STATE, NO_ONE)
    else:
        harm.deal(table, victims, amount, harm.TACTIC if ability.kind == "tactic" else harm.ACTION, user.index)


def _push(
    table: Table, ability: Ability, effect: Effect, user: Fighter, victims: list[Fighter], hexes: int, origin: int
) -> None:
    """The one in front goes first, so that it is in nobody's way."""
    if origin < 0:
        return
    towards = effect.verb == "drag"
    order = [(dome.DISTANCES[origin][f.cell], f.index) for f in victims if _gives_way(table, user.seat, f)]
    for _, index in sorted(order, reverse=towards):
        table.push(
            pushes.Push(user.seat, user.index, index, ability.index, hexes, origin, int(towards), int(effect.may))
        )


def _gives_way(table: Table, seat: int, fighter: Fighter) -> bool:
    """Whether that seat can shift the character. If a trait is why not, the log says so."""
    if targeting.can_displace(seat, fighter):
        return True
    if fighter.in_arena():
        emit(table, events.Anchored(fighter.seat, fighter.index, fighter.cell, fighter.source_of("anchor")))
    return False


def _apply_to_player(table: Table, ability: Ability, effect: Effect, user: Fighter, target: int, amount: int) -> bool:
    """Carries out the effect if it is on the player rather than on characters. Returns whether it was."""
    verb, seat = effect.verb, user.seat
    if amount and verb in ("action-points", "movement-points", "initiative"):
        emit(table, events.Gained(seat, user.index, user.cell, ability.index, verb, amount))
    if verb == "action-points":
        table.action_points += amount
    elif verb == "movement-points":
        table.points_by_move = [*table.points_by_move, amount]
    elif verb == "initiative":
        table.teams[seat].boost += amount
    elif verb == "draw":
        cards.draw(table, seat, amount, ability.kind == "tactic")
    elif verb == "recover":
        for _ in range(amount):
            table.push(cards.Recover(seat, user.index, NO_ONE, ability.index))
    elif verb == "discard":
        for discarder in targeting.discarders(table, effect, user, target):
            cards.force_discards(table, discarder, ability, amount, effect.by_lot)
    elif verb == pieces.CANCEL_TACTIC:
        reactions.cancel_tactic(table, seat, ability)
    elif verb == "attack" or verb == "attack-another":
        spared = target if verb == "attack-another" else NO_ONE
        attack = user.character.attack(ability.action)
        table.push(actions.FreeAttack(seat, user.index, spared, attack.index, int(ability.kind == "switch")))
    else:
        return False
    return True


def _apply_to_character(
    table: Table, ability: Ability, effect: Effect, user: Fighter, fighter: Fighter, amount: int
) -> None:
    verb, seat = effect.verb, user.seat
    if verb == "heal":
        healed = 0 if fighter.has(fighter.character.added_states.no_healing) else min(amount, fighter.damage)
        if healed:
            fighter.damage -= healed
            emit(table, events.Healed(seat, fighter.index, fighter.cell, ability.index, healed, fighter.health()))
    elif verb == "impose":
        for _ in range(amount):
            fighter.impose(effect.state)
        if effect.state == states.TAUNTED:
            fighter.taunter = user.index
        emit(table, events.StateImposed(seat, fighter.index, fighter.cell, ability.index, effect.state))
    elif verb == "cleanse":
        fighter.cleanse()
        emit(table, events.Cleansed(seat, fighter.index, fighter.cell, ability.index))
    elif verb == "guard":
        emit(table, events.Guarded(seat, user.index, user.cell, ability.index, fighter.index, fighter.harm))
        user.harm += fighter.harm
        fighter.harm = 0
    elif verb == "vault":
        table.push(Vault(seat, user.index, user.index, ability.index))
    elif effect.on_counters:
        counters.change(table, ability, effect, seat, fighter, amount)
    elif not _gives_way(table, seat, fighter):
        return
    elif verb == "teleport":
        table.push(pushes.Teleport(seat, user.index, fighter.index, ability.index, amount, int(effect.may)))
    elif verb == "displace":
        kind = MayDisplace if effect.may else Displace
        table.push(kind(seat, user.index, fighter.index, ability.index, amount))
    elif verb == "pull" and user.in_arena():
        table.push(Pull(seat, user.index, fighter.index, ability.index))
    elif verb == "swap" and user.in_arena():
        _swap(table, seat, ability.index, user, fighter)
    elif verb == "swap-another":
        table.push(SwapWith(seat, user.index, fighter.index, ability.index))


def _swap(table: Table, seat: int, ability: int, one: Fighter, other: Fighter) -> None:
    one.cell, other.cell = other.cell, one.cell
    emit(table, events.Swapped(seat, one.index, one.cell, ability, other.index, other.cell))
    tokens.arrive(table, other)
    tokens.arrive(table, one)


def shift(table: Table, seat: int, ability: int, character: int, action: str) -> None:
    """Puts the character on the hex that `action` names. Whatever was pushed before comes after a token there."""
    fighter = table.fighters[character]
    origin, fighter.cell = fighter.cell, moves.CELL_OF[action]
    emit(table, events.Displaced(seat, character, fighter.cell, ability, origin))
    tokens.arrive(table, fighter)


def free_beside(table: Table, cell: int) -> list[str]:
    return [moves.PLACE[onward] for onward in dome.NEIGHBOURS[cell] if table.is_free(onward)]


class Displace(AbilityQuestion):
    """Shifts the target by one hex, and asks again while `hexes` are left."""

    def __init__(self, seat: int, subject: int, target: int, ability: int, hexes: int) -> None:
        super().__init__(seat, subject, target, ability, hexes)
        self.hexes = hexes

    def options(self, world: Table) -> list[str]:
        cell = world.fighters[self.target].cell
        return free_beside(world, cell) if cell >= 0 else []

    def choose(self, world: Table, action: str) -> None:
        if action == moves.SKIP:
            return
        if self.hexes > 1:
            world.push(type(self)(self.seat, self.subject, self.target, self.ability, self.hexes - 1))
        reactions.open_window(world, pieces.AFTER_DISPLACING, world.fighters[self.subject], self.target)
        shift(world, self.seat, self.ability, self.target, action)


class MayDisplace(Displace):
    def options(self, world: Table) -> list[str]:
        return [*super().options(world), moves.SKIP]


class Pull(AbilityQuestion):
    """Puts the target on a free hex beside the subject."""

    def options(self, world: Table) -> list[str]:
        user = world.fighters[self.subject]
        return free_beside(world, user.cell) if user.in_arena() and world.fighters[self.target].in_arena() else []

    def choose(self, world: Table, action: str) -> None:
        shift(world, self.seat, self.ability, self.target, action)


class Vault(AbilityQuestion):
    """Places the subject beside an adjacent character. That is no walk, so no enemy can hold it."""

    def options(self, world: Table) -> list[str]:
        return [moves.PLACE[cell] for cell in targeting.landings(world, world.fighters[self.subject])]

    def choose(self, world: Table, action: str) -> None:
        fighter = world.fighters[self.subject]
        origin, fighter.cell = fighter.cell, moves.CELL_OF[action]
        emit(world, events.Vaulted(self.seat, self.subject, fighter.cell, origin))
        tokens.arrive(world, fighter)


class SwapWith(AbilityQuestion):
    """Picks the second of two targets that change places."""

    def options(self, world: Table) -> list[str]:
        if not world.fighters[self.target].in_arena():
            return []
        found = targeting.targets(world, world.box.abilities[self.ability], world.fighters[self.subject])
        return world.target_moves([f for f in found if f.index != self.target and targeting.can_displace(self.seat, f)])

    def choose(self, world: Table, action: str) -> None:
        _swap(
            world, self.seat, self.ability, world.fighters[self.target], world.fighters[world.box.character_in(action)]
        )
