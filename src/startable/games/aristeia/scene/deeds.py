"""What the active character can aim at others, with the odds of each."""

from startable.games.aristeia.rules import actions, pools, targeting
from startable.games.aristeia.rules.box import Box, SpecialAction
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import forecasts, lettering, words
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.scene.forecasts import Forecast
from startable.kit.drawing.memo import memoized

SELF, ALLY, ENEMY = range(3)
_SUITS = {"ally": (ALLY,), "enemy": (ENEMY,)}

_SPECIAL = {
    "take": ("Take counter", "Take the counter from the allied Human Target, if no enemy is beside it."),
    "deliver": ("Deliver", "Hand the counter to an ally that has no enemy beside it."),
    "pass": ("Pass", "Roll Agility to throw the counter to an ally, and earn a Victory Point token."),
}


class Deed:
    """An action that takes a target, as the active character has it now. Its verb is also the name of its tool."""

    def __init__(
        self, box: Box, verb: str, action: Ability | SpecialAction, farthest: int, free: bool, hindrance: str
    ) -> None:
        self.verb = verb
        self.ability = action if isinstance(action, Ability) else None
        self.name, self.text = (self.ability.name, explain(box, self.ability)) if self.ability else _SPECIAL[verb]
        self.cost = 0 if free else action.cost
        self.label = f"{self.name}, {self.cost} AP"
        self.nearest = action.nearest
        self.farthest = farthest
        self.span = words.span(action.nearest, farthest)
        self.hindrance = hindrance
        """Why it cannot be done on anyone; empty if nothing forbids it."""
        aim = self.ability.aim if self.ability else "ally"
        self.suits = _SUITS.get(aim, (ALLY, ENEMY)) + (SELF,) * (action.nearest == 0 and aim in ("ally", "anyone"))
        """The kinds of target that it is for."""

    def on(self, target: Fighter) -> str:
        return f"{self.verb} {target.character.id}"


@memoized
def explain(box: Box, ability: Ability) -> str:
    """For a tip: what it does, its Switches, and the States that it puts on."""
    lines = [words.sentence(words.rule(box, ability))]
    switches = ability.lends if ability.kind == "action" else []
    lines += [f"{switch.name}: {words.rule(box, switch)}." for switch in switches]
    return lettering.spelled("\n".join(lines + words.glossary(ability)))


def _of_action(look: SceneContext, action: Ability, user: Fighter) -> Deed:
    free = look.asked != "act"
    why = "" if free or action.id in look.verbs else hindrance(look, action)
    return Deed(look.box, action.id, action, targeting.farthest(action, user), free, why)


def _special(look: SceneContext, verb: str, action: SpecialAction, user: Fighter) -> Deed:
    why = f"needs {action.cost} AP" if action.cost > look.arena.action_points else ""
    return Deed(look.box, verb, action, action.farthest + user.trait("reach"), False, why)


def available(look: SceneContext) -> list[Deed]:
    if look.asked not in ("act", "free-attack"):
        return []
    table, box = look.table, look.box
    user, free = table.fighters[table.active], look.ability()
    if free is not None:
        return [_of_action(look, free, user)]
    found = [_of_action(look, action, user) for action in user.character.actions if action.aim != "none"]
    if table.holder == user.index:
        found += [_special(look, "deliver", box.deliver, user), _special(look, "pass", box.throw, user)]
    elif table.holder != NO_ONE and table.fighters[table.holder].seat == user.seat:
        found.append(_special(look, "take", box.take, user))
    return found


def hindrance(look: SceneContext, action: Ability) -> str:
    """Why the active character cannot use its action on anyone; empty if nothing forbids it."""
    table = look.table
    if action.cost > table.action_points:
        return f"needs {action.cost} AP"
    if actions.can_use(table, action, table.fighters[table.active]):
        return ""
    return "used" if action.index in table.spent else "Silenced"


def obstacle(look: SceneContext, deed: Deed, user: Fighter, target: Fighter) -> str:
    """Why a deed that has no hindrance cannot be done on that target."""
    table = look.table
    if not deed.nearest <= (distance := user.range_to(target)) <= deed.farthest:
        return f"range {distance}, needs {deed.span}"
    if not targeting.sees(table, user, target):
        return "out of sight"
    if deed.ability is None:
        return "an enemy is too close"
    return "Taunted" if targeting.taunter_of(table, user) != NO_ONE else "not a valid target"


def prospect(look: SceneContext, deed: Deed, target: Fighter) -> Forecast | None:
    """None if it takes no roll."""
    action = deed.on(target)
    if action not in look.prospects:
        look.prospects[action] = _forecast(look, deed, target)
    return look.prospects[action]


def _forecast(look: SceneContext, deed: Deed, target: Fighter) -> Forecast | None:
    table, user, action = look.table, look.table.fighters[look.table.active], deed.ability
    if action is None and deed.verb == "pass":
        table = table.copy_pieces(table.chance)
        table.fighters[user.index].lose_boons("action")  # as the rules do before this roll
        roll = pools.agility_roll("pass", user, NO_ONE, target.index)
    elif action is not None and action.is_attack:
        roll = pools.attack_roll(table, action, user, target)
    elif action is not None and not action.pool.is_empty():
        roll = pools.action_roll(action, user, target.index)
    else:
        return None
    return forecasts.of_roll(look.judgement.bookmaker, table, roll)
