"""The `desk` panel: what the decision at hand needs, such as the active character's actions or the dice."""

from markupsafe import Markup

from startable.games.aristeia.rules import actions, moves, states, targeting
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.scene import aiming, figures, hand, sprites, tray, words
from startable.games.aristeia.scene.aiming import AimedAction
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.context import WALKING, SceneContext
from startable.kit.drawing import controls, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import CLICK, CLICK_CAPITAL, counted

_BUDGET = "Action points (AP) pay for actions and Moves. Movement points (MP) are steps already paid for."
_BUY_MOVE = h.button(
    ".small", type="button", data_act=moves.MOVE, data_tip=f"Buy MP ahead of time. A {CLICK} on a hex buys them too."
)["Buy MP"]


def draw(ctx: SceneContext, offered: list[AimedAction]) -> str:
    """A panel, or nothing."""
    arena, assets = ctx.arena, ctx.assets
    if ctx.asked == "deploy":
        return _panel("Who deploys?", [_named(assets, moves.noun_of(action), ctx.seat) for action in ctx.legal])
    if "target" in ctx.verbs or "plan" in ctx.verbs:
        picks = ((member, figures.picked_by(ctx, member.id)) for member in ctx.members)
        buttons = [_named(assets, member.id, member.seat, pick[0]) for member, pick in picks if pick]
        turn = len(ctx.view.own.plan) + 1 if ctx.view.own else 0
        return _panel(f"Who acts in Turn {turn}?" if ctx.asked == "plan" else "Choose one", buttons)
    if ctx.asked == "recover":
        cards = [hand.tactic_card(assets, ctx.box.tactic_in(action), action) for action in ctx.legal]
        return h.section(".panel.desk.hand", placement.pinned())[h.h2["Your discards"], h.div(".cards")[cards]]
    if ctx.asked and arena.roll is not None and not arena.roll.done:
        return tray.draw(ctx)
    if arena.active is None or ctx.view.ending or ctx.asked == "enter":
        return ""
    steps = sum(arena.movement_points)
    points = f"{arena.action_points} AP{f' · {steps} MP' if steps else ''} left"
    if not ctx.asked:
        return _panel(ctx.name(arena.active), [], h.b(".budget")[points])
    budget = [moves.MOVE in ctx.allowed and _BUY_MOVE, h.b(".budget", data_tip=_BUDGET)[points]]
    return _panel(ctx.name(arena.active), _actions(ctx, offered), budget)


def _panel(title: str, buttons: list[Markup], budget: h.Node = None) -> Markup:
    return h.section(".panel.desk.console", placement.pinned())[
        h.header[h.h2[title], budget], buttons and h.div(".actions")[buttons]
    ]


def _named(assets: Assets, key: str, seat: int, action: str | None = None) -> Markup:
    """A button for a character. Without an action to send, it selects that character as the tool."""
    character, does = assets.characters[key], {"data-act": action} if action else controls.tool(key)
    return h.button(".named", does, type="button")[sprites.icon(sprites.figure(key, seat), "portrait"), character.name]


def _actions(ctx: SceneContext, offered: list[AimedAction]) -> list[Markup]:
    found = [_aimed(aimed, number, aimed.verb in ctx.verbs) for number, aimed in enumerate(offered, start=1)]
    if ctx.asked != "act":
        return found
    box, fighter = ctx.box, ctx.table.fighters[ctx.table.active]
    found += [_unaimed(ctx, action, fighter) for action in fighter.character.actions if action.aim == "none"]
    found.insert(0, _walk(box.move_cost, fighter.speed(), _why_not_walk(ctx, fighter)))
    return found


def _action(name: str, note: str, tip: str, does: controls.Attributes) -> Markup:
    return h.button(does, type="button", data_tip=f"{name}\n{tip}")[h.span[name], h.small[note]]


def _aimed(aimed: AimedAction, number: int, usable: bool) -> Markup:
    note = f"{aimed.price}\nrange {aimed.span}" if usable else aimed.why_unusable or "no target"
    does = controls.tool(aimed.verb, str(number)) | {"class": None if usable else "idle"}
    return _action(aimed.name, note, aimed.text, does)


def _unaimed(ctx: SceneContext, action: Ability, user: Fighter) -> Markup:
    """As with a walk, a click buys the Moves that the action needs."""
    table, tip = ctx.table, aiming.explain(ctx.box, action)
    if action.move in ctx.allowed:
        price = " + ".join(filter(None, [words.action_price(action), words.counter_price(ctx.box, action)]))
        reach = f"\nhex at {words.span(action.nearest, targeting.farthest(action, user))}" * action.at_hex
        return _action(action.name, price + reach, tip, {"data-act": action.move})
    useful, bought = targeting.does_something(table, action, user, NO_ONE), actions.moves_needed(table, action, user)
    if useful and bought and moves.MOVE in ctx.allowed and actions.can_use(table, action, user):
        price = f"{action.cost + bought * ctx.box.move_cost} AP\nbuys MP"
        return _action(action.name, price, tip, {"data-act": controls.THEN.join([*[moves.MOVE] * bought, action.move])})
    why_not = "nobody to vault" if action.vaults and not useful else aiming.why_unusable(ctx, action) or "no use now"
    return _action(action.name, why_not, tip, {"aria-disabled": "true"})


def _walk(cost: int, speed: int, why_not: str) -> Markup:
    tip = f"{CLICK_CAPITAL} a lit hex: the brighter, the cheaper. Each Move costs {cost} AP and gives {speed} MP."
    does = controls.tool(WALKING, "w") | {"class": "idle" if why_not else None}
    return _action("Walk", why_not or f"{cost} AP per\n{counted(speed, 'hex')}", tip, does)


def _why_not_walk(ctx: SceneContext, fighter: Fighter) -> str:
    if ctx.reach.cells:
        return ""
    if fighter.has(states.IMMOBILIZED):
        return "Immobilized"
    if ctx.arena.movement_points or moves.MOVE in ctx.legal:
        return "hemmed in"
    return f"needs {ctx.box.move_cost} AP" if fighter.speed() else "no Speed"
