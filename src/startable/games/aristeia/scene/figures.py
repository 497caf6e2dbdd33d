"""The characters on the board, and what a click on one does."""

from functools import lru_cache

from startable.engine.scene import Scene
from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.rules.pieces import Character
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import art, deeds, forecasts, words
from startable.games.aristeia.scene.deeds import Deed
from startable.games.aristeia.scene.members import Member
from startable.games.aristeia.scene.outlook import Outlook
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import Choice, Menu
from startable.kit.drawing.keeping import kept
from startable.kit.drawing.phrases import percent
from startable.kit.drawing.seats import INK

_WHERE = {
    name: h.escaped(name + ("" if site == dome.NO_SITE else f" in {words.site_name(site)}"))
    for name, site in zip(dome.NAMES, map(dome.site_at, range(dome.CELLS)), strict=True)
}
_AT = {name: art.at(cell) for cell, name in enumerate(dome.NAMES)}
_GAP = "\0"

_Mould = tuple[str, str]
"""A figure's markup before what its label tells of the character, and from there to its place."""


def draw(look: Outlook, offered: list[Deed], scene: Scene) -> None:
    if look.asked == "order" or ("place" in look.verbs and look.question and look.question.target):
        scene.board["concerned"] = _concerned(look)
    board, players = scene.board, look.names
    picking = "target" in look.verbs or "plan" in look.verbs
    for member, place in look.places.items():
        if member.away is not None:
            continue
        pick = picked_by(look, member.id) if picking else ()
        choices = _choices(look, offered, look.table.fighters[member.character.index]) if offered else ()
        if choices:
            key, scene.menus[key], mould = _target(member.character, member.active, choices, pick)
        else:
            mould = _mould(member.active, pick)
        board[member.part] = _figure(member, place, players[member.seat], mould)
    for deed in offered:
        aimed = look.table.cast if deed.verb in look.verbs else ()
        tags = "".join([_odds_tag(look, deed, target) for target in aimed if deed.on(target) in look.allowed])
        board[f"odds-{deed.verb}"] = f'<g class="marker" aria-hidden="true"{shown_with(deed.verb)}>{tags}</g>'


@kept(4096)
def _figure(member: Member, place: str, player: str, mould: _Mould) -> str:
    label = f"{member.name}: {h.escaped(player)}, at {_WHERE[place]}, {member.facts}"
    return f'{label.join(mould)} transform="{_AT[place]}">{member.picture}</g>'


@lru_cache(maxsize=256)
def shown_with(tool: str) -> str:
    return h.written(controls.with_tool(tool))


def _concerned(look: Outlook) -> str:
    """Rings those whom the question is about."""
    assert look.question is not None
    keys = (look.question.target, look.question.subject if look.asked == "order" else None)
    places = [place for member, place in look.places.items() if member.id in keys and member.away is None]
    rings = [f'<circle r="21" transform="{_AT[place]}"/>' for place in places]
    return f'<g class="concerned" aria-hidden="true">{"".join(rings)}</g>'


def picked_by(look: Outlook, key: str) -> tuple[str, ...]:
    """The action that simply names this character, if the decision is one of those."""
    return look.if_legal(f"target {key}") or look.if_legal(f"plan {key}")


def _choices(look: Outlook, offered: list[Deed], target: Fighter) -> tuple[Choice, ...]:
    user = look.table.fighters[look.table.active]
    kinship = deeds.SELF if target is user else deeds.ALLY if target.seat == user.seat else deeds.ENEMY
    return tuple([_choice(look, deed, user, target) for deed in offered if kinship in deed.suits])


def _choice(look: Outlook, deed: Deed, user: Fighter, target: Fighter) -> Choice:
    if (action := deed.on(target)) not in look.allowed:
        return Choice(deed.label, (), deed.hindrance or deeds.obstacle(look, deed, user, target))
    prospect = deeds.prospect(look, deed, target)
    return Choice(deed.label, (action,), prospect.text if prospect else "")


@kept(2048)
def _target(
    character: Character, active: bool, choices: tuple[Choice, ...], pick: tuple[str, ...]
) -> tuple[str, str, _Mould]:
    """Its menu's key, its menu and its figure."""
    key, usable = f"on-{character.index}", tuple([choice for choice in choices if choice.actions])
    text = _small_print(usable)
    return key, controls.menu(Menu(character.name, text, choices)), _mould(active, pick, key, usable)


def _small_print(usable: tuple[Choice, ...]) -> str:
    return forecasts.SMALL_PRINT if any(choice.note for choice in usable) else ""


@lru_cache(maxsize=1024)
def _mould(active: bool, pick: tuple[str, ...], menu: str | None = None, usable: tuple[Choice, ...] = ()) -> _Mould:
    lines = [f"{choice.label}: {choice.note or 'no roll'}" for choice in usable]
    label = "\n".join(filter(None, [_GAP, *lines, _small_print(usable)]))
    uses = {moves.verb_of(choice.actions[0]): choice.actions for choice in usable}
    spot = h.written(controls.spot(label, menu, actions=pick, by_tool=uses))
    style = "figure" + " active" * active + " choice" * bool(pick) + " in-reach" * bool(usable)
    before, _, after = f'<g class="{style}"{spot} data-glide{" data-follow" * active}'.partition(_GAP)
    return before, after


def _odds_tag(look: Outlook, deed: Deed, target: Fighter) -> str:
    prospect = deeds.prospect(look, deed, target)
    if prospect is None:
        return ""
    return (
        f'<g transform="{art.at(target.cell)}"><rect x="-15" y="5" width="30" height="13" rx="4" fill="#ffe28a" '
        f'stroke="{INK}"/><text class="odds" y="15.4">{percent(prospect.chance)}</text></g>'
    )
