"""What the active character can aim at others, with the odds of each."""

from msgspec import Struct

from startable.games.aristeia.rules import actions, pools, targeting
from startable.games.aristeia.rules.box import Box, SpecialAction
from startable.games.aristeia.rules.odds import Odds
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.rules.table import Fighter, Roll
from startable.games.aristeia.scene import lettering, words
from startable.games.aristeia.scene.outlook import Outlook
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import percent

_SPECIAL = {
    "take": ("Take counter", "Take the counter from the allied Human Target, if no enemy is beside it."),
    "deliver": ("Deliver", "Hand the counter to an ally that has no enemy beside it."),
    "pass": ("Pass", "Roll Agility to throw the counter to an ally, and earn a Victory Point token."),
}


class Deed(Struct, frozen=True):
    """An action that takes a target. Its verb is also the name of its tool."""

    verb: str
    name: str
    cost: int
    nearest: int
    farthest: int
    text: str
    ability: Ability | None = None

    def on(self, target: Fighter) -> str:
        return f"{self.verb} {target.character.id}"


@remembered
def explain(box: Box, ability: Ability) -> str:
    """For a tip: what it does, its Switches, and the States that it puts on."""
    lines = [words.sentence(words.rule(box, ability))]
    switches = ability.lends if ability.kind == "action" else []
    lines += [f"{switch.name}: {words.rule(box, switch)}." for switch in switches]
    return lettering.spelled("\n".join(lines + words.glossary(ability)))


def _of_action(look: Outlook, action: Ability, user: Fighter) -> Deed:
    text = explain(look.box, action)
    return Deed(action.id, action.name, action.cost, action.nearest, targeting.farthest(action, user), text, action)


def _special(verb: str, action: SpecialAction, user: Fighter) -> Deed:
    name, text = _SPECIAL[verb]
    return Deed(verb, name, action.cost, action.nearest, action.farthest + user.trait("reach"), text)


def available(look: Outlook) -> list[Deed]:
    if look.asked not in ("act", "free-attack"):
        return []
    table, box = look.table, look.box
    user, free = table.fighters[table.active], look.ability()
    if free is not None:
        return [_of_action(look, free, user)]
    found = [_of_action(look, action, user) for action in user.character.actions if action.aim != "none"]
    if table.holder == user.index:
        found += [_special("deliver", box.deliver, user), _special("pass", box.throw, user)]
    elif table.holder != NO_ONE and table.fighters[table.holder].seat == user.seat:
        found.append(_special("take", box.take, user))
    return found


def hindrance(look: Outlook, action: Ability) -> str:
    """Why the active character cannot use its action on anyone; empty if nothing forbids it."""
    table = look.table
    if action.cost > table.action_points:
        return f"needs {action.cost} AP"
    if actions.can_use(table, action, table.fighters[table.active]):
        return ""
    return "used" if action.index in table.spent else "Silenced"


def obstacle(look: Outlook, deed: Deed, target: Fighter | None = None) -> str:
    """Why the deed cannot be done, on that target or on any; empty if it can."""
    table = look.table
    user = table.fighters[table.active]
    if look.if_legal(deed.on(target)) if target else deed.verb in look.verbs:
        return ""
    if deed.cost > table.action_points and look.asked == "act":
        return f"needs {deed.cost} AP"
    if deed.ability and look.asked == "act" and (why := hindrance(look, deed.ability)):
        return why
    if target is None:
        return "no target"
    if not deed.nearest <= user.range_to(target) <= deed.farthest:
        return f"range {user.range_to(target)}, needs {words.span(deed.nearest, deed.farthest)}"
    if not targeting.sees(table, user, target):
        return "out of sight"
    if deed.ability is None:
        return "an enemy is too close"
    return "Taunted" if targeting.taunter_of(table, user) != NO_ONE else "not a valid target"


def suits(deed: Deed, user: Fighter, target: Fighter) -> bool:
    """Whether the target is of the kind that the deed is for."""
    aim = deed.ability.aim if deed.ability else "ally"
    if target is user:
        return deed.nearest == 0 and aim in ("ally", "anyone")
    return aim not in ("enemy", "ally") or (aim == "ally") == (target.seat == user.seat)


def roll_for(look: Outlook, deed: Deed, target: Fighter) -> Roll | None:
    action = deed.on(target)
    if action not in look.rolls:
        look.rolls[action] = _roll(look, deed, target)
    return look.rolls[action]


def _roll(look: Outlook, deed: Deed, target: Fighter) -> Roll | None:
    user, action = look.table.fighters[look.table.active], deed.ability
    if action is None:
        return pools.agility_roll("pass", user, NO_ONE, target.index) if deed.verb == "pass" else None
    if action.is_attack:
        return pools.attack_roll(look.table, action, user, target)
    return None if action.pool.is_empty() else pools.action_roll(action, user, target.index)


def odds_of(look: Outlook, roll: Roll) -> Odds:
    return look.judgement.bookmaker.of_roll(look.table, roll)


def forecast(look: Outlook, roll: Roll) -> str:
    odds = odds_of(look, roll)
    if roll.kind != "attack":
        return f"{percent(odds.deals(1))} to succeed"
    health = look.table.fighters[roll.second.fighter].health()
    possible = [least for least in range(1, min(health, 4)) if least == 1 or odds.deals(least)]
    chances = [f"{least}+ damage {percent(odds.deals(least))}" for least in possible]
    chances.append(f"Frag {percent(odds.deals(health))}")
    back = f"Hit back {percent(odds.takes(1))}" if roll.answered else "No damage back"
    return f"{', '.join(chances)}. {back}{'. In cover' * roll.covered}"
