"""Tactics as cards, the viewer's hand of them, and the settings that say when to be asked about one."""

from collections.abc import Mapping

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.aristeia.judgement import reflexes
from startable.games.aristeia.rules import pieces
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.scene import dice_text, glossary, sprites, standing_orders, tactic_art, words, written
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.context import SceneContext
from startable.kit.drawing import controls, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import shortened

_CARD_LETTERS = 110
_TAB = "Tactics"
_SETTINGS = "reaction-settings"
_EMPTY = h.small["None now. You draw more after each Round."]
_WINDOW_LABELS = {reflexes.ASK: "always wait", reflexes.OFF: "never stop", reflexes.NEVER: "only if a card matters"}
_WINDOWS_BETWEEN_PEOPLE = (
    "The table stops this long whatever you hold, so the wait betrays no card. Hold gives you more time. "
    "If it stops only when a card matters, your rival can tell."
)
_WINDOWS_WHEN_SLOW = "In your own activations. If the table stops only when a card matters, your rival can tell."


def draw(ctx: SceneContext, chosen: Mapping[str, str]) -> Parts:
    own, team = ctx.view.own, ctx.arena.teams[ctx.seat]
    if own is None or ctx.view.ending or not (own.hand or team.deck_size or team.discards):
        return {}
    assets, named, discarding = ctx.assets, ctx.box.tactic_named, ctx.asked.endswith("discard")
    active = ctx.arena.active if ctx.asked == "act" else None
    playable, others = [], []
    for key in own.hand:
        if (play := f"card {key}" if discarding else named[key].move) in ctx.allowed:
            playable.append(tactic_card(assets, named[key], play))
        else:
            others.append(tactic_card(assets, named[key], None, why=_why_not(ctx.box, named[key], active)))
    lone = ctx.box.tactic_in(ctx.legal[0]) if len(ctx.legal) == 2 and ctx.asked.endswith("window") else None
    deciding = playable and ctx.asked != "act"
    place = placement.pinned() if deciding else placement.tab(_TAB, news=str(team.deck_size))
    slow = reflexes.SLOW in chosen
    note = h.small[standing_orders.summary(chosen)] if slow and not deciding else None
    panel = h.section(".panel.hand", place)[_header(lone, slow), h.div(".cards")[playable + others or _EMPTY], note]
    return {"hand": panel, "for-hand": _in_place_of_hand(slow)} if deciding else {"hand": panel}


@memoized
def _in_place_of_hand(slow: bool) -> Markup:
    """On a phone, it keeps the way to the settings in the hand's tab while the cards lie under the board."""
    return h.div(".panel.for-hand", placement.tab(_TAB, news=""))[_settings_button(slow)]


def _settings_button(slow: bool) -> Markup:
    return h.button(".small", controls.tool(_SETTINGS), type="button")[_title(slow)]


def _title(slow: bool) -> str:
    return "Standing orders" if slow else "Reactions"


@memoized
def _header(lone: Ability | None, slow: bool) -> Markup:
    """`lone` is the only play that a window has stopped for."""
    never = _never_ask_button(lone) if lone and not slow else None
    return h.header[h.h2["Your Tactics"], never, _settings_button(slow)]


def _never_ask_button(tactic: Ability) -> Markup:
    tip = f"Stop asking about {tactic.name}. You can change this under Reactions."
    never = controls.setting(reflexes.key_of(tactic), reflexes.NEVER)
    return h.button(".small", never, type="button", data_tip=tip)["Never ask"]


def _why_not(box: Box, tactic: Ability, active: str | None) -> str:
    """`active` is the viewer's character that is acting."""
    if tactic.trigger != pieces.TURN:
        return "The table asks when its moment comes."
    if active is None:
        return "It waits for one of your activations."
    if tactic.own_only and box.character_ids[tactic.owner] != active:
        return f"It is only for {box.characters[tactic.owner].name}."
    if spent := words.counter_price(box, tactic):
        return f"It needs {spent}, and something to do."
    return "It would do nothing now." if tactic.aim == "none" else "It has no target now."


