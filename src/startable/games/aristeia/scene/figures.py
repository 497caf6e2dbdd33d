"""The characters on the board, and what a click on one does."""

from collections.abc import Sequence

from startable.engine.scene import Scene
from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import art, deeds, forecasts, members, words
from startable.games.aristeia.scene.catalogue import Catalogue
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.scene.deeds import Deed
from startable.games.aristeia.scene.members import Member
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import Choice, Menu
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import percent
from startable.kit.drawing.seats import INK

_WHERE = {
    name: name + ("" if site == dome.NO_SITE else f" in {words.site_name(site)}")
    for name, site in zip(dome.NAMES, map(dome.site_at, range(dome.CELLS)), strict=True)
}
_AT = {name: art.at(cell) for cell, name in enumerate(dome.NAMES)}


def draw(look: SceneContext, offered: list[Deed], scene: Scene) -> None:
    if look.asked == "order" or ("place" in look.verbs and look.question and look.question.target):
        scene.board["concerned"] = _concerned(look)
    board, players = scene.board, look.names
    picking = "target" in look.verbs or "plan" in look.verbs
    for member in look.members:
        if member.away is not None:
            continue
        character = look.catalogue.characters[member.id]
        pick = picked_by(look, member.id) if picking else ()
        choices = _choices(look, offered, look.table.fighters[character.index]) if offered else ()
        menu = f"on-{character.index}" if choices else None
        if menu:
            scene.menus[menu] = controls.menu(Menu(character.name, _small_print(choices), choices))
        usable = [choice for choice in choices if choice.actions]
        board[f"figure-{character.index}"] = _figure(look.catalogue, member, players[member.seat], pick, menu, usable)
    for deed in offered:
        targets = look.table.cast if deed.verb in look.verbs else ()
        tags = "".join([_odds_tag(look, deed, target) for target in targets if deed.on(target) in look.allowed])
        board[f"odds-{deed.verb}"] = f'<g class="marker" aria-hidden="true"{shown_with(deed.verb)}>{tags}</g>'


@memoized
def _figure(
    catalogue: Catalogue, member: Member, player: str, pick: tuple[str, ...], menu: str | None, usable: list[Choice]
) -> str:
    """A click sends `pick`, or else opens the `menu`, of whose choices some are `usable`."""
    fighter, character = members.fighter_of(catalogue, member), catalogue.characters[member.id]
    lines = [
        f"{character.name}: {player}, at {_WHERE[member.place]}, {fighter.health()} of {character.hp} HP.",
        *(f"{name}: {text}." for _, name, text in members.conditions(catalogue.box, member, fighter)),
        *(f"{choice.label}: {choice.note or 'no roll'}" for choice in usable),
        _small_print(usable),
    ]
    uses = {moves.verb_of(choice.actions[0]): choice.actions for choice in usable}
    spot = h.written(controls.spot("\n".join(filter(None, lines)), menu, actions=pick, by_tool=uses))
    style = "figure" + " active" * member.active + " choice" * bool(pick) + " in-reach" * bool(usable)
    picture = art.figure(catalogue.emblem(character), member.seat)
    return (
        f'<g class="{style}"{spot} data-glide{" data-follow" * member.active} transform="{_AT[member.place]}">'
        f'<circle class="halo" r="18"/><g data-flash="{fighter.damage}">{picture}</g>'
        f"{members.badges(member, fighter)}</g>"
    )


def shown_with(tool: str) -> str:
    return h.written(controls.with_tool(tool))


def _concerned(look: SceneContext) -> str:
    """Rings those whom the question is about."""
    assert look.question is not None
    keys = (look.question.target, look.question.subject if look.asked == "order" else None)
    places = [member.place for member in look.members if member.id in keys and member.away is None]
    rings = [f'<circle r="21" transform="{_AT[place]}"/>' for place in places]
    return f'<g class="concerned" aria-hidden="true">{"".join(rings)}</g>'


def picked_by(look: SceneContext, key: str) -> tuple[str, ...]:
    """The action that simply names this character, if the decision is one of those."""
    return look.if_legal(f"target {key}") or look.if_legal(f"plan {key}")


def _choices(look: SceneContext, offered: list[Deed], target: Fighter) -> tuple[Choice, ...]:
    user = look.table.fighters[look.table.active]
    kinship = deeds.SELF if target is user else deeds.ALLY if target.seat == user.seat else deeds.ENEMY
    return tuple([_choice(look, deed, user, target) for deed in offered if kinship in deed.suits])


def _choice(look: SceneContext, deed: Deed, user: Fighter, target: Fighter) -> Choice:
    if (action := deed.on(target)) not in look.allowed:
        return Choice(deed.label, (), deed.hindrance or deeds.obstacle(look, deed, user, target))
    prospect = deeds.prospect(look, deed, target)
    return Choice(deed.label, (action,), prospect.text if prospect else "")


def _small_print(choices: Sequence[Choice]) -> str:
    return forecasts.SMALL_PRINT if any(choice.actions and choice.note for choice in choices) else ""


def _odds_tag(look: SceneContext, deed: Deed, target: Fighter) -> str:
    prospect = deeds.prospect(look, deed, target)
    if prospect is None:
        return ""
    return (
        f'<g transform="{art.at(target.cell)}"><rect x="-15" y="5" width="30" height="13" rx="4" fill="#ffe28a" '
        f'stroke="{INK}"/><text class="odds" y="15.4">{percent(prospect.chance)}</text></g>'
    )
