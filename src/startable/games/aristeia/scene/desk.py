"""What the viewer works with: the active character's actions, the dice, the hand and the reaction settings."""

from markupsafe import Markup

from startable.games.aristeia.judgement import reflexes
from startable.games.aristeia.rules import moves
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.scene import deeds, figures, tray, words
from startable.games.aristeia.scene.deeds import Deed
from startable.games.aristeia.scene.outlook import WALKING, Catalogue, Outlook
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered

_SETTINGS = "reaction-settings"
_WINDOW_LABELS = {reflexes.ASK: "always ask", reflexes.NEVER: "pass for me"}


def draw(look: Outlook, offered: list[Deed]) -> str:
    playing = look.view.ending is None
    return f'<div class="desk">{h.fragment[playing and [_console(look, offered), tray.draw(look), _hand(look)]]}</div>'


def _console(look: Outlook, offered: list[Deed]) -> h.Node:
    arena, catalogue = look.arena, look.catalogue
    if look.asked == "deploy":
        waiting = map(moves.noun_of, look.legal)
        return _panel("Who deploys?", "", [_named(catalogue, key, look.seat, controls.tool(key)) for key in waiting])
    if look.verbs & {"target", "plan"}:
        picks = ((member, figures.picked_by(look, member.seen.id)) for member in look.members)
        buttons = [
            _named(catalogue, member.seen.id, member.seat, {"data-act": pick[0]}) for member, pick in picks if pick
        ]
        turn = len(look.view.own.plan) + 1 if look.view.own else 0
        return _panel(f"Who acts in Turn {turn}?" if look.asked == "plan" else "Choose one", "", buttons)
    if look.asked == "recover":
        cards = [tactic_card(look.box, look.box.tactic_in(action), action) for action in look.legal]
        return h.section(".panel.hand")[h.h2["Your discards"], h.div(".cards")[cards]]
    if arena.active is None:
        return None
    points = f"{arena.action_points} AP · {sum(arena.movement_points)} MP"
    return _panel(look.name(arena.active), points, _actions(look, offered))


def _panel(title: str, points: str, buttons: list[Markup]) -> Markup:
    actions = f'<div class="actions">{"".join(buttons)}</div>' if buttons else ""
    return h.trusted(f'<section class="panel console">{_heading(title, points)}{actions}</section>')


@remembered
def _heading(title: str, points: str) -> Markup:
    return h.header[h.h2[title], h.b(".budget")[points]]


@remembered
def _named(catalogue: Catalogue, key: str, seat: int, does: controls.Attributes) -> Markup:
    character = catalogue.characters[key]
    return h.button(".named", does, type="button")[catalogue.portrait(character, seat), character.name]


@remembered
def _action(name: str, note: str, tip: str, does: controls.Attributes) -> Markup:
    return h.button(does, type="button", data_tip=f"{name}\n{tip}")[h.span[name], h.small[note]]


def _direct(look: Outlook, action: str) -> controls.Attributes:
    return {"data-act": action} if look.if_legal(action) else {"aria-disabled": "true"}


def _actions(look: Outlook, offered: list[Deed]) -> list[Markup]:
    box, found = look.box, []
    for number, deed in enumerate(offered, start=1):
        why = deeds.obstacle(look, deed)
        note = why or f"{deed.cost if look.asked == 'act' else 0} AP · {words.span(deed.nearest, deed.farthest)}"
        does = controls.tool(deed.verb, str(number)) | {"class": "idle" if why else None}
        found.append(_action(deed.name, note, deed.text, does))
    if look.asked != "act":
        return found
    fighter = look.table.fighters[look.table.active]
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


@remembered
def tactic_card(box: Box, tactic: Ability, action: str | None, style: str = "") -> Markup:
    when, does = words.tactic(box, tactic)
    label = f"{tactic.name}\n{words.sentence(when)}\n{words.sentence(does)}"
    if tactic.name.casefold() in box.scenario.bans:
        label += "\nBanned in this scenario."
    inside = [h.b[tactic.name], h.i[when], h.span[words.sentence(does)]]
    if action:
        return h.button(".tactic.choice", type="button", data_act=action, data_tip=label)[inside]
    return h.div(controls.explained(label), class_=["tactic", style])[inside]


def _hand(look: Outlook) -> h.Node:
    own, team = look.view.own, look.arena.teams[look.seat]
    if own is None or not (own.hand or team.deck_size or team.discards):
        return None
    tactics = [look.box.tactic_named[key] for key in own.hand]
    plays = [look.if_legal(f"card {tactic.id}" if look.asked == "discard" else tactic.move) for tactic in tactics]
    return _cards_in_hand(look.box, own.hand, plays)


@remembered
def _cards_in_hand(box: Box, hand: list[str], plays: list[tuple[str, ...]]) -> Markup:
    playable_first = sorted(zip(hand, plays, strict=True), key=lambda card: not card[1])
    return h.section(".panel.hand")[
        h.header[h.h2["Your Tactics"], h.button(".small", controls.tool(_SETTINGS), type="button")["Reactions"]],
        h.div(".cards")[
            (tactic_card(box, box.tactic_named[key], next(iter(play), None)) for key, play in playable_first)
        ],
    ]


@remembered
def settings(catalogue: Catalogue, team: list[str], kept: list[str], chosen: dict[str, str]) -> Markup:
    box = catalogue.box
    skills = [skill for key in team for skills in catalogue.characters[key].skills for skill in skills]
    tactics = dict.fromkeys([*(box.tactics[card] for card in box.standard), *(box.tactic_named[key] for key in kept)])
    rows = [
        (reflexes.SWITCHES, "Switches", "With always, the best ones are taken for you."),
        (reflexes.CRITICALS, "Critical blocks", "With always, the best die is cancelled for you."),
        (reflexes.WINDOWS, "With nothing to play", "If you are always asked, a pause betrays no card."),
    ]
    for ability in filter(reflexes.is_reaction, [*skills, *tactics]):
        rows.append((reflexes.key_of(ability), ability.name, words.sentence(words.rule(box, ability))))
    return h.section(".panel.overlay.reactions", controls.with_tool(_SETTINGS))[
        h.header[h.h2["Reactions"], h.button(".small", controls.tool(_SETTINGS), type="button")["Close"]],
        (_setting(box, key, name, text, reflexes.value_of(chosen, key)) for key, name, text in rows),
    ]


@remembered
def _setting(box: Box, key: str, name: str, text: str, now: str) -> Markup:
    labels = _WINDOW_LABELS if key == reflexes.WINDOWS else {}
    buttons = (
        h.button(".small", controls.setting(key, value), type="button", aria_pressed=str(value == now).lower())[
            labels.get(value, value)
        ]
        for value in reflexes.settings(box)[key].values
    )
    return h.div(".setting", role="group", aria_label=name)[h.div[h.b[name], h.small[text]], buttons]