@memoized
def tactic_card(assets: Assets, tactic: Ability, action: str | None, style: str = "", why: str = "") -> Markup:
    """`why` says why it cannot be played now."""
    box = assets.box
    when, does = words.tactic(box, tactic)
    if tactic.name.casefold() in box.scenario.bans:
        why = "It is banned in this scenario."
    said, is_own = words.sentence(does), bool(written.wording(box, tactic))
    brief = shortened(said, _CARD_LETTERS) if is_own else said
    text = h.span(class_={"worded": is_own})[dice_text.pictured(assets.content, brief, dice_too=False)]
    owner = tactic.own_only and sprites.icon(sprites.face(box.character_ids[tactic.owner]), "owner")
    picture = h.span(".art.own" if written.image(box, tactic) else ".art")[
        sprites.icon(sprites.of_tactic(box, tactic)), owner
    ]
    inside, timing = [h.b[tactic.name], picture, h.i[when], text], tactic_art.timing(tactic)
    tip = "\n".join(filter(None, [why, said * (brief != said), *glossary.of_ability(box, tactic)])) or None
    if action:
        return h.button(f".tactic.choice.{timing}", type="button", data_act=action, data_tip=tip)[inside]
    if why:
        return h.button(type="button", aria_disabled="true", data_tip=tip, class_=["tactic", timing, style])[inside]
    return h.div(data_tip=tip, class_=["tactic", timing, style])[inside]


@memoized
def settings(assets: Assets, team: list[str], deck: list[str], chosen: dict[str, str]) -> Markup:
    box = assets.box
    skills = [skill for key in team for skills in assets.characters[key].skills for skill in skills]
    tactics = dict.fromkeys([*(box.tactics[card] for card in box.standard), *(box.tactic_named[key] for key in deck)])
    rows = [
        (reflexes.SWITCHES, "Switches", "With always, the best ones are taken for you."),
        (reflexes.CRITICALS, "Critical blocks", "With always, the best die is cancelled for you."),
    ]
    for ability in filter(reflexes.is_reaction, [*skills, *tactics]):
        text = dice_text.spelled(words.sentence(words.rule(box, ability)))
        rows.append((reflexes.key_of(ability), ability.name, text))
    slow = reflexes.SLOW in chosen
    return h.section(".panel.reactions", controls.with_tool(_SETTINGS), placement.tab(_TAB, news=""))[
        h.header[h.h2[_title(slow)], h.button(".small", controls.tool(_SETTINGS), type="button")["Close"]],
        [*standing_orders.rows(chosen), h.h2["Reactions"]] if slow else None,
        _windows(reflexes.value_of(chosen, reflexes.WINDOWS), reflexes.BETWEEN_PEOPLE in chosen and not slow, slow),
        (_setting(box, key, name, text, reflexes.value_of(chosen, key)) for key, name, text in rows),
    ]


@memoized
def _setting(box: Box, key: str, name: str, text: str, now: str) -> Markup:
    buttons = [_value_button(key, value, value, now) for value in reflexes.settings(box)[key].values]
    return h.div(".setting", role="group", aria_label=name)[h.div[h.b[name], h.small[text]], buttons]


def _windows(now: str, timed: bool, slow: bool) -> Markup:
    name = "Moments to react"
    untimed = _WINDOWS_WHEN_SLOW if slow else "When the table stops for you to play a Tactic."
    text = _WINDOWS_BETWEEN_PEOPLE if timed else untimed
    labels = {seconds: f"{seconds} s" for seconds in reflexes.SECONDS if timed} | _WINDOW_LABELS
    buttons = [_value_button(reflexes.WINDOWS, value, label, now) for value, label in labels.items()]
    return h.div(".setting", role="group", aria_label=name)[
        h.div[h.b[name], h.small[text], h.div(".row.compact")[buttons]]
    ]


def _value_button(key: str, value: str, label: str, now: str) -> Markup:
    pressed = str(value == now).lower()
    return h.button(".small", controls.setting(key, value), type="button", aria_pressed=pressed)[label]
