"""What the viewer works with: the active character's actions, the dice, the hand and the reaction settings."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from startable.games.aristeia import reflexes
from startable.games.aristeia.rules import moves
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import deeds, figures, tray, words
from startable.games.aristeia.scene.outlook import WALKING, Outlook
from startable.kit.drawing import controls

_SETTINGS = "reaction-settings"
_WINDOW_LABELS = {reflexes.ASK: "always ask", reflexes.NEVER: "pass for me"}


def draw(look: Outlook) -> Markup:
    playing = look.view.ending is None
    return Markup(h.div(".desk")[playing and [_console(look), tray.draw(look), _hand(look)]])


def _console(look: Outlook) -> h.Node:
    table = look.table
    if look.asked == "deploy":
        waiting = [look.table.fighters[look.box.character_in(action)] for action in look.legal]
        return _panel("Who deploys?", "", [_named(look, f, controls.tool(f.character.id)) for f in waiting])
    if picks := [(fighter, action[0]) for fighter in table.cast if (action := figures.picked_by(look, fighter))]:
        title = f"Who acts in Turn {len(table.teams[look.seat].plan) + 1}?" if look.asked == "plan" else "Choose one"
        return _panel(title, "", [_named(look, fighter, {"data-act": action}) for fighter, action in picks])
    if look.asked == "recover":
        cards = [tactic_card(look.box, look.box.tactic_in(action), action) for action in look.legal]
        return h.section(".panel.hand")[h.h2["Your discards"], h.div(".cards")[cards]]
    if table.active == NO_ONE:
        return None
    fighter = table.fighters[table.active]
    points = f"{table.action_points} AP · {table.movement_points()} MP"
    return _panel(fighter.character.name, points, _actions(look, fighter))


def _panel(title: str, points: str, buttons: list[h.Element]) -> h.Element:
    return h.section(".panel.console")[
        h.header[h.h2[title], h.b(".budget")[points]], buttons and h.div(".actions")[buttons]
    ]


def _named(look: Outlook, fighter: Fighter, does: controls.Attributes) -> h.Element:
    return h.button(".named", does, type="button")[look.portrait(fighter), fighter.character.name]


def _action(name: str, note: str, tip: str, does: controls.Attributes) -> h.Element:
    return h.button(does, type="button", data_tip=f"{name}\n{tip}")[h.span[name], h.small[note]]


def _direct(look: Outlook, action: str) -> controls.Attributes:
    return {"data-act": action} if action in look.legal else {"aria-disabled": "true"}


def _actions(look: Outlook, fighter: Fighter) -> list[h.Element]:
    box, found = look.box, []
    for number, deed in enumerate(deeds.available(look), start=1):
        why = deeds.obstacle(look, deed)
        note = why or f"{deed.cost if look.asked == 'act' else 0} AP · {words.span(deed.nearest, deed.farthest)}"
        does = controls.tool(deed.verb, str(number)) | {"class": "idle" if why else None}
        found.append(_action(deed.name, note, deed.text, does))
    if look.asked != "act":
        return found
    for action in fighter.character.actions:
        if action.aim == "none":
            text = words.sentence(words.rule(box, action))
            found.append(_action(action.name, f"{action.cost} AP", text, _direct(look, action.move)))
    if moves.CAPTURE in look.legal:
        found.append(_action("Capture flag", f"{box.capture.cost} AP", "Take it home.", _direct(look, moves.CAPTURE)))
    if moves.PICK_UP in look.legal:
        tip = "Become the Human Target."
        found.append(_action("Pick up", f"{box.pick_up.cost} AP", tip, _direct(look, moves.PICK_UP)))
    walking = "Click a lit hex. The Moves that the walk needs are bought for you."
    buying = "Buy movement points now, to spend between other actions."
    return [
        _action("Walk", "click a hex", walking, controls.tool(WALKING, "w")),
        *found,
        _action("Buy a Move", f"{box.move_cost} AP · {fighter.speed()} MP", buying, _direct(look, moves.MOVE)),
    ]


@lru_cache(maxsize=512)
def tactic_card(box: Box, tactic: Ability, action: str | None, style: str = "") -> Markup:
    when, does = words.tactic(box, tactic)
    label = f"{tactic.name}\n{words.sentence(when)}\n{words.sentence(does)}"
    if tactic.name.casefold() in box.scenario.bans:
        label += "\nBanned in this scenario."
    inside = [h.b[tactic.name], h.i[when], h.span[words.sentence(does)]]
    if action:
        return Markup(h.button(".tactic.choice", type="button", data_act=action, data_tip=label)[inside])
    return Markup(h.div(controls.explained(label), class_=["tactic", style])[inside])


def _hand(look: Outlook) -> h.Node:
    team = look.table.teams[look.seat]
    if look.view.own is None or not (team.hand or team.deck or team.discards):
        return None
    cards = []
    for card in team.hand:
        tactic = look.box.tactics[card]
        actions = look.if_legal(f"card {tactic.id}" if look.asked == "discard" else tactic.move)
        cards.append((not actions, tactic_card(look.box, tactic, next(iter(actions), None))))
    return h.section(".panel.hand")[
        h.header[h.h2["Your Tactics"], h.button(".small", controls.tool(_SETTINGS), type="button")["Reactions"]],
        h.div(".cards")[(card for _, card in sorted(cards, key=lambda pair: pair[0]))],
    ]


def settings(look: Outlook) -> Markup:
    box, team = look.box, look.table.teams[look.seat]
    skills = [skill for fighter in team.fighters for skills in fighter.character.skills for skill in skills]
    tactics = [box.tactics[card] for card in dict.fromkeys(box.standard + team.kept)]
    reactions = tuple(ability for ability in skills + tactics if reflexes.is_reaction(ability))
    return _settings(box, reactions, tuple(sorted(look.settings.items())))


@lru_cache(maxsize=64)
def _settings(box: Box, reactions: tuple[Ability, ...], chosen: tuple[tuple[str, str], ...]) -> Markup:
    offered = reflexes.settings(box)

    def row(key: str, name: str, text: str) -> h.Element:
        labels = _WINDOW_LABELS if key == reflexes.WINDOWS else {}
        now = reflexes.value_of(dict(chosen), key)
        buttons = (
            h.button(".small", controls.setting(key, value), type="button", aria_pressed=str(value == now).lower())[
                labels.get(value, value)
            ]
            for value in offered[key].values
        )
        return h.div(".setting", role="group", aria_label=name)[h.div[h.b[name], h.small[text]], buttons]

    return Markup(
        h.section(".panel.overlay.reactions", controls.with_tool(_SETTINGS))[
            h.header[h.h2["Reactions"], h.button(".small", controls.tool(_SETTINGS), type="button")["Close"]],
            row(reflexes.SWITCHES, "Switches", "With always, the best ones are taken for you."),
            row(reflexes.CRITICALS, "Critical blocks", "With always, the best die is cancelled for you."),
            row(reflexes.WINDOWS, "With nothing to play", "If you are always asked, a pause betrays no card."),
            (
                row(reflexes.key_of(ability), ability.name, words.sentence(words.rule(box, ability)))
                for ability in reactions
            ),
        ]
    )
