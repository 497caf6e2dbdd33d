"""The chances of a roll that has not been thrown, with all that must follow it, as figures and in words."""

from typing import NamedTuple

from startable.games.aristeia.rules import pieces, pools, states, targeting
from startable.games.aristeia.rules.odds import Odds, OddsCache
from startable.games.aristeia.rules.roll_sides import Roll
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.drawing.phrases import listed, percent

LEFT_OUT = "before Switches and Tactics"
SMALL_PRINT = f"Odds are {LEFT_OUT}, with any critical block on the strongest die."
"""Says that the odds leave out what the players choose during a roll."""


class Forecast(NamedTuple):
    chance: float
    """The chance that it succeeds or, for an attack, deals damage."""
    figures: str
    hit_back: float = 0.0
    remarks: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return ". ".join([self.figures, *self.remarks])


def of_roll(odds_cache: OddsCache, table: Table, roll: Roll) -> Forecast:
    odds = odds_cache.of_roll(table, roll)
    if roll.kind == "attack":
        return _attack(table, roll, odds)
    rollers = [table.fighters[side.fighter] for side in (roll.first, roll.second) if side.fighter != pieces.NO_ONE]
    if roll.kind == "leave":
        risk = _counter_at_risk(table, roll, odds)
        return Forecast(odds.deals(1), f"{percent(odds.deals(1))} to break away{risk}{_without_focus(rollers)}")
    chance, dispute = odds.deals(1), ""
    if roll.kind == "pass" and (markers := table.enemies_beside(receiver := table.fighters[roll.goal])):
        catch, marker = _hardest(odds_cache, table, "catch", receiver, markers)
        chance, dispute = chance * catch.chance, f", counting the Dispute{_if_picked(marker, markers)}"
        rollers += [receiver, marker]
    return Forecast(chance, f"{percent(chance)} to succeed{_without_focus(rollers)}{dispute}")


def _without_focus(rollers: list[Fighter]) -> str:
    return " without Focus" * any(fighter.has(states.FOCUSED) for fighter in rollers)


def of_breaking_away(odds_cache: OddsCache, table: Table, fighter: Fighter) -> str:
    """The odds of leaving as a sentence, or an empty string if no enemy is beside the character."""
    enemies = table.enemies_beside(fighter)
    if not enemies:
        return ""
    leaving, blocker = _hardest(odds_cache, table, "leave", fighter, enemies)
    return f"{leaving.text}{_if_picked(blocker, enemies)}, {LEFT_OUT}."


def _hardest(
    odds_cache: OddsCache, table: Table, kind: str, fighter: Fighter, enemies: list[Fighter]
) -> tuple[Forecast, Fighter]:
    """The odds against the enemy that leaves the least chance, since the rival picks who rolls Brawn."""
    rolls = [pools.agility_roll(kind, fighter, enemy.index, fighter.index) for enemy in enemies]
    found = [(of_roll(odds_cache, table, roll), enemy) for roll, enemy in zip(rolls, enemies, strict=True)]
    return min(found, key=lambda pair: pair[0].chance)


def _if_picked(enemy: Fighter, among: list[Fighter]) -> str:
    return f" if the rival picks {enemy.character.name}" * (len(among) > 1)


def _counter_at_risk(table: Table, roll: Roll, odds: Odds) -> str:
    if roll.first.fighter != table.holder:
        return ""
    lost = sum(ways for (own, opposing), ways in odds.ways.items() if opposing > own)
    return f" and {percent(lost / odds.throws)} to lose the counter"


def _attack(table: Table, roll: Roll, odds: Odds) -> Forecast:
    attacker, defender = table.fighters[roll.first.fighter], table.fighters[roll.second.fighter]
    numb, guards = defender.trait("numb") > 0, listed(_guards(table, defender), "or")
    sides = list(zip((attacker, defender), pools.gather(table, roll), strict=True))
    remarks = [
        *(f"{fighter.character.name} has cover" for fighter, parts in sides if not parts.cover.is_empty()),
        *(f"{fighter.character.name} is Stunned" for fighter, _ in sides if fighter.has(states.STUNNED)),
        *(f"{fighter.character.name} may add Focus" for fighter, _ in sides if fighter.has(states.FOCUSED)),
        f"Damage to {defender.character.name} becomes Poison" * numb,
        guards and f"{guards} may take the damage",
        "Effects add damage" * _adds_damage(table.box.abilities[roll.action], attacker),
    ]
    figures = _damage_odds(odds, defender.health(), numb, roll.answered)
    return Forecast(odds.deals(1), figures, odds.takes(1), tuple(filter(None, remarks)))


def _damage_odds(odds: Odds, health: int, numb: bool, answered: bool) -> str:
    possible = [least for least in range(1, min(health + numb, 4)) if least == 1 or odds.deals(least)]
    chances = [f"{least}+ damage {percent(odds.deals(least))}" for least in possible]
    chances.append(f"Frag {percent(0 if numb else odds.deals(health))}")
    back = f"Hit back {percent(odds.takes(1))}" if answered else "No damage back"
    return f"{', '.join(chances)}. {back}"


def _guards(table: Table, victim: Fighter) -> list[str]:
    """The allies that could take its damage."""
    return [
        ally.character.name
        for ally in table.teams[victim.seat].fighters
        if ally is not victim and ally.in_arena()
        for skill in ally.skills(pieces.ALLY_HURT)
        if _does(skill, "guard") and targeting.fits(table, skill, ally, victim.index)
    ]


def _adds_damage(attack: pieces.Ability, attacker: Fighter) -> bool:
    skills = attacker.skills(pieces.DEALT_DAMAGE) + attacker.skills(pieces.ACTION_SUCCEEDS)
    return any(_does(ability, "damage") for ability in [attack, *skills] if ability.action in ("", attack.id))


def _does(ability: pieces.Ability, verb: str) -> bool:
    return any(effect.verb == verb for effect in ability.effects)
