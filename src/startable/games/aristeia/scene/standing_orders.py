"""Standing orders at a slow table: their rows among the settings, and the buttons that give one from a prompt."""

from collections.abc import Mapping

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.aristeia.judgement import orders, reflexes
from startable.games.aristeia.rules import pieces
from startable.games.aristeia.scene.context import SceneContext
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h

_NAMES = {
    orders.BEFORE_ROLL: ("Before a roll", "Tactics such as Brace, and Focus."),
    orders.AFTER_ROLL: ("After the dice are thrown", "Tactics that change the dice."),
    orders.SWITCHES: ("Switches", "Those of the character who defends."),
    orders.INITIATIVE: ("At Initiative", "Tactics as a Turn's characters are revealed."),
    orders.OTHER: ("Skills and small choices", "Such as guarding an ally, or who holds on to an enemy."),
}
_LABELS = {orders.AUTO: "decide for me", orders.PASS: "skip", orders.ASK: "wait for me"}
_EXPLAINED = (
    "They answer for you outside your own activations, so that your rival need not wait a day for each roll. "
    "They act at once whatever you hold, so they betray no card. “Decide for me” plays as the normal bot would, "
    "but keeps any Tactic that you set to “never” below."
)


def rows(chosen: Mapping[str, str]) -> list[Markup]:
    def row(key: str, name: str, text: str) -> Markup:
        now = reflexes.value_of(chosen, key)
        buttons = (
            h.button(".small", controls.setting(key, value), type="button", aria_pressed=str(value == now).lower())[
                word
            ]
            for value, word in _LABELS.items()
        )
        return h.div(".setting", role="group", aria_label=f"Standing order: {name}")[
            h.div[h.b[name], h.small[text], h.div(".row.compact")[buttons]]
        ]

    return [h.small[_EXPLAINED], *(row(key, *words) for key, words in _NAMES.items())]


def summary(chosen: Mapping[str, str]) -> str:
    """For the hand's panel, so that nobody is surprised by what is done with their cards."""
    values = {reflexes.value_of(chosen, key) for key in (orders.BEFORE_ROLL, orders.AFTER_ROLL, orders.INITIATIVE)}
    if orders.AUTO in values:
        return "While you are away, the table may play reactions for you."
    if orders.PASS in values:
        return "While you are away, some moments to react are skipped."
    return "The table waits for you at each roll. Standing orders save that time."


def buttons(ctx: SceneContext, chosen: Mapping[str, str]) -> Parts:
    """Beside a prompt that an order could have answered. Giving the order answers this one too."""
    question, active = ctx.question, ctx.arena.active
    if reflexes.SLOW not in chosen or not ctx.asked or question is None:
        return {}
    if any(fighter.id == active for fighter in ctx.arena.teams[ctx.seat].fighters):
        return {}
    if question.trigger is not None:
        key = orders.key_for(ctx.asked, pieces.TRIGGERS.index(question.trigger))
    else:
        key = orders.key_for(ctx.asked, ability.trigger if (ability := ctx.ability()) else None)
    if key is None:
        return {}
    offered = {orders.PASS: "Always skip"} if ctx.asked in orders.OFFERS else {}
    tip = f"{_NAMES[key][0]}: now, and from now on outside your activations. You can change this under Standing orders."
    return {
        label: h.button(controls.setting(key, value), type="button", data_tip=tip)[label]
        for value, label in (offered | {orders.AUTO: "Always decide for me"}).items()
    }
