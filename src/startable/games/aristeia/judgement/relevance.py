"""Whether a reaction card could change anything, so that a person is not asked about one that cannot.

It weighs nothing: the least chance of any gain counts, and so does every doubt.
"""

from typing import Final

from startable.games.aristeia.rules import dice, effects, pieces, rounds, targeting
from startable.games.aristeia.rules.odds import OddsCache
from startable.games.aristeia.rules.pieces import Ability, Effect
from startable.games.aristeia.rules.table import Table, TacticWindow

_MAX_DICE_TRIED: Final = 7
"""With more dice than this, trying every throw would hold up the table."""


def could_matter(odds_cache: OddsCache, table: Table, seat: int, tactic: Ability) -> bool:
    """`tactic` is on offer in the window that is open."""
    if tactic.lends:
        return len(table.teams[seat].hand) > 1 or not _only_lends_discards(tactic)
    if all(effect.verb == "initiative" for effect in tactic.effects):
        return _could_win_initiative(table, seat)
    if not all(effect.on_roll for effect in tactic.effects):
        return True
    if table.roll.thrown:
        return _could_better_dice(table, seat, tactic)
    return _could_better_odds(odds_cache, table, seat, tactic)


def _only_lends_discards(tactic: Ability) -> bool:
    """Such a card does nothing for a roll without another to discard, and it is offered again before the next."""
    return tactic.trigger == pieces.BEFORE_ROLL and not tactic.effects and all(lent.discards for lent in tactic.lends)


def _could_win_initiative(table: Table, seat: int) -> bool:
    if rounds.leader(table) == seat:  # it matters only if the rival has yet to answer
        return any(isinstance(step, TacticWindow) and step.seat != seat for step in table.stack)
    boost = 0
    for card in table.teams[seat].hand:
        boost += sum([effect.amount for effect in table.box.tactics[card].effects if effect.verb == "initiative"])
    lead = rounds.initiative(table, seat) + boost - rounds.initiative(table, 1 - seat)
    return lead > 0 or (lead == 0 and table.underdog == seat)


def _applying(table: Table, seat: int, tactic: Ability) -> list[Effect]:
    return [effect for effect in tactic.effects if effects.applies(table, effect, table.roll.target_of(seat))]


def _switches(table: Table, seat: int) -> list[Ability]:
    """Those that the seat's character could use in this roll, if it had the symbols."""
    fighter = table.roll.side(seat).fighter
    if fighter == pieces.NO_ONE:
        return []
    user, target = table.fighters[fighter], table.roll.target_of(seat)
    return [switch for switch in user.skills(pieces.SWITCH) if targeting.fits(table, switch, user, target)]


def _faces(table: Table, kind: int) -> list[int]:
    return table.box.faces[kind * dice.SIDES : (kind + 1) * dice.SIDES]


def _chances(odds_cache: OddsCache, table: Table) -> list[float]:
    """The chance of each result that makes a difference."""
    roll = table.roll
    odds = odds_cache.of_roll(table, roll)
    if roll.kind != "attack":
        return [odds.deals(1), odds.takes(1) if roll.first.fighter == table.holder else 0.0]
    attacker, defender = table.fighters[roll.first.fighter], table.fighters[roll.second.fighter]
    deals = [odds.deals(least + 1) for least in range(defender.health())]
    return deals + [odds.takes(least + 1) for least in range(attacker.health())]


def _could_better_odds(odds_cache: OddsCache, table: Table, seat: int, tactic: Ability) -> bool:
    trial = table.copy_pieces(table.chance)
    side, symbols = trial.roll.side(seat), 0
    for effect in _applying(table, seat, tactic):
        symbols += effect.pool.fixed + sum([sum(_faces(table, kind)) for kind in effect.pool.dice])
        for _ in range(effect.amount):
            side.extra = side.extra.plus(effect.pool)
    if any(dice.without(switch.cost, symbols) != switch.cost for switch in _switches(table, seat)):
        return True
    if _roll_switches(table, 1 - seat):
        return True  # the odds leave those out
    return _chances(odds_cache, trial) != _chances(odds_cache, table)


def _roll_switches(table: Table, seat: int) -> list[Ability]:
    return [switch for switch in _switches(table, seat) if any(effect.on_roll for effect in switch.effects)]


def _could_better_dice(table: Table, seat: int, tactic: Ability) -> bool:
    own, rival = table.roll.side(seat), table.roll.side(1 - seat)
    switching = tactic.trigger == pieces.AFTER_ROLL
    costs = [dice.CRITICAL_BLOCK] + [switch.cost for switch in _roll_switches(table, 1 - seat)]
    if switching and any(dice.covers(rival.symbols, cost) for cost in costs):
        return True  # the dice are not yet the result
    applying = _applying(table, seat, tactic)
    if len(applying) != 1 or max(len(own.dice), len(rival.dice)) > _MAX_DICE_TRIED:
        return True
    now = _prospects(table, seat, own.symbols, rival.symbols, switching)
    for mine, theirs in _reachable(table, seat, applying[0]):
        then = _prospects(table, seat, mine, theirs, switching)
        better = [after > before for after, before in zip(then, now, strict=True)]
        if better[0] or better[1] or (any(better) and then[:2] == now[:2]):
            return True
    return False


def _reachable(table: Table, seat: int, effect: Effect) -> list[tuple[int, int]]:
    """The seat's symbols and the rival's, for each way that the effect could leave them."""
    own, rival = table.roll.side(seat), table.roll.side(1 - seat)
    if effect.verb == "cancel":
        return [(own.symbols, dice.without(rival.symbols, effect.pool.fixed * effect.amount))]
    if effect.verb == "add":  # more symbols never hurt, so all of its faces at once are a bound
        most = effect.pool.fixed + sum([sum(_faces(table, kind)) for kind in effect.pool.dice])
        return [(own.symbols + most * effect.amount, rival.symbols)]
    changed = own if effect.verb == "reroll" and effect.who != "target" else rival
    totals = {changed.symbols}
    for die in changed.dice:
        faces = set(_faces(table, die // dice.SIDES)) if effect.verb == "reroll" else {0}
        totals |= {dice.without(total, table.box.faces[die]) + face for total in totals for face in faces}
    return [(total, rival.symbols) if changed is own else (own.symbols, total) for total in totals]


def _prospects(table: Table, seat: int, own: int, opposing: int, switching: bool) -> list[int]:
    """What the seat would deal and avoid with these symbols, then what each side could pay for. More is better."""
    roll = table.roll
    first, second = (own, opposing) if seat == roll.seat else (opposing, own)
    first, second = roll.first.after_stun(first), roll.second.after_stun(second)
    won, lost = dice.successes_left(first, second), dice.successes_left(second, first) if roll.answered else 0
    if roll.kind == "attack":
        won = min(won, table.fighters[roll.second.fighter].health())
        lost = min(lost, table.fighters[roll.first.fighter].health())
    elif roll.kind != "action":
        won, lost = min(won, 1), int(lost > won and roll.first.fighter == table.holder)
    found = [won, -lost] if seat == roll.seat else [lost, -won]
    if switching:
        found += [int(dice.covers(own, switch.cost)) for switch in _switches(table, seat)]
        found += [-int(dice.covers(opposing, switch.cost)) for switch in _switches(table, 1 - seat)]
    return found
