"""What the active character can aim at others, with the odds of each."""

from startable.games.aristeia.rules import actions, counters, pools, states, targeting
from startable.games.aristeia.rules.box import Box, SpecialAction
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.scene import dice_text, forecasts, glossary, words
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


class AimedAction:
    """An action that takes a target, as the active character has it now. Its verb is also the name of its tool."""

    def __init__(
        self, box: Box, verb: str, action: Ability | SpecialAction, farthest: int, free: bool, why_unusable: str
    ) -> None:
        self.verb = verb
        self.ability = action if isinstance(action, Ability) else None
        self.name, self.text = (self.ability.name, explain(box, self.ability)) if self.ability else _SPECIAL[verb]
        self.cost = 0 if free else action.cost
        self.price = words.action_price(self.ability) if self.ability and not free else f"{self.cost} AP"
        if self.ability and not free and (spent := words.counter_price(box, self.ability)):
            self.price += f" + {spent}"
        self.label = f"{self.name}, {self.price}"
        self.nearest = action.nearest
        self.farthest = farthest
        self.span = words.span(action.nearest, farthest)
        self.why_unusable = why_unusable
        """Why it cannot be used on anyone; empty if nothing forbids it."""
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
    return dice_text.spelled("\n".join(lines + glossary.of_ability(box, ability)))


def _of_action(ctx: SceneContext, action: Ability, user: Fighter) -> AimedAction:
    free = ctx.asked != "act"
    why = "" if free or action.id in ctx.verbs else why_unusable(ctx, action)
    return AimedAction(ctx.box, action.id, action, targeting.farthest(action, user), free, why)


def _special(ctx: SceneContext, verb: str, action: SpecialAction, user: Fighter) -> AimedAction:
    why = f"needs {action.cost} AP" if action.cost > ctx.arena.action_points else ""
    return AimedAction(ctx.box, verb, action, action.farthest + user.trait("reach"), False, why)


def available(ctx: SceneContext) -> list[AimedAction]:
    if ctx.asked not in ("act", "free-attack"):
        return []
    table, box = ctx.table, ctx.box
    user, free = table.fighters[table.active], ctx.ability()
    if free is not None:
        return [_of_action(ctx, free, user)]
    found = [_of_action(ctx, action, user) for action in user.character.actions if action.aim != "none"]
    if table.holder == user.index:
        found += [_special(ctx, "deliver", box.deliver, user), _special(ctx, "pass", box.throw, user)]
    elif table.holder != NO_ONE and table.fighters[table.holder].seat == user.seat:
        found.append(_special(ctx, "take", box.take, user))
    return found


def why_unusable(ctx: SceneContext, action: Ability) -> str:
    """Why the active character cannot use its action on anyone; empty if nothing forbids it."""
    table = ctx.table
    user = table.fighters[table.active]
    if action.cost > table.action_points:
        return f"needs {action.cost} AP"
    if not counters.can_pay(action, user):
        return f"needs {words.counter_price(ctx.box, action)}"
    if actions.can_use(table, action, user):
        return f"needs {action.movement_cost} MP" if action.movement_cost > table.movement_points() else ""
    if not action.repeats and action.index in table.spent:
        return "used"
    if action.is_attack and (barred := (user.fresh | user.fading) & ctx.box.added_states.no_attacks):
        return words.state_names(ctx.box, barred)[0]
    return "Immobilized" if action.movement_cost and user.has(states.IMMOBILIZED) else "Silenced"


def why_not_on(ctx: SceneContext, aimed: AimedAction, user: Fighter, target: Fighter) -> str:
    """Why an action that is otherwise usable cannot be aimed at that target."""
    table = ctx.table
    if not aimed.nearest <= (distance := user.range_to(target)) <= aimed.farthest:
        return f"range {distance}, needs {aimed.span}"
    if not targeting.sees(table, user, target):
        return "out of sight"
    if aimed.ability is None:
        return "an enemy is too close"
    return "Taunted" if targeting.taunter_of(table, user) != NO_ONE else "not a valid target"


def odds_on(ctx: SceneContext, aimed: AimedAction, target: Fighter) -> Forecast | None:
    """The odds of the action on that target, or None if it takes no roll."""
    action = aimed.on(target)
    if action not in ctx.known_odds:
        ctx.known_odds[action] = _forecast(ctx, aimed, target)
    return ctx.known_odds[action]


def _forecast(ctx: SceneContext, aimed: AimedAction, target: Fighter) -> Forecast | None:
    table, user, action = ctx.table, ctx.table.fighters[ctx.table.active], aimed.ability
    if action is None and aimed.verb == "pass":
        table = table.copy_pieces(table.chance)
        table.fighters[user.index].lose_boons("action")  # as the rules do before this roll
        roll = pools.agility_roll("pass", user, NO_ONE, target.index)
    elif action is not None and action.is_attack:
        roll = pools.attack_roll(table, action, user, target)
    elif action is not None and not action.pool.is_empty():
        roll = pools.action_roll(action, user, target.index)
    else:
        return None
    return forecasts.of_roll(ctx.judgement.odds_cache, table, roll)
